//! The elements of a list, on their way to a sink.

use super::dense::{self, DENSE_LANES, Dense};
use super::writer::{Target, addresses};
use super::{LaneWriter, Lanes, Sink, Slot};
use crate::state::{Fingerprint, Rewind, for_index};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The elements of a list, for code that does not know their type.
pub(crate) trait Items {
    fn len(&self) -> usize;

    /// The lanes of one element, and how they are packed if they lie side by side.
    fn layout(&self) -> (usize, Option<Dense>);

    fn is_unordered(&self) -> bool;

    /// The key of one that has one.
    fn key(&self, index: usize) -> Fingerprint;

    /// A hash of the key of each element from `first` on.
    fn hashes(&self, first: usize, hashes: &mut [u32]);

    /// Fills a batch with the elements from `first` on.
    fn write(&self, first: usize, batch: WriteBatch<'_>);
}

impl dyn Items + '_ {
    /// The lanes of some elements, one after another, for a sink that keeps no slots.
    pub fn write_range(&self, range: Range<usize>, sink: &mut dyn Sink) -> Vec<u32> {
        let (stride, slots) = match self.layout() {
            (_, Some(dense)) => (DENSE_LANES, range.len().div_ceil(dense.per_slot())),
            (0, None) => return Vec::new(),
            (lanes, None) => (lanes, range.len()),
        };
        let mut lanes = vec![0; stride * slots];
        let batch =
            WriteBatch { sink, table: 0, steps: &[], slots: &[], lanes: &mut lanes, stride };
        self.write(range.start, batch);
        lanes
    }
}

/// Some slots of one table, holding what they held before.
pub(crate) struct WriteBatch<'a> {
    pub sink: &'a mut dyn Sink,
    pub table: usize,
    pub steps: &'a [Option<f64>],
    /// Their numbers. Only links need them.
    pub slots: &'a [u32],
    pub lanes: &'a mut [u32],
    /// The lanes of one slot, of which any beyond the element's own are left alone.
    pub stride: usize,
}

impl<'a> WriteBatch<'a> {
    #[inline]
    fn len(&self) -> usize {
        self.lanes.len() / self.stride
    }

    #[inline]
    fn slot(&self, index: usize) -> Slot<'a> {
        Slot::in_batch(self.table, self.steps, self.slots, index)
    }

    #[inline]
    fn writer<'b>(
        &'b mut self,
        index: usize,
        target: &'b Target<'b>,
        lanes: Lanes,
    ) -> LaneWriter<'b> {
        LaneWriter::new(self.sink, target, &mut self.lanes[index * self.stride..][..lanes.count])
    }
}

pub(super) struct Slice<'a, T: Rewind + ?Sized>(pub &'a [T::Snapshot]);

impl<T: Rewind + ?Sized> Items for Slice<'_, T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn layout(&self) -> (usize, Option<Dense>) {
        const { (T::__LANES.count, Lanes::dense::<T>()) }
    }

    fn is_unordered(&self) -> bool {
        T::__MARKS.is_unordered
    }

    fn key(&self, index: usize) -> Fingerprint {
        T::__recorded_identity(&self.0[index]).key
    }

    fn hashes(&self, first: usize, hashes: &mut [u32]) {
        if const { T::__MARKS.keyed } {
            for_index!(index in hashes.len(), {
                hashes[index] = self.key(first + index).short() as u32;
            });
        }
    }

    fn write(&self, first: usize, mut batch: WriteBatch<'_>) {
        if const { Lanes::dense::<T>().is_some() } {
            match T::__bulk() {
                Some(bulk) => bulk.write(&self.0[first..], batch.lanes),
                None => dense::write::<T>(&self.0[first..], batch.lanes),
            }
        } else {
            for_index!(index in batch.len(), {
                let item = &self.0[first + index];
                let target = Target { slot: batch.slot(index), owner: addresses(item) };
                T::__write(item, &mut batch.writer(index, &target, T::__LANES));
            });
        }
    }
}
