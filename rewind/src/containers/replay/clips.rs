//! Reading, copying and joining stretches of a replay.

use super::Replay;
use super::away::Away;
use super::recording::Recording;
use crate::containers::SpliceError;
use crate::containers::finally::Finally;
use crate::containers::frame_range::ends;
use crate::containers::walk::Walk;
use crate::inspect::Comparison;
use crate::state::{Rebuild, Rewind};
use crate::time::{Settings, Time};
use core::ops::RangeBounds;

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// Takes a keyframe of the present if it has none, so that a [`clip`](Self::clip) has a state for
    /// its end. A pending [`cut`](Self::cut) falls on it.
    ///
    /// Neither the clock nor the schedule of keyframes moves. It does nothing while time is moved.
    pub fn sample_now<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(&mut self, value: &V) {
        if !self.is_rewound() && !self.recording.ends_on_a_keyframe() {
            let now = self.recording.newest();
            self.recording.push_keyframe(now, &value.capture(), self.cut_pending);
            self.cut_pending = false;
            self.evict();
        }
    }

    /// The keyframes in `range`, with their times, from either end. While time is moved, the present
    /// that is kept counts as the last. [`inputs`](Self::inputs) gives what lies between them.
    pub fn iter(
        &self,
        range: impl RangeBounds<Time>,
    ) -> impl DoubleEndedIterator<Item = (Time, T::Snapshot)> + ExactSizeIterator {
        use core::ops::Bound::Unbounded;
        let times = self.recording.keyframe_times();
        let present = self.kept_present().map(|(present, _)| present);
        let stored =
            times.len() - usize::from(present.is_some() && self.recording.ends_on_a_keyframe());
        let count = |bounds: &dyn Fn(&Time) -> bool| {
            times.partition_point(|keyframe| bounds(&Time::at_tick(keyframe.tick))).min(stored)
                + usize::from(present.is_some() && bounds(&self.newest()))
        };
        let start = count(&|time| !(range.start_bound(), Unbounded).contains(time));
        let end = count(&|time| (Unbounded, range.end_bound()).contains(time)).max(start);
        Walk::new(start as u64..end as u64, move |reader, index| match present {
            Some(present) if index == stored as u64 => (self.newest(), present.clone()),
            _ => {
                let index = index as usize;
                (Time::at_tick(times[index].tick), self.recording.read_keyframe(reader, index))
            }
        })
    }

    /// A copy of a stretch of the past. See [`History::clip`](crate::History::clip).
    ///
    /// It starts at the last keyframe at or before the range, and keeps every input up to the range's
    /// end. If it has a keyframe there, it is paused at its end. Otherwise it is paused at its last
    /// keyframe, and its first move works the end out: until then, [`resume`](Self::resume) goes on
    /// from that keyframe, and [`cancel`](Self::cancel) can only show it.
    #[must_use]
    pub fn clip(&self, range: impl RangeBounds<Time>) -> Self {
        let (start, end) = ends(&range, self.oldest(), self.newest());
        let end = self.recording.next_played(end.tick() + u64::from(end.fraction() > 0.0));
        let present = self.kept_present().filter(|_| end == self.recording.newest());
        let recording = match present {
            Some((present, _)) if start.tick() == end => Recording::new(present, end),
            _ => {
                let first = self.recording.segment_of(start.tick());
                let mut recording = self.recording.clip(first, end);
                present.inspect(|&(present, cut)| recording.set_last_keyframe(present, cut));
                recording
            }
        };
        let mut clip = Self::from_recording(self.settings, recording);
        clip.pause(self.is_loading());
        clip
    }

    /// Replaces everything from the clip's oldest time onward with the clip, and pauses as a
    /// [`clip`](Self::clip) is. See [`History::splice`](crate::History::splice).
    ///
    /// The join is a [`cut`](Self::cut), unless the replay is seen to have had the clip's first
    /// keyframe already.
    ///
    /// # Errors
    ///
    /// If the clip has another tick rate, or starts after [`newest`](Self::newest), as there would
    /// be no inputs for the gap. Nothing is changed, and the error hands the clip back.
    pub fn splice(&mut self, clip: Self) -> Result<(), SpliceError<Self>> {
        let clip = SpliceError::check_rate(self.tick_rate(), clip.tick_rate(), clip)?;
        if clip.oldest() > self.newest() {
            return Err(SpliceError::gap(self.newest(), clip.oldest(), clip));
        }
        let is_loading = self.is_loading() || clip.is_loading();
        // This stores the present that it may be keeping.
        let clip = clip.clip(..).recording;
        let join = clip.oldest();
        // A cut that is pending in the present goes with it.
        self.cut_pending &= self.is_rewound();
        if join <= self.recording.oldest() {
            // It is dropped last, in case that panics.
            let _old = self.restart(clip);
            self.pause(is_loading);
        } else {
            let first = clip.keyframe(0);
            let cut = !self.flows_into(join, &first);
            let input = self.recording.input_snapshots(join - 1..join).next();
            // If users' code panics, the replay is paused at as much as it has taken.
            let mut replay = Finally::new(self, |replay| replay.pause_unread(is_loading));
            replay.recording.truncate(join - 1);
            match input {
                Some((_, input)) => replay.recording.push(&input, Some(&first), cut),
                None => replay.recording.push_keyframe(join, &first, cut),
            }
            replay.recording.append(&clip);
            drop(replay);
            self.read_end();
        }
        Ok(())
    }

    /// Whether the steps before `tick` are known to lead to `state`.
    fn flows_into(&self, tick: u64, state: &T::Snapshot) -> bool {
        let index = self.recording.segment_of(tick);
        let keyframe = self.recording.keyframe_times()[index];
        keyframe.tick == tick
            && !keyframe.cut
            && Comparison::<T>::new().is_surely_equal(&self.recording.keyframe(index), state)
    }

    /// The present that is kept while time is moved, and whether it is a cut.
    pub(crate) fn kept_present(&self) -> Option<(&T::Snapshot, bool)> {
        self.away.as_ref()?.present()
    }

    fn is_loading(&self) -> bool {
        self.away.as_ref().is_some_and(|away| away.live.is_loading())
    }
}

/// Building a paused replay: make a [`Recording`], push to it, and then pause this.
impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    pub(crate) fn from_recording(settings: Settings, recording: Recording<T, I>) -> Self {
        Self { settings, recording, away: None, cut_pending: false, over_budget: false }
    }

    /// Pauses at the last keyframe. If it `is_loading`, its first write ignores exemption.
    pub(crate) fn pause(&mut self, is_loading: bool) {
        self.pause_unread(is_loading);
        self.read_end();
    }

    fn read_end(&mut self) {
        if let Some(away) = self.away.as_mut().filter(|_| self.recording.ends_on_a_keyframe()) {
            away.present = Some(self.recording.last_keyframe());
        }
    }

    /// Pauses with the end still to be worked out. It clones nothing.
    fn pause_unread(&mut self, is_loading: bool) {
        let mut away = Away::paused(&self.recording);
        // What an unfinished rewind knows of the game's value still holds.
        if let Some(earlier) = self.away.take() {
            away.live = earlier.live;
        }
        away.live.set_loading(is_loading);
        self.away = Some(away);
        self.over_budget = false;
    }
}
