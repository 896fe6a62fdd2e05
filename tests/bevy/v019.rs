use bevy_app_019 as bevy_app;
use bevy_ecs_019 as bevy_ecs;
use bevy_reflect_019 as bevy_reflect;
use bevy_state_019 as bevy_state;
use bevy_time_019 as bevy_time;
use bevy_transform_019 as bevy_transform;
use glam_032 as glam;
use rewind::bevy_019 as plugin;

type OnRemove<'w, 't, C> = bevy_ecs::observer::On<'w, 't, bevy_ecs::lifecycle::Remove, C>;

#[path = "suite/mod.rs"]
mod suite;
