//! Where this crate's other plugins, such as avian's, take part in the recorder's work.

use super::bevy_ecs;
use super::recorder::Op;
use bevy_ecs::{schedule::ScheduleLabel, world::World};

/// A schedule that runs around a call on the recorder, with `Rewinder::is_live` as in that call.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The world is about to be recorded.
    BeforeSample,
    /// The world is about to be restored. If it shows the present, that is recorded first.
    BeforeMove,
    /// The world shows the playhead, and stands still.
    AfterSeek,
    /// The game goes on from the world as it is.
    AfterPlayback,
}

impl Phase {
    pub fn before(op: Op) -> Option<Self> {
        match op {
            Op::Record | Op::Clear => Some(Self::BeforeSample),
            Op::Seek(_) | Op::Resume => Some(Self::BeforeMove),
            Op::Cut | Op::Cancel => None,
        }
    }

    pub fn after(op: Op) -> Option<Self> {
        match op {
            Op::Seek(_) => Some(Self::AfterSeek),
            Op::Resume | Op::Cancel => Some(Self::AfterPlayback),
            Op::Record | Op::Clear | Op::Cut => None,
        }
    }

    pub fn run(self, world: &mut World) {
        // A schedule exists only once a plugin has added a system to it.
        _ = world.try_run_schedule(self);
    }
}
