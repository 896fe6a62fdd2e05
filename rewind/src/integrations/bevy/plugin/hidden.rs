//! Entities that are out of the game but keep their ids and components.

use super::aliases::{Aliases, key_of, set_aliased};
use super::engine::renderer;
use super::erased::Saved;
use super::family::{Family, follows_time};
use super::moment::Moment;
use super::roster::{Absentee, Members, Roster};
use super::{bevy_ecs, bevy_transform, links};
use alloc::{vec, vec::Vec};
use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow, system::SystemState};
use bevy_transform::components::Transform;

/// Goes with the `Disabled` that tells the game and its plugins that an entity has left.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct Hidden {
    /// Whether the game had disabled it too.
    pub was_disabled: bool,
    /// The key of its family's head.
    head: Entity,
}

/// Keeps an entity out of the queries that allow `Disabled` too, such as `DespawnOnExit`'s. It goes
/// on last and comes off first, so that the observers of `Disabled` still find the entity.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct OutOfSight;

/// One member of a hidden [`Family`].
pub struct HiddenEntity {
    pub entity: Entity,
    /// The components that had to come off for the renderer to let go of it.
    pub withdrawn: Vec<Saved>,
}

impl HiddenEntity {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.withdrawn.iter().map(Saved::bytes).sum::<usize>()
    }
}

/// The game's hooks and observers run in every edit, and may despawn anything.
pub fn edit(world: &mut World, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut)) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        edit(&mut entity);
    }
}

pub fn hide(world: &mut World, members: Vec<Entity>) -> Absentee {
    let head = key_of(world, members[0]);
    let links = links::part(world, &members);
    Absentee { members: Members::Hidden(disable(world, head, members)), links }
}

fn disable(world: &mut World, head: Entity, mut members: Vec<Entity>) -> Vec<HiddenEntity> {
    // One that hangs from two families leaves with the first.
    members.retain(|&member| world.get::<Hidden>(member).is_none());
    let mut hidden = Vec::with_capacity(members.len());
    for &entity in &members {
        hidden.push(HiddenEntity { entity, withdrawn: renderer::withdraw(world, entity) });
        edit(world, entity, |member| {
            let was_disabled = member.contains::<Disabled>();
            member.insert((Hidden { was_disabled, head }, Disabled));
        });
    }
    members.iter().for_each(|&member| edit(world, member, |it| _ = it.insert(OutOfSight)));
    hidden
}

type NewParents = (Changed<Children>, With<OutOfSight>, Allow<Disabled>);

/// Hides the children that a hidden entity is given, as by a scene that has finished loading.
pub fn hide_latecomers(
    world: &mut World,
    parents: &mut SystemState<Query<(Entity, &Hidden), NewParents>>,
) {
    let parents = parents.get(world).expect("a query cannot fail");
    let parents: Vec<_> = parents.iter().map(|(parent, hidden)| (parent, hidden.head)).collect();
    for (parent, head) in parents {
        let is_in_game = |&child: &Entity| world.get::<Hidden>(child).is_none();
        if !world.get::<Children>(parent).is_some_and(|it| it[..].iter().any(is_in_game)) {
            continue;
        }
        let latecomers = disable(world, head, Family::of(world, parent).members);
        let mut roster = world.resource_mut::<Roster>();
        if let Some(mut absentee) = roster.release(head) {
            if let Members::Hidden(members) = &mut absentee.members {
                members.extend(latecomers);
            }
            roster.keep(head, absentee);
        }
    }
}

fn bring_into_sight(world: &mut World, members: &[HiddenEntity]) {
    members.iter().for_each(|it| edit(world, it.entity, |it| _ = it.remove::<OutOfSight>()));
}

pub fn reveal(world: &mut World, members: Vec<HiddenEntity>, aliases: &Aliases) {
    bring_into_sight(world, &members);
    for HiddenEntity { entity, withdrawn } in members {
        renderer::put_back(world, entity, withdrawn, aliases);
        edit(world, entity, |member| {
            // Its `GlobalTransform` missed whatever happened meanwhile.
            if let Some(mut transform) = member.get_mut::<Transform>() {
                transform.set_changed();
            }
            if member.take::<Hidden>().is_some_and(|hidden| !hidden.was_disabled) {
                member.remove::<Disabled>();
            }
        });
    }
}

/// Despawns a family that no rewind can reach.
pub fn destroy(world: &mut World, members: &[HiddenEntity]) {
    bring_into_sight(world, members);
    members.iter().for_each(|member| renderer::prepare_despawn(world, member.entity));
    members.iter().for_each(|member| _ = world.try_despawn(member.entity));
}

/// What `despawn_rewindable` does.
pub fn despawn(world: &mut World, entity: Entity) {
    let mut pending = vec![entity];
    while let Some(entity) = pending.pop() {
        if follows_time(world, entity) && world.contains_resource::<Roster>() {
            let key = key_of(world, entity);
            let mut family = Family::of(world, entity);
            family.members.iter().for_each(|&member| set_aliased(world, member, false));
            pending.append(&mut family.dependents);
            let absentee = hide(world, family.members);
            let now = Moment::now(world);
            world.resource_mut::<Roster>().note_despawn(key, now, absentee);
        } else if world.get::<Hidden>(entity).is_none() {
            _ = world.try_despawn(entity);
        }
    }
}
