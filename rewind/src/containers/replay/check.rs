//! The determinism checker.

use super::container::Replay;
use crate::inspect::{Comparison, Difference};
use crate::state::{Rebuild, Rewind};
use crate::time::{Config, Span, Time};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// Plays a game, plays it again from its keyframes, and reports where the two runs differ.
///
/// ```
/// use rewind::Checker;
///
/// let step = |position: &mut f32, stick: &i8| *position += f32::from(*stick) * 0.1;
/// let inputs = [1, 1, 0, -1].into_iter().cycle().take(600);
/// Checker::every_tick().run(&mut 0.0, inputs, step).assert_deterministic();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checker {
    interval: u32,
}

impl Checker {
    /// Replays from one keyframe to the next, `interval` ticks apart, and compares there.
    ///
    /// # Panics
    ///
    /// If `interval` is zero.
    #[must_use]
    #[track_caller]
    pub fn keyframes(interval: u32) -> Self {
        assert!(interval > 0, "a `Checker` needs keyframes at least one tick apart");
        Self { interval }
    }

    /// Restores and compares every tick. It names the very step that differs, and sees a difference
    /// that is gone by the next keyframe. It keeps every state of the run.
    #[must_use]
    pub fn every_tick() -> Self {
        Self::keyframes(1)
    }

    /// Steps `value` through `inputs`, which must end, and then [checks](Replay::check) that run.
    pub fn run<T: Rewind, I: Rewind + Rebuild>(
        self,
        value: &mut T,
        inputs: impl IntoIterator<Item = I>,
        mut step: impl FnMut(&mut T, &I),
    ) -> CheckReport {
        let config =
            Config::default().length(Span::MAX).interval(Span::ticks(self.interval.into()));
        let mut replay = Replay::<T, I>::new(config, value);
        for input in inputs {
            step(value, &input);
            replay.record(&input, value);
        }
        replay.check(value, step)
    }
}

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// Replays from each keyframe to the next, and from the last to the present, and compares.
    ///
    /// `value` is the live game, and its recorded fields end as they began. It costs one step for
    /// each tick that is held.
    pub fn check<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        value: &mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> CheckReport {
        let playhead = self.playhead();
        let mut end_is_cut = self.has_pending_cut();
        let (recording, away) = self.leave_present(value);
        let mut mismatch = None;
        let mut comparison = Comparison::<T>::new();
        let mut checked = 0;
        let mut end = away.present.clone();
        // Backward, because going forward would hand each segment the unrecorded state it had at first.
        for index in (0..recording.keyframe_times().len()).rev() {
            let start = recording.keyframe(index);
            let ticks = recording.segment(index);
            // A clip may have no state for its end.
            if let Some(end) = end.as_ref().filter(|_| !end_is_cut && !ticks.is_empty()) {
                recording.start_from(&start, value);
                recording.inputs(ticks.clone()).for_each(|(_, input)| step(value, &input));
                checked += ticks.end - ticks.start;
                if let Some(difference) = comparison.first_difference(end, &value.capture()) {
                    mismatch = Some(Mismatch { time: Time::at_tick(ticks.end), difference });
                }
            }
            end = Some(start);
            end_is_cut = recording.keyframe_times()[index].cut;
        }
        self.seek(playhead, value, step);
        CheckReport {
            mismatch,
            not_compared: comparison.not_compared.into_iter().collect(),
            ticks: checked,
        }
    }
}

/// What a determinism check found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "call `assert_deterministic`, or look at `mismatch` and `not_compared`"]
pub struct CheckReport {
    mismatch: Option<Mismatch>,
    not_compared: Vec<String>,
    ticks: u64,
}

impl CheckReport {
    /// The first value that differed, at the first tick where any was seen to.
    #[must_use]
    pub fn mismatch(&self) -> Option<&Mismatch> {
        self.mismatch.as_ref()
    }

    /// The sorted paths of the values that cannot be seen into, such as `enemies[_].rng`. They are
    /// `clone` fields and types with a hand-written impl.
    #[must_use]
    pub fn not_compared(&self) -> &[String] {
        &self.not_compared
    }

    /// How many ticks were played again.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Accepts that one path of [`not_compared`](Self::not_compared) was not, and takes it off.
    pub fn allow_not_compared(mut self, path: &str) -> Self {
        self.not_compared.retain(|other| other != path);
        self
    }

    /// Passes only if something was played again, all of it was compared, and nothing differed.
    ///
    /// # Panics
    ///
    /// Otherwise, with this report as the message.
    #[track_caller]
    pub fn assert_deterministic(&self) {
        assert!(
            self.mismatch.is_none() && self.not_compared.is_empty() && self.ticks > 0,
            "{self}"
        );
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.mismatch {
            Some(mismatch) => write!(f, "{mismatch}")?,
            None if self.ticks == 0 => f.write_str("there was no tick to check")?,
            None => write!(f, "no difference in {}", Time::at_tick(self.ticks) - Time::ZERO)?,
        }
        if !self.not_compared.is_empty() {
            let paths = self.not_compared.join(", ");
            write!(f, "\nnot compared (accept each with `allow_not_compared`): {paths}")?;
        }
        Ok(())
    }
}

/// A value that came out differently the second time.
///
/// It prints as `tick 412: enemies[3].velocity.y: 0.25 != 0.2500001`, the recorded value first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    time: Time,
    difference: Difference,
}

impl Mismatch {
    /// When the runs were compared.
    #[must_use]
    pub fn time(&self) -> Time {
        self.time
    }

    /// The way to the value, such as `enemies[3].velocity.y` or `enemies.len()`.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.difference.path
    }

    /// The value in the first run.
    #[must_use]
    pub fn recorded(&self) -> &str {
        &self.difference.left
    }

    /// The value in the second run.
    #[must_use]
    pub fn replayed(&self) -> &str {
        &self.difference.right
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {} != {}", self.time, self.path(), self.recorded(), self.replayed())
    }
}
