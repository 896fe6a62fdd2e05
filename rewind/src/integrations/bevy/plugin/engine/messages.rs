//! Drops the messages that a dropped future left unread.
//!
//! Bevy keeps a message until a fixed tick has run, so those from before a playback outlive it.

use super::{RewindMessage, bevy_ecs, names};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy_ecs::prelude::*;

/// Their messages tell of the world outside the game, which no rewind undoes.
const OUTSIDE_CRATES: &[&str] = &[
    "bevy_a11y",
    "bevy_app",
    "bevy_asset",
    "bevy_input",
    "bevy_input_focus",
    "bevy_picking",
    "bevy_window",
    "bevy_winit",
];

/// A type that was written since `last_frame`, the start of the playback's last frame, has a writer
/// that does not stop for playback, and is kept.
pub fn drop_unread(world: &mut World, last_frame: Option<Tick>) {
    let before = world.increment_change_tick();
    let now = world.change_tick();
    let queues = names::in_crate(world, "bevy_ecs", |name| {
        let writer = name.parameters.split("::").next().unwrap_or_default();
        name.base == "Messages" && !OUTSIDE_CRATES.contains(&writer)
    });
    for id in queues {
        if let Some(mut queue) = world.get_resource_mut_by_id(id)
            && !last_frame.is_some_and(|it| queue.last_changed().is_newer_than(it, now))
        {
            queue.set_changed();
        }
    }
    // Bevy ages the queues that have changed, and two agings empty one. Any other is aged at most
    // once, which drops only what every running system has had a frame to read. Ours is held out.
    world.try_resource_scope(|world, _: Mut<Messages<RewindMessage>>| {
        world.try_resource_scope(|world, mut registry: Mut<MessageRegistry>| {
            registry.run_updates(world, before);
            registry.run_updates(world, before);
            // Bevy's own aging comes next, and would be the second.
            if registry.should_update == ShouldUpdateMessages::Ready {
                registry.should_update = ShouldUpdateMessages::Waiting;
            }
        });
    });
}
