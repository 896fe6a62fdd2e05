//! Where this crate's other plugins, such as avian's, take part in the recorder's work.

use super::bevy_ecs;
use bevy_ecs::{schedule::ScheduleLabel, world::World};

/// A schedule that runs around a call on the recorder, with `Rewinder::is_live` as in that call.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The world is about to be recorded.
    BeforeSample,
    /// The playhead is about to leave the present, which is kept for a cancel.
    Departure,
    /// The world shows a time in the past.
    AfterSeek,
    /// What the world shows is the present again, after a resume or a cancel.
    Arrival,
}

impl Phase {
    pub fn run(self, world: &mut World) {
        // A schedule exists only once a plugin has added a system to it.
        _ = world.try_run_schedule(self);
    }
}
