use crate::memory::vec_bytes;
use alloc::{vec, vec::Vec};

/// Hands out places in storage.
///
/// A slot is free again as soon as a sample without its life is stored, long before that life leaves
/// the window. Storage is then only as wide as the most objects that were alive at once.
#[derive(Debug, Default)]
pub struct SlotPool {
    free: Vec<u32>,
    count: u32,
}

impl SlotPool {
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.count += 1;
            self.count - 1
        })
    }

    pub fn give_back(&mut self, slots: Vec<u32>) {
        self.free.extend(slots);
    }

    /// A pool of as many slots, of which just these are taken.
    pub fn with_only(&self, taken: impl Iterator<Item = u32>) -> Self {
        let mut pool = Self { free: Vec::new(), count: self.count };
        pool.keep_only(taken);
        pool
    }

    /// Frees every slot but these.
    pub fn keep_only(&mut self, taken: impl Iterator<Item = u32>) {
        let mut is_taken = vec![false; self.count as usize];
        taken.for_each(|slot| is_taken[slot as usize] = true);
        // Reversed, so that the lowest go first and objects gather on few pages.
        self.free = (0..self.count).rev().filter(|&slot| !is_taken[slot as usize]).collect();
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.free)
    }
}
