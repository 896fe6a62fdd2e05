use super::Crossing;
use super::playhead::Playhead;
use crate::containers::drift::Drift;
use crate::containers::journal::Journal;
use crate::containers::{Moved, settings_methods};
use crate::time::{Config, ConfigError, FrameTime, IntoSpan, Settings, Span, Time};
use alloc::collections::VecDeque;

/// One-shot things, such as sounds and explosions, logged at their tick.
///
/// An event has happened once the playhead is at or after its time. Every move reports each event
/// for which that changes, once: in the order recorded going forward, and in reverse going back.
/// Recording reports nothing, since the game has just acted on those events itself.
///
/// ```
/// use rewind::{Config, Direction, Events, Span};
///
/// let mut events = Events::new(Config::default());
/// events.record(["jump"]);
/// events.record([]);
/// events.record(["land", "thud"]);
///
/// let mut undone = Vec::new();
/// events.rewind(Span::ticks(2), |crossing| {
///     assert_eq!(crossing.direction(), Direction::Backward);
///     undone.push(*crossing.event());
/// });
/// assert_eq!(undone, ["thud", "land"]);
/// ```
///
/// Every event in the window is kept, so the config's interval plays no part.
///
/// If a report panics, the playhead stops at that event, which has not been crossed. The next move
/// goes on from there, so no event is lost.
///
/// # Cost
///
/// An event takes its own size and a [`Time`]. A tick with none takes nothing. A frame with events
/// whose `Duration` was snapped to a tick may take a few bytes more. A move costs a binary search
/// and the events that it crosses.
#[derive(Clone, Debug)]
pub struct Events<E> {
    pub(super) settings: Settings,
    pub(super) log: VecDeque<(Time, E)>,
    oldest: Time,
    playhead: Playhead,
    newest: Time,
    /// It is a clip, or was just spliced, and has not been moved since.
    pub(super) paused: bool,
    /// When a frame first ended between ticks. If one has, any time may be a frame's.
    pub(super) off_grid_since: Option<Time>,
    pub(super) drift: Drift,
    pub(super) journal: Journal,
}

impl<E> Events<E> {
    const ENTRY_BYTES: usize = size_of::<(Time, E)>();

    /// An empty log at tick 0.
    ///
    /// # Panics
    ///
    /// If the config is impossible. The message names the setting.
    #[must_use]
    #[track_caller]
    pub fn new(config: Config) -> Self {
        crate::containers::expect_config(Self::try_new(config))
    }

    /// As [`new`](Self::new), for a config that may be impossible.
    ///
    /// # Errors
    ///
    /// If the tick rate is zero, the length negative, or the interval not positive.
    pub fn try_new(config: Config) -> Result<Self, ConfigError> {
        Ok(Self::with_settings(config.settings()?))
    }

    pub(super) fn with_settings(settings: Settings) -> Self {
        Self {
            settings,
            log: VecDeque::new(),
            oldest: Time::ZERO,
            playhead: Playhead::at(Time::ZERO),
            newest: Time::ZERO,
            paused: false,
            off_grid_since: None,
            drift: Drift::new(settings.tick_rate),
            journal: Journal::default(),
        }
    }

    /// One tick has passed, in which these events happened. Call it for a tick with none too.
    ///
    /// If time is moved and there was no [`resume`](Self::resume), the future is dropped and the
    /// clock goes on at the next whole tick.
    pub fn record(&mut self, events: impl IntoIterator<Item = E>) {
        let from =
            if self.is_rewound() { Time::at_tick(self.playhead().tick()) } else { self.newest };
        self.record_at(from + Span::ticks(1), None, events);
    }

    /// As [`record`](Self::record), for a frame that took `dt`. A negative `dt` is zero.
    pub fn record_after(&mut self, dt: impl IntoSpan, events: impl IntoIterator<Item = E>) {
        let dt = self.settings.frame_time(dt);
        self.record_at(self.playhead() + dt.span, Some(dt), events);
    }

    fn record_at(&mut self, now: Time, dt: Option<FrameTime>, events: impl IntoIterator<Item = E>) {
        self.drop_future();
        let mut events = events.into_iter().peekable();
        if now == self.newest && events.peek().is_some() {
            self.journal.replace_from(now);
        }
        let lost = self.drift.lost_after(self.newest, dt);
        self.drift.advance(self.newest, now, lost, events.peek().is_some());
        self.set_present(now);
        self.evict(self.resume_point(now - self.settings.length));

        let room =
            self.settings.memory_budget.map(|bytes| bytes.saturating_sub(self.drift.bytes()));
        let most = room.map_or(usize::MAX, |bytes| bytes / Self::ENTRY_BYTES);
        for event in events {
            self.evict_down_to(most.saturating_sub(1));
            let len = self.log.len();
            if len == self.log.capacity() && len < most {
                // Doubling alone would overshoot the budget.
                self.log.reserve_exact(len.max(4).min(most - len));
            }
            self.log.push_back((now, event));
        }
        self.evict_down_to(most);
        if self.log.capacity() > most.min(self.log.len().max(16) * 4) {
            self.log.shrink_to(most.min(self.log.len() * 2));
        }
    }

