//! The codes of quantized floats. They are part of the format, so they are not shared with storage,
//! which is free to change. For now the two round alike, which lets a file hold a history exactly.

use crate::state::quantize::nearest;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid32 {
    step: f64,
    inverse: f64,
    /// The bits of the least value that is too large for the grid.
    limit: u32,
}

impl Grid32 {
    const STEPS: u32 = 1 << 22;
    const SIGN: u32 = 1 << 31;

    pub fn new(step: f64) -> Self {
        Self {
            step,
            inverse: step.recip(),
            limit: ((f64::from(Self::STEPS) * step) as f32).to_bits(),
        }
    }

    #[inline]
    pub fn encode(&self, bits: u32) -> u32 {
        let size = bits & !Self::SIGN;
        let code = match size.checked_sub(self.limit) {
            None => nearest(f64::from(f32::from_bits(size)) * self.inverse) as u32,
            Some(beyond) => Self::STEPS + beyond,
        };
        if bits == size { code } else { code.wrapping_neg() }
    }

    #[inline]
    pub fn decode(&self, code: u32) -> u32 {
        let size = (code as i32).unsigned_abs();
        let on_grid = ((f64::from(size as i32) * self.step) as f32).to_bits();
        let beyond = size.wrapping_sub(Self::STEPS).wrapping_add(self.limit);
        code & Self::SIGN | if size < Self::STEPS { on_grid } else { beyond }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid64 {
    step: f64,
    limit: u64,
}

impl Grid64 {
    const STEPS: u64 = 1 << 49;
    const SIGN: u64 = 1 << 63;

    pub fn new(step: f64) -> Self {
        Self { step, limit: (Self::STEPS as f64 * step).to_bits() }
    }

    pub fn encode(&self, bits: u64) -> u64 {
        let size = bits & !Self::SIGN;
        let code = match size.checked_sub(self.limit) {
            None => nearest(f64::from_bits(size) / self.step),
            Some(beyond) => Self::STEPS + beyond,
        };
        if bits == size { code } else { code.wrapping_neg() }
    }

    pub fn decode(&self, code: u64) -> u64 {
        let size = (code as i64).unsigned_abs();
        let bits = match size.checked_sub(Self::STEPS) {
            None => (size as f64 * self.step).to_bits(),
            Some(beyond) => self.limit.wrapping_add(beyond),
        };
        code & Self::SIGN | bits
    }
}
