use super::{aliases, bevy_ecs};
use crate::state::field::private::Via;
use crate::state::impls::{entry_points, has_no_cells};
use crate::state::{
    Blend, Capture, LaneReader, LaneWriter, Lanes, Marks, Packing, Rebuild, Restore, Rewind,
    Schema, ShapeId,
};
use alloc::{borrow::ToOwned, vec::Vec};
use bevy_ecs::{entity::EntityHashMap, prelude::*};

/// The top byte of an id from a file. A real one would have to be reused three billion times.
const ANOTHER_RUN: u64 = 0xd7;

/// An id that no entity of this run has. Unlike the placeholder it still differs from the file's
/// other ids, as keys must, and an alias can lead from it.
pub fn from_another_run(id: Entity) -> Entity {
    Entity::from_bits(id.to_bits() & (u64::MAX >> 8) | ANOTHER_RUN << 56)
}

#[inline]
fn is_loading() -> bool {
    #[cfg(feature = "file")]
    return crate::file::is_loading();
    #[cfg(not(feature = "file"))]
    false
}

/// The id to give the game for a recorded one.
#[inline]
fn restored(id: Entity) -> Entity {
    let id = aliases::resolve(id);
    if id.to_bits() >> 56 == ANOTHER_RUN && !is_loading() { Entity::PLACEHOLDER } else { id }
}

/// When the plugin restores it, it follows an entity that has come back under a new id. One from a
/// file is restored as the ghost that plays its entity, or else as the placeholder.
impl Rewind for Entity {
    type Snapshot = Self;

    const __LANES: Lanes = u64::__LANES;

    crate::state::offers_rebuild!();
    const __MARKS: Marks = Marks::EXACT;

    entry_points!();
    has_no_cells!();

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        let bits = u64::__shape(schema, packing);
        schema.restricted(bits, |bits| Self::try_from_bits(bits as u64).is_some())
    }

    #[inline]
    fn __restore(&mut self, snapshot: &Self, _: Restore<'_>) {
        *self = restored(*snapshot);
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
        let id = Self::from_bits(u64::__read(from));
        if is_loading() { from_another_run(id) } else { id }
    }
}

impl Rebuild for Entity {
    #[inline]
    fn rebuild(snapshot: &Self) -> Self {
        restored(*snapshot)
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
