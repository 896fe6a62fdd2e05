//! The values that a search or a comparison stopped at.

use crate::clock::Clock;
use crate::path::Path;
use crate::recording::Stream;
use rewind::Time;

const MOST_NAMED: usize = 20;

pub struct Found {
    pub time: Time,
    pub clock: Clock,
    pub matches: Vec<Match>,
    /// How many more there are.
    pub unnamed: usize,
}

pub struct Match {
    pub stream: String,
    pub path: Path,
    pub name: String,
    pub text: String,
}

impl Found {
    pub fn at(time: Time, clock: Clock) -> Self {
        Self { time, clock, matches: Vec::new(), unnamed: 0 }
    }

    pub fn time_on(&self, clock: Clock) -> Time {
        clock.convert(self.time, self.clock)
    }

    pub fn add(&mut self, found: impl FnOnce() -> Match) {
        if self.matches.len() < MOST_NAMED {
            self.matches.push(found());
        } else {
            self.unnamed += 1;
        }
    }

    /// Takes the place of what was found in other streams, or adds to it if that is as early.
    pub fn join(self, first: &mut Option<Self>) {
        match first.as_mut().filter(|first| first.time_on(self.clock) == self.time) {
            Some(first) => {
                first.unnamed += self.unnamed;
                self.matches.into_iter().for_each(|found| first.add(|| found));
            }
            None => *first = Some(self),
        }
    }
}

impl Match {
    pub fn new(stream: &Stream, path: Path, text: String) -> Self {
        Self { stream: stream.name.clone(), name: stream.name_of(&path), path, text }
    }
}
