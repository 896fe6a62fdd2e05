//! A `SmallVec` is recorded as the slice that it holds.

use crate::state::identity::following::List;
use crate::state::impls::list::restore_as_vec;
use crate::state::impls::{lerp_in_place, measured_by, rebuild_from_empty};
use crate::state::impls::{same_snapshot, shaped_as, viewed_as};
use crate::state::{Lerp, Rebuild, Restore, Rewind, offers_rebuild};
use smallvec_1::{Array, SmallVec};

impl<T: Rewind + Rebuild, A: Array<Item = T>> Rewind for SmallVec<A> {
    same_snapshot!([T]);
    shaped_as!([T]);
    viewed_as!([T], |this| this);
    offers_rebuild!();

    fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        restore_as_vec::<T, Self>(self, snapshot, restore);
    }

    fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        <[T]>::__restore_shared(self, snapshot, restore);
    }
}

#[diagnostic::do_not_recommend]
impl<A: Array> List for SmallVec<A> {
    type Element = A::Item;
}

rebuild_from_empty!([A: Array] SmallVec<A>);

impl<T: Lerp + Rebuild, A: Array<Item = T>> Lerp for SmallVec<A> {
    lerp_in_place!(|value, to, blend| <[T]>::__lerp(value, to, blend));
}

measured_by!([T: Rebuild, A: Array<Item = T>] SmallVec<A> where [T], |from, to, period| {
    <[T]>::distance_squared(from, to, period)
});
