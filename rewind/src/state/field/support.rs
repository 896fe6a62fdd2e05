//! Small functions that keep the derive's output short, and so quick to compile.

use crate::state::{Blend, Distance, Inspector, Layout, Packing, Step};

pub fn describe_field<L: Layout>(
    layout: &mut L,
    name: &'static str,
    packing: Packing,
    describe: fn(&mut L, Packing),
) {
    layout.field(name, |layout| describe(layout, packing));
}

#[inline]
pub fn inspect_field<S, I: Inspector>(
    inspector: &mut I,
    name: &'static str,
    snapshot: &S,
    inspect: impl FnOnce(&S, &mut I),
) {
    inspector.step(Step::Field(name), |inspector| inspect(snapshot, inspector));
}

/// Sets the period for a field of type `T`, which must have coordinates to wrap.
#[inline]
#[must_use]
pub fn wrapping<T: Distance + ?Sized>(blend: Blend, period: f64) -> Blend {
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

#[inline]
#[must_use]
pub const fn sum<const N: usize>(parts: [usize; N]) -> usize {
    if N == 0 { 0 } else { running_totals(parts)[N - 1] }
}

#[inline]
#[must_use]
pub const fn running_totals<const N: usize>(mut parts: [usize; N]) -> [usize; N] {
    let mut index = 1;
    while index < N {
        parts[index] += parts[index - 1];
        index += 1;
    }
    parts
}

#[cold]
pub fn no_such_variant() -> ! {
    unreachable!("storage gave back a variant that was never recorded")
}
