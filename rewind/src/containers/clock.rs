//! The rules for time that containers share: when a sample is due, where a move lands, and what
//! lies either side of a time.

use super::budget::{SAMPLES_BETWEEN_SHRINKS, eviction_step};
use super::drift::{self, Point};
use super::frame_range::SampleTime;
use super::journal::Journal;
use super::packed_times::Found;
use super::sample_times::SampleTimes;
use crate::state::{Blend, Rewind};
use crate::time::{FrameTime, Settings, Span, Time};
use core::fmt;

/// Where a move of the playhead ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moved {
    time: Time,
    clamped: bool,
}

impl Moved {
    pub(crate) fn new(time: Time, clamped: bool) -> Self {
        Self { time, clamped }
    }

    /// Where a move of `by` from `from` lands within `oldest..=newest`.
    pub(crate) fn within(from: Time, by: Span, oldest: Time, newest: Time) -> Self {
        let exact = from + by;
        let held = oldest..=newest;
        let saturated = exact - from != by;
        let clamped = saturated || !held.contains(&exact) && !held.contains(&exact.snapped());
        // The ends are reached exactly, even if they lie a sliver off a whole tick.
        let time = if oldest < exact && exact < newest { exact.snapped() } else { exact };
        Self::new(time.clamp(oldest, newest), clamped)
    }

    /// The time that the playhead reached.
    #[must_use]
    pub fn time(self) -> Time {
        self.time
    }

    /// Whether the move asked for more than is held, and stopped at the end of it.
    #[must_use]
    pub fn clamped(self) -> bool {
        self.clamped
    }
}

/// What one call of `record` has to do. Working it out changes nothing, so that users' code can
/// run, and panic, before anything is lost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advance {
    now: Time,
    /// The newest sample to keep, if those after it must go.
    pub keep: Option<u64>,
    pub takes_sample: bool,
    lost: Option<Span>,
    cut: bool,
}

/// What an eviction has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    Enough,
    /// The budget leaves no past at all. Objects that outlive a spike can pin the room that it
    /// took, and then only a fresh start brings it back.
    Starved,
}

/// A sample, or the exact capture of the present that stands in for the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Sample(u64),
    Present,
}

/// The frames either side of a time: the earlier, and the later if it is blended towards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub from: Frame,
    pub toward: Option<(Frame, Blend)>,
}

impl Bracket {
    pub fn at(from: Frame) -> Self {
        Self { from, toward: None }
    }

    pub fn state<T: Rewind>(self, mut read: impl FnMut(Frame) -> T::Snapshot) -> T::Snapshot {
        let mut state = read(self.from);
        if let Some((to, blend)) = self.toward {
            T::__blend(&mut state, &read(to), blend);
        }
        state
    }
}

#[derive(Clone, Copy, Debug)]
struct Rewound {
    playhead: Time,
    /// The cut that was pending on leaving the present. It returns or is dropped with that present.
    cut: bool,
}

#[derive(Debug)]
pub(super) struct Clock {
    pub settings: Settings,
    pub times: SampleTimes,
    pub journal: Journal,
    /// All that snapping has taken from the frames so far, once one was given as a `Duration`.
    lost: Option<Span>,
    now: Time,
    due: Time,
    cut: bool,
    rewound: Option<Rewound>,
}

impl Clock {
    /// A clock with one sample, at `now`.
    pub fn new(settings: Settings, now: Time) -> Self {
        let first = SampleTime { time: now, cut: false, lost: None };
        Self { rewound: None, ..Self::paused(settings, 0, first) }
    }

    /// A clock that is paused at its one sample, which has this number.
    pub fn paused(settings: Settings, number: u64, first: SampleTime) -> Self {
        Self {
            settings,
            times: SampleTimes::new(number, first.point(None), settings.tick_rate),
            journal: Journal::default(),
            lost: first.lost,
            now: first.time,
            due: next_due(settings.interval, first.time),
            cut: false,
            rewound: Some(Rewound { playhead: first.time, cut: false }),
        }
    }

    /// Adds a sample after the last, and pauses there.
    pub fn push_paused(&mut self, sample: SampleTime) {
        self.times.push_point(sample.point(self.lost), sample.cut);
        self.lost = sample.lost.or(self.lost);
        self.now = sample.time;
        self.due = next_due(self.settings.interval, self.now);
        self.pause();
    }

    /// Counts as rewound to the present, which the game has yet to be given.
    pub fn pause(&mut self) {
        self.rewound = Some(Rewound { playhead: self.now, cut: false });
    }

    pub fn is_paused(&self) -> bool {
        self.rewound.is_some_and(|rewound| rewound.playhead == self.now)
    }

    /// Takes the settings of the clock that it replaces, and a cut made while that was moved.
    pub fn take_over_from(&mut self, old: &Self) {
        self.settings = old.settings;
        self.due = next_due(self.settings.interval, self.now);
        self.cut = old.cut && old.is_rewound();
    }

    pub fn oldest(&self) -> Time {
        self.times.time(self.times.oldest())
    }

