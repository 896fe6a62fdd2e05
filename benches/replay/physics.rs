//! The light and the exact way, on one collapsing wall.

use super::{mean, trace};
use rapier3d::prelude::*;
use rewind::rapier3d_036::BodyTimeline;
use rewind::{Config, Replay, Span, StepTrace, Time};

const TICKS: u64 = 600;
/// The ball is halfway through the wall.
const RESUME_AT: u64 = 30;
const RESUME_FOR: u64 = 300;

fn wall() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(100.0, 0.5, 100.0));
    for brick in 0..100_u8 {
        let (row, column) = (f32::from(brick / 10), f32::from(brick % 10));
        let place = Vector::new(column * 1.03 + row % 2.0 * 0.5 - 5.0, row * 0.5 + 0.75, 0.0);
        world.insert(
            RigidBodyBuilder::dynamic().translation(place),
            ColliderBuilder::cuboid(0.5, 0.25, 0.25),
        );
    }
    let ball = RigidBodyBuilder::dynamic()
        .translation(Vector::new(0.0, 2.5, 8.0))
        .linvel(Vector::Z * -18.0);
    world.insert(ball, ColliderBuilder::ball(0.8).density(3.0));
    world
}

/// Steps a resumed world, and prints how far its bodies end from an uninterrupted run's.
fn row(name: &str, bytes: usize, live: &StepTrace, back: &StepTrace, mut resumed: PhysicsWorld) {
    let mut uninterrupted = wall();
    (0..RESUME_AT + RESUME_FOR).for_each(|_| uninterrupted.step());
    (0..RESUME_FOR).for_each(|_| resumed.step());
    let gap = |(handle, body): (RigidBodyHandle, &RigidBody)| {
        body.translation().distance(resumed.bodies[handle].translation())
    };
    let mut gaps: Vec<f32> = uninterrupted.bodies.iter().map(gap).collect();
    gaps.sort_by(f32::total_cmp);
    let (median, worst) = (gaps[gaps.len() / 2], gaps[gaps.len() - 1]);
    let (kilobytes, live, back) = (bytes / 1_000, mean(live), mean(back));
    println!("| {name} | {kilobytes} kB | {live} | {back} | {median:.3} m | {worst:.3} m |");
}

fn light(interval: i64) {
    let mut world = wall();
    let mut timeline =
        BodyTimeline::new(Config::default().interval(Span::ticks(interval)), &mut world);
    let live = trace(TICKS, |_| {
        world.step();
        timeline.record(&mut world);
    });
    let bytes = timeline.bytes();
    let back = trace(TICKS, |_| _ = timeline.rewind(Span::ticks(1), &mut world));
    timeline.seek(Time::at_tick(RESUME_AT), &mut world);
    timeline.resume(&mut world);
    row(&format!("Light, every {interval}"), bytes, &live, &back, world);
}

fn exact(interval: i64) {
    let step = |world: &mut PhysicsWorld, (): &()| world.step();
    let mut world = wall();
    let mut replay = Replay::new(Config::default().interval(Span::ticks(interval)), &world);
    let live = trace(TICKS, |_| {
        world.step();
        replay.record(&(), &world);
    });
    let bytes = replay.bytes();
    let back = trace(TICKS, |_| _ = replay.rewind(Span::ticks(1), &mut world, step));
    replay.seek(Time::at_tick(RESUME_AT), &mut world, step);
    replay.resume(&mut world);
    row(&format!("Exact, every {interval}"), bytes, &live, &back, world);
}

pub fn compare() {
    let mut world = wall();
    let alone = mean(&trace(TICKS, |_| world.step()));
    println!("\nTen seconds of a ball and 100 bricks. A step alone takes {alone}.\n");
    println!("| Way | Memory | Step and record | Rewind frame | Median drift | Worst drift |");
    println!("|---|---|---|---|---|---|");
    light(1);
    light(3);
    exact(20);
    exact(60);
}