    /// Gives up whole ticks, but never the newest.
    fn evict_down_to(&mut self, count: usize) {
        while let Some(&(first, _)) = self.log.front()
            && self.log.len() > count
            && first < self.newest
        {
            self.evict(first);
        }
    }

    /// An event at the oldest time can never be crossed, so it goes too.
    fn evict(&mut self, oldest: Time) {
        self.oldest = self.oldest.max(oldest);
        self.drift.evict(self.oldest);
        while self.log.front().is_some_and(|&(time, _)| time <= self.oldest) {
            self.log.pop_front();
        }
    }

    fn drop_future(&mut self) {
        if self.is_rewound() {
            self.truncate(self.playhead(), self.playhead.happened(&self.log));
        }
    }

    /// Makes `now` the present, and keeps so many events. With [`restart`](Self::restart), it is the
    /// only way in which the past changes.
    pub(super) fn truncate(&mut self, now: Time, events: usize) {
        self.journal.abandon_after(now);
        if self.log.get(events).is_some_and(|&(time, _)| time == now) {
            self.journal.replace_from(now);
        }
        self.set_present(now);
        self.drift.truncate(now);
        self.log.truncate(events);
    }

    /// Forgets every event, and makes `now` the only time.
    pub(super) fn restart(&mut self, now: Time) {
        self.oldest = now;
        self.set_present(now);
        self.log = VecDeque::new();
        self.drift = Drift::new(self.settings.tick_rate);
    }

    pub(super) fn set_present(&mut self, now: Time) {
        self.paused = false;
        self.playhead = Playhead::at(now);
        self.newest = now;
        let earlier = self.off_grid_since.filter(|&since| since <= now);
        self.off_grid_since = earlier.or((now.fraction() > 0.0).then_some(now));
    }

    /// Plays backward, and reports the events that are undone.
    pub fn rewind(&mut self, by: impl IntoSpan, report: impl FnMut(Crossing<'_, E>)) -> Moved {
        self.forward(-self.settings.span(by), report)
    }

    /// Plays forward, and reports the events that happen again.
    pub fn forward(&mut self, by: impl IntoSpan, report: impl FnMut(Crossing<'_, E>)) -> Moved {
        self.go(self.aim(self.playhead(), self.settings.span(by)), false, report)
    }

    /// Jumps to `time`, clamped to `oldest()..=newest()`, and reports the events in between as
    /// [`jumped`](Crossing::jumped).
    pub fn seek(&mut self, time: Time, report: impl FnMut(Crossing<'_, E>)) -> Moved {
        self.go(self.aim(time, Span::ZERO), true, report)
    }

    /// Goes on from the playhead's whole tick, and drops the events after it. Once frames have ended
    /// between ticks, it goes on from the playhead itself. Returns the new present.
    ///
    /// Every event that it drops has been reported as undone, so there is nothing to report.
    ///
    /// A [`History`](crate::History) resumes from its last sample, which may be earlier. Beside one,
    /// call `events.seek(history.resume(&mut game), report)` first. A tuple under a
    /// [`Playback`](crate::Playback) does that itself.
    pub fn resume(&mut self) -> Time {
        self.playhead.time = self.resume_point(self.playhead());
        self.drop_future();
        self.newest
    }

    /// Jumps back to the present, and reports the events on the way.
    pub fn cancel(&mut self, report: impl FnMut(Crossing<'_, E>)) {
        self.seek(self.newest, report);
    }

    /// Forgets every event, as at a level's start. The clock goes on from [`newest`](Self::newest).
    pub fn clear(&mut self) {
        self.restart(self.newest);
    }

    /// The earliest time that can be reached: `newest() - length`, if the budget has let it stay.
    /// Only a splice lowers it.
    #[must_use]
    pub fn oldest(&self) -> Time {
        self.oldest
    }

    /// The present.
    #[must_use]
    pub fn newest(&self) -> Time {
        self.newest
    }

    /// The time up to which events have happened.
    #[must_use]
    pub fn playhead(&self) -> Time {
        self.playhead.time
    }

    /// Whether the playhead is away from the present, or paused at the end of a clip.
    #[must_use]
    pub fn is_rewound(&self) -> bool {
        self.paused || self.playhead != Playhead::at(self.newest)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    settings_methods!(settings);

    /// The heap memory held, apart from any that the events themselves own.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.log.capacity() * Self::ENTRY_BYTES + self.drift.bytes()
    }

    pub(crate) fn measured_age(&self, time: Time) -> Option<Span> {
        self.drift.measured_age(time)
    }

    pub(crate) fn resume_point(&self, time: Time) -> Time {
        if self.off_grid_since.is_some() { time } else { Time::at_tick(time.tick()) }
            .min(self.newest)
    }

    pub(crate) fn aim(&self, from: Time, by: Span) -> Moved {
        let moved = Moved::within(from, by, self.oldest(), self.newest);
        if self.off_grid_since.is_some() && !moved.clamped() {
            // A frame may have ended a sliver off a tick, and snapping would undo its events.
            return Moved::new((from + by).clamp(self.oldest, self.newest), false);
        }
        moved
    }

    pub(crate) fn go(
        &mut self,
        moved: Moved,
        jumped: bool,
        report: impl FnMut(Crossing<'_, E>),
    ) -> Moved {
        self.paused = false;
        self.playhead.cross(&self.log, moved.time(), jumped, report);
        moved
    }
}
