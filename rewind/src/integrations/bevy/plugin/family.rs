//! Which entities leave the game together.

use super::erased::relationships;
use super::hidden::Hidden;
use super::roster::Roster;
use super::states::StateBound;
use super::{RewindExempt, Rewindable, bevy_ecs};
use alloc::{vec, vec::Vec};
use bevy_ecs::{entity::EntityHashSet, prelude::*};

/// Whether time may remove and bring back this entity.
pub fn follows_time(world: &World, entity: Entity) -> bool {
    world.get_entity(entity).is_ok_and(|entity| {
        has_own_life(entity) && !entity.contains::<RewindExempt>() && !entity.contains::<Hidden>()
    })
}

fn has_own_life(entity: EntityRef) -> bool {
    entity.contains::<Rewindable>() || entity.contains::<StateBound>()
}

/// An entity that time follows, and those that Bevy would despawn with it and that have no past of
/// their own: its descendants, through `ChildOf` or any other `linked_spawn` relationship.
pub struct Family {
    /// The head comes first, and each member after the one that it hangs from.
    pub members: Vec<Entity>,
    /// Those that hang from a member, but are exempt or have a life of their own.
    pub dependents: Vec<Entity>,
}

impl Family {
    pub fn of(world: &World, head: Entity) -> Self {
        let mut family = Self { members: vec![head], dependents: Vec::new() };
        let dying = &world.resource::<Roster>().dying;
        let mut seen = EntityHashSet::new();
        let mut next = 0;
        while let Some(&member) = family.members.get(next) {
            let lists = relationships::lists(world, member).filter(|list| list.is_linked_spawn);
            for source in lists.flat_map(|list| list.sources) {
                let Ok(entity) = world.get_entity(source) else { continue };
                if source == head || dying.contains(&source) || !seen.insert(source) {
                    continue;
                }
                if has_own_life(entity) || entity.contains::<RewindExempt>() {
                    family.dependents.push(source);
                } else {
                    family.members.push(source);
                }
            }
            next += 1;
        }
        family
    }
}
