//! Keys and exemption, in every holder and every container.

mod containers;
mod exemption;
mod identity;
mod mob;
mod model;
#[path = "../common/panics.rs"]
mod panics;
#[path = "../common/random.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod random;
mod shared;

use rewind::{Config, History, Rewind, Span, Time};

fn at(ticks: f64) -> Time {
    Time::ZERO + Span::ticks(1) * ticks
}

/// Records each state at a tick of its own, and gives back the last.
fn history_of<T: Rewind>(states: impl IntoIterator<Item = T>) -> (History<T>, T) {
    let mut states = states.into_iter();
    let mut live = states.next().expect("there is a first state");
    let mut history = History::new(Config::default(), &live);
    for state in states {
        live = state;
        history.record(&live);
    }
    (history, live)
}

/// Records `then` and `now`, and takes `now` back to the time of `then`.
fn rewound<T: Rewind>(then: T, now: T) -> T {
    let (mut history, mut live) = history_of([then, now]);
    history.seek(Time::ZERO, &mut live);
    live
}
