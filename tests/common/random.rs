//! A seeded generator that gives the same numbers everywhere.

pub struct Random(pub u64);

impl Random {
    /// Uniform in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        // Knuth's MMIX constants. Only the high bits of such a generator are good.
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }

    /// Uniform in `-1..1`.
    pub fn signed(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 23) as f32 - 1.0
    }
}
