//! The whole heap that each workload's history takes, beside its target. It fails if one is missed.
//!
//! Arguments are the seeds of the rigid-body scenes. The default is 1, 2 and 3.

#[path = "common/bodies.rs"]
mod bodies;
#[path = "../tests/common/counting.rs"]
mod counting;
#[path = "../tests/common/indexed.rs"]
mod indexed;
#[path = "common/level.rs"]
mod level;
#[path = "common/scenes.rs"]
mod scenes;

use bodies::{Body, Lossless, Plain, Quantized};
use counting::count;
use indexed::Indexed;
use rewind::{Config, History, Rebuild, Rewind, Span, Timeline};
use scenes::{BODIES, Random, RawBody, Scene, TICKS};
use std::process::ExitCode;

/// A `Timeline` may take this much more than a `History`'s target.
const TIMELINE_ALLOWANCE: f64 = 1.15;

/// The heap, in bytes, of a `History` and of a `Timeline`, each in the present and rewound.
#[derive(Clone, Copy, Default)]
struct Heap {
    history: [f64; 2],
    timeline: [f64; 2],
    /// The most that `bytes()` was off by, as a share.
    error: f64,
}

/// Records `ticks` frames into a window of `samples`. `step` makes the given tick's frame.
fn measure<T: Rewind + Rebuild + Clone>(
    start: &[T],
    samples: usize,
    ticks: usize,
    mut step: impl FnMut(usize, &mut [T]),
) -> Heap {
    let config = Config::default().length(Span::ticks(samples as i64 - 1));
    let (mut frame, mut heap) = (start.to_vec(), Heap::default());
    let (mut history, in_history) = count(|| History::new(config, &frame));
    let (mut timeline, in_timeline) = count(|| Timeline::new(config, &mut Indexed(&mut frame)));
    let mut held = [in_history.bytes, in_timeline.bytes];
    let mut note = |held: [isize; 2], reported: [usize; 2], rewound: usize| {
        heap.history[rewound] = heap.history[rewound].max(held[0] as f64);
        heap.timeline[rewound] = heap.timeline[rewound].max(held[1] as f64);
        for (held, reported) in held.into_iter().zip(reported) {
            heap.error = heap.error.max((reported as f64 / held as f64 - 1.0).abs());
        }
    };
    for tick in 1..ticks {
        step(tick, &mut frame);
        held[0] += count(|| history.record(&frame)).1.bytes;
        held[1] += count(|| timeline.record(&mut Indexed(&mut frame))).1.bytes;
        note(held, [history.bytes(), timeline.bytes()], 0);
    }
    for _ in 0..20 {
        let by = Span::ticks(samples as i64) * 0.0437;
        held[0] += count(|| history.rewind(by, &mut frame)).1.bytes;
        held[1] += count(|| timeline.rewind(by, &mut Indexed(&mut frame))).1.bytes;
        note(held, [history.bytes(), timeline.bytes()], 1);
    }
    heap
}

/// Plays a trace and starts it again, so that the window is also measured while it slides.
fn replayed<B: Body>(trace: &[RawBody], bodies: usize, moving: usize) -> Heap {
    let start: Vec<B> =
        trace[..BODIES].iter().cycle().take(bodies).map(|&raw| raw.into()).collect();
    measure(&start, TICKS, TICKS + TICKS / 10, |tick, frame| {
        let tick = tick % TICKS;
        for (body, &raw) in frame.iter_mut().step_by(bodies / moving).zip(&trace[tick * BODIES..]) {
            *body = raw.into();
        }
    })
}

fn hour_of_a_level() -> Heap {
    let mut random = Random(1);
    let start = level::start(&mut random);
    measure(&start, level::HOUR, level::HOUR, |tick, it| level::step(&mut random, tick, it))
}

#[derive(Clone, Rewind)]
struct Map {
    #[rewind(delta)]
    tiles: Vec<u16>,
}

fn tile_map() -> Heap {
    let mut random = Random(1);
    let tiles = (0..1_000_000).map(|_| random.below(1 << 16) as u16).collect();
    measure(&[Map { tiles }], TICKS, TICKS * 2, |_, maps| {
        for _ in 0..10 {
            maps[0].tiles[random.below(1_000_000)] = random.below(1 << 16) as u16;
        }
    })
}

/// Prints the worst of `runs` in units of `unit` bytes, and says whether the targets hold.
fn report(name: &str, target: f64, unit: f64, runs: impl IntoIterator<Item = Heap>) -> bool {
    let runs: Vec<Heap> = runs.into_iter().collect();
    let worst = |figure: &dyn Fn(&Heap) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
    let [history, rewound] = [0, 1].map(|when| worst(&|heap| heap.history[when]) / unit);
    let [timeline, timeline_rewound] = [0, 1].map(|when| worst(&|heap| heap.timeline[when]) / unit);
    let error = worst(&|heap| heap.error);
    let met = history <= target && timeline <= target * TIMELINE_ALLOWANCE && error <= 0.1;
    println!(
        "| {name} | {target} | {history:.2} | {timeline:.2} | {rewound:.2} | {timeline_rewound:.2} | {:.1}% |{}",
        error * 100.0,
        if met { "" } else { " MISSED" }
    );
    met
}

fn main() -> ExitCode {
    let mut seeds: Vec<u64> = std::env::args().filter_map(|seed| seed.parse().ok()).collect();
    if seeds.is_empty() {
        seeds = vec![1, 2, 3];
    }
    fn scene<B: Body>(scene: Scene, target: f64, seeds: &[u64]) -> bool {
        let runs = seeds.iter().map(|&seed| replayed::<B>(&scene.trace(seed), BODIES, BODIES));
        report(&format!("{}, {}", scene.name(), B::NAME), target, (BODIES * TICKS) as f64, runs)
    }
    let few_move = |&seed| replayed::<Lossless>(&Scene::Storm.trace(seed), 10_000, 100);
    println!(
        "| Workload | Target | History | Timeline | History, rewound | Timeline, rewound | Error of bytes() |"
    );
    println!("|---|---|---|---|---|---|---|");
    let met = [
        scene::<Quantized>(Scene::Wall, 3.0, &seeds),
        scene::<Quantized>(Scene::Storm, 7.5, &seeds),
        scene::<Lossless>(Scene::Wall, 18.0, &seeds),
        scene::<Lossless>(Scene::Storm, 28.0, &seeds),
        scene::<Plain>(Scene::Wall, 30.0, &seeds),
        report("100 of 10,000 move", 1.0, (10_000 * TICKS) as f64, seeds.iter().map(few_move)),
        report("an hour of a 2D level (MB)", 40.0, 1e6, [hour_of_a_level()]),
        report("tile map (maps)", 4.0, 2e6, [tile_map()]),
    ];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
