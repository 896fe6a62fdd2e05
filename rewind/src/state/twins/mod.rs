//! Cells of its own for a copy of the game.
//!
//! A snapshot holds the live game's `Rc`s and `Arc`s, so restoring it anywhere writes into the
//! game's cells. For a copy the snapshot is first rewritten, with a handle to a *twin* of each
//! target that has a cell in it. Restoring that is an ordinary restore, whoever makes it, and it
//! replaces any live handle that the copy started out with.

mod family;
mod graph;
mod making;
mod tape;

pub(crate) use family::{Family, FamilyOf};

use super::schema::Shape;
use super::{Rewind, Schema};
use crate::memory::vec_bytes;
use alloc::{boxed::Box, collections::BTreeMap, vec, vec::Vec};
use core::any::{Any, TypeId, type_name};
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::{marker::PhantomData, mem};
use graph::{Graph, Link};
use tape::Tape;

/// The twins that one copy has, for snapshots of type `S`. It allocates when it is first used.
pub(crate) struct Twins<S>(Option<Box<Used>>, PhantomData<fn() -> S>);

#[allow(unsafe_code)]
// SAFETY: all that is not `Send` in it is handles, of the types that an `S` holds or their weak or
// strong counterparts, which are `Send` when those are. Each is, or is the twin of, one that came
// through a `LaneWriter`, which checks that it lies in the snapshot, and a `Family` downcasts that
// one before it makes another. A twin owns only what any value of its type may.
unsafe impl<S: Send> Send for Twins<S> {}

#[allow(unsafe_code)]
// SAFETY: a shared reference reads only sizes.
unsafe impl<S> Sync for Twins<S> {}

impl<S> UnwindSafe for Twins<S> {}
impl<S> RefUnwindSafe for Twins<S> {}

impl<S> Twins<S> {
    pub const fn new() -> Self {
        Self(None, PhantomData)
    }

    /// The snapshot, with the copy's cells in place of the game's.
    #[inline(never)]
    pub fn own<T: Rewind<Snapshot = S>>(&mut self, snapshot: &S) -> S {
        let used = self.0.get_or_insert_with(|| Used::new(Schema::of::<T>(), type_name::<T>()));
        let mut tape = Tape::of::<T>(snapshot);
        used.relink(&mut tape);
        tape.read_root::<T>()
    }

    /// Ends a move, and lets go of the twins that only earlier ones needed.
    pub fn settle(&mut self) {
        if let Some(used) = &mut self.0 {
            used.settle();
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |used| used.bytes())
    }
}

/// A recorded target: the type of a `Weak` to it, and its address.
type Key = (TypeId, usize);

struct Twin {
    family: &'static dyn Family,
    /// A `Weak`, which keeps the address from being used again.
    original: Box<dyn Any>,
    weak: Box<dyn Any>,
    /// The twin of a target that is owned outside the snapshot has no other owner.
    strong: Option<Box<dyn Any>>,
}

struct Used {
    schema: Schema,
    /// For each shape, whether it is or holds a handle to something with a cell in it.
    leads_to_cell: Vec<bool>,
    twins: BTreeMap<Key, Twin>,
    /// The twins that the last move used, owners first, so that a long chain is not dropped by
    /// recursion.
    held: Vec<Box<dyn Any>>,
    /// The same for this move.
    holding: Vec<Box<dyn Any>>,
}

impl Used {
    fn new(schema: Schema, type_name: &str) -> Box<Self> {
        let is_shared_cell: Vec<_> = schema.ids().map(|it| schema.is_shared_cell(it)).collect();
        let leads_to_cell: Vec<_> =
            schema.ids().map(|it| schema.reaches(it, |part| is_shared_cell[part.0])).collect();
        let hides_a_cell = |shape| match *schema.shape(shape) {
            Shape::Whole { contents, .. } => leads_to_cell[contents.0],
            _ => false,
        };
        assert!(
            !schema.ids().any(hides_a_cell),
            "cannot play the past of a `{type_name}` into a copy: a key of a map or a set has a cell \
             behind an `Rc` or `Arc`, which the copy would share with the live game; use an id for \
             the key, or mark that handle `#[rewind(clone)]` to leave its contents out"
        );
        Box::new(Self {
            schema,
            leads_to_cell,
            twins: BTreeMap::new(),
            held: Vec::new(),
            holding: Vec::new(),
        })
    }

    fn relink(&mut self, tape: &mut Tape) {
        let graph = Graph::of(&self.schema, &self.leads_to_cell, tape);
        let _made = making::make_missing(&graph, tape, &mut self.twins);
        for link in graph.labels().chain(&graph.links) {
            point_at_twin(link, tape, &self.twins);
        }

        let mut is_owned = vec![false; graph.targets.len()];
        let strong = graph.links.iter().filter(|link| !link.is_weak);
        strong.filter_map(|link| graph.target_of(link)).for_each(|target| is_owned[target] = true);
        for (label, is_owned) in graph.labels().zip(is_owned) {
            let twin = self.twins.get_mut(&label.key).expect("it was there, or was made");
            self.holding.extend(twin.family.strong(&*twin.weak));
            if !is_owned && twin.strong.is_none() {
                twin.strong = twin.family.strong(&*twin.weak);
            }
        }
    }

    fn settle(&mut self) {
        self.twins.retain(|_, twin| {
            let family = twin.family;
            twin.strong.take_if(|_| !family.is_alive(&*twin.original));
            family.is_alive(&*twin.weak)
        });
        self.held = mem::take(&mut self.holding);
    }

    fn bytes(&self) -> usize {
        let handle = size_of::<usize>();
        size_of::<Self>()
            + self.twins.len() * (size_of::<(Key, Twin)>() + 2 * handle)
            + vec_bytes(&self.held)
            + self.held.len() * handle
    }
}

/// Returns `false` if there is no twin, or none yet that a strong handle can be had to.
fn point_at_twin(link: &Link, tape: &mut Tape, twins: &BTreeMap<Key, Twin>) -> bool {
    let handle = twins.get(&link.key).and_then(|Twin { family, weak, .. }| {
        if link.is_weak { Some(family.weak(&**weak)) } else { family.strong(&**weak) }
    });
    handle.map(|handle| tape.wholes[link.whole] = handle).is_some()
}
