use super::Replay;
use super::state_cache::StateCache;
use crate::containers::Moved;
use crate::state::{Rebuild, Rewind, working_bytes};
use crate::time::{Span, Time};
use core::fmt;

/// A second playhead, which plays a [`Replay`] into a copy of the game: a kill cam, or a ghost.
///
/// As with a [`HistoryCursor`](crate::HistoryCursor), the replay may go on recording, resuming and correcting.
/// Moving steadily averages under two steps for each tick passed, where [`Replay::sample_into`]
/// starts from a keyframe each time. It may be moved from one replay to another.
pub struct ReplayCursor<T: Rewind> {
    cache: StateCache<T::Snapshot>,
    playhead: Option<Time>,
}

impl<T: Rewind> ReplayCursor<T> {
    /// A cursor that has read nothing yet. It does not allocate.
    #[must_use]
    pub fn new() -> Self {
        Self { cache: StateCache::for_a_copy(), playhead: None }
    }

    /// Puts in `copy` the state at `time`, clamped to what `replay` holds.
    ///
    /// # Panics
    ///
    /// If a cell or lock lies behind an `Rc` or `Arc` in a type that cannot be rebuilt, or in the
    /// key of a map. The copy needs cells of its own, and is given them wherever else they are.
    pub fn seek<I: Rewind + Rebuild, V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        replay: &Replay<T, I>,
        time: Time,
        copy: &mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> Moved {
        let moved = Moved::within(time, Span::ZERO, replay.oldest(), replay.newest());
        let from = self.playhead.unwrap_or(replay.newest());
        self.cache.look_ahead(&replay.recording, from, moved.time(), copy, &mut step);
        replay.sample_through(&mut self.cache, moved.time(), copy, step);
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
        self.cache.bytes(working_bytes::<T>)
    }
}

impl<T: Rewind> Default for ReplayCursor<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Rewind> fmt::Debug for ReplayCursor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReplayCursor").field("playhead", &self.playhead).finish_non_exhaustive()
    }
}
