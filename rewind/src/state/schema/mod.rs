//! One description of a type, as data: the names, kinds, variants and packing of all that it records.
//!
//! Storage lays its tables out from it, and the checksum, the checker and the memory report walk
//! it, so none of them is compiled again for each of a game's types.

mod notes;
mod shape;
mod uncounted;

pub use notes::{Codec, Fallback, Note, Serde};
pub(crate) use notes::{Handles, KEEPS_NOTES, Keys, Load, Made, Notes, StandIn, Unit};
#[cfg(feature = "file")]
pub(crate) use notes::{Make, WriteLanes};
pub(crate) use shape::{Element, ListKind, Number, Shape};
pub use shape::{Packing, ShapeId};

use super::lanes::{AsSnapshot, ListLanes, Whole};
use super::twins::Family;
use super::{Lanes, Marks, Rewind};
use alloc::{vec, vec::Vec};
use core::any::{TypeId, type_name};

/// A field's name, its type's `__shape`, and what its attributes ask of storage.
pub struct FieldShape(pub &'static str, pub fn(&mut Schema, Packing) -> ShapeId, pub Packing);

/// The shape of a type, and of everything in it.
#[derive(Debug)]
pub struct Schema {
    /// Each with the number of its lanes.
    shapes: Vec<(Shape, usize)>,
    derived: Vec<(TypeName, ShapeId)>,
    root: ShapeId,
    has_exemption: bool,
    uncounted: Vec<ShapeId>,
    /// Of each shared pointer, in the order of their shapes.
    families: Vec<(ShapeId, &'static dyn Family)>,
    pub(crate) notes: Notes,
}

/// Reading.
impl Schema {
    pub(crate) fn of<T: Rewind + ?Sized>() -> Self {
        let mut schema = Self {
            shapes: Vec::new(),
            derived: Vec::new(),
            root: ShapeId(0),
            has_exemption: false,
            uncounted: Vec::new(),
            families: Vec::new(),
            notes: Notes::default(),
        };
        schema.root = T::__shape(&mut schema, Packing::PLAIN);
        debug_assert_eq!(schema.lanes(schema.root), T::__LANES.count);
        schema
    }

    pub(crate) fn root(&self) -> ShapeId {
        self.root
    }

    pub(crate) fn shape(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0].0
    }

    pub(crate) fn lanes(&self, id: ShapeId) -> usize {
        self.shapes[id.0].1
    }

    /// Whether any type in it has an `exempt_if`.
    pub(crate) fn has_exemption(&self) -> bool {
        self.has_exemption
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = ShapeId> {
        (0..self.shapes.len()).map(ShapeId)
    }

    /// Which of an enum's `variants` its lanes hold, and where that one's fields start in them.
    pub(crate) fn variant(&self, variants: &[(&str, ShapeId)], lanes: &[u32]) -> (usize, usize) {
        if variants.len() < 2 {
            return (0, 0);
        }
        let index = lanes[0] as usize;
        (index, 1 + variants[..index].iter().map(|&(_, other)| self.lanes(other)).sum::<usize>())
    }

    /// The type of pointer, if this is the shape of a shared one.
    pub(crate) fn family(&self, id: ShapeId) -> Option<&'static dyn Family> {
        let index = self.families.binary_search_by_key(&id.0, |(shape, _)| shape.0).ok()?;
        Some(self.families[index].1)
    }

    /// Whether it records a cell, lock or atomic behind a shared pointer. Every copy that is made
    /// from its snapshots holds that same pointer, unless it is given [`Twins`](super::Twins).
    pub(crate) fn has_shared_cell(&self) -> bool {
        self.families.iter().any(|&(handle, _)| self.is_shared_cell(handle))
    }

    /// Whether this is the shape of a shared pointer to something with a cell in it.
    pub(crate) fn is_shared_cell(&self, id: ShapeId) -> bool {
        self.family(id).is_some() && self.reaches(id, |it| matches!(self.shape(it), Shape::Cell(_)))
    }

    /// Whether `from`, or any part of it that a restore goes into, is `wanted`.
    pub(crate) fn reaches(&self, from: ShapeId, wanted: impl Fn(ShapeId) -> bool) -> bool {
        let mut seen = vec![false; self.shapes.len()];
        let mut waiting = vec![from];
        while let Some(id) = waiting.pop() {
            if wanted(id) {
                return true;
            }
            match self.shape(id) {
                _ if core::mem::replace(&mut seen[id.0], true) => {}
                Shape::Struct(parts) | Shape::Enum { variants: parts, .. } => {
                    waiting.extend(parts.iter().map(|&(_, part)| part));
                }
                Shape::Array { element: inner, .. }
                | Shape::List(_, Element { shape: inner, .. })
                | Shape::Cell(inner) => waiting.push(*inner),
                _ => {}
            }
        }
        false
    }
}

/// Building.
impl Schema {
    pub(crate) fn add(&mut self, shape: Shape) -> ShapeId {
        let sum = |parts: &[(&str, ShapeId)]| parts.iter().map(|part| self.lanes(part.1)).sum();
        let lanes = match &shape {
            Shape::Number(number, _) => number.lanes().count,
            Shape::Struct(fields) => sum(fields),
            Shape::Enum { variants, .. } => usize::from(variants.len() > 1) + sum(variants),
            Shape::Array { element, length, .. } => self.lanes(*element) * length,
            Shape::List(..) => ListLanes::COUNT,
            Shape::Whole { .. } => 1,
            Shape::Cell(inner) | Shape::Link(inner) => self.lanes(*inner),
            Shape::Text | Shape::Opaque(_) => 0,
        };
        self.shapes.push((shape, lanes));
        ShapeId(self.shapes.len() - 1)
    }

    pub(crate) fn fields(&mut self, fields: &[FieldShape]) -> ShapeId {
        let shape = Shape::Struct(self.parts(fields));
        self.add(shape)
    }

    /// An `Option` or a `Result`.
    pub(crate) fn wrapper(&mut self, variants: [FieldShape; 2]) -> ShapeId {
        let variants = self.parts(&variants);
        self.add(Shape::Enum { variants, is_wrapper: true })
    }

    fn parts(&mut self, parts: &[FieldShape]) -> Vec<(&'static str, ShapeId)> {
        parts.iter().map(|&FieldShape(name, shape, packing)| (name, shape(self, packing))).collect()
    }

    #[inline]
    pub(crate) fn list<T: Rewind + ?Sized>(&mut self, kind: ListKind, packing: Packing) -> ShapeId {
        let element = T::__shape(self, packing);
        self.list_of(kind, Element::of::<T>(element))
    }

    pub(crate) fn list_of(&mut self, kind: ListKind, element: Element) -> ShapeId {
        self.add(Shape::List(kind, element))
    }

    /// A shared pointer.
    pub(crate) fn handle(
        &mut self,
        link: ShapeId,
        targets: ShapeId,
        family: &'static dyn Family,
    ) -> ShapeId {
        let id = self.add(Shape::Struct(vec![("", link), ("", targets)]));
        self.families.push((id, family));
        id
    }

    pub(crate) fn whole<W: Whole>(&mut self, contents: ShapeId) -> ShapeId {
        let whole = self.add(Shape::Whole { new_versions: W::new_versions, contents });
        if KEEPS_NOTES {
            self.note_load(whole, W::load());
        }
        whole
    }

    /// A `T` whose snapshot cannot be seen into.
    pub fn opaque<T: Rewind + ?Sized>(&mut self) -> ShapeId {
        self.has_exemption |= T::__MARKS.exemptable;
        let contents = self.add(Shape::Opaque(type_name::<T::Snapshot>()));
        let whole = self.whole::<AsSnapshot<T>>(contents);
        if T::RESTORE_SHARED.is_some() { self.add(Shape::Cell(whole)) } else { whole }
    }

    /// Adds a derived struct.
    pub fn structure<T: Rewind + ?Sized>(&mut self, fields: &[FieldShape]) -> ShapeId {
        let name = (TypeId::of::<T::Snapshot>(), type_name::<T>());
        self.derived(name, T::__LANES, T::__MARKS, Body::Struct(fields))
    }

    /// Adds a derived enum.
    pub fn enumeration<T: Rewind>(
        &mut self,
        variants: &[(&'static str, &[FieldShape])],
    ) -> ShapeId {
        let name = (TypeId::of::<T::Snapshot>(), type_name::<T>());
        self.derived(name, T::__LANES, T::__MARKS, Body::Enum(variants))
    }

    /// A derived type is added once, and before its parts. That ends the walk over a recursive type.
    fn derived(&mut self, name: TypeName, lanes: Lanes, marks: Marks, body: Body<'_>) -> ShapeId {
        if let Some(&(_, id)) = self.derived.iter().find(|(known, _)| *known == name) {
            return id;
        }
        let id = ShapeId(self.shapes.len());
        self.shapes.push((Shape::Struct(Vec::new()), lanes.count));
        self.derived.push((name, id));
        self.has_exemption |= marks.exemptable;
        self.shapes[id.0].0 = match body {
            Body::Struct(fields) => Shape::Struct(self.parts(fields)),
            Body::Enum(variants) => {
                let variants = variants.iter().map(|&(name, fields)| (name, self.fields(fields)));
                Shape::Enum { variants: variants.collect(), is_wrapper: false }
            }
        };
        id
    }
}

/// A type need not be `'static`, so its snapshot and its name stand for it.
type TypeName = (TypeId, &'static str);

enum Body<'a> {
    Struct(&'a [FieldShape]),
    Enum(&'a [(&'static str, &'a [FieldShape])]),
}
