//! `Playback`, over every container.

mod controls;
mod in_step;
mod kill_cam;
mod objects;
mod panics;
#[path = "../common/random.rs"]
#[expect(dead_code, reason = "only whole numbers are needed")]
mod random;
mod ranges;
mod replay;
#[path = "../common/seeded.rs"]
mod seeded;
mod soak;
mod uneven_frames;

use rewind::{Config, History, Playback, Rewind, Span, Status, Time};

const TICK: Span = Span::ticks(1);

/// Stands at the number of steps that it has taken.
#[derive(Rewind, Default)]
struct Walker {
    #[rewind(lerp)]
    x: f64,
}

/// A game with the usual main loop.
struct Game {
    walker: Walker,
    history: History<Walker>,
    playback: Playback,
}

impl Game {
    fn at(tick: u32) -> Self {
        Self::new(Config::default(), tick)
    }

    fn new(config: Config, tick: u32) -> Self {
        let walker = Walker::default();
        let history = History::new(config, &walker);
        let mut game = Self { walker, history, playback: Playback::new() };
        game.frames(tick);
        game
    }

    fn frame(&mut self) -> Status {
        let status = self.playback.update(TICK, self.history.with(&mut self.walker));
        if status.is_live() {
            self.walker.x += 1.0;
            self.history.record(&self.walker);
        }
        status
    }

    /// Where the walker is drawn in each frame.
    fn frames(&mut self, count: u32) -> Vec<f64> {
        let drawn = |_| {
            self.frame();
            self.walker.x
        };
        (0..count).map(drawn).collect()
    }
}

fn at(tick: u64) -> Time {
    Time::at_tick(tick)
}
