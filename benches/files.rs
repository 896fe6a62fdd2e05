//! The size and speed of files, beside pcodec on the same columns and postcard with LZ4.
//!
//! `GHOSTS` may name a folder of SuperTuxKart's replays, as `.txt` files without their headers.

#[path = "common/bodies.rs"]
#[allow(dead_code)]
mod bodies;
#[path = "common/level.rs"]
mod level;
#[path = "common/scenes.rs"]
#[allow(dead_code)]
mod scenes;

use bodies::{Body, Lossless, Quantized};
use pco::standalone::{simple_compress, simple_decompress};
use peak_alloc::PeakAlloc;
use rewind::file::{Container, Reader, Writer};
use rewind::{Config, History, Rewind, Span, Time, Timeline};
use scenes::{BODIES, Random, RawBody, Scene, TICKS};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{env, fs, hint::black_box, path::PathBuf, thread};

const RUNS: usize = 5;

/// It counts the writer's thread too.
#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    println!(
        "| State | File | Black box | Memory | pcodec | postcard, LZ4 | Save | pcodec | postcard, LZ4 | Load | pcodec | postcard, LZ4 |"
    );
    let traces = [Scene::Wall, Scene::Storm].map(|scene| (scene.name(), scene.trace(1)));
    let steps: [f64; 13] = std::array::from_fn(|field| if field < 7 { 0.001 } else { 0.01 });
    for (name, trace) in &traces {
        scene::<Quantized>(name, trace, &steps);
        scene::<Lossless>(name, trace, &[0.0; 13]);
    }
    if let Some(folder) = env::var_os("GHOSTS") {
        let files = fs::read_dir(folder)
            .unwrap()
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        let numbers =
            |line: &str| line.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let ghosts: Vec<Vec<Vec<f64>>> =
            files.map(|text| text.lines().map(numbers).collect()).collect();
        karts::<RoundedKart>("quantized", &ghosts, true);
        karts::<ExactKart>("lossless", &ghosts, false);
    }
    let storm = &traces[1].1;
    growth(storm);
    let frames: Vec<_> = frames::<Quantized>(storm).collect();
    let history = |first: &mut Vec<Quantized>| History::new(Config::default(), first);
    appending("History", frames.clone(), history, |it, frame| it.record(frame));
    let worlds = frames.into_iter().map(|frame| (0..).zip(frame).collect()).collect();
    let timeline = |first: &mut BTreeMap<u32, _>| Timeline::new(Config::default(), first);
    appending("Timeline", worlds, timeline, |it, world| it.record(world));
    hour_in_a_black_box();
}

/// The most that `work` adds to the heap, in MB.
fn peak<R>(work: impl FnOnce() -> R) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    black_box(work());
    (HEAP.peak_usage() - before) as f64 / 1e6
}

/// The least of several times, in milliseconds.
fn time<R>(mut work: impl FnMut() -> R) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(once).fold(f64::MAX, f64::min)
}

fn scratch() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("bench.rewind")
}

fn keep_all() -> Config {
    Config::default().length(Span::MAX)
}

/// Bytes, and the milliseconds to save and to load.
#[derive(Default)]
struct Cost([f64; 3]);

impl Cost {
    fn add<R>(&mut self, save: impl Fn() -> Vec<u8>, load: impl Fn(&[u8]) -> R) {
        let bytes = save();
        let cost = [bytes.len() as f64, time(save), time(|| load(&bytes))];
        self.0 = [0, 1, 2].map(|part| self.0[part] + cost[part]);
    }

    fn add_pco<N: pco::data_types::Number>(&mut self, column: Vec<N>) {
        self.add(
            || simple_compress(&column, &Default::default()).unwrap(),
            |bytes| simple_decompress::<N>(bytes).unwrap(),
        );
    }
}

#[derive(Default)]
struct Row {
    file: Cost,
    pco: Cost,
    postcard: Cost,
    black_box: u64,
    memory: usize,
    values: usize,
}

