//! What recording, stepping and seeking cost, beside the usual ways to keep a past.
//!
//! After criterion's own output it prints the ratios that the targets are stated in, and writes a
//! chart to cargo's scratch folder. Filter as usual: `cargo bench --bench storage -- /10000/`.

mod baselines;
#[path = "../common/bodies.rs"]
#[allow(dead_code, reason = "the unmarked body is measured only for memory")]
mod bodies;
mod crowd;
#[path = "../../tests/common/indexed.rs"]
mod indexed;
#[path = "../common/scenes.rs"]
mod scenes;
mod summary;

use baselines::{Baseline, Deques, Maps, Ring, XorLz4};
use bodies::{Body, Lossless, Quantized};
use criterion::{Criterion, SamplingMode, Throughput};
use crowd::Crowd;
use indexed::Indexed;
use rewind::{Config, History, Span, Time, Timeline};
use scenes::{Random, RawBody, Scene, TICKS};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};
use summary::Figure;

fn timed<R>(work: impl FnOnce() -> R) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

struct Run<'a> {
    criterion: &'a mut Criterion,
    figures: &'a mut Vec<Figure>,
    id: (&'static str, usize),
    crowd: &'a dyn Fn() -> &'a Crowd,
}

/// A container with a full window, the live bodies, and the next tick.
struct Filled<C, B>(C, Vec<B>, usize);

impl<C, B: From<RawBody>> Filled<C, B> {
    fn new(crowd: &Crowd, new: impl Fn(&mut Vec<B>) -> C, record: fn(&mut C, &mut Vec<B>)) -> Self {
        let mut frame = Vec::new();
        crowd.frame(0, &mut frame);
        let mut filled = Self(new(&mut frame), frame, 1);
        while filled.2 < TICKS {
            filled.record(crowd, record);
        }
        filled
    }

    /// The frame is made outside the timing, and is then in the cache, as a game's would be.
    fn record(&mut self, crowd: &Crowd, record: fn(&mut C, &mut Vec<B>)) -> Duration {
        crowd.frame(self.2, &mut self.1);
        self.2 += 1;
        timed(|| record(&mut self.0, &mut self.1))
    }
}

