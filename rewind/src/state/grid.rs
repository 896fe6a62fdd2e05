//! Rounding floats to the multiples of a step.
//!
//! A value becomes a signed code of its own width. Small codes count steps. Where the float's own
//! spacing nears the step, the codes go on to count floats, so that large values, infinities and
//! NaNs are kept exactly and need no escape.

/// Adding this leaves a number below 2⁵¹, rounded to nearest, in the low bits of the sum.
const ROUNDER: f64 = (3_u64 << 51) as f64;

macro_rules! grid {
    ($module:ident, $float:ty, $bits:ty, $signed:ty, $steps:expr) => {
        pub(crate) mod $module {
            use super::ROUNDER;

            /// Low enough that a decoded value always encodes to the same code.
            const STEPS: $signed = $steps;

            /// The bits of the least value that is too large for the grid.
            #[inline]
            pub fn limit(step: f64) -> $signed {
                ((STEPS as f64 * step) as $float).to_bits() as $signed
            }

            // Both directions avoid branches so that loops over them are vectorised.
            #[inline(always)]
            pub fn encode(value: $float, inverse_step: f64, limit: $signed) -> $bits {
                let rounded = f64::from(value.abs()) * inverse_step + ROUNDER;
                let steps = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as $signed;
                let bits = value.abs().to_bits() as $signed;
                let code = if bits < limit { steps } else { bits.wrapping_sub(limit - STEPS) };
                (if value.is_sign_negative() { code.wrapping_neg() } else { code }) as $bits
            }

            #[inline(always)]
            pub fn decode(code: $bits, step: f64, limit: $signed) -> $float {
                let size = (code as $signed).wrapping_abs();
                let on_grid = ((size as f64 * step) as $float).to_bits() as $signed;
                let bits = if size < STEPS { on_grid } else { size.wrapping_add(limit - STEPS) };
                <$float>::from_bits(bits as $bits | code & !(<$bits>::MAX >> 1))
            }
        }
    };
}

grid!(narrow, f32, u32, i32, 1 << 22);
grid!(wide, f64, u64, i64, 1 << 49);

#[inline]
pub(crate) fn encode_f64(value: f64, step: f64) -> u64 {
    wide::encode(value, 1.0 / step, wide::limit(step))
}

#[inline]
pub(crate) fn decode_f64(code: u64, step: f64) -> f64 {
    wide::decode(code, step, wide::limit(step))
}
