use core::hash::{Hash, Hasher};

/// Stands for a key of any type. Up to two words are kept whole; more are mixed into 128 bits.
///
/// Checksums visit a hash map's entries in the order of these, so the mixing can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    high: u64,
    low: u64,
}

impl Fingerprint {
    /// The fingerprint of no key.
    #[inline]
    #[must_use]
    pub(crate) const fn new() -> Self {
        Self { high: 1, low: 0 }
    }

    /// The fingerprint of a `clone` key, which only its `Hash` can see into.
    #[inline]
    pub fn of_hash<T: Hash + ?Sized>(key: &T) -> Self {
        let mut fingerprint = Self::new();
        key.hash(&mut fingerprint);
        fingerprint
    }

    #[inline]
    pub(crate) fn push(&mut self, word: u64) {
        let Self { high, low } = *self;
        *self = Self { high: low ^ mix(high), low: word ^ mix(high ^ 0x6a09_e667_f3bc_c908) };
    }

    /// A weaker hash than [`short`](Self::short), which takes one multiplication.
    #[inline]
    pub(super) fn quick(self) -> u64 {
        let product = u128::from(self.low ^ self.high) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }

    /// A hash of it, for a table.
    #[inline]
    pub(crate) fn short(self) -> u64 {
        mix(self.low ^ self.high.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// A bijection that spreads every input bit over the output: SplitMix64's finaliser.
#[inline]
pub(crate) const fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

impl Hasher for Fingerprint {
    #[inline]
    fn finish(&self) -> u64 {
        self.short()
    }

    // Whole words are quicker than bytes, and the same on every platform.
    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.push(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.push(value);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.push(value as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.push(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.push(u64::from_le_bytes(word));
        }
    }
}
