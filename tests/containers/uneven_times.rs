//! Frames of uneven length: their times are exact, and cost little.

use crate::random::Random;
use crate::{TICK, every};
use proptest::prelude::*;
use rewind::{Config, Events, History, Span, Time, Timeline};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
enum Frame {
    Seconds(Duration),
    Ticks(Span),
}

macro_rules! record_after {
    ($container:ident, $frame:expr, $value:expr) => {
        match $frame {
            Frame::Seconds(dt) => $container.record_after(dt, $value),
            Frame::Ticks(dt) => $container.record_after(dt, $value),
        }
    };
}

/// The ways in which a game may say how long a frame of so many seconds took.
const FORMS: [fn(f64) -> Frame; 5] = [
    |seconds| Frame::Seconds(Duration::from_secs_f64(seconds)),
    |seconds| Frame::Seconds(Duration::from_secs_f32(seconds as f32)),
    |seconds| Frame::Ticks(Span::from_duration(Duration::from_secs_f64(seconds), 60)),
    |seconds| Frame::Ticks(TICK * (seconds as f32 * 60.0)),
    |seconds| Frame::Ticks(TICK * (Duration::from_secs_f64(seconds).as_secs_f64() * 60.0)),
];

/// The shortest and the longest frame, in milliseconds. The first three snap to a tick always,
/// half the time, and seldom.
const PACES: [(f64, f64); 5] =
    [(16.66, 16.67), (16.65, 16.72), (13.0, 20.0), (4.0, 10.0), (17.0, 45.0)];

fn seconds(random: &mut Random, (least, most): (f64, f64)) -> f64 {
    (least + (most - least) * random.below(1 << 30) as f64 / f64::from(1 << 30)) / 1e3
}

/// The bytes that each container holds after these frames. The state never changes.
fn bytes_after(config: Config, frames: impl Iterator<Item = Frame>) -> [usize; 3] {
    let mut world = BTreeMap::from([(0, 0)]);
    let mut history = History::new(config, &0);
    let mut timeline = Timeline::new(config, &mut world);
    let mut events = Events::new(config);
    // Events are held with their times, even or not, so only what is kept beside those counts.
    let mut same_events = Events::new(config);
    for frame in frames {
        record_after!(history, frame, &0);
        record_after!(timeline, frame, &mut world);
        record_after!(events, frame, [()]);
        same_events.record_after(events.newest() - same_events.newest(), [()]);
    }
    [history.bytes(), timeline.bytes(), events.bytes() - same_events.bytes()]
}

#[test]
fn an_uneven_frame_costs_at_most_four_bytes() {
    // Short enough that every frame is a sample.
    let config = Config::default().interval(TICK * 0.125);
    let even = bytes_after(config, (0..700).map(|_| Frame::Ticks(TICK)));
    for (form, frame_of) in FORMS.into_iter().enumerate() {
        for pace in PACES {
            // Long enough for 600 of them, so that some are evicted.
            let config = config.length(Duration::from_secs_f64((pace.0 + pace.1) * 0.3));
            let mut random = Random(1);
            let uneven =
                bytes_after(config, (0..800).map(|_| frame_of(seconds(&mut random, pace))));
            let each = [0, 1, 2].map(|at| (uneven[at] - even[at]) as f64 / 600.0);
            assert!(each.iter().all(|&bytes| bytes <= 4.0), "{each:?} in form {form} at {pace:?}");
        }
    }
}

#[test]
fn steady_frames_cost_nothing() {
    let config = every(1).length(Span::MAX);
    for nanos in [16_655_000, 16_666_667, 20_000_000] {
        let steady = |count| (0..count).map(|_| Frame::Seconds(Duration::from_nanos(nanos)));
        assert_eq!(bytes_after(config, steady(3000)), bytes_after(config, steady(10)));
    }
}

proptest! {
    #![proptest_config(crate::seeded::seeded(16))]

    #[test]
    fn every_sample_keeps_its_exact_time(
        seed in any::<u64>(),
        length in prop_oneof![Just(Span::MAX), (1..700_i64).prop_map(Span::ticks)],
        rounds in prop::collection::vec((0..8_usize, 0..PACES.len(), 1..400_u32, 0..300_usize), 1..6),
    ) {
        let sliver = TICK * 0.5_f64.powi(32);
        let mut random = Random(seed);
        let mut number = 0_usize;
        let mut history = History::new(Config::default().interval(sliver).length(length), &number);
        let mut times = vec![Time::ZERO];
        let mut oldest = 0;
        for (form, pace, frames, back) in rounds {
            for _ in 0..frames {
                let seconds = seconds(&mut random, PACES[pace]);
                let frame = match form {
                    5 => Frame::Ticks(TICK),
                    6 => Frame::Ticks(sliver * 2_f64.powf(seconds * 1e9 % 70.0)),
                    7 => FORMS[random.below(FORMS.len())](seconds),
                    _ => FORMS[form](seconds),
                };
                number += 1;
                record_after!(history, frame, &number);
                times.push(history.newest());
            }
            oldest = oldest.max(times.partition_point(|&it| it <= history.newest() - length) - 1);
            prop_assert_eq!(history.oldest(), times[oldest]);
            for (sample, &time) in times.iter().enumerate().skip(oldest + 1) {
                prop_assert_eq!(history.sample(time), Some(sample));
                prop_assert_eq!(history.sample(time - sliver), Some(sample - 1));
            }
            let sample = number.saturating_sub(back).max(oldest);
            history.seek(times[sample], &mut number);
            prop_assert_eq!((history.resume(&mut number), number), (times[sample], sample));
            times.truncate(sample + 1);
        }
    }
}
