use super::series::Series;
use crate::containers::journal::Journal;
use crate::memory::{deque_bytes, trim};
use crate::state::{Rebuild, RestoreRules, Rewind};
use crate::storage::{MemoryReport, Reader, Samples};
use crate::time::Time;
use alloc::collections::VecDeque;
use core::ops::Range;

/// When a keyframe was taken.
#[derive(Clone, Copy)]
pub(crate) struct KeyframeTime {
    pub tick: u64,
    /// The state does not follow from the one before by a step.
    pub cut: bool,
    /// The number of the next input to be played.
    input: u64,
}

/// Stands for one past of one recording. No other past, of any recording, has the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Revision {
    recording: usize,
    changes: u64,
}

/// The keyframes, and the input of every tick from the first of them up to the present. Only one
/// that came from a file can have a *gap*: ticks with no input, which end in a keyframe that is a cut.
///
/// `keyframe_times` and `newest` say what is held. They change at once, with no users' code in
/// between, so a panic in that code leaves the recording as it was before a change or after.
pub(crate) struct Recording<T: Rewind, I: Rewind> {
    keyframes: Series<T>,
    /// The number of the oldest keyframe.
    first_keyframe: u64,
    /// One for each keyframe, so never empty.
    keyframe_times: VecDeque<KeyframeTime>,
    inputs: Series<I>,
    newest: u64,
    /// No segment that is held has more ticks than this.
    longest_segment: u64,
    /// Changes whenever a past that may have been read is replaced.
    revision: Revision,
    /// What the keyframes take, if they have not changed since that was measured.
    keyframe_bytes: Option<usize>,
    pub(super) journal: Journal,
}

impl<T: Rewind, I: Rewind + Rebuild> Recording<T, I> {
    /// A recording with one keyframe, at `tick`.
    pub fn new(first: &T::Snapshot, tick: u64) -> Self {
        let mut keyframes = Series::new(0);
        keyframes.push(first);
        let recording = keyframes.samples().map_or(0, Samples::epoch);
        Self {
            keyframes,
            first_keyframe: 0,
            keyframe_times: VecDeque::from([KeyframeTime { tick, cut: true, input: tick }]),
            inputs: Series::new(tick),
            newest: tick,
            longest_segment: 0,
            revision: Revision { recording, changes: 0 },
            keyframe_bytes: None,
            journal: Journal::default(),
        }
    }

    /// A copy from the keyframe with this index up to the tick `end`, which is not within a gap.
    pub fn clip(&self, first: usize, end: u64) -> Self {
        let indices = first..self.segment_of(end) + 1;
        let numbers = self.keyframe_number(indices.start)..self.keyframe_number(indices.end);
        let keyframes = self.keyframes.clip(numbers.clone());
        let recording = keyframes.samples().map_or(0, Samples::epoch);
        let segments = indices.clone().map(|index| self.segment(index));
        Self {
            keyframes,
            first_keyframe: numbers.start,
            keyframe_times: self.keyframe_times.range(indices).copied().collect(),
            inputs: self.inputs.clip(self.keyframe_times[first].input..self.input_number(end)),
            newest: end,
            longest_segment: segments.map(|ticks| ticks.end - ticks.start).max().unwrap_or(0),
            revision: Revision { recording, changes: 0 },
            keyframe_bytes: None,
            journal: Journal::default(),
        }
    }

    pub fn oldest(&self) -> u64 {
        self.keyframe_times[0].tick
    }

    pub fn newest(&self) -> u64 {
        self.newest
    }

