//! Joints. Avian does not mark their bodies as entities, and links a joint the moment that it is
//! inserted. So they are recorded here, and stay disabled until every body is back.

use super::Detail;
use super::avian::dynamics::joints::EntityConstraint;
use super::avian::dynamics::solver::islands::{BodyIslandNode, PhysicsIslands};
use super::avian::dynamics::solver::xpbd::joints::*;
use super::avian::prelude::*;
use super::bevy_app::App;
use super::bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use super::bevy_ecs::{self, entity_disabling::Disabled, prelude::*};
use super::dim::with_joints;
use super::graph_order::{Older, note_order, oldest_first, restack};
use super::plugin::{RewindApp, RewindExempt};
use super::recorded::{EvenHidden, follows_time};
use super::release::{self, JointComponentId, JointGraph};
use crate::Rewind;
use alloc::vec::Vec;

#[derive(Rewind)]
pub struct Joint {
    #[rewind(key)]
    entity: Entity,
    /// `None` for a type of the game's own.
    #[rewind(clone, delta)]
    settings: Option<Settings>,
    /// What a motor starts its next step from.
    #[rewind(clone, delta)]
    solver: Option<Solver>,
    bodies: [Entity; 2],
    is_enabled: bool,
    is_in_island: bool,
    /// As indices into the record.
    older: Older,
}

/// Goes with a `JointDisabled` that is this plugin's doing.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
struct Paused;

macro_rules! joint_types {
    ($($joint:ident: $solver:ident),*) => {
        #[derive(Clone, PartialEq)]
        #[allow(clippy::enum_variant_names)]
        enum Settings {
            $($joint($joint)),*
        }

        #[derive(Clone, PartialEq)]
        #[allow(clippy::enum_variant_names)]
        enum Solver {
            $($joint($solver)),*
        }

        pub fn build(app: &mut App) {
            app.never_save_on_despawn::<JointComponentId>();
            $(app.never_save_on_despawn::<$joint>();)*
        }

        impl Settings {
            fn of(entity: EntityRef) -> Option<(Self, [Entity; 2], Option<Solver>)> {
                $(if let Some(joint) = entity.get::<$joint>() {
                    let solver = entity.get().cloned().map(Solver::$joint);
                    return Some((Self::$joint(joint.clone()), joint.entities(), solver));
                })*
                None
            }

            fn put(&self, bodies: [Entity; 2], entity: &mut EntityWorldMut) {
                match self {$(
                    Self::$joint(joint) => {
                        let mut joint = joint.clone();
                        [joint.body1, joint.body2] = bodies;
                        match entity.get_mut::<$joint>() {
                            Some(mut live) => _ = live.set_if_neq(joint),
                            None => _ = entity.insert(joint),
                        }
                    }
                )*}
            }

            fn remove(entity: &mut EntityWorldMut) {
                entity.remove::<($($joint),*)>();
            }
        }

        impl Solver {
            fn put(&self, entity: &mut EntityWorldMut) {
                match self {
                    $(Self::$joint(solver) => entity.insert(solver.clone())),*
                };
            }
        }
    };
}

with_joints!(joint_types);

pub fn capture(
    In(detail): In<Detail>,
    world: &World,
    live: Query<EntityRef, With<JointComponentId>>,
) -> Vec<Joint> {
    let graph = world.resource::<JointGraph>();
    let islands = world.get_resource::<PhysicsIslands>();
    let capture = |entity: EntityRef| {
        let (settings, bodies, solver) = match Settings::of(entity) {
            Some((settings, bodies, solver)) => (Some(settings), bodies, solver),
            None => (None, graph.bodies_of(entity.id()).unwrap_or([Entity::PLACEHOLDER; 2]), None),
        };
        Joint {
            entity: entity.id(),
            settings,
            solver: solver.filter(|_| detail == Detail::Exact),
            bodies,
            is_enabled: !entity.contains::<JointDisabled>(),
            is_in_island: islands
                .is_some_and(|it| release::is_joint_linked(it, graph, entity.id())),
            older: Older::default(),
        }
    };
    let mut joints: Vec<_> = live.iter().map(capture).collect();
    let indices: EntityHashMap<u32> = joints.iter().map(|joint| joint.entity).zip(0..).collect();
    let bodies: EntityHashSet = joints.iter().flat_map(|joint| joint.bodies).collect();
    for body in bodies {
        let edges = graph.joints_of(body);
        let edges =
            edges.filter_map(|edge| Some((*indices.get(&edge.entity)?, edge.body1 == body)));
        note_order(edges, |index, end, older| joints[index as usize].older[end] = Some(older));
    }
    joints
}

