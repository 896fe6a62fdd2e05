//! Drops the `commands.delayed()` that were given in a dropped future.

use super::moment::Moment;
use super::warnings::warn_once;
use super::{Rewinder, bevy_ecs, bevy_time};
use alloc::{collections::VecDeque, vec::Vec};
use bevy_ecs::{prelude::*, query::SpawnDetails};
use bevy_time::DelayedCommandQueue;
use core::ops::Range;

/// The delays that have run out within the window, each with the game time that this followed.
#[derive(Resource, Default)]
pub struct SpentDelays(VecDeque<(crate::Time, Range<Moment>)>);

/// Runs before Bevy applies and despawns those that are due.
pub fn note_spent(
    world: &mut World,
    queues: &mut QueryState<(&DelayedCommandQueue, SpawnDetails)>,
) {
    let elapsed = world.resource::<bevy_time::Time>().elapsed();
    let rewinder = world.resource::<Rewinder>();
    let oldest = rewinder.oldest();
    let newest = rewinder.newest();
    let due = queues.iter(world).filter(|(queue, _)| queue.submit_at <= elapsed);
    let waits = due.map(|(_, it)| Moment::of(it.spawn_tick(), world)..Moment::now(world));
    let waits: Vec<_> = waits.map(|wait| (newest, wait)).collect();

    let spent = &mut world.resource_mut::<SpentDelays>().0;
    spent.drain(..spent.partition_point(|&(after, _)| after < oldest));
    spent.extend(waits);
}

/// The future ran from just after `resumed` to `present`.
pub fn drop_future(world: &mut World, resumed: Moment, present: Moment) {
    let mut queues = world.query_filtered::<(Entity, SpawnDetails), With<DelayedCommandQueue>>();
    let given = queues.iter(world).map(|(id, it)| (id, Moment::of(it.spawn_tick(), world)));
    let dropped: Vec<_> = given.filter(|&(_, at)| resumed < at && at <= present).collect();
    for (entity, _) in dropped {
        if let Some(mut queue) = world.entity_mut(entity).take::<DelayedCommandQueue>() {
            super::version::drop_commands(&mut queue.queue);
        }
        _ = world.try_despawn(entity);
    }

    let spent = &mut world.resource_mut::<SpentDelays>().0;
    let was_waiting = spent.iter().any(|(_, wait)| wait.contains(&resumed));
    spent.retain(|(_, wait)| wait.end <= resumed);
    if was_waiting {
        let id = world.register_component::<DelayedCommandQueue>();
        let problem = "was waiting at the time that the game has resumed from, and its commands \
            cannot run twice: keep the delay in a `Timer` of a registered type instead";
        warn_once(&mut world.into(), id, problem);
    }
}
