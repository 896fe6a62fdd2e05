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
