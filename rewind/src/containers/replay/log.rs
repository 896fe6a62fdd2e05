use super::run::Run;
use crate::state::{Rebuild, Rewind};
use crate::storage::{Reader, Samples, deque_bytes, trim};
use alloc::collections::VecDeque;
use core::ops::Range;

/// When a keyframe was taken.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub tick: u64,
    /// The state does not follow from the one before by a step.
    pub cut: bool,
}

/// Stands for one past of one log. No other past, of any log, has the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Revision {
    log: usize,
    changes: u64,
}

/// The keyframes, and the input of every tick from the first of them up to the present.
///
/// `marks` and `newest` say what is held. They change at once, with no users' code in between, so a
/// panic in that code leaves the log as it was before a change or after it.
pub(super) struct Log<T: Rewind, I: Rewind> {
    keyframes: Run<T>,
    /// The number of the first mark's keyframe.
    first_keyframe: u64,
    /// One for each keyframe, so never empty.
    marks: VecDeque<Mark>,
    /// Numbered by tick.
    inputs: Run<I>,
    newest: u64,
    /// Changes whenever a past that may have been read is replaced.
    revision: Revision,
    /// What the keyframes take, if they have not changed since that was measured.
    keyframe_bytes: Option<usize>,
}

impl<T: Rewind, I: Rewind + Rebuild> Log<T, I> {
    /// A log with one keyframe, at `tick`.
    pub fn new(first: &T::Snapshot, tick: u64) -> Self {
        let mut keyframes = Run::new(0);
        keyframes.push(first);
        let log = keyframes.samples().map_or(0, Samples::epoch);
        Self {
            keyframes,
            first_keyframe: 0,
            marks: VecDeque::from([Mark { tick, cut: true }]),
            inputs: Run::new(tick),
            newest: tick,
            revision: Revision { log, changes: 0 },
            keyframe_bytes: None,
        }
    }

    pub fn oldest(&self) -> u64 {
        self.marks[0].tick
    }

    pub fn newest(&self) -> u64 {
        self.newest
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn marks(&self) -> &VecDeque<Mark> {
        &self.marks
    }

    /// The index of the last keyframe at or before a tick that is held.
    pub fn segment_of(&self, tick: u64) -> usize {
        self.marks.partition_point(|mark| mark.tick <= tick) - 1
    }

    /// The ticks from a keyframe up to the next one, or to the present.
    pub fn segment(&self, index: usize) -> Range<u64> {
        self.marks[index].tick..self.marks.get(index + 1).map_or(self.newest, |next| next.tick)
    }

    pub fn is_cut(&self, tick: u64) -> bool {
        let mark = self.marks[self.segment_of(tick)];
        mark.tick == tick && mark.cut
    }

    fn keyframe_number(&self, index: usize) -> u64 {
        self.first_keyframe + index as u64
    }

    pub fn keyframe(&self, index: usize) -> T::Snapshot {
        self.keyframes.read(&mut Reader::default(), self.keyframe_number(index))
    }

    /// Each tick of a range that is held, with the input that leads on from it.
    pub fn inputs(&self, ticks: Range<u64>) -> impl ExactSizeIterator<Item = (u64, I)> {
        let mut reader = Reader::default();
        let count = usize::try_from(ticks.end - ticks.start).unwrap_or(usize::MAX);
        (0..count).map(move |offset| {
            let tick = ticks.start + offset as u64;
            (tick, I::rebuild(&self.inputs.read(&mut reader, tick)))
        })
    }

    /// Brings storage into line with what is held. It runs users' code.
    pub fn settle(&mut self) {
        self.keyframes.settle(self.first_keyframe..self.keyframe_number(self.marks.len()));
        self.inputs.settle(self.oldest()..self.newest);
    }

    /// Moves the present on by one tick, and takes a keyframe there if given one.
    pub fn push(&mut self, input: &I::Snapshot, keyframe: Option<&T::Snapshot>, cut: bool) {
        self.settle();
        self.inputs.push(input);
        if let Some(keyframe) = keyframe {
            self.keyframe_bytes = None;
            self.keyframes.push(keyframe);
            self.marks.push_back(Mark { tick: self.newest + 1, cut });
        }
        self.newest += 1;
    }

    /// Makes a tick that is held the present. It runs no users' code, so settle the log next.
    pub fn truncate(&mut self, tick: u64) {
        if tick < self.newest {
            self.marks.truncate(self.segment_of(tick) + 1);
            self.newest = tick;
            self.revise();
        }
    }

    /// Replaces the last inputs and keyframes of a settled log. It runs no users' code, so settle
    /// the log next.
    pub fn replace(&mut self, inputs: VecDeque<I::Snapshot>, keyframes: VecDeque<T::Snapshot>) {
        self.inputs.replace(self.newest - inputs.len() as u64, inputs);
        self.keyframes.replace(self.keyframe_number(self.marks.len() - keyframes.len()), keyframes);
        self.revise();
    }

    fn revise(&mut self) {
        self.revision.changes += 1;
        self.keyframe_bytes = None;
    }

    /// Gives up the oldest keyframe together with its inputs. There must be another.
    pub fn evict(&mut self) {
        self.marks.pop_front();
        trim(&mut self.marks);
        self.first_keyframe += 1;
        self.keyframe_bytes = None;
        self.settle();
    }

    #[track_caller]
    pub fn refuse_shared_copy(&self) {
        if let Some(samples) = self.keyframes.samples() {
            samples.refuse_shared_copy();
        }
    }

    /// Whether it takes more than `budget`. Keyframes are measured only after they have changed.
    pub fn exceeds(&mut self, budget: usize) -> bool {
        let keyframes = *self.keyframe_bytes.get_or_insert_with(|| self.keyframes.bytes());
        keyframes + self.bytes_besides_keyframes() > budget
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.bytes_besides_keyframes()
    }

    fn bytes_besides_keyframes(&self) -> usize {
        self.inputs.bytes() + deque_bytes(&self.marks)
    }
}
