use avian3d_07 as avian;
use bevy_019 as bevy;
use rewind::avian3d_07::RewindPhysicsPlugin;
use rewind::bevy_019 as plugin;

#[path = "dim3.rs"]
mod dim;
#[path = "suite/mod.rs"]
mod suite;
