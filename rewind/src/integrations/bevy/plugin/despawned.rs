//! What is saved from a plain `despawn`, and how it becomes an entity again.

use super::aliases::{Aliases, Formerly, former_ids, key_of};
use super::engine::scenes::{self, SpawnedScene};
use super::erased::{Erased, Saved, relationships};
use super::family::Family;
use super::hidden::{Hidden, edit};
use super::links::{self, Link};
use super::moment::Moment;
use super::registry::Registry;
use super::roster::{Absentee, Members, Roster};
use super::warnings::warn_once;
use super::{RewindExempt, Rewindable, SpawnOrder, bevy_ecs};
use alloc::vec::Vec;
use bevy_ecs::component::{ComponentCloneBehavior, ComponentId};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::{entity_disabling::Disabled, lifecycle::HookContext, observer::ObservedBy};
use bevy_ecs::{prelude::*, world::DeferredWorld};
use core::any::TypeId;

const CANNOT_COME_BACK: &str = "cannot come back after a plain `despawn`: make it `Clone`, call \
    `despawn_rewindable` instead, or name it in `never_save_on_despawn`";

/// One member of a despawned [`Family`].
pub struct SavedEntity {
    /// Every id that it has had, oldest first.
    ids: Vec<Entity>,
    components: Vec<Saved>,
    /// Those that could not be saved, and that its record will make again.
    left_to_the_record: Vec<ComponentId>,
    order: Option<SpawnOrder>,
    scene: Option<SpawnedScene>,
    /// How many of its children were saved with it.
    children: usize,
}

/// The despawn hook of an entity that time follows. Its descendants are still there to be saved.
pub fn on_despawn(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(roster) = world.get_resource::<Roster>() else { return };
    let key = key_of(&world, entity);
    let is_forgotten = world.get::<Hidden>(entity).is_some() && !roster.is_away(key);
    if is_forgotten || roster.dying.contains(&entity) || world.get::<RewindExempt>(entity).is_some()
    {
        return;
    }
    let members = Family::of(&world, entity).members;
    let mut saved: Vec<_> = members.iter().map(|&it| SavedEntity::of(&mut world, it)).collect();
    let mut links = links::save_all(&mut world, &members);

    let now = Moment::now(&world);
    let mut roster = world.resource_mut::<Roster>();
    roster.dying.extend(&members);
    match roster.release(key) {
        // It had left the game already, and keeps what it lost then.
        Some(Absentee { members: Members::Hidden(hidden), links: parted }) => {
            let mut withdrawn: EntityHashMap<_> =
                hidden.into_iter().map(|it| (it.entity, it.withdrawn)).collect();
            for (member, saved) in members.iter().zip(&mut saved) {
                saved.components.extend(withdrawn.remove(member).into_iter().flatten());
            }
            links.extend(parted);
            roster.keep(key, Absentee { members: Members::Despawned(saved), links });
        }
        _ => roster.note_despawn(key, now, Absentee { members: Members::Despawned(saved), links }),
    }
}

/// Whether a component comes back by other means, or is meant not to.
fn is_left_out(world: &World, entity: Entity, id: ComponentId) -> bool {
    let info = world.components().get_info(id).expect("an entity has it");
    let is = |type_id| info.type_id() == Some(type_id);
    let disabled_by_us = || world.get::<Hidden>(entity).is_some_and(|it| !it.was_disabled);
    // Observers are not cloned either, but their loss is worth a warning.
    let is_never_cloned = matches!(info.clone_behavior(), ComponentCloneBehavior::Ignore)
        && !is(TypeId::of::<ObservedBy>());
    is_never_cloned
        || relationships::is_either_side(world, id)
        || is(TypeId::of::<Disabled>()) && disabled_by_us()
        || world.resource::<Registry>().never_saved.contains(&id)
        || scenes::is_bookkeeping(world, id)
}

impl SavedEntity {
    pub fn ids(&self) -> &[Entity] {
        &self.ids
    }

    fn of(world: &mut DeferredWorld, entity: Entity) -> Self {
        let is_marked = world.get::<Rewindable>(entity).is_some();
        let mut saved = Self {
            ids: [former_ids(world, entity), &[entity]].concat(),
            components: Vec::new(),
            left_to_the_record: Vec::new(),
            order: world.get(entity).copied(),
            scene: SpawnedScene::of(world, entity),
            children: scenes::unmarked_children(world, entity),
        };
        let mut ids = world.entity(entity).archetype().components().to_vec();
        ids.retain(|&id| !is_left_out(world, entity, id));
        for id in ids {
            match Saved::of(world, entity, id) {
                Some(component) => saved.components.push(component),
                None if is_marked && world.resource::<Registry>().rebuilds(id) => {
                    saved.left_to_the_record.push(id);
                }
                None => warn_once(world, id, CANNOT_COME_BACK),
            }
        }
        saved
    }

    /// Gives it a new id, still without components, and makes its old ids lead there.
    pub fn reserve(&self, world: &mut World) {
        let mut entity = world.spawn(Formerly(self.ids.clone()));
        if let Some(order) = self.order {
            entity.insert(order);
        }
        let entity = entity.id();
        world.resource_mut::<Roster>().aliases.insert(&self.ids, entity);
    }

    /// What the components own on the heap is not known.
    pub fn bytes(&self) -> usize {
        let components = self.components.iter().map(Saved::bytes).sum::<usize>();
        size_of::<Self>() + size_of_val(&self.ids[..]) + components
    }
}

/// Fills the entities that were reserved.
pub fn revive(world: &mut World, members: Vec<SavedEntity>, links: &mut [Link], aliases: &Aliases) {
    // A member gets its links within the family in the same bundle as the rest, as at its spawn.
    let keys: EntityHashSet = members.iter().map(|member| member.ids[0]).collect();
    let mut inner = EntityHashMap::<Vec<&mut Link>>::new();
    for link in links.iter_mut().filter(|link| keys.contains(&link.target())) {
        inner.entry(link.source()).or_default().push(link);
    }
    for member in members {
        let key = member.ids[0];
        let entity = aliases.resolve(key);
        let components = member.components.into_iter();
        let mut bundle: Vec<_> = components.map(|it| it.into_value(world, aliases)).collect();
        let links = inner.remove(&key).into_iter().flatten();
        bundle.extend(links.filter_map(|link| link.take_value(world, aliases)));
        edit(world, entity, |entity| Erased::insert_all(bundle, entity));
        scenes::on_revived(world, entity, member.scene, member.children);
        if world.resource::<Roster>().unrecorded.contains(&key) {
            for id in member.left_to_the_record {
                warn_once(&mut world.into(), id, CANNOT_COME_BACK);
            }
        }
    }
}
