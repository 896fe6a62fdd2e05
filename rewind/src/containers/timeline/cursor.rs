use super::world_sync::WorldSync;
use super::{Objects, Shown, Timeline};
use crate::containers::Moved;
use crate::state::{RestoreRules, Rewind, Twins};
use crate::time::{Span, Time};
use core::{fmt, hash::Hash};

/// A second playhead, which plays a [`Timeline`] into a second world: a kill cam.
///
/// That world should start empty, and be changed by nothing else. Its objects are brought back
/// without payloads, exempt ones too, and hear of no start, progress or end. As with a
/// [`HistoryCursor`](crate::HistoryCursor), the timeline may go on recording, and a short move costs one step.
pub struct TimelineCursor<K, T: Rewind> {
    sync: WorldSync<K, T>,
    twins: Twins<T::Snapshot>,
    identity: usize,
    playhead: Option<Time>,
}

impl<K, T: Rewind> TimelineCursor<K, T> {
    /// A cursor that has read nothing yet. It does not allocate.
    #[must_use]
    pub fn new() -> Self {
        Self { sync: WorldSync::new(), twins: Twins::new(), identity: 0, playhead: None }
    }

    /// Makes `world` as it was at `time`, clamped to what `timeline` holds.
    ///
    /// # Panics
    ///
    /// If a cell or lock lies behind an `Rc` or `Arc` in a type that cannot be rebuilt, or in the
    /// key of a map. The copy needs cells of its own, and is given them wherever else they are.
    pub fn seek<P, Q>(
        &mut self,
        timeline: &Timeline<K, T, P>,
        time: Time,
        world: &mut (impl Objects<K, T, Q> + ?Sized),
    ) -> Moved
    where
        K: Clone + Eq + Hash,
    {
        if core::mem::replace(&mut self.identity, timeline.past.identity) != self.identity {
            self.sync.disown();
        }
        let moved = timeline.clock.aim(time, Span::ZERO);
        let twins = timeline.past.samples.has_shared_cell().then_some(&mut self.twins);
        let world = &mut WithOwnCells { world, twins };
        RestoreRules::Everything.apply(|_| {
            self.sync.go(&timeline.past, timeline.clock.bracket(moved.time()), world, None)
        });
        self.twins.settle();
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
        self.sync.bytes() + self.twins.bytes()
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

/// A cursor's world, which is never given a snapshot that holds the live game's cells.
struct WithOwnCells<'a, W: ?Sized, S> {
    world: &'a mut W,
    /// `None` if the state has no shared cells.
    twins: Option<&'a mut Twins<S>>,
}

impl<K, T: Rewind, Q, W> Objects<K, T, Q> for WithOwnCells<'_, W, T::Snapshot>
where
    W: Objects<K, T, Q> + ?Sized,
{
    fn show(&mut self, shown: &mut Shown<'_, K, T>) {
        self.world.show(shown);
    }

    #[inline]
    fn restore_object(&mut self, key: &K, snapshot: &T::Snapshot) {
        let owned = self.twins.as_mut().map(|twins| twins.own::<T>(snapshot));
        self.world.restore_object(key, owned.as_ref().unwrap_or(snapshot));
    }

    fn remove(&mut self, key: &K) -> Option<Q> {
        self.world.remove(key)
    }

    fn bring_back(&mut self, key: &K, snapshot: &T::Snapshot, payload: Option<Q>) {
        let owned = self.twins.as_mut().map(|twins| twins.own::<T>(snapshot));
        self.world.bring_back(key, owned.as_ref().unwrap_or(snapshot), payload);
    }
}
