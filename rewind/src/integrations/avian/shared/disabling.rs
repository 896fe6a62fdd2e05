//! `despawn_rewindable` disables an entity, and some of avian's own queries then miss it.

use super::avian::dynamics::rigid_body::mass_properties::components::RecomputeMassProperties;
use super::avian::dynamics::solver::islands::BodyIslandNode;
use super::avian::prelude::*;
use super::bevy_ecs::{prelude::*, world::DeferredWorld};
use alloc::vec;

/// Does what avian does for a despawn. It is called by an observer of `Disabled`.
pub fn mend(entity: Entity, world: &mut DeferredWorld) {
    if let Some(&ColliderOf { body }) = world.get(entity)
        && body != entity
    {
        world.commands().entity(body).try_insert(RecomputeMassProperties);
    }
    if world.get::<Sleeping>(entity).is_some()
        && let Some(island) = world.get::<BodyIslandNode>(entity).map(|node| node.island_id())
    {
        // Avian counts the island as awake, but gives up waking it when it comes to this body.
        world.commands().entity(entity).try_remove::<BodyIslandNode>();
        world.commands().queue(SleepIslands(vec![island]));
        world.commands().queue(WakeIslands(vec![island]));
    }
}
