//! Rewinds avian3d 0.8, on Bevy 0.20: add [`RewindPhysicsPlugin`].

use crate::bevy_020 as plugin;
use avian3d_08 as avian;
use bevy_app_020 as bevy_app;
use bevy_ecs_020 as bevy_ecs;
use bevy_reflect_020 as bevy_reflect;
use bevy_time_020 as bevy_time;
use bevy_transform_020 as bevy_transform;
use bevy_transform_interpolation_06 as bevy_transform_interpolation;
use glam_033 as glam;

#[path = "dim3.rs"]
mod dim;
#[path = "release_08.rs"]
mod release;
#[path = "shared/mod.rs"]
mod shared;

pub use shared::RewindPhysicsPlugin;
