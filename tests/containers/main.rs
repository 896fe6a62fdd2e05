//! The rules that every container keeps.

mod clips;
#[path = "../common/counting.rs"]
mod counting;
mod dropped_future;
#[path = "../common/model.rs"]
#[expect(dead_code, reason = "only its times and ranges are needed")]
mod model;
#[allow(dead_code)]
#[path = "../common/random.rs"]
mod random;
#[path = "../common/seeded.rs"]
mod seeded;
mod settings;
mod uneven_times;

use rewind::{Config, Span, Time};

const TICK: Span = Span::ticks(1);

fn at(tick: u64) -> Time {
    Time::at_tick(tick)
}

fn every(ticks: i64) -> Config {
    Config::default().interval(Span::ticks(ticks))
}
