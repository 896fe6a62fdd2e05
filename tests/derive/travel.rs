//! Drives a value through a real history. Its paths are absolute so that any test can include it.

use super::library::{Config, History, Rebuild, Rewind, Time};
use ::std::prelude::rust_2024::*;
use ::std::{assert, assert_eq, fmt::Debug, vec};

const TICKS: u8 = 12;

/// Runs `step` for each tick, and checks that `view` shows the same again when time goes back to
/// each tick, and then forward to each.
#[track_caller]
pub(crate) fn assert_rewinds<T: Rewind, V: PartialEq + Debug>(
    mut value: T,
    step: impl Fn(&mut T, u8),
    view: impl Fn(&T) -> V,
) -> (History<T>, Vec<V>) {
    let mut history = History::new(Config::default(), &value);
    let mut seen = vec![view(&value)];
    for tick in 1..=TICKS {
        step(&mut value, tick);
        history.record(&value);
        seen.push(view(&value));
    }
    assert!(seen.iter().any(|later| *later != seen[0]), "the steps changed nothing");
    for tick in (0..TICKS).rev().chain(1..=TICKS) {
        let _ = history.seek(Time::at_tick(tick.into()), &mut value);
        assert_eq!(view(&value), seen[usize::from(tick)], "at tick {tick}");
    }
    (history, seen)
}

/// Also checks a value that is made from each sample alone.
#[track_caller]
pub(crate) fn assert_rebuilds<T: Rewind + Rebuild, V: PartialEq + Debug>(
    value: T,
    step: impl Fn(&mut T, u8),
    view: impl Fn(&T) -> V,
) {
    let (history, seen) = assert_rewinds(value, step, &view);
    for (tick, seen) in (0..).zip(seen) {
        let sample = history.sample(Time::at_tick(tick)).expect("it was recorded");
        assert_eq!(view(&T::rebuild(&sample)), seen, "rebuilt at tick {tick}");
    }
}
