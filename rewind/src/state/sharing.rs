//! Finds out whether restoring a copy of some state would also change the original.

use super::{Layout, Packing, Rewind};
use alloc::vec::Vec;
use core::any::{TypeId, type_name};

/// Whether a type records a cell, lock or atomic behind a shared pointer. Every copy that is made
/// from its snapshots holds that same pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sharing {
    has_shared_cell: bool,
}

impl Sharing {
    pub fn of<T: Rewind>() -> Self {
        let mut search = Search::default();
        T::__describe(&mut search, Packing::PLAIN);
        Self { has_shared_cell: search.found }
    }

    #[track_caller]
    pub fn refuse_copy<T>(self) {
        assert!(
            !self.has_shared_cell,
            "cannot play the past of a `{}` into a copy: it has a cell or lock behind an `Rc` or \
             `Arc`, which the copy would share with the live game; move the game itself with `seek` \
             and `cancel`, or mark that handle `#[rewind(clone)]` to leave its contents out",
            type_name::<T>()
        );
    }
}

#[derive(Default)]
struct Search {
    is_shared: bool,
    found: bool,
    /// The element types that were entered, and whether behind a shared pointer.
    entered: Vec<(TypeId, &'static str, bool)>,
}

impl Layout for Search {
    fn word(&mut self, _: Packing) {}

    fn float(&mut self, _: Packing) {}

    fn opaque<V: 'static>(&mut self, _: fn(&V) -> usize) {}

    fn list<T: Rewind + ?Sized>(&mut self, packing: Packing) {
        let element = (TypeId::of::<T::Snapshot>(), type_name::<T>(), self.is_shared);
        if !self.entered.contains(&element) {
            self.entered.push(element);
            T::__describe(self, packing);
        }
    }

    fn field(&mut self, _: &'static str, describe: impl FnOnce(&mut Self)) {
        describe(self);
    }

    fn shared(&mut self, describe: impl FnOnce(&mut Self)) {
        let outer = core::mem::replace(&mut self.is_shared, true);
        describe(self);
        self.is_shared = outer;
    }

    fn cell(&mut self) {
        self.found |= self.is_shared;
    }
}
