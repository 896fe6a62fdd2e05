//! `iter` beside a rewind step, and a clip against the length of its source.

use crate::bodies::Quantized;
use criterion::{BenchmarkId, Criterion};
use rewind::{Config, History, Rewind, Span, Time, Timeline};
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

const BODIES: u32 = 1000;
const THREE_SECONDS: Span = Span::ticks(180);

/// Every number of every body changes on every tick, and never at a steady rate.
fn body(index: u32, tick: u32) -> Quantized {
    let phase = |lane| index as f32 + lane as f32 * 1.7 + tick as f32 * 0.05;
    let mut raw: [f32; 13] = std::array::from_fn(|lane| phase(lane).sin() * 10.0);
    let length = raw[3..7].iter().map(|part| part * part).sum::<f32>().sqrt();
    raw[3..7].iter_mut().for_each(|part| *part /= length);
    raw.into()
}

fn bodies(tick: u32) -> Vec<Quantized> {
    (0..BODIES).map(|index| body(index, tick)).collect()
}

fn forever() -> Config {
    Config::default().length(Span::MAX)
}

/// One pass over 600 samples: by `iter` from each end, and by rewinding from sample to sample.
fn passes<T: Rewind>(c: &mut Criterion, name: &str, dt: fn(u32) -> Duration, at: fn(u32) -> T) {
    let mut value = at(0);
    let mut history = History::new(forever(), &value);
    for tick in 1..600 {
        value = at(tick);
        history.record_after(dt(tick), &value);
    }
    let mut group = c.benchmark_group(format!("clips/600 samples of {name}"));
    let consume = |sample| drop(black_box(sample));
    group.bench_function("iter", |b| b.iter(|| history.iter(..).for_each(consume)));
    group.bench_function("iter backward", |b| b.iter(|| history.iter(..).rev().for_each(consume)));
    let times: Vec<_> = history.iter(..).rev().map(|(time, _)| time).collect();
    group.bench_function("rewind steps", |b| {
        b.iter(|| times.iter().for_each(|&time| _ = history.seek(time, &mut value)));
    });
}

/// Three seconds from near the start, so that nearly all of a long source comes after them.
fn by_length(c: &mut Criterion) {
    let mut group = c.benchmark_group("clips/3 seconds of 1,000 bodies");
    let start = Time::at_tick(200);
    let range = start..=start + THREE_SECONDS;
    for ticks in [600, 6000] {
        let mut history = History::new(forever(), &bodies(0));
        let mut world: BTreeMap<_, _> = (0..).zip(bodies(0)).collect();
        let mut timeline = Timeline::new(forever(), &mut world);
        for tick in 1..=ticks {
            history.record(&bodies(tick));
            // Five bodies are replaced on each tick.
            world = (tick * 5..tick * 5 + BODIES).map(|key| (key, body(key, tick))).collect();
            timeline.record(&mut world);
        }
        let id = |name| BenchmarkId::new(name, ticks);
        let bytes = [history.clip(range.clone()).bytes(), timeline.clip(range.clone()).bytes()];
        println!("from {ticks} samples, a History's and a Timeline's clip take {bytes:?} bytes");
        group.bench_function(id("History::clip"), |b| b.iter(|| history.clip(range.clone())));
        group.bench_function(id("History::clip to the present"), |b| {
            b.iter(|| history.clip(history.newest() - THREE_SECONDS..));
        });
        group.bench_function(id("Timeline::clip"), |b| b.iter(|| timeline.clip(range.clone())));
        group.bench_function(id("Timeline::clip to the present"), |b| {
            b.iter(|| timeline.clip(timeline.newest() - THREE_SECONDS..));
        });
        group.bench_function(id("project one"), |b| {
            b.iter(|| history.project::<Quantized>(range.clone(), |bodies| bodies[0].clone()));
        });
        group.bench_function(id("clip_object"), |b| {
            b.iter(|| timeline.clip_object(&1995, range.clone()));
        });
        let end = history.clip(history.newest() - THREE_SECONDS..);
        group.bench_function(id("History::splice"), |b| b.iter(|| history.splice(end.clip(..))));
    }
}

pub fn clips(c: &mut Criterion) {
    let even = |_| Duration::from_secs(1) / 60;
    let uneven = |tick| Duration::from_micros(17_000 + u64::from(tick) * 7919 % 5000);
    passes(c, "1,000 bodies", even, bodies);
    passes(c, "one body", even, |tick| body(0, tick));
    passes(c, "one body, uneven frames", uneven, |tick| body(0, tick));
    by_length(c);
}
