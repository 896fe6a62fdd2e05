//! Keeps a revived scene from being spawned a second time.
//!
//! Bevy spawns a scene's entities under a root that has changed. They were saved with the root,
//! along with all that the game has done to them, so the root is made to look unchanged.

use super::aliases::key_of;
use super::roster::Roster;
use super::warnings::warn_once;
use super::{Rewindable, Rewinder, bevy_ecs, names};
use alloc::vec::Vec;
use bevy_ecs::system::SystemChangeTick;
use bevy_ecs::{change_detection::Tick, component::ComponentId, prelude::*};
use core::mem;

const ROOTS: &[&str] = &["WorldAssetRoot", "DynamicWorldRoot"];

pub fn is_root(world: &World, id: ComponentId) -> bool {
    names::is_any_of(world, id, ROOTS)
}

/// Bevy's note of the scene's entities, which is void once the root is despawned.
pub fn is_bookkeeping(world: &World, id: ComponentId) -> bool {
    names::is_any_of(world, id, &["WorldInstance"])
}

/// On a revived root, it stands in for that note.
#[derive(Component, Clone)]
#[component(clone_behavior = Ignore)]
pub struct SpawnedScene {
    root: ComponentId,
    changed: Tick,
    /// The keys of the children that the scene made.
    nodes: Vec<Entity>,
}

impl SpawnedScene {
    /// `None` if it is no root, or its scene is still loading.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let children = world.get::<Children>(entity)?;
        if let Some(scene) = world.get::<Self>(entity) {
            return Some(scene.clone());
        }
        let root = *names::on_entity(world, entity, ROOTS).first()?;
        let changed = world.entity(entity).get_change_ticks_by_id(root)?.changed;
        let age = |tick: Tick| world.read_change_tick().get().wrapping_sub(tick.get());
        let age_of = |&child: &Entity| Some(age(world.get_entity(child).ok()?.spawn_tick()));
        // The scene's are the first to have come after the root.
        let first = children[..].iter().filter_map(age_of).filter(|&it| it < age(changed)).max()?;
        let nodes = children.iter().filter(|child| age_of(child) == Some(first));
        Some(Self { root, changed, nodes: nodes.map(|node| key_of(world, node)).collect() })
    }
}

/// The entities that were revived in this frame, each with the unmarked children that it brought.
#[derive(Resource, Default)]
pub struct RevivedParents(Vec<(Entity, usize)>);

pub fn unmarked_children(world: &World, parent: Entity) -> usize {
    let children = world.get::<Children>(parent).into_iter().flatten();
    children.filter(|&&child| world.get::<Rewindable>(child).is_none()).count()
}

pub fn on_revived(world: &mut World, entity: Entity, scene: Option<SpawnedScene>, children: usize) {
    if children > 0 {
        world.resource_mut::<RevivedParents>().0.push((entity, children));
    }
    if let Some(scene) = scene
        && let Some(mut root) = world.get_mut_by_id(entity, scene.root)
    {
        root.set_last_added(scene.changed);
        world.entity_mut(entity).insert(scene);
    }
}

/// When a revived root is given another scene, Bevy no longer knows the old one's entities.
pub fn despawn_replaced(
    roots: Query<(EntityRef, &SpawnedScene), Without<bevy_ecs::resource::IsResource>>,
    roster: Res<Roster>,
    ticks: SystemChangeTick,
    mut commands: Commands,
) {
    for (entity, scene) in &roots {
        let root = entity.get_change_ticks_by_id(scene.root);
        if root.is_some_and(|root| root.is_changed(ticks.last_run(), ticks.this_run())) {
            commands.entity(entity.id()).try_remove::<SpawnedScene>();
            for &node in &scene.nodes {
                commands.entity(roster.aliases.resolve(node)).try_despawn();
            }
        }
    }
}

pub fn any_revived(revived: Res<RevivedParents>) -> bool {
    !revived.0.is_empty()
}

/// The game's own hooks and `Added` systems can double children as well, and only it can stop them.
pub fn warn_of_doubled_children(world: &mut World) {
    let revived = mem::take(&mut world.resource_mut::<RevivedParents>().0);
    let has_grown = |&(parent, children): &_| unmarked_children(world, parent) > children;
    if !world.resource::<Rewinder>().is_live() && revived.iter().any(has_grown) {
        let id = world.register_component::<Children>();
        let problem = "grew on an entity that is back from a plain `despawn` with its old children: \
            in the hook, observer or `Added` system that spawns them, check `Rewinder::is_live`, or \
            call `despawn_rewindable` instead";
        warn_once(&mut world.into(), id, problem);
    }
}
