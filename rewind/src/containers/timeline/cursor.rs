use super::world_sync::WorldSync;
use super::{Objects, Timeline};
use crate::containers::Moved;
use crate::state::{RestoreRules, Rewind};
use crate::time::{Span, Time};
use core::{fmt, hash::Hash};

/// A second playhead, which plays a [`Timeline`] into a second world: a kill cam.
///
/// That world should start empty, and be changed by nothing else. Its objects are brought back
/// without payloads, exempt ones too, and hear of no start, progress or end. As with a
/// [`HistoryCursor`](crate::HistoryCursor), the timeline may go on recording, and a short move costs one step.
pub struct TimelineCursor<K, T: Rewind> {
    sync: WorldSync<K, T>,
    identity: usize,
    playhead: Option<Time>,
}

impl<K, T: Rewind> TimelineCursor<K, T> {
    /// A cursor that has read nothing yet. It does not allocate.
    #[must_use]
    pub fn new() -> Self {
        Self { sync: WorldSync::new(), identity: 0, playhead: None }
    }

    /// Makes `world` as it was at `time`, clamped to what `timeline` holds.
    ///
    /// # Panics
    ///
    /// If the state has a cell or lock behind an `Rc` or `Arc`. The copy would share it with the
    /// live game, and so change that too.
    pub fn seek<P, Q>(
        &mut self,
        timeline: &Timeline<K, T, P>,
        time: Time,
        world: &mut (impl Objects<K, T, Q> + ?Sized),
    ) -> Moved
    where
        K: Clone + Eq + Hash,
    {
        timeline.past.samples.refuse_shared_copy();
        if core::mem::replace(&mut self.identity, timeline.past.identity) != self.identity {
            self.sync.disown();
        }
        let moved = timeline.clock.aim(time, Span::ZERO);
        RestoreRules::Everything.apply(|_| {
            self.sync.go(&timeline.past, timeline.clock.bracket(moved.time()), world, None)
        });
        self.playhead = Some(moved.time());
        moved
    }

    /// The time that the last seek reached, if there was one.
    #[must_use]
    pub fn playhead(&self) -> Option<Time> {
        self.playhead
    }

    /// Keeps track of what is in its world, unlike a new cursor.
    pub(crate) fn forget_playhead(&mut self) {
        self.playhead = None;
    }

    /// The heap memory that its working copies hold.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.sync.bytes()
    }
}

impl<K, T: Rewind> Default for TimelineCursor<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, T: Rewind> fmt::Debug for TimelineCursor<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimelineCursor").field("playhead", &self.playhead).finish_non_exhaustive()
    }
}
