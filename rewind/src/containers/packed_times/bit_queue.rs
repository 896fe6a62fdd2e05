use crate::memory::vec_bytes;
use alloc::vec::Vec;

/// Bits that are added at one end and dropped from either. A bit keeps its position for life.
#[derive(Clone, Debug, Default)]
pub struct BitQueue {
    /// Zero from `end` on.
    words: Vec<u64>,
    dropped_words: u64,
    end: u64,
}

impl BitQueue {
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.words)
    }

    fn word_of(&self, position: u64) -> usize {
        (position / 64 - self.dropped_words) as usize
    }

    /// Spare room is a large part of the few bits that a time may cost, so there is little.
    fn slack(&self) -> usize {
        self.words.len() / 32 + 1
    }

    pub fn reader(&self, position: u64) -> BitReader<'_> {
        BitReader { words: &self.words, start: self.dropped_words * 64, position }
    }

    pub fn push(&mut self, bits: u64, width: u8) {
        if width == 0 {
            return;
        }
        let index = self.word_of(self.end);
        let both = u128::from(bits) << (self.end % 64);
        self.end += u64::from(width);
        let last = self.word_of(self.end - 1);
        if last == self.words.len() {
            if last == self.words.capacity() {
                self.words.reserve_exact(self.slack());
            }
            self.words.push(0);
        }
        self.words[index] |= both as u64;
        self.words[last] |= (both >> 64) as u64;
    }

    pub fn truncate(&mut self, end: u64) {
        self.end = end;
        self.words.truncate(self.word_of(end + 63));
        if let Some(last) = self.words.last_mut().filter(|_| !end.is_multiple_of(64)) {
            *last &= (1 << (end % 64)) - 1;
        }
    }

    /// Gives up the bits before `start`.
    pub fn evict(&mut self, start: u64) {
        let unused = self.word_of(start);
        if unused >= self.slack() {
            self.words.drain(..unused);
            self.dropped_words += unused as u64;
            if self.words.capacity() > self.words.len() + self.slack() * 4 {
                self.words.shrink_to(self.words.len() + self.slack());
            }
        }
    }
}

pub struct BitReader<'a> {
    words: &'a [u64],
    /// The position of the first of them.
    start: u64,
    pub position: u64,
}

impl BitReader<'_> {
    /// Reads fewer than 64 bits.
    #[inline(always)]
    pub fn read(&mut self, width: u8) -> u64 {
        let index = ((self.position - self.start) / 64) as usize;
        let word = |index| self.words.get(index).copied().unwrap_or(0);
        let used = self.position % 64;
        let bits = word(index) >> used | word(index + 1) << 1 << (63 - used);
        self.position += u64::from(width);
        bits & ((1 << width) - 1)
    }
}
