//! The time of each sample.

use super::drift::Point;
use super::packed_times::{Found, PackedTimes};
use crate::memory::{deque_bytes, push_snug, trim};
use crate::time::Time;
use alloc::collections::VecDeque;

#[derive(Clone, Debug)]
pub(super) struct SampleTimes {
    points: PackedTimes,
    /// The samples that nothing is blended into.
    cuts: VecDeque<u64>,
}

impl SampleTimes {
    pub fn new(number: u64, first: Point, tick_rate: u32) -> Self {
        Self { points: PackedTimes::new(number, first, tick_rate), cuts: VecDeque::new() }
    }

    pub fn oldest(&self) -> u64 {
        self.points.oldest()
    }

    pub fn newest(&self) -> u64 {
        self.points.newest()
    }

    pub fn bytes(&self) -> usize {
        self.points.bytes() + deque_bytes(&self.cuts)
    }

    pub fn time(&self, sample: u64) -> Time {
        self.point(sample).time
    }

    pub fn point(&self, sample: u64) -> Point {
        self.points.get(sample)
    }

    pub fn is_cut(&self, sample: u64) -> bool {
        self.cuts.binary_search(&sample).is_ok()
    }

    /// The last sample at or before `time`, or else the oldest.
    pub fn at_or_before(&self, time: Time) -> u64 {
        self.find(time).number
    }

    /// The same, with its time and that of the next.
    pub fn find(&self, time: Time) -> Found {
        self.points.find(time)
    }

    pub fn push_point(&mut self, point: Point, cut: bool) {
        self.points.push(point);
        if cut {
            push_snug(&mut self.cuts, self.points.newest());
        }
    }

    pub fn evict(&mut self, oldest: u64) {
        self.points.evict(oldest);
        self.cuts.drain(..self.cuts.partition_point(|&cut| cut < oldest));
        trim(&mut self.cuts);
    }

    pub fn truncate(&mut self, newest: u64) {
        self.points.truncate(newest);
        self.cuts.truncate(self.cuts.partition_point(|&cut| cut <= newest));
    }
}
