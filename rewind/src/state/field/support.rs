//! Small functions that keep the derive's output short, and so quick to compile.

use crate::state::{Blend, Wraps};

/// Sets the period for a field of type `T`, which must have coordinates to wrap.
#[inline]
#[must_use]
pub fn wrapping<T: Wraps + ?Sized>(blend: Blend, period: f64) -> Blend {
    blend.with_period(Some(period))
}

/// Whether a number can be a step, a period or a `max_jump`.
#[must_use]
pub const fn is_amount(value: f64) -> bool {
    value >= 1e-30 && value <= 1e30
}

/// Checks an amount that may depend on a type's parameters.
#[must_use]
pub const fn amount(value: f64) -> f64 {
    assert!(is_amount(value), "`quantize`, `wrap` and `max_jump` take a number from 1e-30 to 1e30");
    value
}

#[cold]
pub fn no_such_variant() -> ! {
    unreachable!("storage gave back a variant that was never recorded")
}
