use super::TimerError;
use super::tree::{Timer, Tree};
use crate::time::{Config, IntoSpan, Span, Time};
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU64;

/// A tick clock with timers that rewind.
///
/// Each key has at most one timer, which carries data and no code. `Timers` is
/// [`Rewind`](crate::Rewind): keep it in the game's state, and timers come back with the rest.
///
/// ```
/// use rewind::{Span, Timers};
///
/// let mut timers = Timers::default();
/// timers.after("door", Span::ticks(2), "close")?;
/// assert_eq!(timers.advance()?, []);
/// assert_eq!(timers.advance()?, [("door", "close")]);
/// # Ok::<(), rewind::TimerError>(())
/// ```
///
/// # Cost
///
/// A clone, a capture and a round in which nothing is due take constant time, however many timers
/// are pending. Setting, cancelling or delivering one takes O(log n) time, and adds O(log n) bytes
/// to the next sample. Samples share keys and data, so do not change those through a `Cell`.
pub struct Timers<K, D = ()> {
    pub(super) now: u64,
    pub(super) tick_rate: u32,
    pub(super) pending: Tree<K, D>,
}

impl<K, D> Timers<K, D> {
    /// A clock at tick 0. The rate serves only to convert a `Duration`; the default is 60.
    ///
    /// # Panics
    ///
    /// If `tick_rate` is zero.
    #[must_use]
    #[track_caller]
    pub fn new(tick_rate: u32) -> Self {
        Self::starting_at(Time::ZERO, tick_rate)
    }

    /// A clock at the whole tick of `now`, as when a saved game is loaded.
    ///
    /// # Panics
    ///
    /// If `tick_rate` is zero.
    #[must_use]
    #[track_caller]
    pub fn starting_at(now: Time, tick_rate: u32) -> Self {
        if let Err(error) = Config::default().tick_rate(tick_rate).settings() {
            panic!("{error}");
        }
        Self { now: now.tick(), tick_rate, pending: Tree::EMPTY }
    }

    /// The tick of the current round.
    #[must_use]
    pub fn now(&self) -> Time {
        Time::at_tick(self.now)
    }

    /// Ticks in a second.
    #[must_use]
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// How many timers are pending.
    #[must_use]
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    /// Whether no timer is pending.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every timer's key, data, period and due tick, in key order.
    pub(super) fn entries(&self) -> Vec<(&K, &D, Option<NonZeroU64>, u64)> {
        let mut entries = Vec::with_capacity(self.len());
        self.pending.visit_due(u64::MAX, &mut |timer, due| {
            entries.push((&timer.key, &timer.data, timer.period, due));
        });
        entries
    }
}

impl<K: Ord, D> Timers<K, D> {
    /// Delivers `data` once, after `delay` rounded up to whole ticks. It replaces the key's timer.
    ///
    /// # Errors
    ///
    /// If the delay is not positive, or ends after the clock does. The key keeps its timer.
    pub fn after(&mut self, key: K, delay: impl IntoSpan, data: D) -> Result<(), TimerError> {
        let (_, due) = self.schedule(delay)?;
        self.pending.insert(Timer { key, data, period: None }, due);
        Ok(())
    }

    /// Delivers `data` after each `period`, rounded up to whole ticks. It replaces the key's timer.
    ///
    /// # Errors
    ///
    /// As for [`after`](Self::after).
    pub fn every(&mut self, key: K, period: impl IntoSpan, data: D) -> Result<(), TimerError> {
        let (period, due) = self.schedule(period)?;
        self.pending.insert(Timer { key, data, period: Some(period) }, due);
        Ok(())
    }

    /// Removes the key's timer, and says whether there was one.
    pub fn cancel(&mut self, key: &K) -> bool {
        // Looking first leaves the tree shared with earlier samples when there is nothing to do.
        let found = self.pending.due(key).is_some();
        if found {
            self.pending.reschedule(key, None);
        }
        found
    }

    /// How long until the key's timer is next delivered: one tick or more.
    #[must_use]
    pub fn remaining(&self, key: &K) -> Option<Span> {
        self.pending.due(key).map(|due| Time::at_tick(due) - self.now())
    }

    /// Starts a round: moves the clock on one tick, and returns the timers due, in key order.
    ///
    /// By then those set with `after` are gone and those set with `every` are set again, so a
    /// handler may set or cancel any timer. That affects later rounds, and never this one's list.
    ///
    /// # Errors
    ///
    /// [`TimerError::EndOfTime`] if the clock is at its last tick, where it stays.
    pub fn advance(&mut self) -> Result<Vec<(K, D)>, TimerError>
    where
        K: Clone,
        D: Clone,
    {
        let now = self.now.checked_add(1).ok_or(TimerError::EndOfTime)?;
        let mut delivered = Vec::new();
        let mut next_dues = Vec::new();
        self.pending.visit_due(now, &mut |timer, _| {
            delivered.push((timer.key.clone(), timer.data.clone()));
            next_dues.push(timer.period.and_then(|period| now.checked_add(period.get())));
        });
        for ((key, _), next_due) in delivered.iter().zip(next_dues) {
            self.pending.reschedule(key, next_due);
        }
        self.now = now;
        Ok(delivered)
    }

    /// A delay in whole ticks, and the tick at which it ends.
    fn schedule(&self, delay: impl IntoSpan) -> Result<(NonZeroU64, u64), TimerError> {
        let delay = delay.__length().at_rate(self.tick_rate);
        if delay <= Span::ZERO {
            return Err(TimerError::NotPositive { delay });
        }
        let end = (Time::ZERO + delay).snapped();
        let ticks = end.tick().checked_add((end.fraction() > 0.0).into());
        // A positive sliver snaps to zero, but must still wait for the next round.
        let ticks = ticks.map(|ticks| NonZeroU64::new(ticks).unwrap_or(NonZeroU64::MIN));
        ticks
            .and_then(|ticks| Some((ticks, self.now.checked_add(ticks.get())?)))
            .ok_or(TimerError::EndOfTime)
    }
}

impl<K, D> Default for Timers<K, D> {
    fn default() -> Self {
        Self::new(60)
    }
}

impl<K, D> Clone for Timers<K, D> {
    fn clone(&self) -> Self {
        Self { pending: self.pending.clone(), ..*self }
    }
}

impl<K: PartialEq, D: PartialEq> PartialEq for Timers<K, D> {
    fn eq(&self, other: &Self) -> bool {
        (self.now, self.tick_rate) == (other.now, other.tick_rate)
            && self.entries() == other.entries()
    }
}

impl<K: Eq, D: Eq> Eq for Timers<K, D> {}

impl<K: fmt::Debug, D: fmt::Debug> fmt::Debug for Timers<K, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Timers at {} ", self.now())?;
        let entries = self.entries().into_iter();
        f.debug_map()
            .entries(
                entries.map(|(key, data, period, due)| (key, (Time::at_tick(due), period, data))),
            )
            .finish()
    }
}
