//! Keep the statue on its tower. The arrows move the shield, and R rewinds, even after a game over.
//!
//! This file is all of the game's time travel, with the `Rewindable` that `game.rs` gives to what it
//! spawns. The game calls plain `despawn`.

mod game;
mod scenery;
mod script;

use avian3d::prelude::*;
use bevy::prelude::*;
use rewind::avian3d_07::RewindPhysicsPlugin;
use rewind::bevy_019::prelude::*;

fn main() -> AppExit {
    let window =
        Window { title: "Hold R to rewind".into(), resolution: (800, 450).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PhysicsPlugins::default(), scenery::plugin, game::plugin))
        .add_plugins((RewindPlugin::default(), RewindPhysicsPlugin::default()))
        .register_rewind_state::<game::Stage>()
        .register_rewind::<game::Cannon>();
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => app.add_systems(Update, read_keys),
        [flag, folder] if flag == "--script" => app.add_plugins(script::plugin(folder.into())),
        _ => {
            eprintln!("usage: bevy-window [--script FOLDER]");
            return AppExit::error();
        }
    };
    app.run()
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut rewinder: ResMut<Rewinder>) {
    rewinder.hold(keys.pressed(KeyCode::KeyR));
}
