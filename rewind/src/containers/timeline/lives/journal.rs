use super::life::LifeId;
use crate::memory::{deque_bytes, push_snug, trim};
use alloc::collections::VecDeque;

/// One kind of thing that happens to lives, each filed under the first sample that shows it.
///
/// Entries are only ever filed under the next sample, so they are sorted, and a move of the playhead
/// finds those that it crosses by binary search.
#[derive(Debug, Default)]
pub struct Journal(VecDeque<(u64, LifeId)>);

impl Journal {
    pub fn push(&mut self, sample: u64, life: LifeId) {
        push_snug(&mut self.0, (sample, life));
    }

    /// The lives filed under a sample after `after`, up to and including `until`.
    pub fn between(&self, after: u64, until: u64) -> impl Iterator<Item = LifeId> {
        self.entries(after, until).map(|(_, life)| life)
    }

    /// The same, each with its sample.
    pub fn entries(&self, after: u64, until: u64) -> impl Iterator<Item = (u64, LifeId)> {
        self.0.range(self.end_of(after)..self.end_of(until.max(after))).copied()
    }

    /// Takes out the first entry, if it is filed under `sample` or earlier.
    pub fn pop_until(&mut self, sample: u64) -> Option<LifeId> {
        let &(_, life) = self.0.front().filter(|&&(at, _)| at <= sample)?;
        self.0.pop_front();
        trim(&mut self.0);
        Some(life)
    }

    /// Drops the entries up to and including those of `oldest`, which no move can cross.
    pub fn evict(&mut self, oldest: u64) {
        while self.pop_until(oldest).is_some() {}
    }

    /// Drops the entries after those of `newest`.
    pub fn truncate(&mut self, newest: u64) {
        self.0.truncate(self.end_of(newest));
    }

    fn end_of(&self, sample: u64) -> usize {
        self.0.partition_point(|&(at, _)| at <= sample)
    }

    pub fn bytes(&self) -> usize {
        deque_bytes(&self.0)
    }
}
