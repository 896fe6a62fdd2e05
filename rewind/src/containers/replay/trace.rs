use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

/// How long the latest steps took: the last, the mean, the worst and any percentile.
///
/// It reads no clock of its own, so it works wherever the game has one. Keep one trace for each
/// thing to be measured, such as stepping and recording. Each statistic is `None` while the trace
/// is empty, and all but [`last`](Self::last) take time in proportion to the window.
///
/// ```
/// use rewind::StepTrace;
/// use std::time::Instant;
///
/// let start = Instant::now();
/// let mut trace = StepTrace::new(600);
/// let sum: u64 = trace.measure(|| start.elapsed(), || (0..1000).sum());
/// println!("99% of steps took at most {:?}", trace.percentile(99.0));
/// # assert_eq!((sum, trace.iter().len()), (499_500, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepTrace {
    times: VecDeque<Duration>,
    window: usize,
}

impl StepTrace {
    /// A trace of the latest `window` steps.
    ///
    /// # Panics
    ///
    /// If `window` is zero.
    #[must_use]
    #[track_caller]
    pub fn new(window: usize) -> Self {
        assert!(window > 0, "a `StepTrace` needs a window of at least one step");
        Self { times: VecDeque::new(), window }
    }

    /// Adds a time that the caller measured.
    pub fn record(&mut self, time: Duration) {
        if self.times.len() == self.window {
            self.times.pop_front();
        }
        self.times.push_back(time);
    }

    /// Runs `work`, and adds how far `clock` moved meanwhile. A clock that went back counts as zero.
    pub fn measure<R>(
        &mut self,
        mut clock: impl FnMut() -> Duration,
        work: impl FnOnce() -> R,
    ) -> R {
        let start = clock();
        let result = work();
        self.record(clock().saturating_sub(start));
        result
    }

    /// The latest time.
    #[must_use]
    pub fn last(&self) -> Option<Duration> {
        self.times.back().copied()
    }

    /// The mean over the window, rounded down to a nanosecond.
    #[must_use]
    pub fn mean(&self) -> Option<Duration> {
        const NANOS: u128 = 1_000_000_000;
        let total: u128 = self.times.iter().map(Duration::as_nanos).sum();
        let mean = total.checked_div(self.times.len() as u128)?;
        Some(Duration::new((mean / NANOS) as u64, (mean % NANOS) as u32))
    }

    /// The longest time in the window.
    #[must_use]
    pub fn worst(&self) -> Option<Duration> {
        self.iter().max()
    }

    /// The shortest time in the window that at least `percent` of the steps did not exceed.
    ///
    /// # Panics
    ///
    /// If `percent` is not in `0.0..=100.0`.
    #[must_use]
    #[track_caller]
    pub fn percentile(&self, percent: f64) -> Option<Duration> {
        assert!((0.0..=100.0).contains(&percent), "a percentile lies in 0..=100, not at {percent}");
        let last = self.times.len().checked_sub(1)?;
        let rank = percent * self.times.len() as f64 / 100.0;
        // `core` has no `ceil`.
        let rank = rank as usize + usize::from(rank % 1.0 > 0.0);
        let mut times: Vec<Duration> = self.iter().collect();
        Some(*times.select_nth_unstable(rank.saturating_sub(1).min(last)).1)
    }

    /// The times in the window, oldest first, for drawing.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Duration> + ExactSizeIterator {
        self.times.iter().copied()
    }

    /// Forgets every time.
    pub fn clear(&mut self) {
        self.times.clear();
    }
}
