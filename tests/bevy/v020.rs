use bevy_app_020 as bevy_app;
use bevy_ecs_020 as bevy_ecs;
use bevy_reflect_020 as bevy_reflect;
use bevy_state_020 as bevy_state;
use bevy_time_020 as bevy_time;
use bevy_transform_020 as bevy_transform;
use glam_033 as glam;
use rewind::bevy_020 as plugin;

type OnRemove<'w, 't, C> = bevy_ecs::observer::On<'w, 't, bevy_ecs::lifecycle::Remove<C>>;

#[path = "suite/mod.rs"]
mod suite;
