//! Logic in `Update`.

use super::*;

const SPEED: f32 = 400.0;

fn rolling_ball(plugin: RewindPlugin) -> (App, Entity) {
    let roll = |time: Res<Time>, mut ball: Single<&mut Transform>| {
        ball.translation.x += SPEED * time.delta_secs();
    };
    let mut app = app_with(plugin);
    let ball = app.add_systems(Update, roll.run_if(is_live)).spawn(Transform::default());
    (app, ball)
}

/// Runs a frame, and returns how far the ball went, as a share of what it covers in that time.
fn step(app: &mut App, ball: Entity, seconds: f32) -> f32 {
    let before = x(app, ball);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
    app.update();
    (x(app, ball) - before) / (SPEED * seconds)
}

fn worst_step_back(plugin: RewindPlugin, frame_rates: &[f32]) -> f32 {
    let (mut app, ball) = rolling_ball(plugin);
    let mut frames = frame_rates.iter().cycle().map(|rate| 1.0 / rate);
    frames.by_ref().take(61).for_each(|seconds| _ = step(&mut app, ball, seconds));
    app.rewinder().hold(true);
    frames.take(50).map(|seconds| (step(&mut app, ball, seconds) + 1.0).abs()).fold(0.0, f32::max)
}

#[test]
fn every_frame_rewinds_evenly_at_any_frame_rate() {
    assert!(worst_step_back(RewindPlugin::default(), &[60.0]) > 0.5);
    for frame_rates in [&[60.0][..], &[24.0], &[144.0], &[30.0, 240.0, 75.0]] {
        for interval in [1, 3] {
            let plugin = RewindPlugin::default().every_frame().interval(interval);
            let worst = worst_step_back(plugin, frame_rates);
            assert!(worst < 0.01, "{worst} at {frame_rates:?}");
        }
    }
}

#[test]
fn a_resume_goes_on_from_a_frame_with_its_clocks_and_entities() {
    let (mut app, ball) = rolling_ball(RewindPlugin::default().every_frame());
    (0..=10).for_each(|_| _ = step(&mut app, ball, 0.02));
    let then = (x(&app, ball), app.world().resource::<Time<Virtual>>().elapsed());
    let time = app.rewinder().newest();
    app.spawn(Health(1));
    (0..10).for_each(|_| _ = step(&mut app, ball, 0.02));
    app.rewinder().seek(time + Span::ticks(1));
    app.resume();
    assert_eq!((x(&app, ball), app.world().resource::<Time<Virtual>>().elapsed()), then);
    assert_eq!((app.rewinder().newest(), held::<Health>(&mut app)), (time, 0));
}
