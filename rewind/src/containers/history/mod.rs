//! One value, recorded whole.

mod clips;
#[cfg(feature = "file")]
mod saving;

use super::clock::{Advance, Bracket, Clock, Frame, Moved, Room};
use super::cursor::HistoryCursor;
use crate::state::{Capture, Locals, RestoreRules, Rewind, working_bytes};
use crate::storage::{MemoryReport, Precision, Reader, Samples};
use crate::time::{Config, ConfigError, IntoSpan, Span, Time};
use core::{cell::LazyCell, fmt, mem};

/// The past of one value, which may be a whole game.
///
/// ```
/// use rewind::{Config, History, Span};
///
/// let mut score = 0;
/// let mut history = History::new(Config::default(), &score);
/// for _ in 0..5 {
///     score += 10;
///     history.record(&score);
/// }
/// history.rewind(Span::ticks(2), &mut score);
/// assert_eq!(score, 30);
/// assert_eq!(history.resume(&mut score).tick(), 3);
/// ```
///
/// Its calls accept any value whose snapshot type is `T`'s. It is `Send` and `Sync` when that
/// snapshot is.
///
/// # Cost
///
/// Taking a sample and moving by one each pass once over the whole value. A longer move costs at most
/// a few dozen steps, however long the history. Memory grows with what changed, and with each value
/// that cannot be compared: a `clone` field without `delta`, or a type with a hand-written impl.
///
/// # Panics
///
/// Any call that is given a value panics if that value cannot be captured or restored: a `RefCell`
/// is borrowed, a lock is poisoned, or boxes and collections nest too deep. Neither that nor a panic
/// in your own `Clone` or hook damages the history.
pub struct History<T: Rewind> {
    pub(super) clock: Clock,
    pub(super) samples: Samples<T>,
    /// The last capture. While time is moved it is the present, exactly.
    pub(super) latest: T::Snapshot,
    /// Empty in the present, so that recording holds no copies for playback.
    cursor: HistoryCursor<T>,
    /// Those of the rewind that is under way.
    rules: RestoreRules,
}

impl<T: Rewind> History<T> {
    /// Starts a history, with `value` as the sample for tick 0.
    ///
    /// # Panics
    ///
    /// If the config is impossible. The message names the setting.
    #[must_use]
    #[track_caller]
    pub fn new(config: Config, value: &T) -> Self {
        super::expect_config(Self::try_new(config, value))
    }

    /// As [`new`](Self::new), for a config that may be impossible.
    ///
    /// # Errors
    ///
    /// If the tick rate is zero, the length negative, or the interval not positive.
    pub fn try_new(config: Config, value: &T) -> Result<Self, ConfigError> {
        Ok(Self::starting(Clock::new(config.settings()?, Time::ZERO), value.capture()))
    }

    /// As [`new`](Self::new), for state that lives in loose variables. They do not stay borrowed.
    ///
    /// ```
    /// use rewind::{Config, History, Span};
    ///
    /// let (mut lives, mut bullets) = (3_u8, vec![0.0_f32]);
    /// let mut history = History::from_locals(Config::default(), &(&mut lives, &mut bullets));
    /// lives -= 1;
    /// bullets.clear();
    /// history.record(&(&mut lives, &mut bullets));
    /// history.rewind(Span::ticks(1), &mut (&mut lives, &mut bullets));
    /// assert_eq!((lives, bullets.len()), (3, 1));
    /// ```
    ///
    /// # Panics
    ///
    /// If the config is impossible.
    #[must_use]
    #[track_caller]
    pub fn from_locals<L>(config: Config, locals: &L) -> Self
    where
        L: Locals<Owned = T, Snapshot = T::Snapshot>,
    {
        let settings = super::expect_config(config.settings());
        Self::starting(Clock::new(settings, Time::ZERO), locals.capture())
    }

    fn starting(clock: Clock, latest: T::Snapshot) -> Self {
        Self::from_parts(clock, Samples::new(Precision::AsMarked, &latest), latest)
    }

    /// One tick has passed. Takes a sample if one is due, and otherwise does not look at `value`.
    ///
    /// If time is moved and there was no [`resume`](Self::resume), the future is dropped and the
    /// game goes on from `value`, at the next whole tick, as a [`cut`](Self::cut).
    pub fn record<V>(&mut self, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.advance(self.clock.plan(None), value);
    }

    /// As [`record`](Self::record), for a frame that took `dt`. A negative `dt` is zero.
    ///
    /// The interval's grid decides when a sample is due, and the sample carries its true time. A
    /// call takes one sample at most, and a sample at an existing time replaces it.
    pub fn record_after<V>(&mut self, dt: impl IntoSpan, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.advance(self.clock.plan(Some(self.clock.settings.frame_time(dt))), value);
    }

    /// Takes a sample of the present if the interval has skipped it, so that a cursor or a
    /// [`clip`](Self::clip) can reach this very tick. A pending [`cut`](Self::cut) falls on it.
    ///
    /// Neither the clock nor the schedule of samples moves. It does nothing while time is moved.
    pub fn sample_now<V>(&mut self, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        if let Some(advance) = self.clock.plan_sample_now() {
            self.advance(advance, value);
        }
    }

