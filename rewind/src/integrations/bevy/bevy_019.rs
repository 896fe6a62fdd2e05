//! The plugin for Bevy 0.19: add [`RewindPlugin`], register types through [`RewindApp`], mark
//! entities [`Rewindable`], and move time with [`Rewinder`].

use bevy_app_019 as bevy_app;
use bevy_ecs_019 as bevy_ecs;
use bevy_reflect_019 as bevy_reflect;
use bevy_state_019 as bevy_state;
use bevy_time_019 as bevy_time;
use bevy_transform_019 as bevy_transform;
use glam_032 as glam;

#[path = "plugin/mod.rs"]
mod plugin;

pub use plugin::*;

/// What this version of Bevy spells differently.
mod version {
    use super::bevy_ecs::world::CommandQueue;
    use super::bevy_reflect::{PartialReflect, Reflect};
    use alloc::boxed::Box;

    pub fn to_dynamic(value: &dyn Reflect) -> Option<Box<dyn PartialReflect>> {
        Some(value.to_dynamic())
    }

    /// This version logs a warning about them, and has no way to say that it is meant.
    pub fn drop_commands(commands: &mut CommandQueue) {
        *commands = CommandQueue::default();
    }
}
