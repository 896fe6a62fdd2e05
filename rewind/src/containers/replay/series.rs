use crate::containers::budget::SAMPLES_BETWEEN_SHRINKS;
use crate::memory::deque_bytes;
use crate::state::{Rewind, working_bytes};
use crate::storage::{Precision, Reader, Samples};
use alloc::collections::VecDeque;
use core::ops::Range;

/// Numbered values, stored exactly. The owner knows which numbers are held.
///
/// Storing and dropping values runs users' code, which may panic. So the owner changes its books
/// first, and storage catches up in [`settle`](Self::settle). Every read is right in between.
pub(super) struct Series<T: Rewind> {
    /// `None` while there are none, as storage is never empty.
    samples: Option<Samples<T>>,
    /// The number of sample 0.
    base: u64,
    /// The number after the last sample that counts.
    end: u64,
    /// The values from `end` on, which have yet to be stored.
    waiting: VecDeque<T::Snapshot>,
}

impl<T: Rewind> Series<T> {
    /// A series whose first value will have the number `start`.
    pub fn new(start: u64) -> Self {
        Self { samples: None, base: start, end: start, waiting: VecDeque::new() }
    }

    pub fn samples(&self) -> Option<&Samples<T>> {
        self.samples.as_ref()
    }

    pub fn read(&self, reader: &mut Reader, number: u64) -> T::Snapshot {
        match &self.samples {
            Some(samples) if number < self.end => samples.read(reader, number - self.base),
            _ => self.waiting[(number - self.end) as usize].clone(),
        }
    }

    /// A copy of the values with these numbers.
    pub fn clip(&self, numbers: Range<u64>) -> Self {
        let mut clip = Self::new(numbers.start);
        let end = numbers.end.min(self.end);
        if let Some(samples) = self.samples.as_ref().filter(|_| numbers.start < end) {
            clip.samples = Some(samples.clip(numbers.start - self.base, end - 1 - self.base));
            clip.base = self.base;
            clip.end = end;
        }
        for waiting in clip.end..numbers.end {
            clip.push(&self.read(&mut Reader::default(), waiting));
        }
        clip
    }

    /// Adds the next value. The series must be settled.
    pub fn push(&mut self, value: &T::Snapshot) {
        store(&mut self.samples, &mut self.base, &mut self.end, value);
    }

    /// Replaces the values from `start` on, and runs no users' code. The series must be settled.
    pub fn replace(&mut self, start: u64, values: VecDeque<T::Snapshot>) {
        self.end = start;
        self.waiting = values;
    }

    /// Makes storage hold just these numbers. After a panic, the next call carries on.
    pub fn settle(&mut self, held: Range<u64>) {
        self.end = self.end.min(held.end);
        self.waiting.truncate((held.end - self.end) as usize);
        match &mut self.samples {
            Some(samples) if held.start < self.end => {
                samples.truncate(self.end - 1 - self.base);
                samples.evict(held.start - self.base);
            }
            _ => self.samples = None,
        }
        while let Some(value) = self.waiting.front() {
            store(&mut self.samples, &mut self.base, &mut self.end, value);
            self.waiting.pop_front();
        }
        self.waiting.shrink_to_fit();
    }

    /// Call it after each push.
    pub fn shrink(&mut self, budget: usize) {
        let is_due = self.end.is_multiple_of(SAMPLES_BETWEEN_SHRINKS);
        if let Some(samples) = self.samples.as_mut().filter(|_| is_due) {
            samples.shrink(1, budget);
        }
    }

    pub fn bytes(&self) -> usize {
        self.samples.as_ref().map_or(0, Samples::bytes)
            + deque_bytes(&self.waiting)
            + self.waiting.iter().map(working_bytes::<T>).sum::<usize>()
    }
}

/// [`Series::push`], for a value that may be borrowed from the series.
fn store<T: Rewind>(
    samples: &mut Option<Samples<T>>,
    base: &mut u64,
    end: &mut u64,
    value: &T::Snapshot,
) {
    match samples {
        Some(samples) => samples.push(value),
        None => {
            *samples = Some(Samples::new(Precision::Exact, value));
            *base = *end;
        }
    }
    *end += 1;
}
