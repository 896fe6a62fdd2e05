//! What is saved from a plain `despawn`, and how it becomes an entity again.

use super::aliases::{self, Aliases, Formerly, former_ids};
use super::erased::{Erased, Saved};
use super::hidden::{Family, Hidden, edit};
use super::recorder::Registry;
use super::roster::{Body, Roster};
use super::{RewindExempt, bevy_ecs};
use alloc::vec::Vec;
use bevy_ecs::component::{ComponentCloneBehavior, ComponentId, ComponentInfo};
use bevy_ecs::relationship::RelationshipAccessor;
use bevy_ecs::{entity_disabling::Disabled, lifecycle::HookContext, observer::ObservedBy};
use bevy_ecs::{prelude::*, world::DeferredWorld};
use core::any::TypeId;

/// One member of a despawned [`Family`].
pub struct Remains {
    /// Every id that it has had, oldest first.
    ids: Vec<Entity>,
    /// `None` for the family's head, whose parent is recorded.
    parent: Option<Entity>,
    components: Vec<Saved>,
}

/// The despawn hook of a marked entity. Its descendants are still there to be saved.
pub fn bury(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(roster) = world.get_resource::<Roster>() else { return };
    let key = aliases::key(entity, world.get(entity));
    let was_hidden = world.get::<Hidden>(entity).is_some();
    if world.get::<RewindExempt>(entity).is_some() || was_hidden && !roster.is_away(key) {
        return;
    }
    let members = Family::of(&world, entity).members.into_iter();
    let save = |member| Remains::of(&mut world, member, member == entity);
    let body = Body::Buried(members.map(save).collect());

    let mut roster = world.resource_mut::<Roster>();
    if was_hidden { roster.replace_body(key, body) } else { roster.note_despawn(key, body) }
}

enum Fate {
    Saved,
    /// It comes back by other means, or its type asks never to be cloned.
    Skipped,
    Lost,
}

fn fate(info: &ComponentInfo, disabled_by_us: bool) -> Fate {
    let is = |id| info.type_id() == Some(id);
    let relationship = info.relationship_accessor();
    if is(TypeId::of::<ChildOf>())
        || is(TypeId::of::<Disabled>()) && disabled_by_us
        || matches!(relationship, Some(RelationshipAccessor::RelationshipTarget { .. }))
    {
        Fate::Skipped
    } else if !matches!(info.clone_behavior(), ComponentCloneBehavior::Ignore) {
        Fate::Saved
    } else if relationship.is_some() || is(TypeId::of::<ObservedBy>()) {
        Fate::Lost
    } else {
        Fate::Skipped
    }
}

impl Remains {
    fn of(world: &mut DeferredWorld, entity: Entity, is_head: bool) -> Self {
        let disabled_by_us = world.get::<Hidden>(entity).is_some_and(|it| !it.was_disabled);
        let mut components = Vec::new();
        let ids = world.entity(entity).archetype().components().to_vec();
        for id in ids {
            if world.resource::<Registry>().never_saved.contains(&id) {
                continue;
            }
            let info = world.components().get_info(id).expect("an entity has it");
            let saved = match fate(info, disabled_by_us) {
                Fate::Saved => Saved::of(world, entity, id),
                Fate::Skipped => continue,
                Fate::Lost => None,
            };
            match saved {
                Some(component) => components.push(component),
                None if is_head && world.resource::<Registry>().rebuilds(id) => {}
                None => warn_of_loss(world, id),
            }
        }
        Self {
            ids: [former_ids(world, entity), &[entity]].concat(),
            parent: world.get::<ChildOf>(entity).filter(|_| !is_head).map(ChildOf::parent),
            components,
        }
    }

    /// Gives it a new id, still without components, and makes its old ids lead there.
    pub fn reserve(&self, world: &mut World) {
        let entity = world.spawn(Formerly(self.ids.clone())).id();
        world.resource_mut::<Roster>().aliases.insert(&self.ids, entity);
    }

    /// Fills the entity that was reserved.
    pub fn revive(self, world: &mut World, aliases: &Aliases) {
        let components = self.components.into_iter();
        let components = components.map(|it| it.into_value(world, aliases)).collect();
        let entity = aliases.resolve(self.ids[0]);
        if let Some(parent) = self.parent {
            edit(world, entity, |entity| _ = entity.insert(ChildOf(aliases.resolve(parent))));
        }
        edit(world, entity, |entity| Erased::insert_all(components, entity));
    }
}

fn warn_of_loss(world: &mut DeferredWorld, component: ComponentId) {
    if world.resource_mut::<Roster>().warned.insert(component) {
        let name = world.components().get_name(component).expect("an entity has it");
        log::warn!(
            "`{name}` cannot come back after a plain `despawn`: make it `Clone`, or call \
             `despawn_rewindable` instead"
        );
    }
}
