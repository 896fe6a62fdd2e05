//! Reading, copying and joining stretches of a history.

use super::History;
use crate::containers::clock::{Clock, Frame};
use crate::containers::frame_range::SampleTime;
use crate::containers::walk::Walk;
use crate::containers::{HistoryCursor, SpliceError};
use crate::inspect::Comparison;
use crate::state::{RestoreRules, Rewind};
use crate::storage::{Precision, Reader, Samples};
use crate::time::{Settings, Time};
use core::ops::{RangeBounds, RangeInclusive};

impl<T: Rewind> History<T> {
    /// The samples in `range`, with their times, from either end. Each costs a step, and those that
    /// are skipped are not read.
    ///
    /// While time is moved, the present that is kept counts as the last sample.
    ///
    /// ```
    /// # use rewind::{Config, History};
    /// let mut history = History::new(Config::default(), &0);
    /// (1..=100).for_each(|x| history.record(&x));
    /// let trail: Vec<i32> = history.iter(..).rev().take(3).map(|(_, x)| x).collect();
    /// assert_eq!(trail, [100, 99, 98]);
    /// ```
    pub fn iter(
        &self,
        range: impl RangeBounds<Time>,
    ) -> impl DoubleEndedIterator<Item = (Time, T::Snapshot)> + ExactSizeIterator {
        Walk::new(self.clock.within(&range), |reader, position| {
            (self.clock.time_at(position), self.read(reader, self.clock.frame(position)))
        })
    }

    /// A copy of a stretch of the past, with its times, cuts and settings. It reads the same as this
    /// history, bit for bit, and loses nothing until it is recorded into.
    ///
    /// The range is clamped to what is held, and widened to a sample at each end. So the clip ends
    /// at the last sample at the latest: call [`sample_now`](Self::sample_now) first to reach the
    /// present. While time is moved, the present that is kept counts as the last sample.
    ///
    /// The clip is *paused at its end*: it [is rewound](Self::is_rewound), and the next move,
    /// `resume`, `cancel` or [`Playback::update`](crate::Playback::update) writes its state into the
    /// value that it is given. It shares this history's `Rc` targets, so play those through a
    /// [`HistoryCursor`].
    ///
    /// It copies the packed bytes of the range, so its cost does not depend on the history's length.
    ///
    /// ```
    /// # use rewind::{Config, History, Span};
    /// let mut history = History::new(Config::default(), &0);
    /// (1..=100).for_each(|x| history.record(&x));
    /// let mut goal = history.clip(history.newest() - Span::ticks(30)..);
    /// history.clear(&0);
    ///
    /// let mut copy = 0;
    /// goal.seek(goal.oldest(), &mut copy);
    /// assert_eq!(copy, 70);
    /// ```
    #[must_use]
    pub fn clip(&self, range: impl RangeBounds<Time>) -> Self {
        let (first, last) = self.clock.covering(&range).into_inner();
        let mut clip = if first == last {
            let state = self.read(&mut Reader::default(), self.clock.frame(first));
            Self::paused(self.clock.settings, self.clock.sample_time(first), state)
        } else {
            let frame = self.clock.frame(last);
            let mut samples = self.samples.clip(first, last - u64::from(frame == Frame::Present));
            let end = match frame {
                Frame::Sample(_) => samples.read(&mut Reader::default(), last),
                Frame::Present => {
                    samples.push(&self.latest);
                    self.latest.clone()
                }
            };
            Self::from_parts(self.clock.clip(first, last), samples, end)
        };
        clip.rules.set_loading(self.rules.is_loading());
        clip
    }

    /// A [`clip`](Self::clip) of a part of the state, such as one car for a ghost. `part` is given
    /// each sample in turn.
    ///
    /// The result blends and packs by `U`'s own attributes. It costs a step for each sample.
    ///
    /// ```
    /// # use rewind::{Config, History, Time};
    /// let mut history = History::new(Config::default(), &(0, 0));
    /// (1..=100).for_each(|x| history.record(&(x, -x)));
    /// let second = history.project::<i32>(Time::at_tick(50).., |pair| pair.1);
    /// assert_eq!(second.sample(Time::at_tick(60)), Some(-60));
    /// ```
    #[must_use]
    pub fn project<U: Rewind>(
        &self,
        range: impl RangeBounds<Time>,
        mut part: impl FnMut(&T::Snapshot) -> U::Snapshot,
    ) -> History<U> {
        let samples = self.walk(self.clock.covering(&range));
        let parts = samples.map(|(time, state)| (time, part(&state)));
        let mut projection =
            History::from_samples(self.clock.settings, parts).expect("a range covers a sample");
        projection.round_end();
        projection
    }

