//! An iterator over numbered things that are cheapest to read in order.

use core::iter::FusedIterator;
use core::ops::Range;

/// Each end has a place of its own, such as a storage reader, so that each item costs one step even
/// if the ends take turns. Items that are skipped are not read.
pub(super) struct Walk<P, F> {
    numbers: Range<u64>,
    front: P,
    back: P,
    read: F,
}

impl<P: Default, F> Walk<P, F> {
    pub fn new<T>(numbers: Range<u64>, read: F) -> Self
    where
        F: FnMut(&mut P, u64) -> T,
    {
        Self { numbers, front: P::default(), back: P::default(), read }
    }
}

impl<P, T, F: FnMut(&mut P, u64) -> T> Iterator for Walk<P, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        let number = self.numbers.nth(skipped)?;
        Some((self.read)(&mut self.front, number))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.numbers.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<T> {
        self.next_back()
    }
}

impl<P, T, F: FnMut(&mut P, u64) -> T> DoubleEndedIterator for Walk<P, F> {
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        let number = self.numbers.nth_back(skipped)?;
        Some((self.read)(&mut self.back, number))
    }
}

impl<P, T, F: FnMut(&mut P, u64) -> T> ExactSizeIterator for Walk<P, F> {}

impl<P, T, F: FnMut(&mut P, u64) -> T> FusedIterator for Walk<P, F> {}