impl Row {
    /// Records some frames, each with the time since the last.
    fn add_history<T: Rewind>(
        &mut self,
        mut frames: impl Iterator<Item = (Span, T)>,
        config: Config,
    ) {
        let mut history = History::new(config, &frames.next().unwrap().1);
        let mut log = Writer::create(scratch()).unwrap();
        for (dt, frame) in frames {
            history.record_after(dt, &frame);
            log.append("main", &history).unwrap();
        }
        log.finish().unwrap();
        self.black_box += fs::metadata(scratch()).unwrap().len();
        self.memory += history.bytes();
        self.file
            .add(|| history.to_bytes().unwrap(), |bytes| History::<T>::from_bytes(bytes).unwrap());
    }

    /// A step of zero keeps it exact.
    fn add_column(&mut self, column: impl Iterator<Item = f32>, step: f64) {
        if step == 0.0 {
            self.pco.add_pco(column.collect());
        } else {
            self.pco
                .add_pco(column.map(|value| (f64::from(value) / step).round() as i32).collect());
        }
    }

    fn add_postcard<T: serde::Serialize + serde::de::DeserializeOwned>(&mut self, frames: Vec<T>) {
        self.postcard.add(
            || lz4_flex::compress_prepend_size(&postcard::to_stdvec(&frames).unwrap()),
            |bytes| {
                postcard::from_bytes::<Vec<T>>(&lz4_flex::decompress_size_prepended(bytes).unwrap())
                    .unwrap()
            },
        );
    }

    fn print(&self, name: &str) {
        let [file, pco, postcard] = [&self.file, &self.pco, &self.postcard].map(|cost| cost.0);
        let sizes = [file[0], self.black_box as f64, self.memory as f64, pco[0], postcard[0]];
        let sizes = sizes.map(|bytes| format!("{:.2}", bytes / self.values as f64));
        let times =
            [1, 2].map(|part| [file, pco, postcard].map(|cost| format!("{:.1}", cost[part])));
        println!("| {name} | {} | {} |", sizes.join(" | "), times.as_flattened().join(" | "));
    }
}

fn frames<B: Body>(trace: &[RawBody]) -> impl Iterator<Item = Vec<B>> + Clone {
    trace.chunks(BODIES).map(|frame| frame.iter().map(|&body| body.into()).collect())
}

fn scene<B: Body>(name: &str, trace: &[RawBody], steps: &[f64; 13]) {
    let mut row = Row { values: trace.len(), ..Row::default() };
    row.add_history(frames::<B>(trace).map(|frame| (Span::ticks(1), frame)), keep_all());
    for (field, &step) in steps.iter().enumerate() {
        let life = |body: usize| trace[body..].iter().step_by(BODIES).map(|body| body[field]);
        row.add_column((0..BODIES).flat_map(life), step);
    }
    row.add_postcard(trace.to_vec());
    row.print(&format!("{name}, {}", B::NAME));
}

/// The columns of a replay, after its time.
const FINE: [usize; 11] = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13];
const COARSE: [usize; 4] = [8, 9, 16, 20];
const WHOLE: [usize; 10] = [14, 15, 17, 18, 19, 21, 22, 23, 24, 25];

type Kart = ([f32; 11], [f32; 4], [i32; 10]);

