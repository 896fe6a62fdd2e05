//! The plugin for Bevy 0.20: add [`RewindPlugin`], register types through [`RewindApp`], mark
//! entities [`Rewindable`], and move time with [`Rewinder`].

use bevy_app_020 as bevy_app;
use bevy_ecs_020 as bevy_ecs;
use bevy_reflect_020 as bevy_reflect;
use bevy_state_020 as bevy_state;
use bevy_time_020 as bevy_time;
use bevy_transform_020 as bevy_transform;
use glam_033 as glam;

#[path = "plugin/mod.rs"]
mod plugin;

pub use plugin::*;

/// What this version of Bevy spells differently.
mod version {
    use super::bevy_ecs::world::CommandQueue;
    use super::bevy_reflect::{PartialReflect, Reflect};
    use alloc::boxed::Box;

    pub fn to_dynamic(value: &dyn Reflect) -> Option<Box<dyn PartialReflect>> {
        value.to_dynamic().ok()
    }

    pub fn drop_commands(commands: &mut CommandQueue) {
        commands.silence_drop_warning();
        *commands = CommandQueue::default();
    }
}
