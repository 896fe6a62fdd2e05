//! Bevy's own types.

use super::*;
use crate::random::Random;
use bevy_time::Stopwatch;
use rewind::{Config, History};

#[test]
fn timers_and_stopwatches_come_back_exactly() {
    let (mut random, mut state) = (Random(1), (Timer::default(), Stopwatch::new()));
    let mut history = History::new(Config::default().length(Span::MAX), &state);
    let mut expected = vec![state.clone()];
    for _ in 0..2000 {
        let ((timer, watch), time) = (&mut state, Duration::from_millis(random.below(9) as u64));
        match random.below(12) {
            0 => timer.set_mode(TimerMode::Once),
            1 => timer.set_mode(TimerMode::Repeating),
            2 => timer.set_duration(time),
            3 => (timer.pause(), watch.pause()).0,
            4 | 5 => (timer.unpause(), watch.unpause()).0,
            6 => (timer.reset(), watch.reset()).0,
            _ => _ = (timer.tick(time), watch.tick(time)),
        }
        history.record(&state);
        expected.push(state.clone());
    }
    for (tick, expected) in expected.into_iter().enumerate() {
        assert_eq!(history.sample(at(tick as f64)), Some(expected));
    }
}

#[test]
fn a_timer_fires_once_more_after_a_resume() {
    #[derive(Component, Rewind)]
    struct Fuse(Timer);
    #[derive(Resource, Default)]
    struct Bangs(Vec<Duration>);

    let burn = |time: Res<Time>, mut fuse: Single<&mut Fuse>, mut bangs: ResMut<Bangs>| {
        if fuse.0.tick(time.delta()).just_finished() {
            bangs.0.push(time.elapsed());
        }
    };
    let mut app = app();
    app.register_rewind::<Fuse>().init_resource::<Bangs>().add_systems(FixedUpdate, burn);
    let fuse = app.spawn(Fuse(Timer::new(TICK * 10, TimerMode::Once)));
    app.run_to(12);
    app.seek(8);
    app.resume();
    assert_eq!(app.get::<Fuse>(fuse).unwrap().0.remaining(), TICK * 2);
    app.run_to(20);
    assert_eq!(app.world().resource::<Bangs>().0, [TICK * 10; 2]);
}

#[derive(Component, Rewind, Clone, Copy, Debug, PartialEq)]
struct Velocity {
    #[rewind(lerp, delta)]
    linear: Vec3,
    spin: f32,
}

fn fall(time: Res<Time>, mut bodies: Query<(&mut Transform, &mut Velocity)>) {
    for (mut body, mut velocity) in &mut bodies {
        velocity.linear.y -= 9.8 * time.delta_secs();
        body.translation += velocity.linear * time.delta_secs();
        body.rotate_z(velocity.spin * time.delta_secs());
    }
}

fn thrown(app: &mut App, speed: f32) -> Entity {
    let velocity = Velocity { linear: Vec3::new(speed, 5.0, 0.3), spin: 2.0 };
    app.spawn((Transform::default(), velocity))
}

fn pose(app: &App, body: Entity) -> (Transform, Velocity) {
    (*app.get(body).unwrap(), *app.get(body).unwrap())
}

#[test]
fn a_falling_spinning_body_resumes_as_recorded() {
    let mut app = app();
    let body = thrown(app.register_rewind::<Velocity>().add_systems(FixedUpdate, fall), 1.0);
    app.run_to(20);
    let recorded = pose(&app, body);
    for _ in 0..10 {
        app.run_to(30);
        app.seek(20);
        app.frames(100);
        assert_eq!(pose(&app, body), recorded);
        app.resume();
        assert_eq!(pose(&app, body), recorded);
    }
}

#[test]
fn a_transform_turns_the_short_way() {
    let from = Transform::from_rotation(Quat::from_rotation_z(3.0));
    let to = Transform::from_rotation(Quat::from_rotation_z(-3.0)).with_scale(Vec3::splat(3.0));
    let middle = Transform::interpolate(&from, &to, 0.5);
    assert!((middle.rotation * Vec3::X).abs_diff_eq(Vec3::NEG_X, 1e-4));
    assert_eq!(middle.scale, Vec3::splat(2.0));
}

#[test]
fn a_quantized_transform_is_close_and_smaller() {
    let run = |register: fn(&mut App) -> &mut App| {
        let mut app = App::new();
        register(&mut app).add_plugins((TimePlugin, RewindPlugin::default()));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
            .add_systems(FixedUpdate, fall);
        let bodies: Vec<_> = (0..64).map(|index| thrown(&mut app, index as f32 / 7.0)).collect();
        app.run_to(300);
        let (bytes, present) = (Rewinder::bytes(app.world()), pose(&app, bodies[9]));
        app.seek(100);
        let past = pose(&app, bodies[9]).0;
        app.cancel();
        assert_eq!(pose(&app, bodies[9]), present);
        (bytes, past)
    };
    let (exact_bytes, exact) = run(|app| app);
    let (bytes, rounded) = run(App::register_rewind_with::<QuantizedTransform<100, 1000>>);
    assert!(bytes < exact_bytes, "{bytes} against {exact_bytes}");
    assert_ne!(rounded, exact);
    assert!(rounded.translation.abs_diff_eq(exact.translation, 0.00501));
    assert!(rounded.rotation.abs_diff_eq(exact.rotation, 0.0015) && rounded.is_finite());
}
