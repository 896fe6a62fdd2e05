use super::{FRACTION_BITS, MAX_UNITS, Span, TICK};
use core::fmt;
use core::ops::{Add, AddAssign, Sub, SubAssign};

/// A point in game time: a whole tick and a fraction of the next.
///
/// Tick *n* is the state after *n* steps. Arithmetic is on integers and saturates, so it is as
/// precise after a year as at the start.
///
/// ```
/// use rewind::{Span, Time};
///
/// let time = Time::at_tick(20) + Span::ticks(1) * 0.5;
/// assert_eq!((time.tick(), time.fraction()), (20, 0.5));
/// assert_eq!(time - Span::ticks(100), Time::ZERO);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i128);

impl Time {
    /// The start of the clock.
    pub const ZERO: Self = Self(0);
    /// The end of the clock, where arithmetic saturates.
    pub const MAX: Self = Self(MAX_UNITS);

    /// The time at a whole tick.
    #[must_use]
    pub const fn at_tick(tick: u64) -> Self {
        Self((tick as i128) << FRACTION_BITS)
    }

    /// The last whole tick at or before this time.
    #[must_use]
    pub const fn tick(self) -> u64 {
        (self.0 >> FRACTION_BITS) as u64
    }

    /// How far this time is past [`tick`](Self::tick), in `0.0..1.0`.
    #[must_use]
    pub fn fraction(self) -> f64 {
        (self.0 % TICK) as f64 / TICK as f64
    }

    pub(crate) fn from_units(units: i128) -> Self {
        Self(units.clamp(0, MAX_UNITS))
    }

    pub(crate) const fn units(self) -> i128 {
        self.0
    }

    /// The nearest whole tick if that is within 1/1024, and otherwise `self`.
    pub(crate) fn snapped(self) -> Self {
        Self::from_units(super::snap(self.0))
    }
}

impl Add<Span> for Time {
    type Output = Self;

    fn add(self, span: Span) -> Self {
        Self::from_units(self.0 + span.units())
    }
}

impl Sub<Span> for Time {
    type Output = Self;

    fn sub(self, span: Span) -> Self {
        self + -span
    }
}

impl Sub for Time {
    type Output = Span;

    fn sub(self, earlier: Self) -> Span {
        Span::from_units(self.0 - earlier.0)
    }
}

impl AddAssign<Span> for Time {
    fn add_assign(&mut self, span: Span) {
        *self = *self + span;
    }
}

impl SubAssign<Span> for Time {
    fn sub_assign(&mut self, span: Span) {
        *self = *self - span;
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tick ")?;
        super::write_ticks(self.0, f)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
