//! What a `Replay` costs beside a `History`, and what each way of rewinding rapier costs.

#[path = "replay/physics.rs"]
mod physics;

use rewind::{Config, History, Replay, Rewind, Span, StepTrace, Time};
use std::time::Instant;

const TICKS: u64 = 3_600;

#[derive(Rewind)]
struct Particle {
    #[rewind(lerp, delta)]
    position: glam::Vec2,
    #[rewind(delta)]
    velocity: glam::Vec2,
}

#[derive(Rewind)]
struct Swarm {
    particles: Vec<Particle>,
}

fn swarm() -> Swarm {
    let particle = |index| Particle {
        position: glam::Vec2::new((index % 40) as f32, (index / 40) as f32),
        velocity: glam::Vec2::Y,
    };
    Swarm { particles: (0..1_000).map(particle).collect() }
}

/// The swarm chases a point that the input moves.
fn step(swarm: &mut Swarm, target: &f32) {
    for particle in &mut swarm.particles {
        particle.velocity +=
            (glam::Vec2::splat(*target) - particle.position).normalize_or_zero() * 0.1;
        particle.position += particle.velocity / 60.0;
    }
}

fn input(tick: u64) -> f32 {
    (tick / 20 % 9) as f32
}

/// Times each of `count` calls.
fn trace(count: u64, mut call: impl FnMut(u64)) -> StepTrace {
    let (start, mut trace) = (Instant::now(), StepTrace::new(count as usize));
    (0..count).for_each(|index| trace.measure(|| start.elapsed(), || call(index)));
    trace
}

fn mean(trace: &StepTrace) -> String {
    format!("{:.1} µs", trace.mean().unwrap_or_default().as_secs_f64() * 1e6)
}

fn row(name: &str, bytes: usize, live: &StepTrace, back: &StepTrace, steps: u64) {
    let (kilobytes, steps) = (bytes / 1_000, steps as f64 / TICKS as f64);
    let (live, back) = (mean(live), mean(back));
    println!("| {name} | {kilobytes} kB | {live} | {steps:.2} | {back} |");
}

fn history(config: Config) {
    let mut swarm = swarm();
    let mut history = History::new(config, &swarm);
    let live = trace(TICKS, |tick| {
        step(&mut swarm, &input(tick));
        history.record(&swarm);
    });
    let bytes = history.bytes();
    let back = trace(TICKS, |_| _ = history.rewind(Span::ticks(1), &mut swarm));
    row("`History`, every tick", bytes, &live, &back, 0);
}

fn replay(config: Config, interval: i64) {
    let mut swarm = swarm();
    let mut replay = Replay::new(config.interval(Span::ticks(interval)), &swarm);
    let live = trace(TICKS, |tick| {
        step(&mut swarm, &input(tick));
        replay.record(&input(tick), &swarm);
    });
    let bytes = replay.bytes();
    for from_keyframe in [false, true] {
        let mut steps = 0;
        let mut counted = |swarm: &mut Swarm, target: &f32| {
            steps += 1;
            step(swarm, target);
        };
        let back = trace(TICKS, |index| {
            if from_keyframe {
                replay.sample_into(Time::at_tick(TICKS - 1 - index), &mut swarm, &mut counted);
            } else {
                replay.rewind(Span::ticks(1), &mut swarm, &mut counted);
            }
        });
        let how = if from_keyframe { ", from the keyframe each frame" } else { "" };
        row(&format!("`Replay`, every {interval}{how}"), bytes, &live, &back, steps);
    }
}

fn main() {
    println!("A minute of 1,000 particles, then rewind held for a minute.\n");
    println!("| Container | Memory | Step and record | Steps a rewind frame | Rewind frame |");
    println!("|---|---|---|---|---|");
    let config = Config::default().length(Span::MAX);
    history(config);
    replay(config, 60);
    replay(config, 600);
    physics::compare();
}
