//! Copies of lanes, which are worked on while the tables are busy with the lists in them.

use crate::memory::vec_bytes;
use alloc::vec::Vec;

/// The most elements of a linked list that are copied out at once.
pub(super) const BATCH: usize = 32;

/// One buffer for each level of nesting, kept so that a steady state does not allocate.
#[derive(Debug, Default)]
pub(super) struct Buffers(Vec<Vec<u32>>);

impl Buffers {
    /// An empty one.
    #[inline]
    pub fn take(&mut self) -> Vec<u32> {
        self.0.pop().unwrap_or_default()
    }

    #[inline]
    pub fn give(&mut self, mut buffer: Vec<u32>) {
        buffer.clear();
        self.0.push(buffer);
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.0) + self.0.iter().map(vec_bytes).sum::<usize>()
    }
}
