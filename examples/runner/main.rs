//! A hurdle race under a `Replay`, which keeps only inputs and a keyframe every two seconds. The
//! ghost is worked out from those on every tick. The best run of any launch is a second ghost, which
//! is kept in a file.

mod best;
#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod game;
mod script;

use best::BestRun;
use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use game::{Input, Race};
use rewind::{Config, Replay, Span, StepTrace};
use std::{path::PathBuf, time::Instant};

const LENGTH: Span = seconds(20);
const GHOST_LAG: Span = seconds(1);

struct Hurdles {
    race: Race,
    ghost: Race,
    replay: Replay<Race, Input>,
    best: BestRun,
    trace: StepTrace,
    started: Instant,
}

impl Hurdles {
    fn launch(best_file: PathBuf) -> Self {
        let race = Race::default();
        let replay = Replay::new(Config::default().length(LENGTH).interval(seconds(2)), &race);
        let trace = StepTrace::new(draw::TRACE_STEPS);
        let best = BestRun::load(best_file, &race.runner);
        Self { ghost: race.clone(), race, replay, best, trace, started: Instant::now() }
    }
}

impl Example for Hurdles {
    const NAME: &str = "runner";
    const KEYS: &[Binding] =
        &[(&[Key::Right], "run"), (&[Key::Space], "jump"), (&[Key::G], "go back to the ghost")];

    fn new() -> Self {
        Self::launch(concat!(env!("CARGO_MANIFEST_DIR"), "/target/runner-best.rewind").into())
    }

    fn tick(&mut self, keys: &Keys) {
        let Self { race, ghost, replay, best, trace, started } = self;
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
        best.follow(replay.newest(), &race.runner);
        let then = (replay.newest() - GHOST_LAG).max(replay.oldest());
        replay.sample_into(then, ghost, Race::step);
    }

    fn record(&self, log: &mut rewind::file::Writer) -> Result<(), rewind::FileError> {
        log.append("race", &self.replay)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let replay = &self.replay;
        draw::scene(canvas, &self.race, &self.ghost.runner, self.best.ghost());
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
