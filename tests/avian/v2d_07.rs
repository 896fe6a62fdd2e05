use avian2d_07 as avian;
use bevy_019 as bevy;
use rewind::avian2d_07::RewindPhysicsPlugin;
use rewind::bevy_019 as plugin;

#[path = "dim2.rs"]
mod dim;
#[path = "suite/mod.rs"]
mod suite;