    pub fn longest_segment(&self) -> u64 {
        self.longest_segment
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn keyframe_times(&self) -> &VecDeque<KeyframeTime> {
        &self.keyframe_times
    }

    /// The index of the last keyframe at or before a tick that is held.
    pub fn segment_of(&self, tick: u64) -> usize {
        self.keyframe_times.partition_point(|keyframe| keyframe.tick <= tick) - 1
    }

    /// The ticks from a keyframe up to the next one, a gap or the present.
    pub fn segment(&self, index: usize) -> Range<u64> {
        let KeyframeTime { tick, input, .. } = self.keyframe_times[index];
        let next = self.keyframe_times.get(index + 1);
        tick..next.map_or(self.newest, |next| tick + (next.input - input))
    }

    /// The tick whose state stands at `tick`: itself, or the start of the gap that it is in.
    pub fn last_played(&self, tick: u64) -> u64 {
        tick.min(self.segment(self.segment_of(tick)).end)
    }

    /// `tick` itself, or the end of the gap that it is within.
    pub fn next_played(&self, tick: u64) -> u64 {
        if self.last_played(tick) == tick {
            return tick;
        }
        self.keyframe_times[self.segment_of(tick) + 1].tick
    }

    pub fn has_input(&self, tick: u64) -> bool {
        self.segment(self.segment_of(tick)).contains(&tick)
    }

    /// That of the first input at or after a tick that is held.
    fn input_number(&self, tick: u64) -> u64 {
        let index = self.segment_of(tick);
        let ticks = self.segment(index);
        self.keyframe_times[index].input + (tick.min(ticks.end) - ticks.start)
    }

    /// That of the input which will lead on from the present.
    fn next_input_number(&self) -> u64 {
        let last = self.keyframe_times[self.keyframe_times.len() - 1];
        last.input + (self.newest - last.tick)
    }

    pub fn is_cut(&self, tick: u64) -> bool {
        let keyframe = self.keyframe_times[self.segment_of(tick)];
        keyframe.tick == tick && keyframe.cut
    }

    pub fn keyframe_number(&self, index: usize) -> u64 {
        self.first_keyframe + index as u64
    }

    pub fn keyframe(&self, index: usize) -> T::Snapshot {
        self.read_keyframe(&mut Reader::default(), index)
    }

    pub fn last_keyframe(&self) -> T::Snapshot {
        self.keyframe(self.keyframe_times.len() - 1)
    }

    pub fn ends_on_a_keyframe(&self) -> bool {
        self.segment(self.keyframe_times.len() - 1).is_empty()
    }

    pub fn read_keyframe(&self, reader: &mut Reader, index: usize) -> T::Snapshot {
        self.keyframes.read(reader, self.keyframe_number(index))
    }

    /// Each tick of a range that is held, but for gaps, with the input that leads on from it.
    pub fn input_snapshots(
        &self,
        ticks: Range<u64>,
    ) -> impl ExactSizeIterator<Item = (u64, I::Snapshot)> {
        let mut reader = Reader::default();
        let first = self.input_number(ticks.start);
        let count = usize::try_from(self.input_number(ticks.end) - first).unwrap_or(usize::MAX);
        let mut index = self.segment_of(ticks.start);
        (0..count).map(move |offset| {
            let number = first + offset as u64;
            while self.keyframe_times.get(index + 1).is_some_and(|next| next.input <= number) {
                index += 1;
            }
            let KeyframeTime { tick, input, .. } = self.keyframe_times[index];
            (tick + (number - input), self.inputs.read(&mut reader, number))
        })
    }

    pub fn inputs(&self, ticks: Range<u64>) -> impl ExactSizeIterator<Item = (u64, I)> {
        self.input_snapshots(ticks).map(|(tick, input)| (tick, I::rebuild(&input)))
    }

    /// Brings storage into line with what is held. It runs users' code.
    pub fn settle(&mut self) {
        self.keyframes.settle(self.first_keyframe..self.keyframe_number(self.keyframe_times.len()));
        self.inputs.settle(self.keyframe_times[0].input..self.next_input_number());
    }

    /// Moves the present on by one tick, and takes a keyframe there if given one.
    pub fn push(&mut self, input: &I::Snapshot, keyframe: Option<&T::Snapshot>, cut: bool) {
        self.settle();
        self.inputs.push(input);
        let last = self.segment(self.keyframe_times.len() - 1);
        self.longest_segment = self.longest_segment.max(last.end + 1 - last.start);
        if let Some(keyframe) = keyframe {
            self.keyframe_bytes = None;
            self.keyframes.push(keyframe);
            let input = self.next_input_number() + 1;
            self.keyframe_times.push_back(KeyframeTime { tick: self.newest + 1, cut, input });
        }
        self.newest += 1;
    }

    /// Takes a keyframe at the present, which has none, or after a gap that ends at a later `tick`.
    pub fn push_keyframe(&mut self, tick: u64, keyframe: &T::Snapshot, cut: bool) {
        self.settle();
        self.keyframe_bytes = None;
        self.keyframes.push(keyframe);
        let cut = cut || tick > self.newest;
        self.keyframe_times.push_back(KeyframeTime { tick, cut, input: self.next_input_number() });
        self.newest = tick;
        // A cursor may have simulated this tick, and a cut gives it another state.
        self.revision.changes += u64::from(cut);
    }

    /// Makes `keyframe` the state at the present of a settled recording.
    pub fn set_last_keyframe(&mut self, keyframe: &T::Snapshot, cut: bool) {
        if self.ends_on_a_keyframe() {
            self.replace(VecDeque::new(), [keyframe.clone()].into());
            self.keyframe_times.back_mut().expect("it is never empty").cut |= cut;
            self.settle();
        } else {
            self.push_keyframe(self.newest, keyframe, cut);
        }
    }

    /// Adds what follows the first keyframe of `other`, which is this one's present.
    pub fn append(&mut self, other: &Self) {
        let mut inputs = other.input_snapshots(other.oldest()..other.newest);
        let mut keyframes = Reader::default();
        for index in 0..other.keyframe_times.len() {
            let next = other.keyframe_times.get(index + 1);
            let mut next = next.map(|time| (time, other.read_keyframe(&mut keyframes, index + 1)));
            for (tick, (_, input)) in other.segment(index).zip(&mut inputs) {
                let due = next.take_if(|(time, _)| time.tick == tick + 1);
                let cut = due.as_ref().is_some_and(|(time, _)| time.cut);
                self.push(&input, due.as_ref().map(|(_, keyframe)| keyframe), cut);
            }
            if let Some((after_gap, keyframe)) = next {
                self.push_keyframe(after_gap.tick, &keyframe, true);
            }
        }
    }

    /// Makes the [last played](Self::last_played) tick the present. It runs no users' code, so settle
    /// the recording next.
    pub fn truncate(&mut self, tick: u64) {
        if tick < self.newest {
            let tick = self.last_played(tick);
            self.keyframe_times.truncate(self.segment_of(tick) + 1);
            self.newest = tick;
            self.journal.abandon_after(Time::at_tick(tick));
            self.revise();
        }
    }

    /// Replaces the last inputs and keyframes of a settled recording. It runs no users' code, so
    /// settle it next.
    pub fn replace(&mut self, inputs: VecDeque<I::Snapshot>, keyframes: VecDeque<T::Snapshot>) {
        let first = self.newest - inputs.len() as u64;
        if inputs.is_empty() {
            self.journal.replace_from(Time::at_tick(first));
        } else {
            self.journal.replace_after(Time::at_tick(first));
        }
        self.inputs.replace(self.next_input_number() - inputs.len() as u64, inputs);
        self.keyframes
            .replace(self.keyframe_number(self.keyframe_times.len() - keyframes.len()), keyframes);
        self.revise();
    }

    fn revise(&mut self) {
        self.revision.changes += 1;
        self.keyframe_bytes = None;
    }

    /// Gives up the oldest keyframes together with their inputs. There must be another.
    pub fn evict(&mut self, count: u64) {
        self.keyframe_times.drain(..count as usize);
        trim(&mut self.keyframe_times);
        self.first_keyframe += count;
        self.keyframe_bytes = None;
        self.settle();
    }

    /// Call it after each tick, to give back the working memory that a spike has left.
    pub fn shrink(&mut self, budget: usize) {
        if self.keyframe_times.back().is_some_and(|keyframe| keyframe.tick == self.newest) {
            self.keyframes.shrink(budget);
        }
        self.inputs.shrink(budget);
    }

    pub fn has_exemption(&self) -> bool {
        self.keyframes.samples().is_none_or(Samples::has_exemption)
    }

    /// Puts in `value` a state to simulate from. An exemption that a hand-written impl hides is
    /// honoured, since nothing was set aside for it.
    pub fn start_from<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &self,
        state: &T::Snapshot,
        value: &mut V,
    ) {
        if self.has_exemption() {
            RestoreRules::Everything.restore(value, state);
        } else {
            value.restore(state);
        }
    }

    pub fn has_shared_cell(&self) -> bool {
        self.keyframes.samples().is_none_or(Samples::has_shared_cell)
    }

    /// As [`bytes`](Self::bytes). Keyframes are measured only after they have changed.
    pub fn measured_bytes(&mut self) -> usize {
        let keyframes = *self.keyframe_bytes.get_or_insert_with(|| self.keyframes.bytes());
        keyframes + self.bytes_besides_keyframes()
    }

    pub fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.bytes_besides_keyframes()
    }

    /// Divides up `total`, which is the replay's whole memory.
    pub fn report(&self, total: usize) -> MemoryReport {
        let keyframes = self.keyframes.samples().map(|samples| ("keyframes", samples.report(0)));
        let inputs = self.inputs.samples().map(|samples| ("inputs", samples.report(0)));
        MemoryReport::of_parts(keyframes.into_iter().chain(inputs), total)
    }

    fn bytes_besides_keyframes(&self) -> usize {
        self.inputs.bytes() + deque_bytes(&self.keyframe_times)
    }
}