    pub fn newest(&self) -> Time {
        self.now
    }

    pub fn playhead(&self) -> Time {
        self.rewound.map_or(self.now, |rewound| rewound.playhead)
    }

    pub fn is_rewound(&self) -> bool {
        self.rewound.is_some()
    }

    pub fn holds(&self, time: Time) -> bool {
        (self.oldest()..=self.now).contains(&time)
    }

    pub fn bytes(&self) -> usize {
        self.times.bytes()
    }

    pub fn lost_by(&self, time: Time) -> Option<Span> {
        let present = Point { time: self.now, lost: self.lost? };
        if time >= self.now {
            return self.lost;
        }
        let Found { point, next, .. } = self.times.find(time);
        Some(point.towards(next.unwrap_or(present), time))
    }

    /// See [`Playable::measured_age`](crate::Playable::measured_age).
    pub fn measured_age(&self, time: Time) -> Option<Span> {
        Some((self.now - time).max(Span::ZERO) + self.lost? - self.lost_by(time)?)
    }

    pub fn cut(&mut self) {
        self.cut = true;
    }

    pub fn kept_present_is_cut(&self) -> bool {
        self.rewound.is_some_and(|rewound| rewound.cut)
    }

    /// Makes the next step take a sample, though not as a cut.
    pub fn make_due(&mut self) {
        self.due = Time::ZERO;
    }

    /// Plans a step of `dt`, or of one tick.
    pub fn plan(&self, dt: Option<FrameTime>) -> Advance {
        let now = match (dt, self.rewound) {
            (Some(dt), _) => self.playhead() + dt.span,
            (None, Some(rewound)) => Time::at_tick(rewound.playhead.tick()) + Span::ticks(1),
            (None, None) => self.now + Span::ticks(1),
        };
        let last = self.last_before_playhead();
        let replaces = self.times.time(last) == now;
        let cut = self.cut || self.is_rewound() || replaces && self.times.is_cut(last);
        // The only sample is replaced by adding another, which makes it fall out of the window.
        let keep = if replaces && last > self.times.oldest() { last - 1 } else { last };
        Advance {
            now,
            keep: (self.is_rewound() || keep < last).then_some(keep),
            takes_sample: cut || replaces || now >= self.due,
            lost: drift::lost_after(self.lost_by(self.playhead()), dt),
            cut,
        }
    }

    /// Plans a sample of the present, if it is on show and has none.
    pub fn plan_sample_now(&self) -> Option<Advance> {
        let Self { now, lost, cut, .. } = *self;
        let advance = Advance { now, keep: None, takes_sample: true, lost, cut };
        (!self.is_rewound() && !self.present_is_sampled()).then_some(advance)
    }

    /// Finishes a step, once its sample is stored.
    pub fn advance(&mut self, advance: Advance) {
        self.lost = advance.lost;
        self.now = advance.now;
        if advance.takes_sample {
            if self.present_is_sampled() {
                self.journal.replace_from(self.now);
            }
            let point = Point { time: self.now, lost: self.lost.unwrap_or_default() };
            self.times.push_point(point, advance.cut);
            self.due = next_due(self.settings.interval, self.now);
            self.cut = false;
        }
    }

    /// Gives up the samples that are outside the length, and then as many as the budget asks.
    ///
    /// `bytes` measures the whole container but for this clock. That can cost a walk of the state,
    /// so it is called only if there is a budget and the container `has_grown`.
    pub fn evict<S>(
        &mut self,
        store: &mut S,
        has_grown: bool,
        bytes: impl Fn(&S) -> usize,
        mut evict_before: impl FnMut(&mut S, u64),
    ) -> Room {
        const SAMPLES_BETWEEN_RESTARTS: u64 = 32;
        let budget = self.settings.memory_budget.filter(|_| has_grown);
        let mut oldest = self.times.at_or_before(self.now - self.settings.length);
        let within_length = oldest;
        loop {
            if oldest > self.times.oldest() {
                // The times go first: if users' code panics, storage then only holds too much.
                self.times.evict(oldest);
                evict_before(store, oldest);
            }
            if budget.is_none_or(|budget| self.bytes() + bytes(store) <= budget) {
                return Room::Enough;
            } else if oldest == self.times.newest() {
                // A restart numbers the samples from zero, which spaces out the next one.
                return if oldest < SAMPLES_BETWEEN_RESTARTS {
                    Room::Enough
                } else {
                    Room::Starved
                };
            }
            oldest += eviction_step(oldest - within_length, self.times.newest() - oldest);
        }
    }

    /// The budget, if the sample that was just taken is one after which to look for waste.
    pub fn budget_to_shrink_for(&self, took_sample: bool) -> Option<usize> {
        let is_due = took_sample && self.times.newest().is_multiple_of(SAMPLES_BETWEEN_SHRINKS);
        self.settings.memory_budget.filter(|_| is_due)
    }

