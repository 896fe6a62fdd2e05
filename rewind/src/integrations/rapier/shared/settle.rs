//! Making rapier accept bodies that were moved, without waking those that slept.

use super::rapier::prelude::*;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use std::collections::HashSet;
use std::sync::mpsc::channel;

/// Brings contacts and islands up to date with steps of zero length, and puts `sleepers` to sleep.
/// The `reentering` bodies leave the simulation first, and those that are enabled enter it afresh.
///
/// Rapier wakes a moved body when it next looks, so it has to look first. And it does not solve the
/// contacts of a body that was told to sleep, which then sinks until its whole island follows. An
/// island that has lost contacts is slow to, so sleepers must be among those that enter afresh.
pub(super) fn settle(
    world: &mut PhysicsWorld,
    hooks: &dyn PhysicsHooks,
    reentering: &[RigidBodyHandle],
    mut sleepers: Vec<RigidBodyHandle>,
) -> Vec<CollisionEvent> {
    sleepers.retain(|&body| can_move(world, body));
    let (sender, events) = channel();
    let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
    let dt = core::mem::take(&mut world.integration_parameters.dt);

    let mut returning = Vec::new();
    for &handle in reentering {
        let Some(body) = world.bodies.get_mut(handle) else { continue };
        if body.is_enabled() && body.is_fixed() {
            continue;
        }
        returning.extend(body.is_enabled().then_some(handle));
        // One that is disabled already is switched too, so that rapier is sure to notice.
        body.set_enabled(true);
        body.set_enabled(false);
    }
    if !returning.is_empty() {
        world.step_with_events(hooks, &collector);
    }
    for body in returning {
        world.bodies[body].set_enabled(true);
        world.bodies[body].wake_up(true);
    }
    world.step_with_events(hooks, &collector);
    world.integration_parameters.dt = dt;

    let undisturbed = undisturbed(world, &sleepers);
    for body in sleepers.into_iter().filter(|body| undisturbed.contains(body)) {
        world.bodies[body].sleep();
    }
    net_changes(events.try_iter().collect())
}

/// The pairs in rapier's contact graph, in its order.
pub(super) fn contact_edges(world: &PhysicsWorld) -> impl Iterator<Item = [ColliderHandle; 2]> {
    world.narrow_phase.contact_pairs().map(|pair| [pair.collider1, pair.collider2])
}

/// Leaves out the events that undo each other, as those of a body that entered afresh do.
fn net_changes(events: Vec<CollisionEvent>) -> Vec<CollisionEvent> {
    let pair = |event: &CollisionEvent| {
        let mut pair = [event.collider1(), event.collider2()].map(ColliderHandle::into_raw_parts);
        pair.sort_unstable();
        pair
    };
    // A pair's events alternate, so only the last of an odd number stands.
    let mut standing = BTreeMap::new();
    for (index, event) in events.iter().enumerate() {
        if standing.remove(&pair(event)).is_none() {
            standing.insert(pair(event), index);
        }
    }
    let stands =
        |(index, event): &(usize, CollisionEvent)| standing.get(&pair(event)) == Some(index);
    events.into_iter().enumerate().filter(stands).map(|(_, event)| event).collect()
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
