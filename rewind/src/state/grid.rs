//! Rounding floats to the multiples of a step.
//!
//! A value becomes a signed code of its own width. Small codes count steps. Where the float's own
//! spacing nears the step, the codes go on to count floats, so that large values, infinities and
//! NaNs are kept exactly and need no escape.

/// Adding this leaves a number below 2⁵¹, rounded to nearest, in the low bits of the sum.
const ROUNDER: f64 = (3_u64 << 51) as f64;

macro_rules! grid {
    ($encode:ident, $decode:ident, $float:ty, $bits:ty, $signed:ty, $steps:expr) => {
        // Both functions avoid branches so that loops over them are vectorised.
        #[inline(always)]
        pub(crate) fn $encode(value: $float, step: f64) -> $bits {
            let limit = (($steps as f64 * step) as $float).to_bits() as $signed;
            let magnitude = value.abs();
            let rounded = f64::from(magnitude) * (1.0 / step) + ROUNDER;
            let steps = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as $signed;
            let bits = magnitude.to_bits() as $signed;
            let code = if bits < limit { steps } else { bits.wrapping_sub(limit - $steps) };
            (if value.is_sign_negative() { code.wrapping_neg() } else { code }) as $bits
        }

        #[inline(always)]
        pub(crate) fn $decode(code: $bits, step: f64) -> $float {
            let limit = (($steps as f64 * step) as $float).to_bits() as $signed;
            let magnitude = (code as $signed).wrapping_abs();
            let on_grid = ((magnitude as f64 * step) as $float).to_bits() as $signed;
            let bits =
                if magnitude < $steps { on_grid } else { magnitude.wrapping_add(limit - $steps) };
            <$float>::from_bits(bits as $bits | code & !(<$bits>::MAX >> 1))
        }
    };
}

// The step counts are low enough that a decoded value always encodes to the same code.
grid!(encode_f32, decode_f32, f32, u32, i32, (1_i32 << 22));
grid!(encode_f64, decode_f64, f64, u64, i64, (1_i64 << 49));
