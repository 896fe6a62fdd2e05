//! The targets on a tape that need twins, and the handles that lead to them.

use super::tape::Tape;
use super::{Family, Key};
use crate::state::lanes::ListLanes;
use crate::state::schema::Shape;
use crate::state::{Schema, ShapeId};
use alloc::{collections::BTreeMap, vec::Vec};

/// One handle on the tape.
pub(super) struct Link {
    pub key: Key,
    pub whole: usize,
    pub is_weak: bool,
    /// Whether it lies outside every cell of its owner, where no restore can change it.
    pub is_fixed: bool,
}

pub(super) struct Target {
    pub family: &'static dyn Family,
    /// The `Weak` beside its contents.
    pub label: Link,
    /// Where the lanes of its contents start.
    pub at: usize,
    /// Whether all of it lies in a cell.
    pub is_cell: bool,
    /// The indices of the handles in it.
    pub links: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Graph {
    /// One may be recorded twice, if an object that shares it can be exempt.
    pub targets: Vec<Target>,
    pub links: Vec<Link>,
    /// The first target with each key.
    by_key: BTreeMap<Key, usize>,
    /// The lanes that say how many targets a handle recorded.
    pub counts: Vec<usize>,
}

impl Graph {
    pub fn of(schema: &Schema, leads_to_cell: &[bool], tape: &Tape) -> Self {
        let mut walk = Walk { schema, tape, leads_to_cell, graph: Self::default() };
        walk.value(schema.root(), tape.root, Place { owner: None, is_fixed: false });
        walk.graph
    }

    pub fn labels(&self) -> impl Iterator<Item = &Link> {
        self.targets.iter().map(|target| &target.label)
    }

    /// `None` for a `Weak` whose target was gone.
    pub fn target_of(&self, link: &Link) -> Option<usize> {
        self.by_key.get(&link.key).copied()
    }
}

#[derive(Clone, Copy)]
struct Place {
    owner: Option<usize>,
    is_fixed: bool,
}

struct Walk<'a> {
    schema: &'a Schema,
    tape: &'a Tape,
    leads_to_cell: &'a [bool],
    graph: Graph,
}

impl Walk<'_> {
    fn value(&mut self, shape: ShapeId, at: usize, place: Place) {
        let Self { schema, tape, .. } = *self;
        if !self.leads_to_cell[shape.0] {
            return;
        }
        match schema.shape(shape) {
            Shape::Struct(fields) => match schema.family(shape) {
                Some(family) => self.handle(family, fields, at, place),
                None => {
                    let mut at = at;
                    for &(_, field) in fields {
                        self.value(field, at, place);
                        at += schema.lanes(field);
                    }
                }
            },
            Shape::Enum { variants, .. } => {
                let (variant, offset) = schema.variant(variants, &tape.lanes[at..]);
                self.value(variants[variant].1, at + offset, place);
            }
            &Shape::Array { element, length, .. } => {
                let stride = schema.lanes(element);
                (0..length).for_each(|index| self.value(element, at + index * stride, place));
            }
            Shape::List(_, element) => {
                for at in self.elements(element.shape, at) {
                    self.value(element.shape, at, place);
                }
            }
            &Shape::Cell(inner) => self.value(inner, at, Place { is_fixed: false, ..place }),
            _ => {}
        }
    }

    /// Where each element of the list at `at` starts.
    fn elements(&self, element: ShapeId, at: usize) -> impl Iterator<Item = usize> + use<> {
        let list = ListLanes::from_lanes(&self.tape.lanes[at..]);
        let stride = self.schema.lanes(element);
        (0..list.len as usize).map(move |index| list.start as usize + index * stride)
    }

    /// A handle is its link, then the targets that it recorded. Each of those is a label, then its
    /// contents.
    fn handle(
        &mut self,
        family: &'static dyn Family,
        parts: &[(&str, ShapeId)],
        at: usize,
        place: Place,
    ) {
        let schema = self.schema;
        if let Some(owner) = place.owner {
            self.graph.targets[owner].links.push(self.graph.links.len());
        }
        self.graph.links.push(self.link(family, at, place.is_fixed));

        let list = at + schema.lanes(parts[0].1);
        let Shape::List(_, entry) = schema.shape(parts[1].1) else {
            unreachable!("it has targets")
        };
        let Shape::Struct(fields) = schema.shape(entry.shape) else {
            unreachable!("it has a label")
        };
        let (_, contents) = fields[1];
        self.graph.counts.push(list + 1);
        for at in self.elements(entry.shape, list) {
            let label = self.link(family, at, false);
            let owner = self.graph.targets.len();
            let is_cell = matches!(schema.shape(contents), Shape::Cell(_));
            self.graph.by_key.entry(label.key).or_insert(owner);
            self.graph.targets.push(Target {
                family,
                label,
                at: at + 1,
                is_cell,
                links: Vec::new(),
            });
            self.value(contents, at + 1, Place { owner: Some(owner), is_fixed: true });
        }
    }

    fn link(&self, family: &dyn Family, at: usize, is_fixed: bool) -> Link {
        let whole = self.tape.lanes[at] as usize;
        let handle = &*self.tape.wholes[whole];
        let key = family.key(handle);
        Link { key, whole, is_weak: handle.type_id() == key.0, is_fixed }
    }
}
