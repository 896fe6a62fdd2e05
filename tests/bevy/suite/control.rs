//! Commands, messages, clocks and settings.

use super::*;
use bevy_reflect::GetPath;

#[test]
fn holding_rewinds_and_releasing_goes_on_from_there() {
    let (mut app, body) = walker(RewindPlugin::default(), 20);
    app.rewinder().hold(true);
    app.frames(5);
    assert_eq!(x(&app, body), 15.0);
    app.rewinder().hold(false);
    app.frames(2);
    assert_eq!((x(&app, body), app.rewinder().newest().tick()), (17.0, 17));
}

#[test]
fn playback_is_blended_at_the_frame_rate() {
    let (mut app, body) = walker(RewindPlugin::default().interval(4), 20);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 4)).rewinder().hold(true);
    for frame in 1..=20 {
        app.update();
        assert_eq!(x(&app, body), 20.0 - frame as f32 / 4.0);
    }
    app.resume();
    assert_eq!(x(&app, body), 12.0);
}

#[test]
fn nothing_is_blended_across_a_cut() {
    let (mut app, body) = walker(RewindPlugin::default(), 5);
    app.entity(body).insert(Transform::from_xyz(1000.0, 0.0, 0.0));
    app.rewinder().cut();
    app.run_to(8);
    app.seek(5.5);
    assert_eq!(x(&app, body), 5.0);
    app.seek(6.5);
    assert_eq!(x(&app, body), 1001.5);
}

#[test]
fn logic_stands_still_in_both_schedules() {
    #[derive(Resource, Default, Debug, PartialEq)]
    struct Runs(u32, u32);

    let mut app = app();
    app.init_resource::<Runs>()
        .add_systems(FixedUpdate, |mut runs: ResMut<Runs>| runs.0 += 1)
        .add_systems(Update, (|mut runs: ResMut<Runs>| runs.1 += 1).run_if(is_live))
        .run_to(10);
    app.rewinder().pause();
    app.frames(5);
    app.rewinder().hold(true);
    app.frames(50);
    assert_eq!(app.world().resource::<Runs>(), &Runs(10, 11));
    app.rewinder().hold(false);
    app.frames(1);
    assert_eq!(app.world().resource::<Runs>(), &Runs(11, 12));
}

#[test]
fn cancel_returns_what_update_did_after_the_last_tick() {
    let mut app = app();
    let body = app.add_systems(Update, walk.run_if(is_live)).spawn(Transform::default());
    app.run_to(10);
    let late = app.spawn(Health(1));
    app.seek(3);
    assert_eq!((x(&app, body), app.all::<Health>()), (3.0, vec![]));
    app.cancel();
    assert_eq!((x(&app, body), app.all::<Health>()), (12.0, vec![late]));
}

#[test]
fn a_playback_is_heard_from_start_to_end() {
    let (mut app, body) = walker(RewindPlugin::default(), 10);
    app.rewinder().rewind_and_resume(TICK * 4);
    let mut heard = Vec::new();
    for _ in 0..8 {
        app.update();
        let mut messages = app.world_mut().resource_mut::<Messages<RewindMessage>>();
        heard.extend(messages.drain().map(|message| match message {
            RewindMessage::Progress(status) => status.progress().to_string(),
            other => format!("{other:?}"),
        }));
    }
    assert_eq!(heard, ["Started", "0.25", "0.5", "0.75", "1", "Ended"]);
    assert_eq!(x(&app, body), 10.0);
}

fn clocks(app: &App) -> [Duration; 3] {
    let world = app.world();
    let (fixed, game) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Virtual>>());
    [fixed.elapsed(), game.elapsed(), world.resource::<Time>().elapsed()]
}

#[test]
fn the_clocks_rewind() {
    let (mut app, _) = walker(RewindPlugin::default(), 10);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 5)).update();
    let present = clocks(&app);
    app.seek(4.5);
    app.frames(3);
    assert_eq!(clocks(&app), [TICK * 9 / 2; 3]);
    assert_eq!(app.world().resource::<Time>().delta(), Duration::ZERO);
    app.cancel();
    assert_eq!(clocks(&app), present);
    assert_eq!(app.world().resource::<Time<Fixed>>().overstep(), TICK / 5);

    app.seek(4.5);
    app.rewinder().resume();
    app.update();
    assert_eq!(clocks(&app), [TICK * 5; 3]);
}

#[test]
fn a_paused_game_rewinds_and_stays_paused() {
    let (mut app, body) = walker(RewindPlugin::default(), 10);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.rewinder().rewind_and_resume(Span::ticks(3));
    app.frames(10);
    assert!(app.rewinder().is_live());
    assert_eq!(x(&app, body), 7.0);
}

#[test]
fn a_games_message_is_sent_by_play_and_never_by_playback() {
    #[derive(Message)]
    struct Bang;
    #[derive(Resource, Default)]
    struct Heard(usize);

    let bang_at_5 = |time: Res<Time>, mut bangs: MessageWriter<Bang>| {
        if time.elapsed() == TICK * 5 {
            bangs.write(Bang);
        }
    };
    let hear =
        |mut bangs: MessageReader<Bang>, mut heard: ResMut<Heard>| heard.0 += bangs.read().count();
    let mut app = app();
    app.add_message::<Bang>().init_resource::<Heard>();
    app.add_systems(FixedUpdate, bang_at_5).add_systems(Update, hear).run_to(10);
    app.rewinder().loop_range(at(3.0), at(8.0));
    app.frames(12);
    assert_eq!(app.world().resource::<Heard>().0, 1);
    app.seek(3);
    app.resume();
    app.run_to(8);
    assert_eq!(app.world().resource::<Heard>().0, 2);
}

#[test]
fn rewinding_stops_at_the_length() {
    let (mut app, body) = walker(RewindPlugin::default().length(TICK * 8), 30);
    app.rewinder().hold(true);
    app.frames(20);
    assert_eq!((x(&app, body), app.rewinder().oldest()), (22.0, at(22.0)));
    assert!(app.rewinder().status().clamped());
}

#[test]
fn settings_can_be_edited_through_reflection() {
    let (mut app, body) = walker(RewindPlugin::default().length(Duration::MAX), 30);
    let mut settings = app.world_mut().resource_mut::<RewindSettings>();
    *settings.path_mut::<Duration>("length").unwrap() = TICK * 2;
    app.frames(10);
    app.seek(0);
    assert_eq!(x(&app, body), 38.0);
}

#[test]
fn clear_goes_on_from_the_world_as_it_is() {
    let (mut app, body) = walker(RewindPlugin::default(), 10);
    app.seek(4);
    OURS(app.world_mut(), body);
    let next_level = app.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    app.rewinder().clear();
    app.frames(3);
    app.seek(0);
    assert_eq!((held::<Transform>(&mut app), x(&app, next_level)), (1, 100.0));
}

#[test]
#[should_panic(expected = "`interval` must be at least 1")]
fn an_interval_of_zero_is_refused() {
    _ = RewindPlugin::default().interval(0);
}

#[test]
#[should_panic(expected = "needs Bevy's `TimePlugin`")]
fn a_missing_time_plugin_is_named() {
    App::new().add_plugins(RewindPlugin::default()).update();
}