    fn advance<V>(&mut self, advance: Advance, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        if advance.takes_sample {
            if let Some(sample) = advance.keep {
                // Not in place: until the future is dropped, `cancel` needs the present.
                let latest = value.capture();
                self.truncate(sample);
                self.latest = latest;
                self.rules.set_loading(false);
            } else {
                value.__recapture(&mut self.latest, &mut Capture::new());
            }
            self.samples.push(&self.latest);
        }
        self.clock.advance(advance);

        if let Some(budget) = self.clock.budget_to_shrink_for(advance.takes_sample) {
            // A recapture keeps all the room that the state ever took, and a clone does not.
            self.latest = self.latest.clone();
            self.samples.shrink(1, budget);
        }

        // Measuring the working copy walks the whole state, so it is done at most once.
        let working = LazyCell::new(|| working_bytes::<T>(&self.latest));
        let bytes = |samples: &Samples<T>| *working + samples.bytes();
        let room = self.clock.evict(&mut self.samples, advance.takes_sample, bytes, Samples::evict);
        if room == Room::Starved {
            self.clear(value);
        }
    }

    /// Gives up what is outside the length now, and not at the next record.
    #[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
    pub(crate) fn obey_length(&mut self) {
        self.clock.evict(&mut self.samples, false, |_| 0, Samples::evict);
    }

    /// With [`restart`](Self::restart), the only way in which a stored sample changes.
    fn truncate(&mut self, newest: u64) {
        let reader = mem::take(&mut self.cursor).into_reader();
        self.clock.truncate(newest);
        self.samples.truncate_with(newest, reader);
    }

    /// Replaces every sample.
    fn restart(&mut self, fresh: Self) {
        *self = fresh;
    }

    /// Moves the playhead back, and restores the blended state there. See [`seek`](Self::seek).
    pub fn rewind<V>(&mut self, by: impl IntoSpan, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.forward(-self.clock.settings.span(by), value)
    }

    /// Moves the playhead on, and restores the blended state there. See [`seek`](Self::seek).
    pub fn forward<V>(&mut self, by: impl IntoSpan, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.go(self.clock.aim(self.playhead(), self.clock.settings.span(by)), value)
    }

    /// Moves the playhead to `time`, clamped to `oldest()..=newest()`, and restores the blended
    /// state there. Within 1/1024 of a whole tick, the playhead snaps to it.
    ///
    /// Leaving the present keeps an exact capture of `value`, which acts as the last sample.
    /// Reaching the present again is a [`cancel`](Self::cancel).
    pub fn seek<V>(&mut self, time: Time, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.go(self.clock.aim(time, Span::ZERO), value)
    }

    fn go<V>(&mut self, moved: Moved, value: &mut V) -> Moved
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        if moved.time() == self.newest() {
            self.cancel(value);
            return moved;
        }
        if !self.is_rewound() {
            value.__recapture(&mut self.latest, &mut Capture::new());
            self.rules = RestoreRules::rewind();
        }
        self.clock.move_to(moved.time());
        let bracket = self.clock.bracket(moved.time());
        self.rules.restore(value, self.cursor.state(&self.samples, &self.latest, bracket));
        moved
    }

    /// Goes on from the last sample at or before the playhead, as it was stored, and drops the
    /// future. So the game never continues from a blend. Returns the new present.
    ///
    /// It does nothing unless time was moved.
    pub fn resume<V>(&mut self, value: &mut V) -> Time
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        if self.is_paused() {
            self.cancel(value);
        } else if self.is_rewound() {
            let sample = self.clock.last_before_playhead();
            let bracket = Bracket::at(Frame::Sample(sample));
            let state = self.cursor.state(&self.samples, &self.latest, bracket);
            self.rules.restore(value, state);
            // The abandoned present may hold handles that the game expects to be dropped now.
            let state = state.clone();
            self.truncate(sample);
            self.latest = state;
        }
        self.newest()
    }

    /// Returns to the present: every recorded field, bit for bit. Nothing is dropped.
    ///
    /// It does nothing unless time was moved.
    pub fn cancel<V>(&mut self, value: &mut V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        if self.is_rewound() {
            self.rules.restore(value, &self.latest);
            self.clock.move_to(self.newest());
            self.cursor = HistoryCursor::new();
        }
    }

    /// The blended state at `time`, or `None` outside `oldest()..=newest()`. After the last sample
    /// it holds that sample.
    ///
    /// Each call costs a seek. To play a stretch of the past, use a [`HistoryCursor`].
    #[must_use]
    pub fn sample(&self, time: Time) -> Option<T::Snapshot> {
        let mut reader = Reader::default();
        let read = |frame| self.read(&mut reader, frame);
        self.clock.holds(time).then(|| self.clock.bracket(time).state::<T>(read))
    }

    /// Marks a jump, such as a respawn: the next record takes a sample, and nothing is blended into
    /// it. The grid does not shift.
    ///
    /// A cut that is made in the present is dropped with it, if the game then resumes from an earlier
    /// time. One that is made while time is moved holds however the move ends.
    pub fn cut(&mut self) {
        self.clock.cut();
    }

    /// Forgets the past, as at a level's start, and frees its memory. `value` becomes the sample at
    /// [`newest`](Self::newest), and the clock goes on from there.
    pub fn clear<V>(&mut self, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.restart(Self::starting(
            Clock::new(self.clock.settings, self.newest()),
            value.capture(),
        ));
    }

    super::clock_accessors!(clock);

    /// The heap memory that the history can see itself hold, working copies included.
    ///
    /// What `clone` fields and hand-written snapshots own on the heap is left out, unless they
    /// report it through [`Rewind::heap_bytes`].
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.samples.bytes()
            + self.clock.bytes()
            + working_bytes::<T>(&self.latest)
            + self.cursor.bytes()
    }

    /// Says which fields fill the history. It reads every sample, so keep it out of the main loop.
    #[must_use]
    pub fn memory_report(&self) -> MemoryReport {
        self.samples.report(self.bytes())
    }
}

impl<T: Rewind> fmt::Debug for History<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clock.describe("History", f)
    }
}
