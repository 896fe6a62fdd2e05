//! Each collider's place in the broad phase.

use super::Detail;
use super::avian::collider_tree::{
    ColliderTreeProxy, ColliderTreeProxyKey, ColliderTreeType, ColliderTrees, MovedProxies,
    update_moved_collider_aabbs,
};
use super::avian::collision::collider::EnlargedAabb;
use super::avian::prelude::*;
use super::avian::schedule::LastPhysicsTick;
use super::bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use super::bevy_ecs::query::QueryData;
use super::bevy_ecs::{self, change_detection::Tick, prelude::*, system::SystemChangeTick};
use super::dim::{self, Vector};
use super::recorded::{follows_time, run};
use crate::Rewind;
use alloc::vec::Vec;
use core::mem;

#[derive(Rewind, Default)]
pub struct Colliders {
    all: Vec<Proxy>,
    /// Those for which the next step looks for new pairs, in its order.
    moved: Vec<Entity>,
}

#[derive(Rewind)]
struct Proxy {
    #[rewind(key)]
    entity: Entity,
    body: Option<Entity>,
    #[rewind(clone, delta)]
    setup: Setup,
    /// Whether the game has written to its pose since avian's last step.
    was_placed: bool,
    /// `None` in the light way.
    bounds: Option<Bounds>,
}

#[derive(Clone, PartialEq)]
struct Setup {
    key: ColliderTreeProxyKey,
    layers: CollisionLayers,
    is_sensor: bool,
    /// Avian derives it with a rounding that depends on where the body was spawned.
    offset: Option<ColliderTransform>,
}

#[derive(Rewind)]
struct Bounds {
    #[rewind(delta)]
    tight: [Vector; 2],
    enlarged: [Vector; 2],
}

fn corners(aabb: ColliderAabb) -> [Vector; 2] {
    [aabb.min, aabb.max]
}

fn aabb([min, max]: [Vector; 2]) -> ColliderAabb {
    ColliderAabb { min, max }
}

#[derive(QueryData)]
pub struct Live {
    entity: Entity,
    key: &'static ColliderTreeProxyKey,
    offset: Option<&'static ColliderTransform>,
    position: Ref<'static, Position>,
    rotation: Ref<'static, Rotation>,
    tight: &'static ColliderAabb,
    enlarged: &'static EnlargedAabb,
}

fn proxy_of(
    trees: &ColliderTrees,
    collider: Entity,
    key: ColliderTreeProxyKey,
) -> Option<&ColliderTreeProxy> {
    let is_placed = key != ColliderTreeProxyKey::PLACEHOLDER;
    is_placed.then(|| trees.get_proxy(key))?.filter(|proxy| proxy.collider == collider)
}

pub fn capture(
    In(detail): In<Detail>,
    colliders: Query<Live>,
    trees: Res<ColliderTrees>,
    moved: Res<MovedProxies>,
    last_step: Res<LastPhysicsTick>,
    now: SystemChangeTick,
) -> Colliders {
    let is_exact = detail == Detail::Exact;
    let is_news = |tick: Tick| tick.is_newer_than(last_step.0, now.this_run());
    let capture = |live: LiveItem| {
        let proxy = proxy_of(&trees, live.entity, *live.key)?;
        Some(Proxy {
            entity: live.entity,
            body: proxy.body,
            setup: Setup {
                key: *live.key,
                layers: proxy.layers,
                is_sensor: proxy.is_sensor(),
                offset: live.offset.copied(),
            },
            was_placed: is_news(live.position.last_changed())
                || is_news(live.rotation.last_changed()),
            bounds: is_exact.then(|| Bounds {
                tight: corners(*live.tight),
                enlarged: corners(live.enlarged.get()),
            }),
        })
    };
    let mut all: Vec<_> = colliders.iter().filter_map(capture).collect();
    // Queries change their order whenever a body falls asleep.
    all.sort_unstable_by_key(|proxy| rank(proxy.setup.key));
    let moved = moved.proxies().iter().filter(|_| is_exact);
    let moved = moved.filter_map(|&key| Some(trees.get_proxy(key)?.collider));
    Colliders { all, moved: moved.collect() }
}

pub fn rank(key: ColliderTreeProxyKey) -> (u8, u32) {
    (key.tree_type() as u8, key.id().id())
}

/// Makes spatial queries see the colliders where they are shown.
pub fn show(world: &mut World, recorded: &Colliders) {
    for proxy in &recorded.all {
        // One that is not its body's descendant has no other way back to it from a despawn.
        if let Some(body) = proxy.body.filter(|&body| world.get::<RigidBody>(body).is_some())
            && let Ok(mut collider) = world.get_entity_mut(proxy.entity)
            && collider.contains::<ColliderMarker>()
            && !collider.contains::<ColliderOf>()
        {
            collider.insert(ColliderOf { body });
        }
        if let Some(offset) = proxy.setup.offset
            && world.get::<ColliderOf>(proxy.entity).map(|it| it.body) == proxy.body
            && (follows_time(world, proxy.entity) || is_new(world, proxy.entity))
            && let Some(mut live) = world.get_mut::<ColliderTransform>(proxy.entity)
        {
            live.set_if_neq(offset);
        }
    }
    run(world, place_children, ());
    // An app with a collider type of its own may lack this one's systems.
    _ = world.run_system_cached(update_moved_collider_aabbs::<Collider>);
}

