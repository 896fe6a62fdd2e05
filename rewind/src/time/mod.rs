//! Points and lengths of game time, and the settings that are stated in them. No clock is read.

mod config;
mod point;
mod span;

pub use config::{Config, ConfigError};
pub(crate) use config::{FrameTime, Settings};
pub use point::Time;
pub(crate) use span::Length;
pub use span::{Factor, IntoSpan, Span};

/// Times and spans are fixed-point numbers of ticks with this many fractional bits.
const FRACTION_BITS: u32 = 32;
const TICK: i128 = 1 << FRACTION_BITS;
const SNAP: i128 = TICK / 1024;
const MAX_UNITS: i128 = (1 << (64 + FRACTION_BITS)) - 1;

/// Rounds to a whole tick when within 1/1024 of one, which absorbs the error of a float frame time.
fn snap(units: i128) -> i128 {
    let nearest = (units + TICK / 2) & !(TICK - 1);
    if (units - nearest).abs() <= SNAP { nearest } else { units }
}

/// The same for a length that is far inside the range of an `i64`, which is quicker.
#[inline]
pub(crate) fn snap_small(units: i64) -> i64 {
    let past_nearest = i64::from(units as i32);
    if past_nearest.abs() <= SNAP as i64 { units - past_nearest } else { units }
}

/// Writes a number of ticks in decimal. Ten places tell any two values apart.
fn write_ticks(units: i128, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
    let sign = if units < 0 { "-" } else { "" };
    write!(f, "{sign}{}", units.abs() / TICK)?;
    let mut places = 10;
    let mut digits = (units.abs() % TICK * 10_i128.pow(10) + TICK / 2) / TICK;
    if digits == 0 {
        return Ok(());
    }
    while digits % 10 == 0 {
        digits /= 10;
        places -= 1;
    }
    write!(f, ".{digits:0places$}")
}
