//! Rounding an `f64` to the multiples of a step. Storage does the same for `f32`s, in bulk.
//!
//! A value becomes a signed code of its own width. Small codes count steps. Where the float's own
//! spacing nears the step, the codes go on to count floats, so that large values, infinities and
//! NaNs are kept exactly and need no escape.

/// Low enough that a decoded value always encodes to the same code.
const STEPS: u64 = 1 << 49;

/// The nearest integer to a `value` in `0..2⁵¹`, with ties to even. `core` has no `round`.
#[inline]
pub(crate) fn nearest(value: f64) -> u64 {
    // Adding this pushes the fraction out of the sum's low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits())
}

/// The bits of the least value that is too large for the grid.
#[inline]
fn limit(step: f64) -> u64 {
    (STEPS as f64 * step).to_bits()
}

pub(crate) fn encode_f64(value: f64, step: f64) -> u64 {
    let beyond = value.abs().to_bits().checked_sub(limit(step));
    let code = beyond.map_or_else(|| nearest(value.abs() / step), |beyond| STEPS + beyond);
    if value.is_sign_negative() { code.wrapping_neg() } else { code }
}

pub(crate) fn decode_f64(code: u64, step: f64) -> f64 {
    let size = (code as i64).unsigned_abs();
    let bits = size
        .checked_sub(STEPS)
        .map_or((size as f64 * step).to_bits(), |beyond| limit(step) + beyond);
    f64::from_bits(bits | code & 1 << 63)
}
