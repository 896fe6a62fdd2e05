//! The parts of Bevy that keep state of their own, and what each needs from a move of time.

pub mod change_ticks;
pub mod delayed;
pub mod global_transforms;
pub mod messages;
pub mod names;
pub mod renderer;
pub mod scenes;

use super::{
    RewindMessage, Rewindable, Rewinder, aliases, bevy_ecs, bevy_time, bevy_transform, erased,
    family, hidden, moment, registry, roster, version, warnings,
};