/// Whether avian has yet to step with this collider, as after a revival.
fn is_new(world: &World, collider: Entity) -> bool {
    let ticks =
        world.get_entity(collider).ok().and_then(|it| it.get_change_ticks::<ColliderMarker>());
    let last_step = world.resource::<LastPhysicsTick>().0;
    ticks.is_some_and(|ticks| ticks.is_added(last_step, world.read_change_tick()))
}

type Child<'a> = (&'a ColliderOf, &'a ColliderTransform, &'a mut Position, &'a mut Rotation);

fn place_children(
    mut children: Query<Child, Without<RigidBody>>,
    bodies: Query<(&Position, &Rotation), With<RigidBody>>,
) {
    for (owner, offset, mut position, mut rotation) in &mut children {
        if let Ok(body) = bodies.get(owner.body) {
            let pose = dim::child_pose(body, offset);
            position.set_if_neq(pose.0);
            rotation.set_if_neq(pose.1);
        }
    }
}

/// Plants new trees, in which each collider has its old key. Returns the colliders that are set up
/// as they were, so that their contacts still hold.
pub fn rebuild(world: &mut World, recorded: &Colliders, is_present: bool) -> EntityHashSet {
    let old_trees = mem::take(&mut *world.resource_mut::<ColliderTrees>());
    let mut keys = world.query::<(Entity, &ColliderTreeProxyKey)>();
    let mut live: Vec<_> = keys.iter(world).map(|(entity, &key)| (entity, key)).collect();
    live.retain(|&(entity, key)| proxy_of(&old_trees, entity, key).is_some());
    let live_keys: EntityHashMap<_> = live.iter().copied().collect();

    let mut trees = ColliderTrees::default();
    let mut fillers = Vec::new();
    let mut intact = EntityHashSet::new();
    let mut moved = recorded.moved.clone();
    for Proxy { entity, body, setup, bounds, .. } in &recorded.all {
        let Some(&key) = live_keys.get(entity) else { continue };
        let Some(proxy) = old_trees.get_proxy(key) else { continue };
        if (key.tree_type(), proxy.body, proxy.layers, proxy.is_sensor())
            != (setup.key.tree_type(), *body, setup.layers, setup.is_sensor)
        {
            continue;
        }
        let is_rewound = is_present || follows_time(world, body.unwrap_or(*entity));
        match bounds {
            Some(bounds) if is_rewound => set_bounds(world, *entity, bounds),
            Some(bounds) if enlarged(world, *entity) == aabb(bounds.enlarged) => {}
            _ => moved.push(*entity),
        }
        // A new proxy takes the lowest free id, so fillers hold those that were free.
        let tree = trees.tree_for_type_mut(key.tree_type());
        while tree.proxies.next_push_index() < setup.key.id().index() {
            let filler = tree.add_proxy(enlarged(world, *entity).into(), proxy.clone());
            fillers.push((key.tree_type(), filler));
        }
        plant(world, &mut trees, key.tree_type(), proxy);
        intact.insert(*entity);
    }
    for (tree, filler) in fillers {
        trees.tree_for_type_mut(tree).remove_proxy(filler);
    }
    for (entity, key) in live.into_iter().filter(|(entity, _)| !intact.contains(entity)) {
        if let Some(proxy) = old_trees.get_proxy(key) {
            plant(world, &mut trees, key.tree_type(), proxy);
            moved.push(entity);
        }
    }
    *world.resource_mut() = trees;

    let mut moved_proxies = MovedProxies::default();
    let moved = moved.into_iter().filter(|entity| live_keys.contains_key(entity));
    moved.filter_map(|entity| world.get(entity)).for_each(|&key| _ = moved_proxies.insert(key));
    *world.resource_mut() = moved_proxies;
    intact
}

fn enlarged(world: &World, collider: Entity) -> ColliderAabb {
    world.get::<EnlargedAabb>(collider).map(EnlargedAabb::get).unwrap_or_default()
}

fn set_bounds(world: &mut World, collider: Entity, bounds: &Bounds) {
    if let Some(mut tight) = world.get_mut::<ColliderAabb>(collider) {
        *tight = aabb(bounds.tight);
    }
    if let Some(mut enlarged) = world.get_mut::<EnlargedAabb>(collider) {
        *enlarged = EnlargedAabb::new(aabb(bounds.enlarged));
    }
}

fn plant(
    world: &mut World,
    trees: &mut ColliderTrees,
    tree: ColliderTreeType,
    proxy: &ColliderTreeProxy,
) {
    let bounds = enlarged(world, proxy.collider);
    let id = trees.tree_for_type_mut(tree).add_proxy(bounds.into(), proxy.clone());
    if let Some(mut key) = world.get_mut::<ColliderTreeProxyKey>(proxy.collider) {
        *key = ColliderTreeProxyKey::new(id, tree);
    }
}

pub fn repeat_edits(world: &mut World, recorded: &Colliders) {
    for proxy in recorded.all.iter().filter(|proxy| proxy.was_placed) {
        if let Some(mut position) = world.get_mut::<Position>(proxy.entity) {
            position.set_changed();
        }
        if let Some(mut rotation) = world.get_mut::<Rotation>(proxy.entity) {
            rotation.set_changed();
        }
    }
}
