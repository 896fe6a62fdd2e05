use super::{aliases, bevy_ecs};
use crate::state::field::private::Via;
use crate::state::impls::{entry_points, stored_as};
use crate::state::{Blend, Capture, Fingerprint, Inspector, Rebuild, Rewind};
use alloc::{borrow::ToOwned, vec::Vec};
use bevy_ecs::{entity::EntityHashMap, prelude::*};

/// When the plugin restores it, it follows an entity that has come back under a new id.
impl Rewind for Entity {
    type Snapshot = Self;

    entry_points!();
    stored_as!(u64, |entity: &Self| entity.to_bits(), Self::from_bits);

    #[inline]
    fn restore(&mut self, snapshot: &Self) {
        *self = aliases::resolve(*snapshot);
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Self {
        *self
    }

    #[inline]
    fn __blend(_: &mut Self, _: &Self, _: Blend) {}

    fn __fingerprint(&self) -> Fingerprint {
        Fingerprint::of_snapshot::<Self>(self)
    }

    // As a `key`, an old id must match the new.
    fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
        u64::__inspect(&aliases::resolve(*snapshot).to_bits(), inspector);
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

    fn restore(children: &mut Children, order: &Vec<Entity>) {
        let order = order.iter().copied().map(aliases::resolve);
        if !children.iter().eq(order.clone()) {
            let places: EntityHashMap<usize> = order.zip(0..).collect();
            children.sort_by_key(|child| places.get(child).copied().unwrap_or(usize::MAX));
        }
    }
}
