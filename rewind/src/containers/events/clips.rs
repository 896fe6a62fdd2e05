//! Reading, copying and joining stretches of a log of events.

use super::Events;
use crate::containers::SpliceError;
use crate::containers::drift::Drift;
use crate::containers::frame_range::ends;
use crate::containers::journal::Journal;
use crate::time::{FrameTime, Settings, Span, Time};
use core::ops::{Range, RangeBounds};

impl<E> Events<E> {
    /// The events in `range`, with their times, in the order recorded or from the end.
    pub fn iter(
        &self,
        range: impl RangeBounds<Time>,
    ) -> impl DoubleEndedIterator<Item = (Time, &E)> + ExactSizeIterator {
        self.log.range(self.indices(&range)).map(|(time, event)| (*time, event))
    }

    fn indices(&self, range: &impl RangeBounds<Time>) -> Range<usize> {
        use core::ops::Bound::Unbounded;
        let from_start = (range.start_bound(), Unbounded);
        let up_to_end = (Unbounded, range.end_bound());
        let start = self.log.partition_point(|(time, _)| !from_start.contains(time));
        start..self.log.partition_point(|(time, _)| up_to_end.contains(time)).max(start)
    }

    /// A copy of a stretch of the log, paused at its end. See [`History::clip`](crate::History::clip).
    ///
    /// The range is clamped to what is held and includes both its ends, which are widened to whole
    /// ticks unless frames have ended between ticks.
    #[must_use]
    pub fn clip(&self, range: impl RangeBounds<Time>) -> Self
    where
        E: Clone,
    {
        let (start, end) = ends(&range, self.oldest(), self.newest());
        let start = self.resume_point(start).max(self.oldest());
        let end = match self.resume_point(end) {
            earlier if earlier < end => (earlier + Span::ticks(1)).min(self.newest()),
            _ => end,
        };
        let mut clip = Self::paused(self.settings, start);
        let events = self.iter(start..=end).map(|(time, event)| (time, event.clone()));
        clip.extend_paused(events, end, &self.drift);
        clip.off_grid_since = self.off_grid_since.map(|since| since.min(end));
        clip
    }

    /// Replaces everything from the clip's oldest time onward with the clip, and pauses at its end.
    /// See [`History::splice`](crate::History::splice). A gap is a time without events.
    ///
    /// The events at the very join stay if the clip has none there, as a log gives up those at its
    /// oldest time. Nothing is reported, neither what is dropped nor what is added.
    ///
    /// # Errors
    ///
    /// If the clip has another tick rate. Nothing is changed, and the error hands the clip back.
    pub fn splice(&mut self, clip: Self) -> Result<(), SpliceError<Self>> {
        let clip = SpliceError::check_rate(self.tick_rate(), clip.tick_rate(), clip)?;
        let join = clip.oldest();
        let end = clip.newest();
        if join < self.oldest() {
            self.journal = Journal::default();
            self.restart(join);
        } else {
            let replaces_join = clip.log.front().is_some_and(|&(time, _)| time == join);
            let kept =
                if replaces_join { self.indices(&(..join)) } else { self.indices(&(..=join)) };
            self.truncate(join.min(self.newest()), kept.end);
            self.pause_at(join, None);
        }
        self.extend_paused(clip.log.into_iter(), end, &clip.drift);
        self.off_grid_since = self.off_grid_since.into_iter().chain(clip.off_grid_since).min();
        Ok(())
    }

    /// Adds events up to `end`, with the drift that their source had over the same times.
    fn extend_paused(
        &mut self,
        events: impl Iterator<Item = (Time, E)>,
        end: Time,
        source: &Drift,
    ) {
        let lost = |from, to| Some(source.lost_after(to, None)? - source.lost_after(from, None)?);
        self.log.reserve_exact(events.size_hint().0);
        for (time, event) in events {
            self.pause_at(time, lost(self.newest(), time));
            self.push_paused(event);
        }
        self.pause_at(end, lost(self.newest(), end));
    }
}

/// Building a paused log, event by event.
impl<E> Events<E> {
    /// An empty log that starts and ends at `time`.
    pub(crate) fn paused(settings: Settings, time: Time) -> Self {
        let mut events = Self::with_settings(settings);
        events.restart(time);
        events.paused = true;
        events
    }

    /// Moves the end on to `time`. `lost` is what snapping took from the frames on the way.
    pub(crate) fn pause_at(&mut self, time: Time, lost: Option<Span>) {
        let from = self.newest();
        if time > from {
            let lost = self.drift.lost_after(from, Some(FrameTime { span: time - from, lost }));
            self.drift.advance(from, time, lost, true);
        }
        self.set_present(time);
        self.paused = true;
    }

    /// Adds an event at the end.
    pub(crate) fn push_paused(&mut self, event: E) {
        self.journal.replace_from(self.newest());
        self.log.push_back((self.newest(), event));
    }
}
