use super::clock::{Bracket, Moved};
use super::frames::Frames;
use super::history::History;
use crate::state::{RestoreRules, Rewind, Twins, working_bytes};
use crate::storage::{Reader, Samples};
use crate::time::{Span, Time};
use core::{fmt, mem};

/// A second playhead, which plays a [`History`] into a copy of the state: a kill cam, or a ghost.
///
/// It does not borrow the history, which may go on recording, evicting and resuming. Moving it to a
/// neighbouring sample costs what a rewind step does, where [`History::sample`] costs a seek each
/// time. It holds up to six working copies of the state.
///
/// ```
/// use rewind::{Config, HistoryCursor, History, Span};
///
/// let (mut x, mut ghost) = (0, 0);
/// let mut history = History::new(Config::default(), &x);
/// let mut cursor = HistoryCursor::new();
/// for _ in 0..100 {
///     x += 1;
///     history.record(&x);
///     cursor.seek(&history, history.newest() - Span::ticks(60), &mut ghost);
/// }
/// assert_eq!((x, ghost), (100, 40));
/// ```
pub struct HistoryCursor<T: Rewind> {
    reader: Reader,
    epoch: usize,
    frames: Frames<T>,
    blended: Option<T::Snapshot>,
    twins: Twins<T::Snapshot>,
    playhead: Option<Time>,
}

impl<T: Rewind> HistoryCursor<T> {
    /// A cursor that has read nothing yet. It does not allocate.
    #[must_use]
    pub fn new() -> Self {
        Self {
            reader: Reader::default(),
            epoch: 0,
            frames: Frames::new(),
            blended: None,
            twins: Twins::new(),
            playhead: None,
        }
    }

    /// Restores into `value` the blended state at `time`, clamped to what `history` holds.
    ///
    /// It shows the past as it was, so no object is exempt.
    ///
    /// # Panics
    ///
    /// If a cell or lock lies behind an `Rc` or `Arc` in a type that cannot be rebuilt, or in the
    /// key of a map. The copy needs cells of its own, and is given them wherever else they are.
    pub fn seek<V>(&mut self, history: &History<T>, time: Time, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        let moved = history.clock.aim(time, Span::ZERO);
        let bracket = history.clock.bracket(moved.time());
        let mut twins = mem::replace(&mut self.twins, Twins::new());
        let state = self.state(&history.samples, &history.latest, bracket);
        let owned = history.samples.has_shared_cell().then(|| twins.own::<T>(state));
        RestoreRules::Everything.restore(value, owned.as_ref().unwrap_or(state));
        twins.settle();
        self.twins = twins;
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
        self.reader.bytes()
            + self.frames.bytes()
            + self.blended.as_ref().map_or(0, working_bytes::<T>)
            + self.twins.bytes()
    }

    pub(super) fn into_reader(self) -> Reader {
        self.reader
    }

    pub(super) fn state<'a>(
        &'a mut self,
        samples: &Samples<T>,
        present: &'a T::Snapshot,
        bracket: Bracket,
    ) -> &'a T::Snapshot {
        if self.epoch != samples.epoch() {
            self.frames = Frames::new();
            self.epoch = samples.epoch();
        }
        self.frames.load_bracket(samples, &mut self.reader, 0, bracket);
        self.frames.state(bracket, Some(present), &mut self.blended)
    }
}

impl<T: Rewind> Default for HistoryCursor<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Rewind> fmt::Debug for HistoryCursor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HistoryCursor").field("playhead", &self.playhead).finish_non_exhaustive()
    }
}
