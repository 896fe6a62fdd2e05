//! A racing ghost: one kart, sampled at uneven gaps of up to a tenth of a second.

use crate::counting::count;
use crate::random::Random;
use crate::{Bench, RUNS, micros, timed};
use rewind::{Config, History, Rewind, Span};
use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Duration;

const SAMPLES: usize = 1500;
const TICK_RATE: u32 = 120;

macro_rules! kart {
    ($name:ident, [$($fine:tt)*], [$($coarse:tt)*]) => {
        #[derive(Rewind, Clone)]
        struct $name {
            #[rewind(lerp, $($fine)*)]
            position: [f32; 3],
            #[rewind(lerp, $($fine)*)]
            rotation: [f32; 4],
            #[rewind(lerp, $($fine)*)]
            suspension: [f32; 4],
            #[rewind(lerp, $($coarse)*)]
            gauges: [f32; 4],
            items: [i32; 10],
        }

        impl From<&Driver> for $name {
            fn from(driver: &Driver) -> Self {
                let Driver { position, heading, steering, speed, .. } = *driver;
                let lean = steering * speed * 0.001;
                Self {
                    position,
                    rotation: [lean, (heading / 2.0).sin(), -lean, (heading / 2.0).cos()],
                    suspension: driver.suspension,
                    gauges: [speed, steering, 0.0, driver.distance],
                    items: driver.items,
                }
            }
        }
    };
}

kart!(ExactKart, [delta], [delta]);
kart!(QuantizedKart, [quantize = 0.001], [quantize = 0.01]);

#[derive(Clone, Default)]
struct Driver {
    position: [f32; 3],
    heading: f32,
    steering: f32,
    wanted_steering: f32,
    speed: f32,
    distance: f32,
    suspension: [f32; 4],
    items: [i32; 10],
}

impl Driver {
    fn tick(&mut self, random: &mut Random) {
        let dt = 1.0 / TICK_RATE as f32;
        if random.below(40) == 0 {
            self.wanted_steering = random.below(3) as f32 - 1.0;
        }
        if random.below(100) == 0 {
            self.items[random.below(10)] = random.below(4) as i32;
        }
        self.steering += (self.wanted_steering - self.steering).clamp(-0.05, 0.05);
        self.speed += (35.0 - self.steering.abs() * 10.0 - self.speed) * dt;
        self.heading += self.steering * dt;
        self.distance += self.speed * dt;
        self.position[0] += self.heading.sin() * self.speed * dt;
        self.position[1] = (self.distance * 0.02).sin() * 5.0;
        self.position[2] += self.heading.cos() * self.speed * dt;
        for spring in &mut self.suspension {
            *spring += (0.25 - *spring) * 0.1 + random.signed() * 0.003;
        }
    }
}

/// Each sample, after the time since the one before. Like a game's log, that is in microseconds.
fn lap<T: for<'a> From<&'a Driver>>() -> Vec<(Duration, T)> {
    let mut random = Random(1);
    let mut driver = Driver::default();
    let sample = |_| {
        let ticks = 1 + random.below(12) as u64;
        (0..ticks).for_each(|_| driver.tick(&mut random));
        (Duration::from_micros(ticks * 1_000_000 / u64::from(TICK_RATE)), T::from(&driver))
    };
    (0..SAMPLES).map(sample).collect()
}

/// The bytes a sample, and the microseconds of a record and of a step back.
fn measure<T, P>(
    lap: &[(Duration, T)],
    new: impl Fn() -> P,
    record: impl Fn(&mut P, Duration, &T),
    mut step_back: impl FnMut(&mut P, Duration),
) -> [f64; 3] {
    let mut records = vec![Duration::MAX; SAMPLES];
    let mut steps = vec![Duration::MAX; SAMPLES];
    let mut bytes = 0;
    for _ in 0..RUNS {
        let (mut past, heap) = count(|| {
            let mut past = new();
            for (least, (gap, kart)) in records.iter_mut().zip(lap) {
                timed(least, || record(&mut past, *gap, kart));
            }
            past
        });
        bytes = heap.bytes;
        for (least, (gap, _)) in steps.iter_mut().zip(lap.iter().rev()) {
            timed(least, || step_back(&mut past, *gap));
        }
    }
    [bytes as f64 / SAMPLES as f64, micros(&records), micros(&steps)]
}

fn run<T: Rewind + Clone + for<'a> From<&'a Driver>>(bench: &Bench, name: &str) {
    if !bench.wants(name) {
        return;
    }
    let lap = lap::<T>();
    let mut kart = lap[0].1.clone();
    let clones = measure(
        &lap,
        || VecDeque::with_capacity(SAMPLES),
        |deque, gap, kart| deque.push_back((gap, kart.clone())),
        |deque, _| *black_box(&mut kart) = deque.pop_back().expect("each was pushed").1,
    );
    // Half a tick, so that a gap which falls just short of one is still a sample.
    let config = Config::default().tick_rate(TICK_RATE).interval(Span::ticks(1) * 0.5);
    let packed = measure(
        &lap,
        || History::new(config.length(Span::MAX), &lap[0].1),
        |history, gap, kart| history.record_after(gap, kart),
        |history, gap| _ = history.rewind(gap, black_box(&mut kart)),
    );
    let [memory, record, step] = [0, 1, 2].map(|at| packed[at] / clones[at]);
    let [bytes, record_micros, step_micros] = packed;
    println!(
        "| {name}, in {bytes:.1} bytes a sample | {memory:.3} | {record:.1} | {step:.1} | \
         {record_micros:.1} | {step_micros:.1} |"
    );
}

pub fn run_all(bench: &Bench) {
    // One kart has no size to grow.
    if !bench.shows_growth {
        run::<QuantizedKart>(bench, "A racing ghost at uneven times, quantized");
        run::<ExactKart>(bench, "A racing ghost at uneven times, exact");
    }
}
