use crate::state::{Rebuild, Rewind};
use crate::storage::{Precision, Reader, Samples};
use alloc::collections::VecDeque;
use core::ops::Range;

/// When a keyframe was taken.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub tick: u64,
    /// The state does not follow from the one before by a step.
    pub cut: bool,
}

/// The keyframes, and the input of every tick from the first of them up to the present.
pub(super) struct Log<T: Rewind, I: Rewind> {
    keyframes: Samples<T>,
    /// One for each keyframe, so never empty.
    marks: VecDeque<Mark>,
    /// `None` while there are none, as storage is never empty.
    inputs: Option<Samples<I>>,
    newest: u64,
    /// Changes whenever a past that may have been read is replaced.
    revision: u64,
}

impl<T: Rewind, I: Rewind + Rebuild> Log<T, I> {
    pub fn new(first: &T::Snapshot) -> Self {
        Self {
            keyframes: Samples::new(Precision::Exact, first),
            marks: VecDeque::from([Mark { tick: 0, cut: true }]),
            inputs: None,
            newest: 0,
            revision: 0,
        }
    }

    /// Leaves one keyframe, at the present.
    pub fn restart(&mut self, first: &T::Snapshot) {
        *self = Self { newest: self.newest, revision: self.revision + 1, ..Self::new(first) };
        self.marks[0].tick = self.newest;
    }

    pub fn oldest(&self) -> u64 {
        self.marks[0].tick
    }

    pub fn newest(&self) -> u64 {
        self.newest
    }

    pub fn revision(&self) -> u64 {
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

    fn keyframe_sample(&self, index: usize) -> u64 {
        self.keyframes.newest() - (self.marks.len() - 1 - index) as u64
    }

    fn input_sample(inputs: &Samples<I>, newest: u64, tick: u64) -> u64 {
        inputs.newest() - (newest - 1 - tick)
    }

    pub fn keyframe(&self, index: usize) -> T::Snapshot {
        self.keyframes.read(&mut Reader::default(), self.keyframe_sample(index))
    }

    /// Each tick of a range that is held, with the input that leads on from it.
    pub fn inputs(&self, ticks: Range<u64>) -> impl ExactSizeIterator<Item = (u64, I)> {
        let mut reader = Reader::default();
        let count = usize::try_from(ticks.end - ticks.start).unwrap_or(usize::MAX);
        (0..count).map(move |offset| {
            let tick = ticks.start + offset as u64;
            let inputs = self.inputs.as_ref().expect("every held tick has its input");
            let sample = Self::input_sample(inputs, self.newest, tick);
            (tick, I::rebuild(&inputs.read(&mut reader, sample)))
        })
    }

    /// Moves the present on by one tick.
    pub fn push_input(&mut self, input: &I::Snapshot) {
        match &mut self.inputs {
            Some(inputs) => inputs.push(input),
            None => self.inputs = Some(Samples::new(Precision::Exact, input)),
        }
        self.newest += 1;
    }

    /// Takes a keyframe at the present.
    pub fn push_keyframe(&mut self, state: &T::Snapshot, cut: bool) {
        self.keyframes.push(state);
        self.marks.push_back(Mark { tick: self.newest, cut });
    }

    /// Makes a tick that is held the present.
    pub fn truncate(&mut self, tick: u64) {
        if tick == self.newest {
            return;
        }
        let index = self.segment_of(tick);
        self.keyframes.truncate(self.keyframe_sample(index));
        self.marks.truncate(index + 1);
        match &mut self.inputs {
            Some(inputs) if tick > self.marks[0].tick => {
                inputs.truncate(Self::input_sample(inputs, self.newest, tick - 1));
            }
            _ => self.inputs = None,
        }
        self.newest = tick;
        self.revision += 1;
    }

    /// Gives up the oldest keyframe together with its inputs. There must be another.
    pub fn evict(&mut self) {
        self.keyframes.evict(self.keyframe_sample(1));
        self.marks.pop_front();
        let oldest = self.oldest();
        match &mut self.inputs {
            Some(inputs) if oldest < self.newest => {
                inputs.evict(Self::input_sample(inputs, self.newest, oldest));
            }
            _ => self.inputs = None,
        }
    }

    #[track_caller]
    pub fn refuse_shared_copy(&self) {
        self.keyframes.refuse_shared_copy();
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.bytes()
            + self.inputs.as_ref().map_or(0, Samples::bytes)
            + self.marks.capacity() * size_of::<Mark>()
    }
}
