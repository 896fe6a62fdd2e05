//! Changing inputs after the fact, for rollback netcode.

use super::container::Replay;
use crate::inspect::Comparison;
use crate::state::{Rebuild, Rewind};
use crate::time::Time;
use alloc::{collections::VecDeque, vec::Vec};
use core::fmt;

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// Changes past inputs, and simulates the game again to the present. Returns whether any changed.
    ///
    /// `edit` is shown each input from `from` to the present, with its time. If it changes none, no
    /// step is taken. Otherwise the game is stepped from the keyframe before the first change. The
    /// playhead stays where it is.
    ///
    /// ```
    /// # use rewind::{Config, Replay, Span, Time};
    /// # fn step(position: &mut i32, stick: &i8) { *position += i32::from(*stick); }
    /// # let mut position = 0;
    /// # let mut replay = Replay::new(Config::default().interval(Span::ticks(4)), &position);
    /// # for _ in 0..10 { step(&mut position, &0); replay.record(&0, &position); }
    /// // The other player has been pushing right since tick 7.
    /// replay.correct(Time::at_tick(7), |_, stick| *stick = 1, &mut position, step)?;
    /// assert_eq!(position, 3);
    /// # Ok::<(), rewind::CorrectError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no input is held for `from`, or a [`cut`](Self::cut) follows a change. Nothing is changed.
    pub fn correct<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        from: Time,
        edit: impl FnMut(Time, &mut I),
        value: &mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> Result<bool, CorrectError> {
        if from < self.oldest() {
            return Err(CorrectError::TooOld { time: from, oldest: self.oldest() });
        } else if from >= self.newest() {
            return Err(CorrectError::NotPlayed { time: from, newest: self.newest() });
        }
        let Some((first, inputs)) = self.edited_inputs(from.tick(), edit) else { return Ok(false) };
        let newest = self.recording.newest();
        let segment = self.recording.segment_of(first);
        let cut = self
            .recording
            .keyframe_times()
            .range(segment + 1..)
            .find(|keyframe| keyframe.cut)
            .map(|keyframe| keyframe.tick);
        if let Some(cut) = cut.or(self.has_pending_cut().then_some(newest)) {
            return Err(CorrectError::Cut { time: Time::at_tick(first), cut: Time::at_tick(cut) });
        }

        // The recording is replaced only after the last step, so that a panic in one loses nothing.
        let playhead = self.playhead();
        self.leave_present(value);
        self.recording.start_from(&self.recording.keyframe(segment), value);
        for (_, input) in self.recording.inputs(self.recording.segment(segment).start..first) {
            step(value, &input);
        }
        let later = self.recording.keyframe_times().range(segment + 1..);
        let mut due = later.map(|keyframe| keyframe.tick).peekable();
        let mut keyframes = VecDeque::new();
        for (tick, input) in (first + 1..).zip(&inputs) {
            step(value, &I::rebuild(input));
            keyframes.extend(due.next_if_eq(&tick).map(|_| value.capture()));
        }

        self.recording.settle();
        self.recording.replace(inputs.into(), keyframes);
        self.away = None;
        self.recording.settle();
        self.seek(playhead, value, step);
        Ok(true)
    }

    /// The first tick whose input `edit` changes, and the inputs from there up to the present.
    fn edited_inputs(
        &self,
        from: u64,
        mut edit: impl FnMut(Time, &mut I),
    ) -> Option<(u64, Vec<I::Snapshot>)> {
        let edited =
            self.recording.inputs(from..self.recording.newest()).map(|(tick, mut input)| {
                let before = input.capture();
                edit(Time::at_tick(tick), &mut input);
                (tick, before, input.capture())
            });
        let mut comparison = Comparison::<I>::new();
        let mut changed = edited
            .skip_while(|(_, before, after)| comparison.is_surely_equal(before, after))
            .peekable();
        Some((changed.peek()?.0, changed.map(|(.., after)| after).collect()))
    }
}

/// Why [`Replay::correct`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CorrectError {
    /// The input has left the window.
    #[non_exhaustive]
    TooOld {
        /// The time of the input.
        time: Time,
        /// The first time that is held.
        oldest: Time,
    },
    /// The input has yet to be recorded.
    #[non_exhaustive]
    NotPlayed {
        /// The time of the input.
        time: Time,
        /// The present.
        newest: Time,
    },
    /// The state was changed outside the step function since, and simulating again would undo that.
    #[non_exhaustive]
    Cut {
        /// The time of the first input that was changed.
        time: Time,
        /// The time of the cut.
        cut: Time,
    },
}

impl fmt::Display for CorrectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::TooOld { time, .. } | Self::NotPlayed { time, .. } | Self::Cut { time, .. }) =
            self;
        write!(f, "cannot correct the input at {time}: ")?;
        match self {
            Self::TooOld { oldest, .. } => write!(f, "the replay goes back only to {oldest}"),
            Self::NotPlayed { newest, .. } => {
                write!(f, "only inputs before {newest} have been played")
            }
            Self::Cut { cut, .. } => {
                write!(f, "the game cannot be simulated across the cut at {cut}")
            }
        }
    }
}

impl core::error::Error for CorrectError {}
