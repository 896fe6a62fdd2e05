//! Bit streams, lowest bit first. Whole words go at the other end of the same bytes, last first.

use super::row::PAGE;
use super::simd::{VECTOR, Vector};

/// A page of words, and the overhang of one more vector but for a byte.
pub(super) const WORD_ROOM: usize = PAGE * 4 + VECTOR * 4 - 1;

#[derive(Debug)]
pub(super) struct BitWriter<'a> {
    words: &'a mut [[u8; 8]],
    /// In bits.
    at: usize,
    /// The word that `at` is in.
    pending: u64,
    /// The byte at which the whole words start.
    back: usize,
}

impl<'a> BitWriter<'a> {
    /// `bytes` must have eight and [`WORD_ROOM`] to spare beyond what is written.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let words = bytes.as_chunks_mut().0;
        Self { back: size_of_val(words), words, at: 0, pending: 0 }
    }

    /// Writes up to 64 bits. It has no branch, since where a word fills up cannot be predicted.
    #[inline(always)]
    pub fn put(&mut self, code: u64, bits: u64) {
        let used = self.at as u64 % 64;
        let word = self.pending | code << used;
        self.words[self.at / 64] = word.to_le_bytes();
        let spilled = code >> 1 >> (63 - used);
        self.pending = core::hint::select_unpredictable(used + bits >= 64, spilled, word);
        self.at += bits as usize;
    }

    /// Writes eight codes, of which the longest has at most `longest` bits.
    #[inline(always)]
    pub fn put_all<V: Vector>(&mut self, codes: V, lengths: V, longest: u32) {
        if longest > 16 {
            let [words, lengths] = codes.join::<4>(lengths);
            for index in 0..4 {
                self.put(words[index], lengths[index]);
            }
            return;
        }
        let [[first, second], [first_bits, second_bits]] = codes.join::<2>(lengths);
        if longest <= 8 {
            self.put(first | second << first_bits, first_bits + second_bits);
        } else {
            self.put(first, first_bits);
            self.put(second, second_bits);
        }
    }

    /// Where the next whole words go, from the end back. It has room for a page of them.
    #[inline(always)]
    pub fn room_for_words(&mut self) -> &mut [u8; WORD_ROOM] {
        let room = self.words.as_flattened_mut()[..self.back].last_chunk_mut();
        room.expect("there is room for the longest row")
    }

    #[inline(always)]
    pub fn keep_words(&mut self, bytes: usize) {
        self.back -= bytes;
    }

    /// The two ends, which are to be read as one.
    #[inline(always)]
    pub fn finish(self) -> [&'a [u8]; 2] {
        self.words[self.at / 64] = self.pending.to_le_bytes();
        let bytes = self.words.as_flattened();
        [&bytes[..self.at.div_ceil(8)], &bytes[self.back..]]
    }
}

/// Past its end it reads zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    pub at: usize,
    /// The byte at which the whole words that were claimed start.
    back: usize,
}

impl<'a> BitReader<'a> {
    /// Reads the first `length` of `bytes`. It is quicker for not having to stop short.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], length: usize) -> Self {
        Self { bytes, at: 0, back: length }
    }

    /// The bits between its two ends.
    #[inline(always)]
    pub fn left(&self) -> usize {
        self.back * 8 - self.at
    }

    /// Moves past some whole words, and gives the byte at which the last to be written starts.
    #[inline(always)]
    pub fn claim_words(&mut self, count: u32) -> usize {
        self.back -= count as usize * 4;
        self.back
    }

    #[inline(always)]
    pub fn words_at<V: Vector>(&self, byte: usize) -> V {
        match self.bytes.get(byte..byte + VECTOR * 4).and_then(<[u8]>::first_chunk) {
            Some(bytes) => V::from_bytes(bytes),
            None => {
                let mut zeros = [0; VECTOR * 4];
                copy_tail(self.bytes, byte, &mut zeros);
                V::from_bytes(&zeros)
            }
        }
    }

    /// Reads up to 56 bits.
    #[inline(always)]
    pub fn take(&mut self, bits: usize) -> u64 {
        let word = u64::from_le_bytes(*self.ahead(0, &mut [0; 8])) >> (self.at % 8);
        self.at += bits;
        word & ((1 << bits) - 1)
    }

    /// Reads eight codes of these lengths.
    #[inline(always)]
    pub fn take_all<V: Vector>(&mut self, lengths: V) -> V {
        let ends = lengths.running_sum();
        let starts = ends.sub(lengths).add(V::all(self.at as u32 % 8));
        let (words, shifts) = (starts.shr(V::all(5)), starts.and(V::all(31)));
        let [low, high] = match self.bytes.get(self.at / 8..self.at / 8 + VECTOR * 4 + 4) {
            Some(bytes) => [bytes.first_chunk(), bytes.last_chunk()],
            None => [None; 2],
        };
        let (low, high) = match low.zip(high) {
            Some((low, high)) => (V::from_bytes(low), V::from_bytes(high)),
            None => (
                V::from_bytes(self.ahead(0, &mut [0; 32])),
                V::from_bytes(self.ahead(4, &mut [0; 32])),
            ),
        };
        self.at += ends.last() as usize;
        let codes = low.pick(words).shr(shifts).or(high.pick(words).shl(V::all(32).sub(shifts)));
        codes.without(V::all(u32::MAX).shl(lengths))
    }

    /// `N` bytes, from `skip` after the one that is being read. Near the end they are put in `zeros`.
    #[inline(always)]
    fn ahead<'b, const N: usize>(&'b self, skip: usize, zeros: &'b mut [u8; N]) -> &'b [u8; N] {
        let start = self.at / 8 + skip;
        match self.bytes.get(start..start + N).and_then(<[u8]>::first_chunk) {
            Some(bytes) => bytes,
            None => {
                copy_tail(self.bytes, start, zeros);
                zeros
            }
        }
    }
}

#[cold]
fn copy_tail(bytes: &[u8], start: usize, zeros: &mut [u8]) {
    let tail = bytes.get(start..).unwrap_or_default();
    zeros[..tail.len()].copy_from_slice(tail);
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
