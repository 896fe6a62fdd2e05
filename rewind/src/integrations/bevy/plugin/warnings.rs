//! Each warning is given once.

use super::bevy_ecs;
use alloc::collections::BTreeSet;
use bevy_ecs::{component::ComponentId, prelude::*, world::DeferredWorld};

#[derive(Resource, Default)]
pub struct Warned(BTreeSet<(ComponentId, &'static str)>);

/// Logs a type's name and then `problem`, which gives the cause and the cure.
pub fn warn_once(world: &mut DeferredWorld, component: ComponentId, problem: &'static str) {
    if world.resource_mut::<Warned>().0.insert((component, problem)) {
        let name = world.components().get_name(component).expect("an entity had it");
        log::warn!("`{name}` {problem}");
    }
}
