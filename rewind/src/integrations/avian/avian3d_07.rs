//! Rewinds avian3d 0.7, on Bevy 0.19: add [`RewindPhysicsPlugin`].

use crate::bevy_019 as plugin;
use avian3d_07 as avian;
use bevy_app_019 as bevy_app;
use bevy_ecs_019 as bevy_ecs;
use bevy_reflect_019 as bevy_reflect;
use bevy_time_019 as bevy_time;
use bevy_transform_019 as bevy_transform;
use bevy_transform_interpolation_05 as bevy_transform_interpolation;
use glam_032 as glam;

#[path = "dim3.rs"]
mod dim;
#[path = "release_07.rs"]
mod release;
#[path = "shared/mod.rs"]
mod shared;

pub use shared::RewindPhysicsPlugin;
