use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// Hands out small numbers, such as places in storage.
///
/// The lowest go first, so that objects gather on few pages, and the room that a crowd once took
/// can be given back.
#[derive(Debug, Default)]
pub struct NumberPool {
    free: BinaryHeap<Reverse<u32>>,
    limit: u32,
}

impl NumberPool {
    /// A pool of which just these numbers are taken.
    pub fn around(taken: impl Iterator<Item = u32> + Clone) -> Self {
        let limit = taken.clone().max().map_or(0, |last| last + 1);
        let mut is_taken = vec![false; limit as usize];
        taken.for_each(|number| is_taken[number as usize] = true);
        let free = (0..limit).filter(|&number| !is_taken[number as usize]).map(Reverse).collect();
        Self { free, limit }
    }

    /// No number from this one on is taken.
    pub fn limit(&self) -> u32 {
        self.limit
    }

    pub fn take(&mut self) -> u32 {
        let Some(Reverse(number)) = self.free.pop() else {
            self.limit += 1;
            return self.limit - 1;
        };
        number
    }

    pub fn give_back(&mut self, numbers: impl IntoIterator<Item = u32>) {
        self.free.extend(numbers.into_iter().map(Reverse));
    }

    /// Lowers the limit as far as it goes, if most numbers are free. Says whether it did.
    pub fn shrink(&mut self) -> bool {
        let is_last = |&Reverse(number): &Reverse<u32>| number + 1 == self.limit;
        if self.free.len() <= self.limit as usize / 2 || !self.free.iter().any(is_last) {
            return false;
        }
        let highest_first = core::mem::take(&mut self.free).into_sorted_vec();
        let at_the_top = highest_first.iter().zip((0..self.limit).rev());
        let count = at_the_top.take_while(|&(&Reverse(free), number)| free == number).count();
        self.limit -= count as u32;
        self.free = Vec::from(&highest_first[count..]).into();
        true
    }

    pub fn bytes(&self) -> usize {
        self.free.capacity() * size_of::<u32>()
    }
}
