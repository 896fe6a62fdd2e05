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
use rewind::bevy_019::{BlackBox, prelude::*};
use rewind::file::Writer;

fn main() -> AppExit {
    let window =
        Window { title: "Hold R to rewind".into(), resolution: (800, 450).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PhysicsPlugins::default(), scenery::plugin, game::plugin))
        .add_plugins((RewindPlugin::default(), RewindPhysicsPlugin::default()))
        .register_rewind_state::<game::Stage>()
        .register_rewind::<game::Cannon>();
    let mut script = None;
    let mut record = None;
    let mut arguments = std::env::args_os().skip(1);
    while let Some(flag) = arguments.next() {
        match (flag.to_str(), arguments.next()) {
            (Some("--script"), Some(folder)) => script = Some(folder),
            (Some("--record"), Some(file)) => record = Some(file),
            _ => return fail("usage: bevy-window [--script FOLDER] [--record FILE.rewind]"),
        }
    }
    match record.map(Writer::create) {
        Some(Ok(writer)) => _ = app.insert_resource(BlackBox::new(writer)),
        Some(Err(error)) => return fail(error),
        None => {}
    }
    match script {
        Some(folder) => app.add_plugins(script::plugin(folder.into())).run(),
        None => app.add_systems(Update, read_keys).run(),
    }
}

fn fail(message: impl std::fmt::Display) -> AppExit {
    eprintln!("{message}");
    AppExit::error()
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut rewinder: ResMut<Rewinder>) {
    rewinder.hold(keys.pressed(KeyCode::KeyR));
}
