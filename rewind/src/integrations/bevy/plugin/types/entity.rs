use super::{aliases, bevy_ecs};
use crate::state::field::private::Via;
use crate::state::impls::{entry_points, has_no_cells, shaped_as};
use crate::state::{
    Blend, Capture, LaneReader, LaneWriter, Lanes, Marks, Rebuild, Restore, Rewind,
};
use alloc::{borrow::ToOwned, vec::Vec};
use bevy_ecs::{entity::EntityHashMap, prelude::*};

/// When the plugin restores it, it follows an entity that has come back under a new id.
impl Rewind for Entity {
    type Snapshot = Self;

    const __LANES: Lanes = u64::__LANES;

    crate::state::offers_rebuild!();
    const __MARKS: Marks = Marks::EXACT;

    entry_points!();
    has_no_cells!();
    shaped_as!(u64);

    #[inline]
    fn __restore(&mut self, snapshot: &Self, _: Restore<'_>) {
        *self = aliases::resolve(*snapshot);
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Self {
        *self
    }

    #[inline]
    fn __blend(_: &mut Self, _: &Self, _: Blend) {}

    #[inline]
    fn __write(&id: &Self, to: &mut LaneWriter<'_>) {
        // As a `key`, an old id must match the new.
        let id = if to.wants_identity() { aliases::resolve(id) } else { id };
        u64::__write(&id.to_bits(), to);
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self {
        Self::from_bits(u64::__read(from))
    }
}

impl Rebuild for Entity {
    #[inline]
    fn rebuild(snapshot: &Self) -> Self {
        aliases::resolve(*snapshot)
    }
}

/// Records the order of `Children`. Who is among them follows from each `ChildOf`.
pub enum SiblingOrder {}

impl Via<Children> for SiblingOrder {
    type State = Vec<Entity>;

    fn __capture(children: &Children, _: &mut Capture) -> Vec<Entity> {
        children.to_vec()
    }

    fn __recapture(children: &Children, order: &mut Vec<Entity>, _: &mut Capture) {
        children[..].clone_into(order);
    }

    fn __restore(children: &mut Children, order: &Vec<Entity>, _: Restore<'_>) {
        let order = order.iter().copied().map(aliases::resolve);
        if !children.iter().eq(order.clone()) {
            let places: EntityHashMap<usize> = order.zip(0..).collect();
            children.sort_by_key(|child| places.get(child).copied().unwrap_or(usize::MAX));
        }
    }
}
