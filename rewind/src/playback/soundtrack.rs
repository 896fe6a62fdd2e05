use crate::time::Time;
use core::ops::{Add, Range, Rem, Sub};
use core::time::Duration;

/// Where in a piece of music the playhead is, for any audio back end.
///
/// Seek to the [`position`](Self::position) of [`Status::time`](super::Status::time) when the status
/// has [`jumped`](super::Status::jumped), and play at its [`speed`](super::Status::speed).
///
/// ```
/// use rewind::{Soundtrack, Time};
/// use std::time::Duration;
///
/// // A 2 s intro, then 8 s that repeat.
/// let seconds = Duration::from_secs;
/// let track = Soundtrack::new(seconds(10)).looping(seconds(2)..seconds(10));
/// assert_eq!(track.position(Time::at_tick(60), 60), Some(seconds(1)));
/// assert_eq!(track.position(Time::at_tick(11 * 60), 60), Some(seconds(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Soundtrack {
    length: Duration,
    looped: Option<Range<Duration>>,
    start: Time,
}

impl Soundtrack {
    /// A track that starts at tick 0 and plays once.
    pub fn new(length: Duration) -> Self {
        Self { length, looped: None, start: Time::ZERO }
    }

    /// Repeats a part of the track for ever. What comes before it is heard once, so a rewind goes
    /// back into it only from the first lap.
    ///
    /// # Panics
    ///
    /// If `region` is empty, or ends after the track does.
    #[track_caller]
    pub fn looping(self, region: Range<Duration>) -> Self {
        assert!(
            !region.is_empty() && region.end <= self.length,
            "cannot loop {region:?}: it must be a part of the track, which lasts {:?}",
            self.length
        );
        Self { looped: Some(region), ..self }
    }

    /// Sets the game time at which the track begins.
    pub fn starting_at(self, start: Time) -> Self {
        Self { start, ..self }
    }

    /// The place in the track at a game time, to the nanosecond however long the game has run. It
    /// is `None` before the track begins and after it ends, or if `tick_rate` is zero.
    #[must_use]
    pub fn position(&self, time: Time, tick_rate: u32) -> Option<Duration> {
        const NANOS: i128 = 1_000_000_000;
        let second = Time::at_tick(tick_rate.into()).units();
        let elapsed = ((time - self.start).units() * NANOS).checked_div_euclid(second)?;
        let nanos = |duration: Duration| duration.as_nanos() as i128;
        let looped = self.looped.as_ref().map(|region| nanos(region.start)..nanos(region.end));
        let place = fold(elapsed, looped.as_ref());
        (0..nanos(self.length))
            .contains(&place)
            .then(|| Duration::new((place / NANOS) as u64, (place % NANOS) as u32))
    }
}

/// The place in a track after `elapsed` of it has been played, in any unit.
pub(crate) fn fold<N>(elapsed: N, looped: Option<&Range<N>>) -> N
where
    N: Copy + Ord + Add<Output = N> + Sub<Output = N> + Rem<Output = N>,
{
    match looped {
        Some(&Range { start, end }) if elapsed >= end => start + (elapsed - start) % (end - start),
        _ => elapsed,
    }
}
