//! Nothing from a future that was dropped acts on the game.

use super::*;
use bevy_time::DelayedCommandsExt;

#[derive(Message)]
struct Bang;

#[derive(Resource, Default)]
struct Heard(usize);

fn hear<M: Message>(mut messages: MessageReader<M>, mut heard: ResMut<Heard>) {
    heard.0 += messages.read().count();
}

fn heard(app: &App) -> usize {
    app.world().resource::<Heard>().0
}

#[test]
fn an_unread_message_is_dropped_by_a_resume_and_kept_by_a_cancel() {
    let slow_resume: fn(&mut App) = |app| {
        app.seek(3);
        app.frames(4);
        app.resume();
    };
    let quick_resume: fn(&mut App) = |app| {
        app.seek(3);
        app.rewinder().resume();
    };
    let instant_resume: fn(&mut App) = |app| {
        app.rewinder().seek(at(3.0));
        app.rewinder().resume();
    };
    let cancel: fn(&mut App) = |app| {
        app.seek(3);
        app.frames(4);
        app.cancel();
    };
    for (play, expected) in [(slow_resume, 0), (quick_resume, 0), (instant_resume, 0), (cancel, 2)]
    {
        let mut app = app();
        app.add_message::<Bang>().init_resource::<Heard>();
        app.add_systems(FixedUpdate, hear::<Bang>)
            .add_systems(Update, hear::<Bang>.run_if(is_live));
        app.run_to(8);
        app.world_mut().write_message(Bang);
        play(&mut app);
        app.frames(3);
        assert_eq!(heard(&app), expected);
    }
}

#[test]
fn messages_from_outside_the_game_are_all_delivered() {
    let mut app = app();
    app.init_resource::<Heard>().add_systems(Update, hear::<AppExit>).run_to(8);
    for _ in 0..3 {
        app.world_mut().write_message(AppExit::Success);
        app.update();
        app.world_mut().write_message(AppExit::Success);
        app.rewinder().seek(at(3.0));
        app.rewinder().resume();
        app.update();
    }
    assert_eq!(heard(&app), 6);
}

#[test]
fn a_writer_that_runs_during_playback_loses_nothing() {
    let mut app = app();
    app.add_message::<Bang>().init_resource::<Heard>().add_systems(PreUpdate, hear::<Bang>);
    app.add_systems(Last, |mut bangs: MessageWriter<Bang>| _ = bangs.write(Bang)).run_to(8);
    app.seek(3);
    app.resume();
    app.frames(1);
    assert_eq!(heard(&app), 11);
}

#[test]
fn the_fixed_schedule_hears_of_a_playbacks_start_and_end() {
    let mut app = app();
    app.init_resource::<Heard>().add_systems(FixedUpdate, hear::<RewindMessage>).run_to(8);
    app.seek(3);
    app.resume();
    app.frames(1);
    assert_eq!(heard(&app), 3);
}

fn spawn_after(app: &mut App, ticks: u32, name: &str) {
    app.world_mut().commands().delayed().duration(TICK * ticks).spawn(sprite(name));
    app.world_mut().flush();
}

#[test]
fn a_delayed_command_is_dropped_with_the_tick_that_gave_it() {
    let endings: [(fn(&mut App), _); 2] =
        [(App::resume, vec!["early"]), (App::cancel, vec!["early", "late"])];
    for (end, expected) in endings {
        let mut app = app();
        app.run_to(2);
        spawn_after(&mut app, 10, "early");
        app.run_to(5);
        spawn_after(&mut app, 10, "late");
        app.run_to(8);
        app.seek(5);
        end(&mut app);
        app.run_to(11);
        assert_eq!(app.sprites(), [""; 0]);
        app.run_to(20);
        assert_eq!(app.sprites(), expected);
    }
}

#[test]
fn a_delayed_command_that_cannot_run_again_is_named() {
    let mut app = app();
    app.run_to(2);
    spawn_after(&mut app, 3, "bomb");
    app.run_to(9);
    app.seek(6);
    app.resume();
    assert_eq!(crate::warnings::take(), [""; 0]);
    app.seek(3);
    app.resume();
    assert_warned_once(&["DelayedCommandQueue", "`Timer`"]);
}

#[test]
fn the_end_of_a_hidden_entity_is_no_death() {
    #[derive(Resource, Default)]
    struct WasLive(Vec<bool>);

    let mut app = app_with(RewindPlugin::default().length(TICK * 4));
    let note = |_: OnRemove<Sprite>, rewinder: Res<Rewinder>, mut was_live: ResMut<WasLive>| {
        was_live.0.push(rewinder.is_live());
    };
    app.init_resource::<WasLive>().add_observer(note);
    let [killed, hidden] = [(); 2].map(|()| app.spawn(sprite("orc")));
    app.run_to(1);
    PLAIN(app.world_mut(), killed);
    OURS(app.world_mut(), hidden);
    app.run_to(10);
    assert_eq!(app.world().resource::<WasLive>().0, [true, false]);
    assert!(app.rewinder().is_live());
}
