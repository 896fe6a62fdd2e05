//! What avian keeps for each rigid body, besides its pose and velocity.

use super::avian::dynamics::integrator::VelocityIntegrationData;
use super::avian::dynamics::rigid_body::forces::AccumulatedLocalAcceleration;
use super::avian::dynamics::rigid_body::mass_properties::components::RecomputeMassProperties;
use super::avian::dynamics::solver::islands::BodyIslandNode;
use super::avian::prelude::*;
use super::avian::schedule::LastPhysicsTick;
use super::bevy_ecs::query::QueryData;
use super::bevy_ecs::{self, change_detection::Tick, prelude::*, system::SystemChangeTick};
use super::dim::{Angular, Vector, with_forces};
use super::graph_order::restack;
use super::islands::Membership;
use super::recorded::follows_time;
use crate::Rewind;
use alloc::vec::Vec;

#[derive(Rewind)]
pub struct Body {
    #[rewind(key)]
    pub entity: Entity,
    pub island: Option<Membership>,
    is_asleep: bool,
    #[rewind(delta)]
    sleep_timer: f32,
    /// Whether the game has changed its velocity or applied a force since avian's last step, which wakes it.
    was_pushed: bool,
    /// Forces that wait for the next step.
    increments: (Vector, Angular),
    #[rewind(clone, delta)]
    local_acceleration: AccumulatedLocalAcceleration,
}

#[derive(QueryData)]
pub struct Live {
    entity: Entity,
    node: Option<&'static BodyIslandNode>,
    is_asleep: Has<Sleeping>,
    sleep_timer: Option<Ref<'static, SleepTimer>>,
    linear: Ref<'static, LinearVelocity>,
    angular: Ref<'static, AngularVelocity>,
    integration: Option<&'static VelocityIntegrationData>,
    local_acceleration: Option<&'static AccumulatedLocalAcceleration>,
}

pub fn capture(
    bodies: Query<Live, With<RigidBody>>,
    last_step: Res<LastPhysicsTick>,
    now: SystemChangeTick,
) -> Vec<Body> {
    let is_news = |tick: Tick| tick.is_newer_than(last_step.0, now.this_run());
    let capture = |body: LiveItem| Body {
        entity: body.entity,
        island: body.node.map(Membership::of),
        is_asleep: body.is_asleep,
        sleep_timer: body.sleep_timer.as_ref().map_or(0.0, |timer| timer.0),
        was_pushed: is_news(body.linear.last_changed())
            || is_news(body.angular.last_changed())
            || body.sleep_timer.is_some_and(|timer| is_news(timer.last_changed())),
        increments: (body.integration)
            .map_or_else(Default::default, |it| (it.linear_increment, it.angular_increment)),
        local_acceleration: body.local_acceleration.cloned().unwrap_or_default(),
    };
    bodies.iter().map(capture).collect()
}

/// Each body is an island of its own here, so it falls asleep or wakes alone.
pub fn show(world: &mut World, bodies: &[Body]) {
    for body in bodies {
        if let Ok(mut entity) = world.get_entity_mut(body.entity)
            && entity.contains::<BodyIslandNode>()
            && entity.contains::<Sleeping>() != body.is_asleep
        {
            if body.is_asleep {
                entity.insert(Sleeping)
            } else {
                entity.remove::<Sleeping>()
            };
        }
    }
}

pub fn rebuild(world: &mut World, bodies: &[Body]) {
    for body in bodies {
        let is_rewound = follows_time(world, body.entity);
        let Ok(mut entity) = world.get_entity_mut(body.entity) else { continue };
        if let Some(mut timer) = entity.get_mut::<SleepTimer>() {
            timer.0 = body.sleep_timer;
        }
        if !is_rewound {
            continue;
        }
        if let Some(mut integration) = entity.get_mut::<VelocityIntegrationData>() {
            (integration.linear_increment, integration.angular_increment) = body.increments;
        }
        if let Some(mut acceleration) = entity.get_mut::<AccumulatedLocalAcceleration>() {
            acceleration.clone_from(&body.local_acceleration);
        }
        // Avian misses a collider that is hidden or revealed.
        entity.insert(RecomputeMassProperties);
    }
    restack(world, bodies.iter().map(|body| body.entity));
}

/// A force that came back with its body, or was restored, is no reason to wake.
pub fn backdate_forces(world: &mut World, bodies: &[Body], last_step: Tick) {
    macro_rules! backdate {
        ($($force:ty),*) => {$(
            for body in bodies.iter().filter(|body| body.is_asleep) {
                if let Some(mut force) = world.get_mut::<$force>(body.entity) {
                    force.set_last_changed(last_step);
                }
            }
        )*};
    }
    with_forces!(backdate);
}

pub fn repeat_edits(world: &mut World, bodies: &[Body]) {
    for body in bodies.iter().filter(|body| body.was_pushed) {
        if let Some(mut velocity) = world.get_mut::<LinearVelocity>(body.entity) {
            velocity.set_changed();
        }
    }
}
