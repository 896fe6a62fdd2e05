use super::clock::{Frame, Moved, Place};
use super::history::History;
use crate::state::Rewind;
use crate::storage::{Reader, Samples};
use crate::time::{Span, Time};
use core::fmt;

/// A second playhead, which plays a [`History`] into a copy of the state: a kill cam, or a ghost.
///
/// It does not borrow the history, which may go on recording, evicting and resuming. Moving it to a
/// neighbouring sample costs what a rewind step does, where [`History::sample`] costs a seek each
/// time. It holds up to five working copies of the state.
///
/// ```
/// use rewind::{Config, Cursor, History, Span};
///
/// let (mut x, mut ghost) = (0, 0);
/// let mut history = History::new(Config::default(), &x);
/// let mut cursor = Cursor::new();
/// for _ in 0..100 {
///     x += 1;
///     history.record(&x);
///     cursor.seek(&history, history.newest() - Span::ticks(60), &mut ghost);
/// }
/// assert_eq!((x, ghost), (100, 40));
/// ```
pub struct Cursor<T: Rewind> {
    reader: Reader,
    epoch: usize,
    /// Samples that were read, by the parity of their numbers, so that neighbours never collide.
    frames: [Option<(u64, T::Snapshot)>; 2],
    blended: Option<T::Snapshot>,
    playhead: Option<Time>,
}

impl<T: Rewind> Cursor<T> {
    /// A cursor that has read nothing yet. It does not allocate.
    #[must_use]
    pub fn new() -> Self {
        Self {
            reader: Reader::default(),
            epoch: 0,
            frames: [None, None],
            blended: None,
            playhead: None,
        }
    }

    /// Restores into `value` the blended state at `time`, clamped to what `history` holds.
    pub fn seek<V>(&mut self, history: &History<T>, time: Time, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        let moved = history.clock.aim(time, Span::ZERO);
        let place = history.clock.place(moved.time());
        value.restore(self.state(&history.samples, &history.latest, place));
        self.playhead = Some(moved.time());
        moved
    }

    /// The time that the last seek reached, if there was one.
    #[must_use]
    pub fn playhead(&self) -> Option<Time> {
        self.playhead
    }

    /// The heap memory that its working copies hold.
    #[must_use]
    pub fn bytes(&self) -> usize {
        let frames = self.frames.iter().flatten().map(|(_, snapshot)| snapshot);
        self.reader.bytes() + frames.chain(&self.blended).map(T::heap_bytes).sum::<usize>()
    }

    pub(super) fn into_reader(self) -> Reader {
        self.reader
    }

    pub(super) fn state<'a>(
        &'a mut self,
        samples: &Samples<T>,
        present: &'a T::Snapshot,
        place: Place,
    ) -> &'a T::Snapshot {
        if self.epoch != samples.epoch() {
            (self.frames, self.epoch) = ([None, None], samples.epoch());
        }
        // Until there is a blend, one copy is enough.
        let paired = place.toward.is_some() || self.blended.is_some();
        let from = self.load(samples, place.from, paired);
        let toward = place.toward.map(|(to, blend)| (self.load(samples, to, paired), blend));
        let snapshot = |index: Option<usize>| {
            index.and_then(|index| self.frames[index].as_ref()).map_or(present, |(_, frame)| frame)
        };
        let Some((to, blend)) = toward else { return snapshot(from) };
        let blended = clone_into(&mut self.blended, snapshot(from));
        T::__blend(blended, snapshot(to), blend);
        blended
    }

    /// Makes sure that a sample is in `frames`, and says where. The present is in neither.
    fn load(&mut self, samples: &Samples<T>, frame: Frame, paired: bool) -> Option<usize> {
        let Frame::Sample(sample) = frame else { return None };
        let index = usize::from(paired && sample % 2 == 1);
        // Taken out first, so that a panic in a `Clone` leaves nothing half read.
        let snapshot = match self.frames[index].take() {
            Some((held, snapshot)) if held == sample => snapshot,
            Some((_, mut snapshot)) => {
                samples.reread(&mut self.reader, sample, &mut snapshot);
                snapshot
            }
            None => samples.read(&mut self.reader, sample),
        };
        self.frames[index] = Some((sample, snapshot));
        Some(index)
    }
}

/// Clones over what `spare` holds, to reuse its allocations.
#[inline]
pub(super) fn clone_into<'a, S: Clone>(spare: &'a mut Option<S>, source: &S) -> &'a mut S {
    match spare {
        Some(spare) => {
            spare.clone_from(source);
            spare
        }
        None => spare.insert(source.clone()),
    }
}

impl<T: Rewind> Default for Cursor<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Rewind> fmt::Debug for Cursor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").finish_non_exhaustive()
    }
}
