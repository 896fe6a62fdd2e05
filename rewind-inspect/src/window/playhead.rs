//! The time that is shown, and how it moves.

use super::scene::Stage;
use crate::clock::Clock;
use crate::recording::Recording;
use rewind::{Span, Time};

pub const SPEEDS: [f64; 9] = [-4.0, -1.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];

pub struct Playhead {
    pub time: Time,
    pub clock: Clock,
    pub oldest: Time,
    pub newest: Time,
    /// Where the first file ended when it was last seen.
    first_end: Option<Time>,
    pub is_playing: bool,
    pub speed: f64,
    /// Steps wait for the scene, which knows where the next sample is.
    pub steps: i32,
}

impl Default for Playhead {
    fn default() -> Self {
        let time = Time::ZERO;
        Self {
            time,
            clock: Clock(60),
            oldest: time,
            newest: time,
            first_end: None,
            is_playing: false,
            speed: 1.0,
            steps: 0,
        }
    }
}

impl Playhead {
    /// Takes its range from both files. It opens at the first one's end, which is where a crash is,
    /// and keeps up with that end if the file is live.
    pub fn cover(&mut self, first: &Recording, second: Option<&Recording>, is_live: bool) {
        let Some(clock) = first.streams.first().map(|stream| stream.clock) else { return };
        self.clock = clock;
        let streams = [first].into_iter().chain(second).flat_map(|it| &it.streams);
        let ends =
            streams.flat_map(|it| [it.oldest, it.newest].map(|time| clock.convert(time, it.clock)));
        self.oldest = ends.clone().min().unwrap_or_default();
        self.newest = ends.max().unwrap_or_default();
        let end = first.end(clock).unwrap_or_default();
        let keeps_up = |before| is_live && before != end && self.time >= before;
        let goes_to_end = self.first_end.replace(end).is_none_or(keeps_up);
        self.move_to(if goes_to_end { end } else { self.time });
    }

    pub fn advance(&mut self, seconds: f64, stage: &Stage) {
        if self.is_playing {
            self.move_to(self.time + Span::ticks(self.clock.0.into()) * (seconds * self.speed));
            self.is_playing = self.time != self.destination();
        } else if self.steps != 0 && stage.is_current() {
            let (next, end) = match self.steps > 0 {
                true => (stage.scene.later, self.newest),
                false => (stage.scene.earlier, self.oldest),
            };
            self.move_to(next.unwrap_or(end));
            self.steps -= self.steps.signum();
        }
    }

    pub fn toggle(&mut self) {
        if self.is_playing {
            return self.jump(self.whole_tick());
        }
        if self.time == self.destination() {
            self.time = if self.speed > 0.0 { self.oldest } else { self.newest };
        }
        self.is_playing = true;
    }

    pub fn step(&mut self, steps: i32) {
        self.is_playing = false;
        self.steps += steps;
    }

    /// Pauses there.
    pub fn jump(&mut self, time: Time) {
        self.is_playing = false;
        self.steps = 0;
        self.move_to(time);
    }

    /// To the nearest tick.
    pub fn jump_to_seconds(&mut self, seconds: f64) {
        self.jump(Time::at_tick((seconds * f64::from(self.clock.0)).round() as u64));
    }

    pub fn change_speed(&mut self, notches: isize) {
        let notch = SPEEDS.iter().position(|&speed| speed == self.speed).unwrap_or(0);
        self.speed = SPEEDS[notch.saturating_add_signed(notches).min(SPEEDS.len() - 1)];
    }

    /// Playback falls between ticks, which nobody wants to read.
    pub fn shown_time(&self) -> Time {
        if self.is_playing { self.whole_tick() } else { self.time }
    }

    pub fn seconds(&self) -> f64 {
        self.clock.seconds(self.time)
    }

    /// In seconds, and never empty.
    pub fn extent(&self) -> [f64; 2] {
        let end = self.newest.max(self.oldest + Span::ticks(1));
        let start = self.oldest.min(end - Span::ticks(1));
        [start, end].map(|time| self.clock.seconds(time))
    }

    fn whole_tick(&self) -> Time {
        Time::at_tick(self.time.tick()).max(self.oldest)
    }

    fn destination(&self) -> Time {
        if self.speed > 0.0 { self.newest } else { self.oldest }
    }

    fn move_to(&mut self, time: Time) {
        self.time = time.clamp(self.oldest, self.newest);
    }
}
