//! Where streams get their blocks.

use crate::memory::vec_bytes;
use alloc::vec::Vec;

const SMALLEST: usize = 64;
const SIZES: usize = 7;

/// Evicted blocks of each size, kept so that a steady state seldom allocates.
#[derive(Debug, Default)]
pub(super) struct Spares {
    blocks: [Vec<Vec<u8>>; SIZES],
    /// How many of each size were asked for lately. Each eviction forgets a quarter of them.
    taken: [usize; SIZES],
}

impl Spares {
    /// An empty block for a stream of this many bytes. The blocks at a stream's two ends are partly
    /// unused, and each has a header of 32 bytes. This size makes the sum of those least.
    pub fn take(&mut self, stream_bytes: usize) -> Vec<u8> {
        let size = size_for(stream_bytes.saturating_mul(64).isqrt());
        self.taken[size] += 1;
        self.blocks[size].pop().unwrap_or_else(|| Vec::with_capacity(SMALLEST << size))
    }

    pub fn give(&mut self, mut block: Vec<u8>) {
        block.clear();
        self.blocks[size_for(block.capacity())].push(block);
    }

    /// Ends an eviction, and keeps enough blocks for a few more samples like the last.
    pub fn trim(&mut self) {
        for (blocks, taken) in self.blocks.iter_mut().zip(&mut self.taken) {
            let limit = *taken * 2 + 2;
            *taken -= taken.div_ceil(4);
            blocks.truncate(limit);
            blocks.shrink_to(limit * 2 + 64);
        }
    }

    pub fn bytes(&self) -> usize {
        let each = |(blocks, size): (&Vec<_>, usize)| {
            vec_bytes(blocks) + blocks.len() * (SMALLEST << size)
        };
        self.blocks.iter().zip(0..).map(each).sum()
    }
}

fn size_for(bytes: usize) -> usize {
    ((bytes / SMALLEST).max(1).ilog2() as usize).min(SIZES - 1)
}
