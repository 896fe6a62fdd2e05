//! Values that are kept whole. A lane holds the number of the version that each sample saw.

use crate::memory::{deque_bytes, push_snug, reach_snug, trim, vec_bytes};
use crate::state::lanes::{AnyVersions, AnyWhole, Version};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::ops::Range;

/// Marks a change that left no older version behind. No slot's number has this bit.
const FIRST_VALUE: u32 = 1 << 31;

/// The versions of one such field, in every slot of a table.
///
/// Cloning and dropping run users' code, which may panic. So a version is entered in the books
/// after it is cloned, and struck from them before it is dropped.
pub(super) struct Pool {
    new_versions: fn() -> Box<dyn AnyVersions>,
    versions: Box<dyn AnyVersions>,
    /// The number of each slot's latest version. A lane is zero until it is first written.
    latest: Vec<u32>,
    /// The slot of each version that was added, oldest first.
    changes: VecDeque<u32>,
    /// How many changes have gone from the front.
    evicted: u64,
    /// Each sample that made any, and how many had been made by its end.
    samples: VecDeque<(u64, u64)>,
}

impl Pool {
    pub fn new(new_versions: fn() -> Box<dyn AnyVersions>) -> Self {
        Self {
            new_versions,
            versions: new_versions(),
            latest: Vec::new(),
            changes: VecDeque::new(),
            evicted: 0,
            samples: VecDeque::new(),
        }
    }

    #[inline]
    pub fn get(&self, slot: u32, version: u32) -> Version<'_> {
        let age = self.latest[slot as usize].wrapping_sub(version);
        self.versions.get(slot as usize, age as usize)
    }

    /// Whether a slot's latest version can stand for `value`.
    #[inline]
    pub fn has(&self, slot: u32, value: &dyn AnyWhole) -> bool {
        value.is_version(self.versions.get(slot as usize, 0))
    }

    /// Adds a version, unless the latest can stand for it, and then returns its number.
    #[inline]
    pub fn keep(&mut self, slot: u32, sample: u64, value: &dyn AnyWhole) -> Option<u32> {
        (!self.has(slot, value)).then(|| self.push(slot, sample, value.version()))
    }

    /// Lets go of a slot's value. Returns the new version's number, if it had one to let go of.
    pub fn release(&mut self, slot: u32, sample: u64) -> Option<u32> {
        let has_value = !matches!(self.versions.get(slot as usize, 0), Version::Nothing);
        has_value.then(|| self.push(slot, sample, Version::Nothing))
    }

    fn push(&mut self, slot: u32, sample: u64, version: Version<'_>) -> u32 {
        let left_older = self.versions.push(slot as usize, version);
        push_snug(&mut self.changes, if left_older { slot } else { slot | FIRST_VALUE });
        let made = self.made();
        match self.samples.back_mut() {
            Some((last, end)) if *last == sample => *end = made,
            _ => push_snug(&mut self.samples, (sample, made)),
        }
        let latest = reach_snug(&mut self.latest, slot as usize, || 0);
        *latest = latest.wrapping_add(1);
        *latest
    }

    fn made(&self) -> u64 {
        self.evicted + self.changes.len() as u64
    }

    /// How many changes had been made by the end of `sample`.
    fn made_by(&self, sample: u64) -> u64 {
        let later = self.samples.partition_point(|&(at, _)| at <= sample);
        later.checked_sub(1).map_or(self.evicted, |index| self.samples[index].1)
    }

    /// Drops the versions that were replaced by `oldest`.
    pub fn evict(&mut self, oldest: u64) {
        while let Some(&(_, end)) = self.samples.front().filter(|(at, _)| *at <= oldest) {
            while self.evicted < end {
                let slot = self.changes.pop_front().expect("it was counted");
                self.evicted += 1;
                if slot & FIRST_VALUE == 0 {
                    self.versions.pop(slot as usize, true);
                }
            }
            self.samples.pop_front();
        }
        trim(&mut self.samples);
        trim(&mut self.changes);
    }

    /// Drops the versions that came after `newest`.
    pub fn truncate(&mut self, newest: u64) {
        let kept = self.made_by(newest);
        while self.made() > kept {
            let slot = (self.changes.pop_back().expect("it was counted") & !FIRST_VALUE) as usize;
            self.latest[slot] = self.latest[slot].wrapping_sub(1);
            self.versions.pop(slot, false);
        }
        self.samples.truncate(self.samples.partition_point(|&(at, _)| at <= newest));
    }

    /// A copy for the samples from `first` to `last`, given each slot's version at `last`.
    pub fn clip(&self, first: u64, last: u64, at_last: impl Iterator<Item = u32>) -> Self {
        let slots = |changes: Range<u64>| {
            let [start, end] = [changes.start, changes.end].map(|at| (at - self.evicted) as usize);
            self.changes.range(start..end).map(|slot| slot & !FIRST_VALUE)
        };
        let mut done = self.made_by(first);
        let mut clip = Self::new(self.new_versions);
        clip.latest = at_last.take(self.latest.len()).collect();
        for slot in slots(done..self.made_by(last)) {
            clip.latest[slot as usize] = clip.latest[slot as usize].wrapping_sub(1);
        }
        for (slot, &version) in (0..).zip(&clip.latest) {
            clip.versions.push(slot as usize, self.get(slot, version));
        }
        let later = self.samples.range(self.samples.partition_point(|&(at, _)| at <= first)..);
        for &(sample, end) in later.take_while(|&&(at, _)| at <= last) {
            for slot in slots(done..end) {
                let next = clip.latest[slot as usize].wrapping_add(1);
                clip.push(slot, sample, self.get(slot, next));
            }
            done = end;
        }
        clip
    }

    pub fn bytes(&self) -> usize {
        self.versions.bytes()
            + vec_bytes(&self.latest)
            + deque_bytes(&self.changes)
            + deque_bytes(&self.samples)
    }
}
