//! Bit streams, lowest bit first.

/// The most bits that one write or one peek is sure to hold.
pub(super) const WINDOW: u32 = 56;

#[derive(Debug)]
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    at: usize,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    /// `bytes` must have eight to spare beyond what is written.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, at: 0, pending: 0, pending_bits: 0 }
    }

    #[inline(always)]
    pub fn put(&mut self, code: u64, bits: u32) {
        self.pending |= code << self.pending_bits;
        self.pending_bits += bits;
        self.bytes[self.at..self.at + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.at += self.pending_bits as usize / 8;
        self.pending >>= self.pending_bits & WINDOW;
        self.pending_bits &= 7;
    }

    #[inline(always)]
    pub fn finish(self) -> &'a [u8] {
        &self.bytes[..self.at + usize::from(self.pending_bits > 0)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    pub at: usize,
}

impl<'a> BitReader<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// The next [`WINDOW`] bits or more. Past the end they are zero.
    #[inline(always)]
    pub fn peek(&self) -> u64 {
        let start = self.at / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, start),
        };
        word >> (self.at % 8)
    }

    #[inline(always)]
    pub fn take(&mut self, bits: u32) -> u64 {
        let value = low_bits(self.peek(), bits);
        self.at += bits as usize;
        value
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[inline(always)]
pub(super) fn low_bits(word: u64, bits: u32) -> u64 {
    word & ((1 << bits) - 1)
}

/// The positions of the ones in `word`, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
