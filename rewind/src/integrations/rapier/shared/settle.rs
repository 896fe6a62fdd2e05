//! Making rapier accept bodies that were moved, without waking those that slept.

use super::rapier::prelude::*;
use alloc::vec::Vec;
use std::collections::HashSet;
use std::sync::mpsc::channel;

/// Brings contacts and islands up to date with steps of zero length, and puts `sleepers` to sleep.
///
/// Rapier wakes a moved body when it next looks, so it has to look first. And it does not solve the
/// contacts of a body that was told to sleep, which then sinks until its whole island follows. An
/// island that has lost contacts is slow to, so the sleepers leave and enter as new islands.
pub(super) fn settle(
    world: &mut PhysicsWorld,
    mut sleepers: Vec<RigidBodyHandle>,
) -> Vec<CollisionEvent> {
    sleepers.retain(|&body| can_move(world, body));
    let (sender, events) = channel();
    let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
    let dt = core::mem::take(&mut world.integration_parameters.dt);
    if !sleepers.is_empty() {
        sleepers.iter().for_each(|&body| world.bodies[body].set_enabled(false));
        world.step_with_events(&(), &collector);
        for &body in &sleepers {
            world.bodies[body].set_enabled(true);
            world.bodies[body].wake_up(true);
        }
    }
    world.step_with_events(&(), &collector);
    world.integration_parameters.dt = dt;

    let undisturbed = undisturbed(world, &sleepers);
    for body in sleepers.into_iter().filter(|body| undisturbed.contains(body)) {
        world.bodies[body].sleep();
    }
    events.try_iter().collect()
}

fn can_move(world: &PhysicsWorld, body: RigidBodyHandle) -> bool {
    world.bodies.get(body).is_some_and(|body| body.is_enabled() && !body.is_fixed())
}

/// The sleepers that no chain of contacts and joints leads to from a body that is awake.
fn undisturbed(world: &PhysicsWorld, sleepers: &[RigidBodyHandle]) -> HashSet<RigidBodyHandle> {
    let mut asleep: HashSet<_> = sleepers.iter().copied().collect();
    let is_touched = |body: &_| neighbours(world, *body).any(|other| !asleep.contains(&other));
    let mut waking: Vec<_> = sleepers.iter().copied().filter(is_touched).collect();
    while let Some(body) = waking.pop() {
        if asleep.remove(&body) {
            waking.extend(neighbours(world, body));
        }
    }
    asleep
}

/// The moving bodies at both ends of each of a body's contacts and joints.
fn neighbours(
    world: &PhysicsWorld,
    body: RigidBodyHandle,
) -> impl Iterator<Item = RigidBodyHandle> {
    let touching = (world.bodies[body].colliders().iter())
        .flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider))
        .filter(|pair| pair.has_any_active_contact())
        .flat_map(|pair| [pair.collider1, pair.collider2])
        .filter_map(|collider| world.colliders[collider].parent());
    let joined = world
        .impulse_joints
        .attached_enabled_joints(body)
        .flat_map(|(first, second, ..)| [first, second]);
    touching.chain(joined).filter(|&other| can_move(world, other))
}
