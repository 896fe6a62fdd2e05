//! Drives an example with scripted keys, checks it and films it.

use super::args::Outputs;
use super::{BlackBox, Canvas, Example, Key, Keys, TICK_RATE, frame, hud, pictures};
use std::{error::Error, fmt::Display, path::Path};

/// How many ticks a script waits for something before it gives up.
const PATIENCE: u32 = 60 * TICK_RATE;

pub type Outcome = Result<(), Box<dyn Error>>;

pub struct Script<E> {
    pub example: E,
    black_box: BlackBox,
    keys: Keys,
    ticks: u32,
    filming: bool,
    frames: Vec<Canvas>,
    stills: Vec<Canvas>,
}

impl<E: Example> Script<E> {
    pub(super) fn run(
        script: fn(&mut Self) -> Outcome,
        outputs: &Outputs,
        black_box: BlackBox,
    ) -> Outcome {
        let mut run = Self {
            example: E::new(),
            black_box,
            keys: Keys::default(),
            ticks: 0,
            filming: outputs.animation.is_some(),
            frames: Vec::new(),
            stills: Vec::new(),
        };
        script(&mut run)?;
        if let Some(path) = &outputs.picture {
            write(path, &pictures::filmstrip(&run.stills)?)?;
        }
        if let Some(path) = &outputs.animation {
            write(path, &pictures::animation(&run.frames)?)?;
        }
        Ok(())
    }

    /// Plays one tick with these keys down.
    pub fn tick(&mut self, keys: &[Key]) {
        self.keys.advance(keys.to_vec(), Vec::new());
        self.example.tick(&self.keys);
        self.black_box.follow(&self.example);
        self.ticks += 1;
        if self.filming && self.ticks.is_multiple_of(pictures::TICKS_A_FRAME) {
            self.frames.push(frame(&self.example, &self.keys));
        }
    }

    pub fn hold(&mut self, keys: &[Key], ticks: u32) {
        (0..ticks).for_each(|_| self.tick(keys));
    }

    /// Plays `step` again and again until `done` holds, and fails if it never does.
    pub fn repeat_until(
        &mut self,
        goal: &str,
        done: impl Fn(&E) -> bool,
        mut step: impl FnMut(&mut Self),
    ) -> Outcome {
        for _ in 0..PATIENCE {
            if done(&self.example) {
                return Ok(());
            }
            step(self);
        }
        Err(format!("the script waited in vain for {goal}").into())
    }

    pub fn hold_until(&mut self, keys: &[Key], goal: &str, done: impl Fn(&E) -> bool) -> Outcome {
        self.repeat_until(goal, done, |run| run.tick(keys))
    }

    /// Adds the present frame to the filmstrip.
    pub fn still(&mut self, caption: &str) {
        let mut still = Canvas::default();
        self.example.draw(&mut still);
        hud::caption(&mut still, &format!("{}. {caption}", self.stills.len() + 1));
        self.stills.push(still);
    }

    /// Ends the animation here. The script goes on.
    pub fn stop_filming(&mut self) {
        self.filming = false;
    }

    /// Prints a finding that holds, or fails with it.
    pub fn check(&self, holds: bool, finding: impl Display) -> Outcome {
        if !holds {
            return Err(format!("this does not hold: {finding}").into());
        }
        println!("ok: {finding}");
        Ok(())
    }
}

fn write(path: &Path, contents: &[u8]) -> Outcome {
    std::fs::write(path, contents).map_err(|e| format!("cannot write {}: {e}", path.display()))?;
    println!("Wrote {} ({}).", path.display(), hud::size(contents.len()));
    Ok(())
}
