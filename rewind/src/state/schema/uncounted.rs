//! The `clone` values that may own heap memory, and do not say how much.

use super::{Schema, Shape, ShapeId};
use alloc::{collections::VecDeque, format, string::String, vec, vec::Vec};
use core::mem;

impl Schema {
    /// Notes that `shape` is that of a `T` whose heap is not known. One with no destructor has none.
    pub fn uncounted<T>(&mut self, shape: ShapeId) -> ShapeId {
        if mem::needs_drop::<T>() {
            self.uncounted.push(shape);
        }
        shape
    }

    /// Their paths, as the memory report writes them. The cure goes where a field is declared, so
    /// the shortest path to each is enough.
    pub(crate) fn uncounted_paths(&self) -> Vec<String> {
        let join = |path: &str, name: &str| match (path, name) {
            ("", only) | (only, "") => only.into(),
            _ => format!("{path}.{name}"),
        };
        let mut found = Vec::new();
        let mut seen = vec![false; self.shapes.len()];
        let mut waiting = VecDeque::from([(self.root, String::new())]);
        while let Some((id, path)) = waiting.pop_front() {
            match self.shape(id) {
                _ if mem::replace(&mut seen[id.0], true) => {}
                _ if self.uncounted.contains(&id) => found.push(path),
                Shape::Enum { variants, is_wrapper: true } => {
                    waiting.extend(variants.iter().map(|&(_, part)| (part, path.clone())));
                }
                Shape::Struct(parts) | Shape::Enum { variants: parts, .. } => {
                    waiting.extend(parts.iter().map(|&(name, part)| (part, join(&path, name))));
                }
                Shape::List(_, element) => waiting.push_back((element.shape, path + "[]")),
                &Shape::Array { element: inner, .. } | &Shape::Cell(inner) => {
                    waiting.push_back((inner, path));
                }
                _ => {}
            }
        }
        found
    }
}
