//! Hands out runs of slots, each a power of two long.

use crate::memory::vec_bytes;
use alloc::vec::Vec;

#[derive(Debug, Default)]
pub(super) struct Slots {
    /// The starts of the free runs of each order.
    free: Vec<Vec<u32>>,
    end: u32,
}

impl Slots {
    /// An allocator in which exactly the `used` slots are taken.
    pub fn around(used: &[bool]) -> Self {
        let mut slots = Self { free: Vec::new(), end: used.len() as u32 };
        let mut start = 0;
        for run in used.chunk_by(|a, b| a == b) {
            let end = start + run.len() as u32;
            while !run[0] && start < end {
                let order = (end - start).ilog2();
                slots.give(start, order);
                start += 1 << order;
            }
            start = end;
        }
        slots
    }

    /// The start of a run of `1 << order` slots.
    pub fn take(&mut self, order: u32) -> u32 {
        let mut runs = self.free.iter_mut().zip(0..).skip(order as usize);
        if let Some((start, found)) = runs.find_map(|(runs, found)| Some((runs.pop()?, found))) {
            (order..found).for_each(|rest| self.give(start + (1 << rest), rest));
            return start;
        }
        self.extend(self.end, order)
    }

    pub fn give(&mut self, start: u32, order: u32) {
        if self.free.len() <= order as usize {
            self.free.resize_with(order as usize + 1, Vec::new);
        }
        self.free[order as usize].push(start);
    }

    /// Lengthens a run where it lies, which works if it is the last.
    pub fn grow(&mut self, start: u32, order: u32, new_order: u32) -> bool {
        let last = start + (1 << order) == self.end;
        if last {
            self.extend(start, new_order);
        }
        last
    }

    fn extend(&mut self, start: u32, order: u32) -> u32 {
        self.end = start
            .checked_add(1 << order)
            .expect("cannot record more than 2³¹ elements of one kind at a time");
        start
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.free) + self.free.iter().map(vec_bytes).sum::<usize>()
    }
}
