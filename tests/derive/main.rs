//! What each attribute of `#[derive(Rewind)]` does. The shapes of types are in `derive_shapes`.

mod after_restore;
mod clone;
mod exempt_if;
mod follow;
mod heap;
mod heap_bytes;
mod key;
mod lerp;
mod quantize;
#[path = "../common/random.rs"]
mod random;
mod skip;
mod snapshot;
mod travel;
mod with;

use rewind as library;
use rewind::{Config, History, Rewind, Span, Time};

/// A history that holds `first` at tick 0 and each of `later` at the ticks after it.
fn history_of<T: Rewind>(first: &T, later: &[&T]) -> History<T> {
    let mut history = History::new(Config::default(), first);
    for &value in later {
        history.record(value);
    }
    history
}

/// The state halfway between two samples that are a tick apart.
fn halfway<T: Rewind>(from: &T, to: &T) -> T::Snapshot {
    history_of(from, &[to]).sample(Time::at_tick(0) + Span::ticks(1) * 0.5).unwrap()
}

/// Records `then` and `now`, and takes `now` back to the time of `then`.
fn rewound<T: Rewind>(then: &T, mut now: T) -> T {
    let _ = history_of(then, &[&now]).seek(Time::at_tick(0), &mut now);
    now
}