macro_rules! kart {
    ($name:ident, fine($($fine:tt)*), coarse($($coarse:tt)*)) => {
        #[derive(Rewind)]
        struct $name(#[rewind($($fine)*)] [f32; 11], #[rewind($($coarse)*)] [f32; 4], [i32; 10]);

        impl From<Kart> for $name {
            fn from((fine, coarse, whole): Kart) -> Self {
                Self(fine, coarse, whole)
            }
        }
    };
}

kart!(RoundedKart, fine(quantize = 0.001), coarse(quantize = 0.01));
kart!(ExactKart, fine(delta), coarse(delta));

fn karts<K: Rewind + From<Kart>>(name: &str, ghosts: &[Vec<Vec<f64>>], is_rounded: bool) {
    let mut row = Row::default();
    for ghost in ghosts {
        let kart = |line: &Vec<f64>| {
            (
                FINE.map(|at| line[at] as f32),
                COARSE.map(|at| line[at] as f32),
                WHOLE.map(|at| line[at] as i32),
            )
        };
        let mut samples: Vec<(i32, Kart)> =
            ghost.iter().map(|line| ((line[0] * 120.0).round() as i32, kart(line))).collect();
        samples.dedup_by_key(|sample| sample.0);
        row.values += samples.len();
        let before = [0].into_iter().chain(samples.iter().map(|sample| sample.0));
        let frames = samples
            .iter()
            .zip(before)
            .map(|(&(tick, kart), before)| (Span::ticks((tick - before).into()), K::from(kart)));
        row.add_history(frames, keep_all().tick_rate(120));
        let step = |step| if is_rounded { step } else { 0.0 };
        row.pco.add_pco(samples.iter().map(|sample| sample.0).collect());
        (0..11).for_each(|at| {
            row.add_column(samples.iter().map(|sample| sample.1.0[at]), step(0.001))
        });
        (0..4)
            .for_each(|at| row.add_column(samples.iter().map(|sample| sample.1.1[at]), step(0.01)));
        (0..10)
            .for_each(|at| row.pco.add_pco(samples.iter().map(|sample| sample.1.2[at]).collect()));
        row.add_postcard(samples);
    }
    row.print(&format!("ghosts, {name}"));
}

/// The same at ten times the length, and one second out of the middle of each.
fn growth(storm: &[RawBody]) {
    for ticks in [TICKS, TICKS * 10] {
        let mut frames = frames::<Quantized>(storm).cycle().take(ticks);
        let mut history = History::new(keep_all(), &frames.next().unwrap());
        frames.for_each(|frame| history.record(&frame));
        let save = time(|| history.save(scratch()).unwrap());
        let load = time(|| History::<Vec<Quantized>>::load(scratch()).unwrap());
        let open = time(|| Reader::open(scratch()).unwrap());
        let reader = Reader::open(scratch()).unwrap();
        let middle = Time::at_tick(ticks as u64 / 2);
        let second = || reader.track("main")?.load_range(middle..middle + Span::ticks(60));
        let range = time(|| -> History<Vec<Quantized>> { second().unwrap() });
        println!(
            "{ticks} ticks: save {save:.0} ms, load {load:.0} ms, open {open:.1} ms, one second {range:.1} ms"
        );
        let saving = peak(|| history.save(scratch()).unwrap());
        let loading = peak(|| History::<Vec<Quantized>>::load(scratch()).unwrap());
        println!("  the heap peaks at {saving:.1} MB to save, and {loading:.1} MB to load");
    }
}

/// What the game's thread pays, with each frame's least time over the runs.
fn appending<C: Container, F>(
    container: &str,
    mut frames: Vec<F>,
    new: impl Fn(&mut F) -> C,
    record_in: impl Fn(&mut C, &mut F),
) {
    let mut least = vec![[Duration::MAX; 2]; TICKS];
    for _ in 0..RUNS {
        let mut past = new(&mut frames[0]);
        let mut log = Writer::create(scratch()).unwrap();
        for (frame, [record, append]) in frames.iter_mut().zip(&mut least) {
            thread::sleep(Duration::from_millis(3));
            let start = Instant::now();
            record_in(&mut past, frame);
            let recorded = Instant::now();
            log.append("main", &past).unwrap();
            *append = recorded.elapsed().min(*append);
            *record = (recorded - start).min(*record);
        }
    }
    for (part, name) in ["record", "append"].iter().enumerate() {
        let times = least.iter().map(|frame| frame[part]);
        println!(
            "{container}, {name}: {:.0?} a frame, at most {:.0?}",
            times.clone().sum::<Duration>() / TICKS as u32,
            times.max().unwrap()
        );
    }
}

fn hour_in_a_black_box() {
    let mut random = Random(1);
    let mut sprites = level::start(&mut random);
    let before = HEAP.current_usage();
    let mut history = History::new(Config::default(), &sprites);
    let mut log = Writer::create(scratch()).unwrap();
    print!("The heap's peak in each ten minutes of a 2D level, with its history, in MB:");
    for tick in 1..=level::HOUR {
        if tick % (level::HOUR / 6) == 1 {
            HEAP.reset_peak_usage();
        }
        level::step(&mut random, tick, &mut sprites);
        history.record(&sprites);
        log.append("main", &history).unwrap();
        if tick % (level::HOUR / 6) == 0 {
            print!(" {:.2}", (HEAP.peak_usage() - before) as f64 / 1e6);
        }
    }
    println!();
}
