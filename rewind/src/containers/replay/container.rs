use super::away::Away;
use super::recording::Recording;
use super::state_cache::StateCache;
use crate::containers::budget::eviction_step;
use crate::containers::clock::{Moved, next_due};
use crate::containers::{MemoryReport, expect_config, settings_methods};
use crate::state::{Locals, Rebuild, RestoreRules, Rewind, working_bytes};
use crate::time::{Config, ConfigError, IntoSpan, Settings, Span, Time};
use alloc::borrow::Cow;
use core::ops::{Bound, RangeBounds};
use core::{fmt, mem};

/// The past of a deterministic game `T`: an exact keyframe now and then, and the inputs `I` between.
///
/// [`Config::interval`] is the keyframe spacing. **Set it:** `Config::default()` takes a keyframe
/// every tick, which costs more memory than a `History`. A second (60 ticks) suits most games, and a
/// few ticks suit rollback. One frame may have to simulate a whole spacing, so its steps must fit in one.
///
/// The calls are [`History`](crate::History)'s, and
/// those that work out a state also take the game's step function, which must give the same state
/// whenever it is given the same state and input. [`Checker`](crate::Checker) tests that.
///
/// The input at tick *n* leads to tick *n* + 1. Inputs derive [`Rewind`] too, and are stored bit for
/// bit. Nothing is quantized.
///
/// ```
/// use rewind::{Config, Replay, Span};
///
/// fn step(position: &mut i32, stick: &i8) {
///     *position += i32::from(*stick);
/// }
///
/// let mut position = 0;
/// let mut replay = Replay::new(Config::default().interval(Span::ticks(60)), &position);
/// for _ in 0..100 {
///     step(&mut position, &2);
///     replay.record(&2, &position);
/// }
/// replay.rewind(Span::ticks(30), &mut position, step);
/// assert_eq!(position, 140);
/// ```
///
/// # Panics
///
/// Any call that is given a value or an input panics if it cannot be captured or restored: a
/// `RefCell` is borrowed, a lock is poisoned, or boxes and collections nest too deep. Neither that nor
/// a panic in your own `Clone` or `Drop` damages the replay. If a `record` fails to store its tick,
/// the next one is a [`cut`](Self::cut).
///
/// If the step function panics, nothing recorded is lost and the playhead stays where it was. The
/// replay counts as rewound, so [`cancel`](Self::cancel), [`resume`](Self::resume) or any move makes
/// the value whole again.
pub struct Replay<T: Rewind, I: Rewind> {
    pub(super) settings: Settings,
    pub(crate) recording: Recording<T, I>,
    pub(super) away: Option<Away<T::Snapshot>>,
    pub(super) cut_pending: bool,
    /// Only a new keyframe can make room, by letting the inputs before it go.
    pub(super) over_budget: bool,
}

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// Takes the keyframe for tick 0.
    ///
    /// # Panics
    ///
    /// If the config is impossible. [`try_new`](Self::try_new) returns the error.
    #[must_use]
    #[track_caller]
    pub fn new(config: Config, value: &T) -> Self {
        expect_config(Self::try_new(config, value))
    }

    /// Takes the keyframe for tick 0.
    ///
    /// # Errors
    ///
    /// If the config is impossible.
    pub fn try_new(config: Config, value: &T) -> Result<Self, ConfigError> {
        Ok(Self::with_settings(config.settings()?, value))
    }

    /// [`new`](Self::new) for state that is loose variables, whose borrows it does not keep.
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
        Self::with_settings(expect_config(config.settings()), locals)
    }

    fn with_settings(settings: Settings, value: &impl Rewind<Snapshot = T::Snapshot>) -> Self {
        Self::from_recording(settings, Recording::new(&value.capture(), 0))
    }

    /// One tick has passed: `input` was played, and led to `value`.
    ///
    /// It looks at `value` only when [a keyframe is due](Self::is_keyframe_due). After a move with
    /// no [`resume`](Self::resume), it drops the future and goes on from `value`, as a cut.
    pub fn record<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(&mut self, input: &I, value: &V) {
        let cut = self.cut_pending || self.is_rewound();
        let due = self.is_keyframe_due();
        // If this call panics, the next state will not follow from the last that was recorded.
        self.cut_pending = true;
        let input = input.capture();
        let keyframe = due.then(|| value.capture());
        self.drop_future();
        self.recording.push(&input, keyframe.as_ref(), cut);
        self.cut_pending = false;
        self.evict();
    }

    /// Makes the playhead's tick the present.
    fn drop_future(&mut self) {
        if let Some(away) = self.away.take() {
            self.recording.truncate(away.playhead.tick());
            self.recording.settle();
            self.over_budget = self.exceeds_budget();
        }
    }

    fn exceeds_budget(&mut self) -> bool {
        self.settings.memory_budget.is_some_and(|most| self.recording.measured_bytes() > most)
    }

    /// Whether the state at present, or the next one, does not follow from the last by a step.
    pub(super) fn has_pending_cut(&self) -> bool {
        self.cut_pending || self.away.as_ref().is_some_and(|away| away.cut)
    }

    /// Keeps the present, unless that is done already, so that `value` is free to be changed.
    pub(super) fn leave_present<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        value: &mut V,
    ) -> (&Recording<T, I>, &mut Away<T::Snapshot>) {
        let away = self.away.get_or_insert_with(|| {
            let present = Some(value.capture());
            Away::new(present, mem::take(&mut self.cut_pending), self.recording.newest())
        });
        if self.recording.has_exemption() {
            away.live.set_aside(value);
        }
        (&self.recording, away)
    }

    /// There are no working copies after a record, so the budget covers only the recording.
    pub(super) fn evict(&mut self) {
        let horizon = self.newest() - self.settings.length;
        let second = |recording: &Recording<T, I>| {
            recording.keyframe_times().get(1).map(|keyframe| Time::at_tick(keyframe.tick))
        };
        while second(&self.recording).is_some_and(|time| time <= horizon) {
            self.recording.evict(1);
        }
        if let Some(budget) = self.settings.memory_budget {
            self.recording.shrink(budget);
        }
        let within_length = self.recording.keyframe_times().len() as u64;
        loop {
            self.over_budget = self.exceeds_budget();
            if !self.over_budget || second(&self.recording).is_none() {
                break;
            }
            let held = self.recording.keyframe_times().len() as u64;
            self.recording.evict(eviction_step(within_length - held, held - 1));
        }
    }

    /// Whether the next [`record`](Self::record) takes a keyframe: on the interval, after a cut, or
    /// because the last keyframe and the inputs since are over the memory budget.
    #[must_use]
    pub fn is_keyframe_due(&self) -> bool {
        let due = next_due(self.settings.interval, self.newest());
        self.cut_pending
            || self.over_budget
            || self.is_rewound()
            || due <= self.newest() + Span::ticks(1)
    }

    /// Says that the state was changed outside the step function, as by loading a level.
    ///
    /// The next record takes a keyframe. Nothing is blended, checked or corrected into it. A cut that
    /// is made in the present is dropped with it, if the game then resumes from an earlier time.
    pub fn cut(&mut self) {
        self.cut_pending = true;
    }

    /// Forgets the past. `value` becomes the keyframe at [`newest`](Self::newest), and the clock goes on.
    pub fn clear<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(&mut self, value: &V) {
        let recording = Recording::new(&value.capture(), self.recording.newest());
        // The old past is dropped last, in case that panics.
        let _old = (self.restart(recording), self.away.take());
        self.cut_pending = false;
        self.over_budget = false;
    }

    /// Replaces the whole past, and returns the old one.
    pub(super) fn restart(&mut self, recording: Recording<T, I>) -> Recording<T, I> {
        mem::replace(&mut self.recording, recording)
    }

    /// Moves the playhead back, as [`seek`](Self::seek) does.
    pub fn rewind<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        by: impl IntoSpan,
        value: &mut V,
        step: impl FnMut(&mut V, &I),
    ) -> Moved {
        self.forward(-self.settings.span(by), value, step)
    }

    /// Moves the playhead towards the present, as [`seek`](Self::seek) does.
    pub fn forward<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        by: impl IntoSpan,
        value: &mut V,
        step: impl FnMut(&mut V, &I),
    ) -> Moved {
        self.go(self.playhead(), self.settings.span(by), value, step)
    }

    /// Moves the playhead, clamped to `oldest()..=newest()`, and puts the state there in `value`.
    /// Between two ticks that is a blend of them. Reaching the present is a [`cancel`](Self::cancel).
    ///
    /// One call takes at most as many steps as there are between two keyframes. Moving steadily
    /// averages under two steps for each tick passed, and keeps about twice the square root of the
    /// keyframe spacing in snapshots until the replay resumes. Moving steadily backward works out
    /// a long spacing ahead of need, so that only the first call takes more than a few dozen steps.
    pub fn seek<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        time: Time,
        value: &mut V,
        step: impl FnMut(&mut V, &I),
    ) -> Moved {
        self.go(time, Span::ZERO, value, step)
    }

    fn go<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        from: Time,
        by: Span,
        value: &mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> Moved {
        let moved = Moved::within(from, by, self.oldest(), self.newest());
        let time = moved.time();
        self.work_out_present(value, &mut step);
        if time == self.newest() {
            self.cancel(value);
        } else {
            let (recording, away) = self.leave_present(value);
            away.cache.look_ahead(recording, away.playhead, time, value, &mut step);
            let present = away.present.as_ref().map(|present| (present, away.cut));
            let state = state_at(recording, present, &mut away.cache, time, value, step);
            away.live.show(value, &state);
            drop(state);
            // Trimming may drop the state at the old playhead, and then panic.
            away.playhead = time;
            away.paused = false;
            away.cache.trim(recording, time.tick());
        }
        moved
    }

    /// Simulates the end of a clip that has no state for it.
    fn work_out_present<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &mut self,
        value: &mut V,
        step: &mut impl FnMut(&mut V, &I),
    ) {
        if self.is_rewound() && self.kept_present().is_none() {
            let (recording, away) = self.leave_present(value);
            away.cache.reach(recording, away.playhead.tick(), value, step);
            away.cache.reach(recording, recording.newest(), value, step);
            away.present = Some(away.cache.state(recording.newest()).clone());
        }
    }

    /// Goes on from the whole tick at or before the playhead, and drops the future.
    ///
    /// It does nothing unless time was moved, and takes no step.
    pub fn resume<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(&mut self, value: &mut V) -> Time {
        let tick = self.resume_point(self.playhead()).tick();
        if let Some(away) = self.away.as_mut().filter(|_| tick < self.recording.newest()) {
            if away.present.is_some() {
                away.live.show(value, away.cache.state(tick));
            } else {
                away.live.show(value, &self.recording.last_keyframe());
            }
            // Then the next state will not follow from the recorded one by a step.
            self.cut_pending |= away.live.left_an_object_alone();
            self.drop_future();
        }
        self.cancel(value);
        self.newest()
    }

    /// Returns to the present: every recorded field, bit for bit.
    ///
    /// It takes no step, so a [`clip`](Self::clip) whose end has yet to be worked out shows its last
    /// keyframe and stays rewound. Seek to [`newest`](Self::newest) instead.
    pub fn cancel<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(&mut self, value: &mut V) {
        let Some(away) = &mut self.away else { return };
        let Some(present) = &away.present else {
            return away.live.show(value, &self.recording.last_keyframe());
        };
        away.live.show(value, present);
        // The game's exempt objects were part of its own present, but not of a clip's.
        self.cut_pending |= away.cut || !away.was_live && away.live.left_an_object_alone();
        self.away = None;
    }

    /// The last keyframe at or before `time`, and its time. `None` outside `oldest()..=newest()`.
    #[must_use]
    pub fn keyframe(&self, time: Time) -> Option<(Time, T::Snapshot)> {
        let index = self.holds(time).then(|| self.recording.segment_of(time.tick()))?;
        Some((Time::at_tick(self.recording.segment(index).start), self.recording.keyframe(index)))
    }

    /// The inputs that lead from [`keyframe(time)`](Self::keyframe) to the whole tick at or before
    /// `time`. `None` outside `oldest()..=newest()`.
    ///
    /// At a keyframe there are none, so read a whole run with [`inputs`](Self::inputs).
    #[must_use]
    pub fn inputs_to(&self, time: Time) -> Option<impl ExactSizeIterator<Item = I>> {
        let index = self.holds(time).then(|| self.recording.segment_of(time.tick()))?;
        Some(
            self.recording
                .inputs(self.recording.segment(index).start..time.tick())
                .map(|(_, input)| input),
        )
    }

    /// Every input that is held for a time in `times`, with that time. `..` gives them all.
    ///
    /// The input at tick *n* leads to tick *n* + 1, so there is none at [`newest`](Self::newest).
    pub fn inputs(
        &self,
        times: impl RangeBounds<Time>,
    ) -> impl ExactSizeIterator<Item = (Time, I)> {
        let tick_after = |time: &Time| time.tick().saturating_add(1);
        let tick_from =
            |time: &Time| if time.fraction() > 0.0 { tick_after(time) } else { time.tick() };
        let start = match times.start_bound() {
            Bound::Included(time) => tick_from(time),
            Bound::Excluded(time) => tick_after(time),
            Bound::Unbounded => 0,
        };
        let end = match times.end_bound() {
            Bound::Included(time) => tick_after(time),
            Bound::Excluded(time) => tick_from(time),
            Bound::Unbounded => u64::MAX,
        };
        let start = start.clamp(self.recording.oldest(), self.recording.newest());
        let end = end.clamp(start, self.recording.newest());
        self.recording.inputs(start..end).map(|(tick, input)| (Time::at_tick(tick), input))
    }

    /// The state at `time`, without touching the game. `None` outside `oldest()..=newest()`.
    ///
    /// It rebuilds a `T` from the keyframe and steps that, so skipped fields have their defaults.
    /// Where the step function needs them, use [`sample_into`](Self::sample_into).
    ///
    /// # Panics
    ///
    /// As `sample_into` does.
    #[must_use]
    pub fn sample(&self, time: Time, step: impl FnMut(&mut T, &I)) -> Option<T::Snapshot>
    where
        T: Rebuild,
    {
        let mut cache = StateCache::single_use();
        let mut copy = T::rebuild(&cache.own(&self.recording, self.keyframe(time)?.1));
        self.sample_through(&mut cache, time, &mut copy, step).then(|| copy.capture())
    }

    /// Puts the state at `time` in a second copy of the game, such as a ghost. Outside
    /// `oldest()..=newest()` it leaves the copy alone and returns `false`.
    ///
    /// Each call steps from the keyframe before `time`.
    ///
    /// # Panics
    ///
    /// If a cell or lock lies behind an `Rc` or `Arc` in a type that cannot be rebuilt, or in the
    /// key of a map. The copy needs cells of its own, and is given them wherever else they are.
    pub fn sample_into<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &self,
        time: Time,
        copy: &mut V,
        step: impl FnMut(&mut V, &I),
    ) -> bool {
        self.sample_through(&mut StateCache::single_use(), time, copy, step)
    }

    /// `sample_into` at the cost of a move, given the same cache each time.
    pub(super) fn sample_through<V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
        &self,
        cache: &mut StateCache<T::Snapshot>,
        time: Time,
        copy: &mut V,
        step: impl FnMut(&mut V, &I),
    ) -> bool {
        let held = self.holds(time);
        if held {
            let state = state_at(&self.recording, None, cache, time, copy, step);
            RestoreRules::Everything.restore(copy, &state);
            drop(state);
            cache.trim(&self.recording, time.tick());
        }
        held
    }

    /// The time that a resume would return with the playhead at `time`.
    pub(crate) fn resume_point(&self, time: Time) -> Time {
        let tick = time.tick().min(self.recording.newest());
        Time::at_tick(if self.holds(time) { self.recording.last_played(tick) } else { tick })
    }

    /// It is only ever told of whole ticks.
    pub(crate) fn measured_age(&self, _: Time) -> Option<Span> {
        None
    }

    fn holds(&self, time: Time) -> bool {
        (self.oldest()..=self.newest()).contains(&time)
    }

    /// The first keyframe that is held: the last one at or before `newest() - length`, unless the
    /// memory budget took it. Only a splice lowers it.
    #[must_use]
    pub fn oldest(&self) -> Time {
        Time::at_tick(self.recording.oldest())
    }

    /// The present.
    #[must_use]
    pub fn newest(&self) -> Time {
        Time::at_tick(self.recording.newest())
    }

    /// The time that the value shows.
    #[must_use]
    pub fn playhead(&self) -> Time {
        self.away.as_ref().map_or(self.newest(), |away| away.playhead)
    }

    /// Whether the value has left the present.
    #[must_use]
    pub fn is_rewound(&self) -> bool {
        self.away.is_some()
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.away.as_ref().is_some_and(|away| away.paused)
    }

    settings_methods!(settings);

    /// The heap memory held, working copies included. It leaves out what
    /// [`History::bytes`](crate::History::bytes) does.
    #[must_use]
    pub fn bytes(&self) -> usize {
        let working = |away: &Away<_>| {
            away.present.as_ref().map_or(0, working_bytes::<T>)
                + away.cache.bytes(working_bytes::<T>)
        };
        self.recording.bytes() + self.away.as_ref().map_or(0, working)
    }

    /// Says which fields fill the replay, under `keyframes` and `inputs`, as in `inputs.stick`. It
    /// reads everything that is held, so keep it out of the main loop.
    #[must_use]
    pub fn memory_report(&self) -> MemoryReport {
        self.recording.report(self.bytes())
    }
}

