//! The rules of the hurdle race. The same inputs always give the same race.

use crate::common::DT;

/// The distance between hurdles. All distances are in metres.
const SPACING: f32 = 11.0;
/// The quickest run to here is the best.
pub const FINISH: f32 = 100.0;
pub const HURDLE_HEIGHT: f32 = 0.95;
const TOP_SPEED: f32 = 7.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, rewind::Rewind)]
pub struct Input {
    pub run: bool,
    pub jump: bool,
}

#[derive(Clone, Debug, Default, PartialEq, rewind::Rewind)]
pub struct Race {
    pub runner: Runner,
    /// The numbers of the hurdles that were knocked over.
    pub fallen: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, rewind::Rewind)]
pub struct Runner {
    pub distance: f32,
    pub speed: f32,
    pub height: f32,
    climb: f32,
}

pub fn hurdle_distance(number: u32) -> f32 {
    (number + 1) as f32 * SPACING
}

impl Race {
    /// The number of the first hurdle that the runner has not passed.
    pub fn next_hurdle(&self) -> u32 {
        (self.runner.distance / SPACING) as u32
    }

    pub fn step(&mut self, input: &Input) {
        let hurdle = self.next_hurdle();
        self.runner.step(input);
        if self.next_hurdle() != hurdle && self.runner.height < HURDLE_HEIGHT - 0.25 {
            self.fallen.push(hurdle);
            self.runner.speed *= 0.15;
        }
    }
}

impl Runner {
    fn step(&mut self, input: &Input) {
        if self.height == 0.0 {
            let push = if input.run { 7.0 } else { -12.0 };
            self.speed = (self.speed + push * DT).clamp(0.0, TOP_SPEED);
            self.climb = if input.jump { 7.6 } else { 0.0 };
        }
        self.climb -= 22.0 * DT;
        self.height = (self.height + self.climb * DT).max(0.0);
        self.distance += self.speed * DT;
    }
}
