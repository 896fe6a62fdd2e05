//! A hurdle race under a `Replay`, which keeps only inputs and a keyframe every two seconds. The
//! ghost is worked out from those on every tick.

#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod game;
mod script;

use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use game::{Input, Race};
use rewind::{Config, Replay, Span, StepTrace};
use std::time::Instant;

const LENGTH: Span = seconds(20);
const GHOST_LAG: Span = seconds(1);

struct Hurdles {
    race: Race,
    ghost: Race,
    replay: Replay<Race, Input>,
    trace: StepTrace,
    started: Instant,
}

impl Example for Hurdles {
    const NAME: &str = "runner";
    const KEYS: &[Binding] =
        &[(&[Key::Right], "run"), (&[Key::Space], "jump"), (&[Key::G], "go back to the ghost")];

    fn new() -> Self {
        let race = Race::default();
        let replay = Replay::new(Config::default().length(LENGTH).interval(seconds(2)), &race);
        let trace = StepTrace::new(draw::TRACE_STEPS);
        Self { ghost: race.clone(), race, replay, trace, started: Instant::now() }
    }

    fn tick(&mut self, keys: &Keys) {
        let Self { race, ghost, replay, trace, started } = self;
        if keys.pressed(Key::G) {
            replay.rewind(GHOST_LAG, race, Race::step);
            replay.resume(race);
        } else {
            let input = Input { run: keys.held(Key::Right), jump: keys.held(Key::Space) };
            trace.measure(
                || started.elapsed(),
                || {
                    race.step(&input);
                    replay.record(&input, race);
                },
            );
        }
        let then = (replay.newest() - GHOST_LAG).max(replay.oldest());
        replay.sample_into(then, ghost, Race::step);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let replay = &self.replay;
        draw::scene(canvas, &self.race, &self.ghost.runner);
        draw::trace(canvas, &self.trace);
        let gauge = hud::Gauge::new(replay.oldest(), replay.playhead(), replay.newest(), LENGTH);
        hud::history(
            canvas,
            &gauge,
            &format!("Keyframes and inputs: {}", hud::size(replay.bytes())),
        );
    }
}

fn main() -> std::process::ExitCode {
    common::run(script::race)
}