/// Works out the state at a time that is held, with `value` as the workspace. If given, `present`
/// stands for the newest tick, and says whether that is a cut.
fn state_at<'a, T: Rewind, I: Rewind + Rebuild, V: Rewind<Snapshot = T::Snapshot> + ?Sized>(
    recording: &Recording<T, I>,
    present: Option<(&T::Snapshot, bool)>,
    cache: &'a mut StateCache<T::Snapshot>,
    time: Time,
    value: &mut V,
    mut step: impl FnMut(&mut V, &I),
) -> Cow<'a, T::Snapshot> {
    let tick = recording.last_played(time.tick());
    let next = tick + 1;
    let present = present.filter(|_| next == recording.newest());
    cache.reach(recording, tick, value, &mut step);
    let is_held = || !recording.has_input(tick) || recording.is_cut(next);
    if time.fraction() == 0.0 || is_held() || present.is_some_and(|(_, cut)| cut) {
        return Cow::Borrowed(cache.state(tick));
    }
    if present.is_none() {
        cache.reach(recording, next, value, &mut step);
    }
    let to = present.map_or_else(|| cache.state(next), |(present, _)| present);
    Cow::Owned(T::interpolate(cache.state(tick), to, time.fraction() as f32))
}

impl<T: Rewind, I: Rewind + Rebuild> fmt::Debug for Replay<T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("oldest", &self.oldest())
            .field("newest", &self.newest())
            .field("playhead", &self.playhead())
            .field("keyframes", &self.recording.keyframe_times().len())
            .finish_non_exhaustive()
    }
}
