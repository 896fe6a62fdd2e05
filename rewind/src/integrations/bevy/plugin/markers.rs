//! What a game says about single entities.

use super::{bevy_ecs, bevy_reflect, despawned, hidden, roster};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};
use core::sync::atomic::{AtomicU64, Ordering};

/// Marks an entity to be recorded: its registered components, its parent, its spawn and its despawn.
///
/// Descendants without the marker leave and come back with the entity, but their components are not
/// recorded. Neither are its own at a time when it lacked the marker.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(on_add = roster::on_marked, on_remove = roster::on_unmarked)]
#[component(on_despawn = despawned::on_despawn)]
#[require(SpawnOrder = SpawnOrder::next())]
#[reflect(Component, Default, Clone)]
pub struct Rewindable;

/// The order in which entities were marked [`Rewindable`], which no rewind disturbs.
///
/// A rewind changes ids, and the order in which a query yields entities. Where that order decides
/// the outcome, use `query.iter().sort::<&SpawnOrder>()`. Every marked entity has this component.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(immutable, clone_behavior = Ignore)]
pub struct SpawnOrder(u64);

impl SpawnOrder {
    /// Later than every other so far.
    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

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
    /// Hooks and observers of removal run only then, and see [`Rewinder::is_live`](super::Rewinder::is_live)
    /// as `false`. An entity that is exempt, or that no rewind would bring back, is despawned at once.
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
