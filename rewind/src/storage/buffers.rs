//! Copies of lanes, which are worked on while the tables are busy with the lists in them.

use crate::memory::vec_bytes;
use alloc::vec::Vec;

/// The most elements of a linked list that are copied out at once.
pub(super) const BATCH: usize = 32;

/// One buffer for each level of nesting, kept so that a steady state does not allocate.
#[derive(Debug, Default)]
pub(super) struct Buffers(Vec<Vec<u32>>);

impl Buffers {
    /// One of at least `lanes`, which hold anything.
    #[inline]
    pub fn take(&mut self, lanes: usize) -> Vec<u32> {
        match self.0.pop() {
            Some(buffer) if buffer.len() >= lanes => buffer,
            _ => alloc::vec![0; lanes],
        }
    }

    #[inline]
    pub fn give(&mut self, buffer: Vec<u32>) {
        self.0.push(buffer);
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.0) + self.0.iter().map(vec_bytes).sum::<usize>()
    }
}

/// `copy_from_slice`, without a call for the few lanes of a usual element.
#[inline(always)]
pub(super) fn copy_lanes(from: &[u32], to: &mut [u32]) {
    /// The two ends overlap.
    #[inline(always)]
    fn ends<const N: usize>(from: &[u32], to: &mut [u32]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..].copy_from_slice(&from[last..]);
    }

    let from = &from[..to.len()];
    match from.len() {
        2..4 => ends::<2>(from, to),
        4..8 => ends::<4>(from, to),
        8..=16 => ends::<8>(from, to),
        _ => to.copy_from_slice(from),
    }
}
