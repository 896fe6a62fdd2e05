//! State as real games keep it, each kind beside a deque of clones of it in the same run.
//!
//! Arguments are parts of the names of the workloads to run. The default is all of them. With
//! `--growth`, each is instead set beside itself at ten times the size.

#[path = "../../tests/common/counting.rs"]
mod counting;
mod following;
mod ghosts;
mod holders;
#[path = "../../tests/common/random.rs"]
mod random;
mod workloads;

use counting::count;
use random::Random;
use rewind::{Config, History, Rewind, Span};
use std::collections::VecDeque;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const TICKS: usize = 600;
/// Each tick counts with its least time over this many runs.
const RUNS: usize = 5;

static SCALE: AtomicUsize = AtomicUsize::new(1);

/// A size or a rate, which grows with the workload.
fn scaled(count: usize) -> usize {
    count * SCALE.load(Ordering::Relaxed)
}

/// What one way to keep the past costs.
struct Cost {
    bytes: isize,
    records: Vec<Duration>,
    steps: Vec<Duration>,
}

impl Cost {
    fn new() -> Self {
        Self { bytes: 0, records: vec![Duration::MAX; TICKS], steps: vec![Duration::MAX; TICKS] }
    }
}

fn timed(least: &mut Duration, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *least = start.elapsed().min(*least);
}

fn micros(times: &[Duration]) -> f64 {
    times.iter().sum::<Duration>().as_secs_f64() * 1e6 / times.len() as f64
}

struct Bench {
    filters: Vec<String>,
    shows_growth: bool,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    fn run<T: Rewind + Clone>(
        &self,
        name: &str,
        start: impl Fn() -> T,
        step: impl Fn(&mut T, &mut Random),
    ) {
        if !self.wants(name) {
            return;
        }
        let mut baseline = Cost::new();
        let mut cost = Cost::new();
        for _ in 0..RUNS {
            if self.shows_growth {
                SCALE.store(1, Ordering::Relaxed);
                keep_history(&mut baseline, &start, &step);
                SCALE.store(10, Ordering::Relaxed);
            } else {
                keep_clones(&mut baseline, &start, &step);
            }
            keep_history(&mut cost, &start, &step);
        }
        let [record, step] = [&cost.records, &cost.steps].map(|times| micros(times));
        println!(
            "| {name} | {:.3} | {:.1} | {:.1} | {record:.1} | {step:.1} |",
            cost.bytes as f64 / baseline.bytes as f64,
            record / micros(&baseline.records),
            step / micros(&baseline.steps),
        );
    }
}

fn keep_clones<T: Clone>(
    cost: &mut Cost,
    start: impl Fn() -> T,
    step: impl Fn(&mut T, &mut Random),
) {
    let mut deque = VecDeque::with_capacity(TICKS);
    play(cost, start(), &step, |it| deque.push_back(it.clone()));
    let bytes = cost.bytes + (TICKS * size_of::<T>()) as isize;
    // The second time round the deque is full, and reuses the memory that it frees.
    let mut state = play(cost, start(), &step, |it| {
        deque.pop_front();
        deque.push_back(it.clone());
    });
    cost.bytes = bytes;
    for (least, past) in cost.steps.iter_mut().zip(deque.iter().rev()) {
        timed(least, || black_box(&mut state).clone_from(past));
    }
}

fn keep_history<T: Rewind>(
    cost: &mut Cost,
    start: impl Fn() -> T,
    step: impl Fn(&mut T, &mut Random),
) {
    let state = start();
    let (mut history, first) = count(|| History::new(Config::default(), &state));
    let mut state = play(cost, state, &step, |it| history.record(it));
    cost.bytes += first.bytes;
    for least in &mut cost.steps {
        timed(least, || _ = history.rewind(Span::ticks(1), black_box(&mut state)));
    }
}

/// Plays every tick, and returns the last state.
fn play<T>(
    cost: &mut Cost,
    mut state: T,
    step: impl Fn(&mut T, &mut Random),
    mut record: impl FnMut(&T),
) -> T {
    let mut random = Random(1);
    cost.bytes = 0;
    for least in &mut cost.records {
        step(&mut state, &mut random);
        cost.bytes += count(|| timed(least, || record(&state))).1.bytes;
    }
    state
}

fn main() {
    let filters = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    println!("| State | Memory, × | Record, × | Step back, × | Record, µs | Step back, µs |");
    println!("|---|---|---|---|---|---|");
    let bench =
        Bench { filters, shows_growth: std::env::args().any(|argument| argument == "--growth") };
    workloads::run_all(&bench);
    holders::run_all(&bench);
    ghosts::run_all(&bench);
    following::run_all(&bench);
}
