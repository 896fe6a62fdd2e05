//! Entities that are out of the game but keep their ids and components.

use super::aliases::{self, former_ids};
use super::roster::{Body, Roster};
use super::{RewindExempt, Rewindable, bevy_ecs, bevy_transform};
use alloc::{vec, vec::Vec};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_transform::components::Transform;

/// Goes with the `Disabled` that keeps an entity out of the game's queries.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct Hidden {
    /// Whether the game had disabled it too.
    pub was_disabled: bool,
}

/// Whether time may change, remove and bring back this entity.
pub fn follows_time(world: &World, entity: Entity) -> bool {
    world.get_entity(entity).is_ok_and(|entity| {
        entity.contains::<Rewindable>()
            && !entity.contains::<RewindExempt>()
            && !entity.contains::<Hidden>()
    })
}

/// A marked entity, and the descendants that have no past of their own and so share its fate.
pub struct Family {
    /// The marked entity comes first, and each parent before its children.
    pub members: Vec<Entity>,
    /// The members' marked children.
    marked: Vec<Entity>,
    /// The members' exempt children, each with its parent.
    exempt: Vec<(Entity, Entity)>,
}

impl Family {
    pub fn of(world: &World, head: Entity) -> Self {
        let mut family = Self { members: vec![head], marked: Vec::new(), exempt: Vec::new() };
        let mut next = 0;
        while let Some(&parent) = family.members.get(next) {
            let children = world.get::<Children>(parent).into_iter().flatten();
            for child in children.filter_map(|&child| world.get_entity(child).ok()) {
                if child.contains::<RewindExempt>() {
                    family.exempt.push((child.id(), parent));
                } else if child.contains::<Rewindable>() {
                    family.marked.push(child.id());
                } else if child.id() != head {
                    family.members.push(child.id());
                }
            }
            next += 1;
        }
        family
    }

    /// Makes the members' former ids lead to them, or nowhere.
    pub fn set_aliased(&self, world: &mut World, aliased: bool) {
        for &member in &self.members {
            let former = former_ids(world, member).to_vec();
            let aliases = &mut world.resource_mut::<Roster>().aliases;
            if aliased { aliases.insert(&former, member) } else { aliases.remove(&former) }
        }
    }

    /// Takes the family out of the hierarchy as well, so that no link leads to a hidden entity.
    pub fn hide(&self, world: &mut World) {
        let exempt = self.exempt.iter().map(|(child, _)| child);
        for &entity in self.members[..1].iter().chain(&self.marked).chain(exempt) {
            edit(world, entity, |entity| _ = entity.remove::<ChildOf>());
        }
        for &member in &self.members {
            edit(world, member, |member| {
                let was_disabled = member.contains::<Disabled>();
                member.insert((Hidden { was_disabled }, Disabled));
            });
        }
    }

    /// Marked entities get their parents back from the record.
    pub fn reveal(&self, world: &mut World) {
        for &member in &self.members {
            edit(world, member, |member| {
                // Its `GlobalTransform` missed whatever happened meanwhile.
                if let Some(mut transform) = member.get_mut::<Transform>() {
                    transform.set_changed();
                }
                if member.take::<Hidden>().is_some_and(|hidden| !hidden.was_disabled) {
                    member.remove::<Disabled>();
                }
            });
        }
        for &(child, parent) in &self.exempt {
            if world.get_entity(parent).is_ok() {
                edit(world, child, |child| _ = child.insert_if_new(ChildOf(parent)));
            }
        }
    }
}

/// The game's hooks and observers run in every edit, and may despawn anything.
pub fn edit(world: &mut World, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut)) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        edit(&mut entity);
    }
}

/// What `despawn_rewindable` does.
pub fn despawn(world: &mut World, entity: Entity) {
    let mut pending = vec![entity];
    while let Some(entity) = pending.pop() {
        if follows_time(world, entity) && world.contains_resource::<Roster>() {
            let key = aliases::key(entity, world.get(entity));
            let mut family = Family::of(world, entity);
            family.set_aliased(world, false);
            family.hide(world);
            pending.append(&mut family.marked);
            pending.extend(family.exempt.drain(..).map(|(child, _)| child));
            world.resource_mut::<Roster>().note_despawn(key, Body::Hidden(family));
        } else if world.get::<Hidden>(entity).is_none() {
            _ = world.try_despawn(entity);
        }
    }
}
