use super::{FRACTION_BITS, MAX_UNITS, TICK};
use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use core::time::Duration;

const NANOS: i128 = 1_000_000_000;

/// A signed length of game time, in ticks, exact to 2⁻³² of one.
///
/// Arithmetic saturates at [`Span::MAX`] and its negation. A NaN factor gives zero.
///
/// ```
/// use rewind::Span;
///
/// assert_eq!(Span::ticks(3) * 0.5 + Span::ticks(1) * 0.5, Span::ticks(2));
/// assert_eq!(Span::ticks(3) * f32::NAN, Span::ZERO);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(i128);

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The whole clock. As a length it means "keep everything".
    pub const MAX: Self = Self(MAX_UNITS);

    /// A whole number of ticks. Multiply for a fraction.
    #[must_use]
    pub const fn ticks(ticks: i64) -> Self {
        Self((ticks as i128) << FRACTION_BITS)
    }

    /// The length in ticks, fraction included.
    #[must_use]
    pub fn as_ticks(self) -> f64 {
        self.0 as f64 / TICK as f64
    }

    pub(crate) fn from_units(units: i128) -> Self {
        Self(units.clamp(-MAX_UNITS, MAX_UNITS))
    }

    pub(crate) const fn units(self) -> i128 {
        self.0
    }

    /// A `Duration` at this many ticks a second. Within 1/1024 of a whole tick, it snaps to it.
    ///
    /// ```
    /// use rewind::Span;
    /// use std::time::Duration;
    ///
    /// assert_eq!(Span::from_duration(Duration::from_secs(3), 60), Span::ticks(180));
    /// ```
    #[must_use]
    pub fn from_duration(duration: Duration, tick_rate: u32) -> Self {
        Self::from_units(super::snap(Self::unsnapped(duration, tick_rate).0))
    }

    /// This length at so many ticks a second, to the nearest nanosecond. `None` if it is negative or
    /// the rate is zero.
    ///
    /// ```
    /// use rewind::Span;
    /// use std::time::Duration;
    ///
    /// assert_eq!(Span::ticks(90).to_duration(60), Some(Duration::from_millis(1500)));
    /// ```
    #[must_use]
    pub fn to_duration(self, tick_rate: u32) -> Option<Duration> {
        if self < Self::ZERO || tick_rate == 0 {
            return None;
        }
        let second = i128::from(tick_rate) * TICK;
        let nanos = (self.0 % second * NANOS + second / 2) / second;
        let whole = Duration::from_secs((self.0 / second) as u64);
        Some(whole.saturating_add(Duration::from_nanos(nanos as u64)))
    }

    pub(crate) fn unsnapped(duration: Duration, tick_rate: u32) -> Self {
        let rate = i128::from(tick_rate);
        let whole = (i128::from(duration.as_secs()) * rate).min(1 << 64) * TICK;
        let part = (i128::from(duration.subsec_nanos()) * rate * TICK + NANOS / 2) / NANOS;
        Self::from_units(whole + part)
    }
}

/// `magnitude * factor`, rounded to nearest. Going through `f64` would lose a long span's low bits.
fn scale(magnitude: u128, factor: f64) -> u128 {
    let bits = factor.to_bits();
    let exponent = (bits >> 52 & 0x7ff) as i32 - 1075;
    let mantissa = u128::from(bits & ((1 << 52) - 1) | 1 << 52);
    // The product has up to 149 bits, so it is kept as `high << 32 | low`.
    let low = (magnitude & 0xffff_ffff) * mantissa;
    let high = (magnitude >> 32) * mantissa + (low >> 32);
    let low = low & 0xffff_ffff;
    let shift_left = |value: u128, by: i32| match by {
        _ if value == 0 => 0,
        0.. if by as u32 >= value.leading_zeros() => u128::MAX,
        0.. => value << by,
        _ => value.checked_shr(-by as u32).unwrap_or(0),
    };
    let doubled = shift_left(high, exponent + 33).saturating_add(shift_left(low, exponent + 1));
    doubled.div_ceil(2)
}

/// A number that a [`Span`] can be multiplied by: a float, or an integer of up to 64 bits. Sealed.
///
/// An integer beyond 2⁵³ is rounded as an `f64` would be.
// One impl of `Mul` rather than many, so that the product of a literal has a known type.
pub trait Factor: SealedFactor {}

pub trait SealedFactor {
    #[doc(hidden)]
    fn __to_f64(self) -> f64;
}

macro_rules! factors {
    ($($type:ty)*) => {$(
        impl Factor for $type {}

        impl SealedFactor for $type {
            fn __to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

factors!(f32 f64 u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<F: Factor> Mul<F> for Span {
    type Output = Self;

    fn mul(self, factor: F) -> Self {
        let factor = factor.__to_f64();
        if factor.is_nan() {
            return Self::ZERO;
        }
        let magnitude = scale(self.0.unsigned_abs(), factor).min(MAX_UNITS as u128) as i128;
        Self(if (self.0 < 0) == (factor < 0.0) { magnitude } else { -magnitude })
    }
}

impl Neg for Span {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_units(self.0 + other.0)
    }
}

impl Sub for Span {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for Span {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Span {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_ticks(self.0, f)?;
        f.write_str(if self.0.abs() == TICK { " tick" } else { " ticks" })
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A [`Span`] or a [`Duration`]. Sealed.
///
/// A `Duration` is converted at the tick rate, and snaps to a whole tick when within 1/1024 of
/// one: at 60 ticks a second, `Duration::from_secs_f32(1.0 / 60.0)` is exactly one tick.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length of time",
    note = "write `Span::ticks(n)` or a `Duration`"
)]
pub trait IntoSpan: Copy + Sealed {}

impl IntoSpan for Span {}
impl IntoSpan for Duration {}

/// A length that may still be waiting for its tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Ticks(Span),
    Seconds(Duration),
}

impl Length {
    pub fn at_rate(self, tick_rate: u32) -> Span {
        match self {
            Self::Ticks(span) => span,
            Self::Seconds(duration) => Span::from_duration(duration, tick_rate),
        }
    }
}

pub trait Sealed {
    #[doc(hidden)]
    fn __length(self) -> Length;
}

impl Sealed for Span {
    fn __length(self) -> Length {
        Length::Ticks(self)
    }
}

impl Sealed for Duration {
    fn __length(self) -> Length {
        Length::Seconds(self)
    }
}
