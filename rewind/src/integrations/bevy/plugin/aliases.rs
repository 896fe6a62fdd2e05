//! Bevy never gives a despawned id out again, so a revived entity has a new one. This is how the
//! old ids, which the past is full of, find it.

use super::bevy_ecs;
use super::roster::Roster;
use alloc::{sync::Arc, vec::Vec};
use bevy_ecs::entity::{EntityHashMap, EntityMapper};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use core::cell::RefCell;

/// The ids that a revived entity has had, oldest first.
///
/// A plugin may give others an empty one, so that revival does not move them to another table.
#[derive(Component, Default)]
#[component(clone_behavior = Ignore, on_remove = forget_former_ids)]
pub struct Formerly(pub Vec<Entity>);

fn forget_former_ids(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let former = former_ids(&world, entity).to_vec();
    if let Some(mut roster) = world.get_resource_mut::<Roster>() {
        roster.aliases.remove(&former);
    }
}

pub fn former_ids(world: &World, entity: Entity) -> &[Entity] {
    world.get::<Formerly>(entity).map_or(&[], |former| &former.0)
}

/// What an entity is recorded under: the first id that it had.
#[inline]
pub fn key(entity: Entity, former: Option<&Formerly>) -> Entity {
    former.and_then(|former| former.0.first().copied()).unwrap_or(entity)
}

pub fn key_of(world: &World, entity: Entity) -> Entity {
    key(entity, world.get(entity))
}

/// Makes an entity's former ids lead to it, or nowhere.
pub fn set_aliased(world: &mut World, entity: Entity, aliased: bool) {
    let former = former_ids(world, entity).to_vec();
    let aliases = &mut world.resource_mut::<Roster>().aliases;
    if aliased { aliases.insert(&former, entity) } else { aliases.remove(&former) }
}

/// From each former id to the present one, for the revived entities that are in the game.
#[derive(Clone, Default)]
pub struct Aliases(Arc<EntityHashMap<Entity>>);

std::thread_local! {
    /// `Rewind::restore` takes no context, and this reaches an `Entity` however deep it lies.
    static IN_FORCE: RefCell<Option<Aliases>> = const { RefCell::new(None) };
}

impl Aliases {
    pub fn insert(&mut self, former: &[Entity], now: Entity) {
        former.iter().for_each(|&id| _ = Arc::make_mut(&mut self.0).insert(id, now));
    }

    pub fn remove(&mut self, former: &[Entity]) {
        former.iter().for_each(|id| _ = Arc::make_mut(&mut self.0).remove(id));
    }

    /// Whether neither has been edited since one was cloned from the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub fn resolve(&self, id: Entity) -> Entity {
        self.0.get(&id).copied().unwrap_or(id)
    }

    /// Runs `restore` with these aliases applied to each `Entity` that it restores or rebuilds.
    pub fn in_force<R>(&self, restore: impl FnOnce() -> R) -> R {
        struct Reset(Option<Aliases>);

        impl Drop for Reset {
            fn drop(&mut self) {
                IN_FORCE.set(self.0.take());
            }
        }

        let _reset = Reset(IN_FORCE.replace(Some(self.clone())));
        restore()
    }
}

/// The present id, under the aliases that are in force.
#[inline]
pub fn resolve(id: Entity) -> Entity {
    IN_FORCE.with_borrow(|aliases| aliases.as_ref().map_or(id, |aliases| aliases.resolve(id)))
}

/// Shows a closure the fields that Bevy knows to be entities, and writes back what it returns.
pub struct Mapper<F>(pub F);

impl<F: FnMut(Entity) -> Entity> EntityMapper for Mapper<F> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        self.0(source)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}