    /// Replaces everything from the clip's oldest time onward with the clip. That may lower
    /// [`oldest`](Self::oldest). The settings stay, and the history is left paused at its end, as a
    /// [`clip`](Self::clip) is.
    ///
    /// The join is a [`cut`](Self::cut), unless the history had the clip's first sample already, as
    /// it has if the two branched from there. Across a gap, the last sample before it is held.
    ///
    /// It costs a step and a record for each of the clip's samples.
    ///
    /// ```
    /// # use rewind::{Config, History, Span};
    /// let mut x = 100;
    /// let mut history = History::new(Config::default(), &0);
    /// (1..=x).for_each(|x| history.record(&x));
    ///
    /// history.rewind(Span::ticks(30), &mut x);
    /// let first_try = history.clip(history.playhead()..);
    /// history.resume(&mut x);
    /// history.record(&-1);
    ///
    /// history.splice(first_try)?;
    /// history.resume(&mut x);
    /// assert_eq!(x, 100);
    /// # Ok::<(), rewind::SpliceError<History<i32>>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the clip has another tick rate. Nothing is changed, and the error hands the clip back.
    ///
    /// # Panics
    ///
    /// If your own `Clone` or `Drop` does. The history then ends with as much of the clip as it had
    /// taken, and the rest is dropped.
    pub fn splice(&mut self, clip: Self) -> Result<(), SpliceError<Self>> {
        let clip = SpliceError::check_rate(self.tick_rate(), clip.tick_rate(), clip)?;
        if self.clock.needs_present_before(clip.oldest()) {
            let present = self.clock.sample_time(self.clock.last_position());
            self.push_paused(present, self.latest.clone());
        }
        if !self.is_rewound() {
            self.rules = RestoreRules::rewind();
        }
        let positions = clip.clock.covering(&..);
        let join = self.clock.join(clip.clock.sample_time(*positions.start()));
        match join.keep {
            Some(keep) => {
                let blends = join.replaces.is_some_and(|sample| self.flows_into(sample, &clip));
                self.pause_at(keep);
                for (index, (time, state)) in clip.walk(positions).enumerate() {
                    let cut = if index == 0 { !blends } else { time.cut };
                    self.push_paused(SampleTime { cut, ..join.adopt(time) }, state);
                }
            }
            None => {
                let mut whole = clip.clip(..);
                whole.clock.take_over_from(&self.clock);
                whole.rules = core::mem::take(&mut self.rules);
                self.restart(whole);
            }
        }
        self.rules.set_loading(self.rules.is_loading() || clip.rules.is_loading());
        Ok(())
    }

    /// Whether `sample` is blended into, and is the same as the clip's first.
    fn flows_into(&self, sample: u64, clip: &Self) -> bool {
        let first = clip.clock.times.at_or_before(clip.oldest());
        let ours = self.samples.read(&mut Reader::default(), sample);
        let theirs = clip.samples.read(&mut Reader::default(), first);
        !self.clock.times.is_cut(sample)
            && Comparison::<T>::new().first_difference(&ours, &theirs).is_none()
    }

    fn pause_at(&mut self, sample: u64) {
        let state = self.samples.read(&mut Reader::default(), sample);
        self.clock.leave_present();
        self.truncate(sample);
        self.clock.pause();
        self.latest = state;
    }

    pub(super) fn read(&self, reader: &mut Reader, frame: Frame) -> T::Snapshot {
        match frame {
            Frame::Sample(sample) => self.samples.read(reader, sample),
            Frame::Present => self.latest.clone(),
        }
    }

    fn walk(
        &self,
        positions: RangeInclusive<u64>,
    ) -> impl Iterator<Item = (SampleTime, T::Snapshot)> {
        let mut reader = Reader::default();
        positions.map(move |position| {
            (self.clock.sample_time(position), self.read(&mut reader, self.clock.frame(position)))
        })
    }
}

/// Building a paused history, sample by sample.
impl<T: Rewind> History<T> {
    /// A history of one sample.
    pub(crate) fn paused(settings: Settings, time: SampleTime, state: T::Snapshot) -> Self {
        let samples = Samples::new(Precision::AsMarked, &state);
        Self::from_parts(Clock::paused(settings, samples.newest(), time), samples, state)
    }

    /// Adds a sample, later than the last, and pauses there. `state` is kept exactly, as the present.
    pub(crate) fn push_paused(&mut self, time: SampleTime, state: T::Snapshot) {
        self.samples.push(&state);
        self.clock.push_paused(time);
        self.latest = state;
    }

    /// `None` if there are no samples.
    pub(crate) fn from_samples(
        settings: Settings,
        mut samples: impl Iterator<Item = (SampleTime, T::Snapshot)>,
    ) -> Option<Self> {
        let (time, state) = samples.next()?;
        let mut history = Self::paused(settings, time, state);
        samples.for_each(|(time, state)| history.push_paused(time, state));
        Some(history)
    }

    /// Makes the present what its sample holds, so that it is quantized like the others.
    pub(crate) fn round_end(&mut self) {
        self.latest = self.samples.read(&mut Reader::default(), self.samples.newest());
    }

    pub(super) fn from_parts(clock: Clock, samples: Samples<T>, latest: T::Snapshot) -> Self {
        Self { clock, samples, latest, cursor: HistoryCursor::new(), rules: RestoreRules::rewind() }
    }
}