/// Takes every joint out of the graph, and keeps it out even if it is revealed.
pub fn pause(world: &mut World) {
    // First, so that avian does not unlink them from islands that may be gone.
    *world.resource_mut() = JointGraph::default();
    type Enabled = (With<JointComponentId>, Without<JointDisabled>, EvenHidden);
    let enabled: Vec<_> = world.query_filtered::<Entity, Enabled>().iter(world).collect();
    for joint in enabled {
        _ = world.get_entity_mut(joint).map(|mut joint| _ = joint.insert((Paused, JointDisabled)));
    }
}

/// The entity of a recorded joint, unless it is gone or exempt.
fn entity_of<'w>(world: &'w mut World, joint: &Joint) -> Option<EntityWorldMut<'w>> {
    let entity = world.get_entity_mut(joint.entity).ok();
    entity.filter(|entity| !entity.contains::<RewindExempt>() && !entity.contains::<Disabled>())
}

pub fn show(world: &mut World, joints: &[Joint]) {
    for joint in joints {
        let Some(mut entity) = entity_of(world, joint) else { continue };
        if !entity.contains::<JointDisabled>() {
            entity.insert(JointDisabled);
        }
        if entity.contains::<Paused>() != joint.is_enabled {
            if joint.is_enabled {
                entity.insert(Paused)
            } else {
                entity.remove::<Paused>()
            };
        }
        if let Some(settings) = &joint.settings {
            settings.put(joint.bodies, &mut entity);
        }
    }
    let recorded: EntityHashSet = joints.iter().map(|joint| joint.entity).collect();
    let mut live = world.query_filtered::<Entity, With<JointComponentId>>();
    let is_extra = |joint: &Entity| !recorded.contains(joint) && follows_time(world, *joint);
    for extra in live.iter(world).filter(is_extra).collect::<Vec<_>>() {
        _ = world.get_entity_mut(extra).map(|mut extra| Settings::remove(&mut extra));
    }
}

/// Lets avian put a paused joint into its graph again. Returns whether it has a body in an island.
fn resume(world: &mut World, joint: Entity, bodies: [Entity; 2]) -> bool {
    let enable = |world: &mut World| {
        if world.get::<Paused>(joint).is_some() {
            world.entity_mut(joint).remove::<(Paused, JointDisabled)>();
        }
    };
    let has_island = bodies.iter().any(|&body| world.get::<BodyIslandNode>(body).is_some());
    // Avian panics on linking a joint that has no such body, but does not try without islands.
    if has_island
        || world.try_resource_scope(|world, _: Mut<PhysicsIslands>| enable(world)).is_none()
    {
        enable(world);
    }
    has_island
}

pub fn rebuild(world: &mut World, joints: &[Joint]) {
    let older: Vec<_> = joints.iter().map(|joint| joint.older).collect();
    let mut linked = Vec::new();
    for joint in oldest_first(&older).into_iter().map(|index| &joints[index]) {
        let Some(mut entity) = entity_of(world, joint) else { continue };
        if let Some(solver) = &joint.solver {
            solver.put(&mut entity);
        }
        if resume(world, joint.entity, joint.bodies) && joint.is_in_island {
            linked.push(joint.entity);
        }
    }
    release::link_joints(world, linked);
    restack(world, joints.iter().map(|joint| joint.entity));
}

/// Those that a rewind left alone join their bodies as new joints would.
pub fn resume_unrecorded(world: &mut World) {
    let mut paused = world.query_filtered::<EntityRef, With<Paused>>();
    let bodies = |joint| Settings::of(joint).map_or([Entity::PLACEHOLDER; 2], |found| found.1);
    let paused: Vec<_> = paused.iter(world).map(|joint| (joint.id(), bodies(joint))).collect();
    for (joint, bodies) in paused {
        resume(world, joint, bodies);
    }
}