    /// The sample that a resume would go on from.
    pub fn last_before_playhead(&self) -> u64 {
        self.rewound.map_or(self.times.newest(), |at| self.times.at_or_before(at.playhead))
    }

    /// The time that a resume would return with the playhead at `time`.
    pub fn resume_point(&self, time: Time) -> Time {
        if time >= self.now { self.now } else { self.times.find(time).point.time }
    }

    /// Makes `sample` the present.
    pub fn truncate(&mut self, sample: u64) {
        self.times.truncate(sample);
        self.now = self.times.time(sample);
        if self.is_rewound() {
            self.journal.abandon_after(self.now);
        } else {
            self.journal.replace_after(self.now);
        }
        self.lost = self.lost.and(Some(self.times.point(sample).lost));
        self.due = next_due(self.settings.interval, self.now);
        self.rewound = None;
    }

    pub fn aim(&self, from: Time, by: Span) -> Moved {
        let moved = Moved::within(from, by, self.oldest(), self.now);
        let exact = from + by;
        // A frame may have ended a sliver off a whole tick, and its sample must stay within reach.
        let snapped = moved.time != exact && self.holds(exact);
        if snapped && self.resume_point(exact) == exact { Moved::new(exact, false) } else { moved }
    }

    pub fn move_to(&mut self, playhead: Time) {
        if playhead < self.now {
            self.leave_present();
            self.rewound = self.rewound.map(|rewound| Rewound { playhead, ..rewound });
        } else if let Some(rewound) = self.rewound.take() {
            self.cut |= rewound.cut;
        }
    }

    /// Sets the pending cut aside with the present, unless that is done already.
    pub fn leave_present(&mut self) {
        let leave = || Rewound { playhead: self.now, cut: core::mem::take(&mut self.cut) };
        self.rewound.get_or_insert_with(leave);
    }

    /// A container's `Debug`.
    pub fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name)
            .field("oldest", &self.oldest())
            .field("playhead", &self.playhead())
            .field("newest", &self.newest())
            .finish_non_exhaustive()
    }

    pub fn bracket(&self, time: Time) -> Bracket {
        if self.is_rewound() && time >= self.now {
            return Bracket::at(Frame::Present);
        }
        let Found { number: sample, point: Point { time: start, .. }, next } =
            self.times.find(time);
        let stored = next.map(|next| (next.time, self.times.is_cut(sample + 1)));
        let next = match (stored, self.rewound) {
            (Some((end, cut)), Some(at)) if end == self.now => {
                Some((Frame::Present, end, cut || at.cut))
            }
            (Some((end, cut)), _) => Some((Frame::Sample(sample + 1), end, cut)),
            (None, at) => at.map(|at| (Frame::Present, self.now, at.cut)),
        };
        let toward = next.filter(|&(.., cut)| !cut && time > start).map(|(frame, end, _)| {
            let ticks = (end - start).as_ticks();
            let t = ((time - start).as_ticks() / ticks) as f32;
            (frame, Blend::new(t.min(1_f32.next_down()), ticks))
        });
        Bracket { from: Frame::Sample(sample), toward }
    }
}

/// How far `playhead` is from `newest` to `oldest`, from 0 to 1.
pub(crate) fn progress(playhead: Time, oldest: Time, newest: Time) -> f32 {
    if oldest < newest {
        ((newest - playhead).as_ticks() / (newest - oldest).as_ticks()) as f32
    } else {
        0.0
    }
}

/// The first point of the interval's grid after `now`.
pub(super) fn next_due(interval: Span, now: Time) -> Time {
    // A fifth of a tick is rounded, and five of them must still fall due at one tick.
    let slack = interval.min(Span::ticks(1)).units() >> 16;
    Time::from_units(((now.units() + slack) / interval.units() + 1) * interval.units() - slack)
}

/// The public methods that only read a container's [`Clock`].
macro_rules! clock_accessors {
    ($clock:ident) => {
        /// The earliest time that can be reached: the last sample at or before `newest() - length`,
        /// if the budget has let it stay. Only a splice lowers it.
        #[must_use]
        pub fn oldest(&self) -> Time {
            self.$clock.oldest()
        }

        /// The present.
        #[must_use]
        pub fn newest(&self) -> Time {
            self.$clock.newest()
        }

        /// The time that is on show: [`newest`](Self::newest), unless time is moved.
        #[must_use]
        pub fn playhead(&self) -> Time {
            self.$clock.playhead()
        }

        /// Whether the playhead is away from the present, or paused at the end of a clip.
        #[must_use]
        pub fn is_rewound(&self) -> bool {
            self.$clock.is_rewound()
        }

        pub(crate) fn is_paused(&self) -> bool {
            self.$clock.is_paused()
        }

        pub(crate) fn resume_point(&self, time: Time) -> Time {
            self.$clock.resume_point(time)
        }

        pub(crate) fn measured_age(&self, time: Time) -> Option<Span> {
            self.$clock.measured_age(time)
        }

        $crate::containers::settings_methods!($clock.settings);
    };
}
pub(super) use clock_accessors;
