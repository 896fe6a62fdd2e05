//! Timers against their number, a kill cam's step beside a rewind step and a seek, a timeline's
//! step against its length, and clips.

#[path = "common/bodies.rs"]
#[expect(dead_code, reason = "only quantized bodies are clipped")]
mod bodies;
#[path = "playback/clips.rs"]
mod clips;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use rewind::{Config, History, HistoryCursor, Playback, Rewind, Span, Time, Timeline, Timers};
use std::collections::BTreeMap;
use std::hint::black_box;

const TICK: Span = Span::ticks(1);
const NEVER: Span = Span::ticks(i64::MAX);

/// A recorded clock with `count` timers, none of which falls due.
struct Clock {
    timers: Timers<u32>,
    history: History<Timers<u32>>,
    next_key: u32,
}

impl Clock {
    fn new(count: u32) -> Self {
        let mut timers = Timers::default();
        (0..count).for_each(|key| timers.after(key, NEVER, ()).unwrap());
        Self { history: History::new(Config::default(), &timers), timers, next_key: 0 }
    }

    fn tick(&mut self, busy: bool) {
        black_box(self.timers.advance().unwrap());
        if busy {
            self.next_key = (self.next_key + 7919) % self.timers.len() as u32;
            self.timers.after(self.next_key, NEVER, ()).unwrap();
        }
        self.history.record(&self.timers);
    }
}

fn timers(c: &mut Criterion) {
    let mut group = c.benchmark_group("timers");
    for count in [10, 1000, 100_000] {
        for (name, busy) in [("idle tick", false), ("tick that sets one", true)] {
            let mut clock = Clock::new(count);
            let before = clock.history.bytes();
            (0..600).for_each(|_| clock.tick(busy));
            let bytes = (clock.history.bytes() - before) as f64 / 600.0;
            println!("timers/{name}/{count}: {bytes:.1} bytes a tick");
            group.bench_function(BenchmarkId::new(name, count), |b| b.iter(|| clock.tick(busy)));
        }
        let map: BTreeMap<u32, u64> = (0..count).map(|key| (key, 0)).collect();
        group.bench_function(BenchmarkId::new("cloning a BTreeMap", count), |b| {
            b.iter(|| map.clone());
        });
    }
}

#[derive(Rewind, Clone)]
struct Body {
    #[rewind(lerp, delta)]
    position: [f32; 3],
}

/// Ten seconds of 1,000 bodies that all move.
fn recorded() -> (History<Vec<Body>>, Vec<Body>) {
    let at = |tick: u16| -> Vec<Body> {
        let angles = (0..1000_u16).map(|body| f32::from(body) + f32::from(tick) * 0.01);
        angles.map(|angle| Body { position: [angle.sin(), angle.cos(), angle] }).collect()
    };
    let mut history = History::new(Config::default(), &at(0));
    (1..=600).for_each(|tick| history.record(&at(tick)));
    (history, at(600))
}

/// Laps of nearly the whole history, so that each measurement includes one seek in 598 steps.
fn lapping(from: u64, to: u64) -> Playback {
    let mut playback = Playback::new();
    playback.loop_range(Time::at_tick(from), Time::at_tick(to));
    playback
}

fn steps(c: &mut Criterion) {
    let mut group = c.benchmark_group("playback");
    let (mut history, mut bodies) = recorded();
    let (mut cursor, mut copy) = (HistoryCursor::new(), bodies.clone());

    let mut cam = lapping(1, 599);
    group.bench_function("kill cam step", |b| {
        b.iter(|| cam.update(TICK, cursor.with(&history, &mut copy)));
    });
    let mut tick = 0;
    group.bench_function("seek", |b| {
        b.iter(|| {
            tick = (tick + 257) % 599;
            history.seek(Time::at_tick(tick), &mut bodies)
        });
    });
    let mut playback = lapping(599, 1);
    group.bench_function("rewind step", |b| {
        b.iter(|| playback.update(TICK, history.with(&mut bodies)));
    });
    history.cancel(&mut bodies);
    let mut live = Playback::new();
    group.bench_function("update while live", |b| {
        b.iter(|| live.update(TICK, history.with(black_box(&mut bodies))));
    });
}

#[derive(Rewind)]
#[rewind(exempt_if = Self::is_exempt)]
struct Spark {
    exempt: bool,
}

impl Spark {
    fn is_exempt(&self) -> bool {
        self.exempt
    }
}

/// Each tick a spark dies and another takes its key. The steps are far from the present.
fn timeline_length(c: &mut Criterion) {
    let mut group = c.benchmark_group("timeline step");
    for ticks in [600, 36_000] {
        let mut sparks = BTreeMap::new();
        let mut timeline = Timeline::new(Config::default().length(Span::MAX), &mut sparks);
        for key in (0..4_u8).cycle().take(ticks) {
            if let Some(old) = sparks.insert(key, Spark { exempt: false }) {
                timeline.despawn(&key, old);
            }
            timeline.record(&mut sparks);
        }
        let mut playback = lapping(599, 1);
        group.bench_function(BenchmarkId::from_parameter(ticks), |b| {
            b.iter(|| playback.update(TICK, timeline.with(&mut sparks)));
        });
    }
}

criterion_group!(benches, timers, steps, timeline_length, clips::clips);
criterion_main!(benches);
