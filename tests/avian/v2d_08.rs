use avian2d_08 as avian;
use bevy_020 as bevy;
use rewind::avian2d_08::RewindPhysicsPlugin;
use rewind::bevy_020 as plugin;

#[path = "dim2.rs"]
mod dim;
#[path = "suite/mod.rs"]
mod suite;
