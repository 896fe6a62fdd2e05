//! The past of `Disabled`, on the entities that `DisableOnExit` and its like may have switched.

use super::aliases::key_of;
use super::hidden::{Hidden, edit};
use super::moment::Moment;
use super::roster::Roster;
use super::{RewindExempt, bevy_ecs};
use crate::Time;
use alloc::vec::Vec;
use bevy_ecs::{entity::EntityHashMap, entity_disabling::Disabled, prelude::*};

/// By key. An entity is watched from a transition until its last flip leaves the window.
#[derive(Resource, Default)]
pub struct Switches(EntityHashMap<Switch>);

struct Switch {
    was_disabled: bool,
    /// When each was seen, and the game time that it followed.
    flips: Vec<(Moment, Time)>,
}

impl Switch {
    fn is_disabled(&self, at: Moment) -> bool {
        self.was_disabled ^ (self.flips.partition_point(|&(seen, _)| seen <= at) % 2 == 1)
    }
}

fn find(world: &World, key: Entity) -> Option<EntityRef<'_>> {
    let entity = world.get_entity(world.resource::<Roster>().aliases.resolve(key)).ok();
    entity.filter(|entity| !entity.contains::<Hidden>())
}

impl Switches {
    /// Bevy switches an entity's descendants with it.
    pub(super) fn watch_trees(world: &mut World, mut pending: Vec<Entity>) {
        let mut seen = EntityHashMap::new();
        while let Some(entity) = pending.pop() {
            let was_disabled = world.get::<Disabled>(entity).is_some();
            if seen.insert(key_of(world, entity), was_disabled).is_none() {
                pending.extend(world.get::<Children>(entity).into_iter().flatten());
            }
        }
        let switches = &mut world.resource_mut::<Self>().0;
        for (key, was_disabled) in seen {
            switches.entry(key).or_insert(Switch { was_disabled, flips: Vec::new() });
        }
    }

    /// Looks for flips, just before a record or a move from the present.
    pub fn note(world: &mut World, oldest: Time, newest: Time) {
        let mut switches = core::mem::take(&mut world.resource_mut::<Self>().0);
        switches.retain(|&key, switch| {
            let is_disabled = find(world, key).map(|entity| entity.contains::<Disabled>());
            if is_disabled == Some(!switch.is_disabled(Moment::NEVER)) {
                switch.flips.push((Moment::now(world), newest));
            }
            let expired = switch.flips.partition_point(|&(_, after)| after < oldest);
            switch.was_disabled ^= switch.flips.drain(..expired).count() % 2 == 1;
            !switch.flips.is_empty()
        });
        world.resource_mut::<Self>().0 = switches;
    }

    pub fn restore(world: &mut World, at: Moment) {
        let switches = world.resource::<Self>().0.iter();
        let wrong = switches.filter_map(|(&key, switch)| {
            let entity = find(world, key).filter(|entity| !entity.contains::<RewindExempt>())?;
            (entity.contains::<Disabled>() != switch.is_disabled(at)).then_some(entity.id())
        });
        for entity in wrong.collect::<Vec<_>>() {
            edit(world, entity, |entity| {
                if entity.take::<Disabled>().is_none() {
                    entity.insert(Disabled);
                }
            });
        }
    }

    /// Forgets the flips after `at`.
    pub fn truncate(&mut self, at: Moment) {
        self.0.values_mut().for_each(|switch| switch.flips.retain(|&(seen, _)| seen <= at));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
