//! What a game says about single entities.

use super::{bevy_ecs, bevy_reflect, hidden, remains};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};

/// Marks an entity to be recorded: its registered components, its parent, its spawn and its despawn.
///
/// Give it at the spawn. To a rewind, an entity did not exist before it was marked. Descendants
/// without the marker leave and come back with the entity, but their components are not recorded.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(on_despawn = remains::bury)]
#[reflect(Component, Default, Clone)]
pub struct Rewindable;

/// Takes an entity out of time for as long as it has this component: it is not changed, removed or
/// brought back. It is still recorded.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone)]
pub struct RewindExempt;

/// A despawn that a rewind undoes exactly, for `EntityCommands` and `EntityWorldMut`. Sealed.
pub trait DespawnRewindable: Sealed {
    /// Hides the entity and its descendants from queries, and despawns them once no rewind can reach
    /// them. They come back with the same ids and every component.
    ///
    /// An entity that is exempt or not [`Rewindable`] is despawned at once.
    fn despawn_rewindable(&mut self);
}

pub trait Sealed {}

impl Sealed for EntityWorldMut<'_> {}

impl DespawnRewindable for EntityWorldMut<'_> {
    fn despawn_rewindable(&mut self) {
        let entity = self.id();
        self.world_scope(|world| hidden::despawn(world, entity));
    }
}

impl Sealed for EntityCommands<'_> {}

impl DespawnRewindable for EntityCommands<'_> {
    fn despawn_rewindable(&mut self) {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| hidden::despawn(world, entity));
    }
}
