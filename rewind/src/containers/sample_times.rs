//! The time of each sample.

use crate::memory::{deque_bytes, push_snug, trim};
use crate::time::Time;
use alloc::collections::VecDeque;

/// Evenly spaced samples, up to the next stretch. At a fixed rate one stretch covers a whole history.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: Time,
    first: u64,
    /// In the units of `Time`.
    stride: u64,
}

impl Stretch {
    fn time(self, sample: u64) -> Time {
        Time::from_units(
            self.start.units() + i128::from(sample - self.first) * i128::from(self.stride),
        )
    }
}

#[derive(Debug)]
pub(super) struct SampleTimes {
    stretches: VecDeque<Stretch>,
    /// The samples that nothing is blended into.
    cuts: VecDeque<u64>,
    oldest: u64,
    newest: u64,
}

impl SampleTimes {
    pub fn new(start: Time) -> Self {
        let stretches = [Stretch { start, first: 0, stride: 0 }].into();
        Self { stretches, cuts: VecDeque::new(), oldest: 0, newest: 0 }
    }

    pub fn oldest(&self) -> u64 {
        self.oldest
    }

    pub fn newest(&self) -> u64 {
        self.newest
    }

    pub fn bytes(&self) -> usize {
        deque_bytes(&self.stretches) + deque_bytes(&self.cuts)
    }

    pub fn time(&self, sample: u64) -> Time {
        self.stretches[self.stretches.partition_point(|stretch| stretch.first <= sample) - 1]
            .time(sample)
    }

    pub fn is_cut(&self, sample: u64) -> bool {
        self.cuts.binary_search(&sample).is_ok()
    }

    /// The last sample at or before `time`, or else the oldest.
    pub fn at_or_before(&self, time: Time) -> u64 {
        let next = self.stretches.partition_point(|stretch| stretch.start <= time);
        let Some(stretch) = next.checked_sub(1).map(|index| self.stretches[index]) else {
            return self.oldest;
        };
        let last = self.stretches.get(next).map_or(self.newest, |next| next.first - 1);
        let strides =
            (time - stretch.start).units().checked_div(stretch.stride.into()).unwrap_or(i128::MAX);
        (stretch.first + strides.min((last - stretch.first).into()) as u64).max(self.oldest)
    }

    pub fn push(&mut self, time: Time, cut: bool) {
        self.newest += 1;
        let stretch = self.stretches.back_mut().expect("there is always a sample");
        if stretch.first + 1 == self.newest {
            stretch.stride = (time - stretch.start).units().try_into().unwrap_or(0);
        }
        if stretch.time(self.newest) != time {
            push_snug(&mut self.stretches, Stretch { start: time, first: self.newest, stride: 0 });
        }
        if cut {
            push_snug(&mut self.cuts, self.newest);
        }
    }

    pub fn evict(&mut self, oldest: u64) {
        self.oldest = oldest;
        self.stretches
            .drain(..self.stretches.partition_point(|stretch| stretch.first <= oldest) - 1);
        self.cuts.drain(..self.cuts.partition_point(|&cut| cut <= oldest));
        trim(&mut self.stretches);
        trim(&mut self.cuts);
    }

    pub fn truncate(&mut self, newest: u64) {
        self.newest = newest;
        self.stretches.truncate(self.stretches.partition_point(|stretch| stretch.first <= newest));
        self.cuts.truncate(self.cuts.partition_point(|&cut| cut <= newest));
    }
}