impl Run<'_> {
    /// Times `tick` on what `set_up` makes. Nothing is set up for a benchmark that is filtered out.
    fn bench<S>(
        &mut self,
        name: &str,
        set_up: impl FnOnce(&Crowd) -> S,
        mut tick: impl FnMut(&mut S, &Crowd) -> Duration,
    ) {
        let (crowd, mut set_up, mut state, mut times) =
            (self.crowd, Some(set_up), None, Vec::new());
        let mut group = self.criterion.benchmark_group(format!("{}/{}", self.id.0, self.id.1));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(self.id.1 as u64));
        group.bench_function(name, |bencher| {
            let state = state.get_or_insert_with(|| set_up.take().expect("set up once")(crowd()));
            bencher.iter_custom(|ticks| {
                let first = times.len();
                times.extend((0..ticks).map(|_| tick(state, crowd())));
                times[first..].iter().sum()
            });
        });
        group.finish();
        if let Some(mut state) = state {
            // Some parts of a scene are far busier than others, so the summary counts whole passes.
            // Seeks are spread over the scene anyway, and are slow.
            let pass = if name.contains("seek") { 50 } else { TICKS };
            while !times.len().is_multiple_of(pass) {
                times.push(tick(&mut state, crowd()));
            }
            self.figures.push(Figure::new(self.id, name, times));
        }
    }

    fn baseline<B: Baseline>(&mut self) {
        let record = |baseline: &mut B, frame: &mut Vec<RawBody>| baseline.record(frame);
        let filled = |crowd: &Crowd| Filled::new(crowd, |_| B::default(), record);
        self.bench(B::NAME, filled, |filled, crowd| filled.record(crowd, record));
    }

    /// Going back in a ring, one frame or many, is one copy and blends nothing.
    fn ring_seek(&mut self) {
        let filled = |crowd: &Crowd| {
            Filled::new(crowd, |_| Ring::default(), |ring, frame| ring.record(frame))
        };
        let mut random = Random(1);
        self.bench("frame copy, step or seek", filled, |Filled(ring, frame, _), _| {
            let past = &ring.0[random.below(ring.0.len())];
            timed(|| frame.copy_from_slice(past))
        });
    }

    /// Records, steps and seeks in one kind of container. Every read falls between two samples.
    fn container<C, B: Body>(
        &mut self,
        kind: &str,
        new: impl Fn(&mut Vec<B>) -> C + Copy,
        record: fn(&mut C, &mut Vec<B>),
        seek: fn(&mut C, Time, &mut Vec<B>),
    ) {
        let name = |what| format!("{kind} {what}, {}", B::NAME);
        let filled = |crowd: &Crowd| Filled::new(crowd, new, record);
        self.bench(&name("record"), filled, |filled, crowd| filled.record(crowd, record));
        let mut ticks = (0..TICKS - 1).rev().chain(1..TICKS - 2).cycle();
        self.bench(&name("step"), filled, |Filled(container, frame, _), _| {
            let time = after(ticks.next().expect("it cycles"));
            timed(|| seek(container, time, frame))
        });
        let mut random = Random(1);
        self.bench(&name("seek"), filled, |Filled(container, frame, _), _| {
            let time = after(random.below(TICKS - 1));
            timed(|| seek(container, time, frame))
        });
    }

    /// A seek should cost no more in a history that is ten times as long.
    fn long_seek<B: Body>(&mut self) {
        let record = |history: &mut History<Vec<B>>, frame: &mut Vec<B>| history.record(frame);
        let filled = |crowd: &Crowd| {
            let config = Config::default().length(Span::MAX);
            let mut filled = Filled::new(crowd, |frame| History::new(config, frame), record);
            (0..TICKS * 9).for_each(|_| _ = filled.record(crowd, record));
            filled
        };
        let (name, mut random) = (format!("Long history seek, {}", B::NAME), Random(1));
        self.bench(&name, filled, |Filled(history, frame, _), _| {
            let time = after(random.below(TICKS * 10 - 1));
            timed(|| history.seek(time, frame))
        });
    }

    fn containers<B: Body>(&mut self) {
        let config = Config::default().length(Span::ticks(TICKS as i64 - 1));
        self.container(
            "History",
            |frame: &mut Vec<B>| History::new(config, frame),
            |history, frame| history.record(frame),
            |history, time, frame| _ = history.seek(time, frame),
        );
        let new = |frame: &mut Vec<B>| Timeline::new(config, &mut Indexed(frame));
        let record = |timeline: &mut Timeline<u32, B>, frame: &mut Vec<B>| {
            timeline.record(&mut Indexed(frame))
        };
        self.container("Timeline", new, record, |timeline, time, frame| {
            timeline.seek(time, &mut Indexed(frame));
        });
        let mut random = Random(1);
        let name = format!("Timeline sample, {}", B::NAME);
        self.bench(
            &name,
            |crowd| Filled::new(crowd, new, record),
            |Filled(timeline, ..), crowd| {
                let (key, time) =
                    (random.below(crowd.bodies) as u32, after(random.below(TICKS - 1)));
                timed(|| timeline.sample(&key, time).expect("every body is always there"))
            },
        );
    }
}

/// Half way from a tick to the next.
fn after(tick: usize) -> Time {
    Time::at_tick(tick as u64) + Span::ticks(1) * 0.5
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut figures = Vec::new();
    for scene in [Scene::Wall, Scene::Storm] {
        for bodies in [1_000, 10_000, 100_000] {
            let crowd = LazyCell::new(|| Crowd::new(scene, bodies));
            let (criterion, figures) = (&mut criterion, &mut figures);
            let mut run = Run { criterion, figures, id: (scene.name(), bodies), crowd: &|| &crowd };
            run.baseline::<Ring>();
            run.containers::<Lossless>();
            run.containers::<Quantized>();
            if bodies == 10_000 {
                run.long_seek::<Lossless>();
                run.long_seek::<Quantized>();
            }
            run.ring_seek();
            run.baseline::<Deques>();
            run.baseline::<Maps>();
            run.baseline::<XorLz4>();
        }
    }
    summary::print(&figures);
    let chart = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("record.svg");
    Ok(std::fs::write(chart, summary::chart(&figures, 10_000)?)?)
}
