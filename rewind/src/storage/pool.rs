//! Values that are kept whole. A lane holds the number of the version that each sample saw.

use crate::memory::{deque_bytes, push_snug, trim, vec_bytes};
use crate::state::lanes::{AnyVersions, AnyWhole};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::any::Any;

/// The versions of one such field, in every slot of a table.
///
/// Cloning and dropping run users' code, which may panic. So a version is entered in the books
/// after it is cloned, and struck from them before it is dropped.
pub(super) struct Pool {
    versions: Box<dyn AnyVersions>,
    /// The number of each slot's oldest version.
    firsts: Vec<u32>,
    /// The slot of each version that replaced another, oldest first.
    changes: VecDeque<u32>,
    /// How many of those changes each sample made.
    samples: VecDeque<(u64, usize)>,
}

impl Pool {
    pub fn new(versions: Box<dyn AnyVersions>) -> Self {
        Self { versions, firsts: Vec::new(), changes: VecDeque::new(), samples: VecDeque::new() }
    }

    #[inline]
    pub fn get(&self, slot: u32, version: u32) -> &dyn Any {
        let index = version.wrapping_sub(self.firsts[slot as usize]);
        let value = self.versions.get(slot as usize, index as usize);
        value.expect("only a version that was written is read")
    }

    /// Adds a version, unless the latest can stand for it, and then returns its number.
    #[inline]
    pub fn keep(&mut self, slot: u32, sample: u64, value: &dyn AnyWhole) -> Option<u32> {
        let is_same =
            self.versions.latest(slot as usize).is_some_and(|latest| value.is_same(latest));
        (!is_same).then(|| self.push(slot, sample, Some(value.value())))
    }

    /// Lets go of a slot's value. Returns the new version's number, if it had one to let go of.
    pub fn release(&mut self, slot: u32, sample: u64) -> Option<u32> {
        self.versions.latest(slot as usize).is_some().then(|| self.push(slot, sample, None))
    }

    fn push(&mut self, slot: u32, sample: u64, value: Option<&dyn Any>) -> u32 {
        let index = self.versions.push(slot as usize, value);
        if self.firsts.len() <= slot as usize {
            self.firsts.resize(slot as usize + 1, 0);
        }
        push_snug(&mut self.changes, slot);
        match self.samples.back_mut() {
            Some((last, count)) if *last == sample => *count += 1,
            _ => push_snug(&mut self.samples, (sample, 1)),
        }
        self.firsts[slot as usize].wrapping_add(index as u32)
    }

    /// Drops the versions that were replaced by `oldest`.
    pub fn evict(&mut self, oldest: u64) {
        while let Some((_, count)) = self.samples.front_mut().filter(|(at, _)| *at <= oldest) {
            *count -= 1;
            if *count == 0 {
                self.samples.pop_front();
            }
            let slot = self.changes.pop_front().expect("it was counted") as usize;
            self.firsts[slot] = self.firsts[slot].wrapping_add(1);
            self.versions.pop(slot, true);
        }
        trim(&mut self.samples);
        trim(&mut self.changes);
    }

    /// Drops the versions that came after `newest`.
    pub fn truncate(&mut self, newest: u64) {
        while let Some((_, count)) = self.samples.back_mut().filter(|(at, _)| *at > newest) {
            *count -= 1;
            if *count == 0 {
                self.samples.pop_back();
            }
            let slot = self.changes.pop_back().expect("it was counted");
            self.versions.pop(slot as usize, false);
        }
    }

    pub fn bytes(&self) -> usize {
        self.versions.bytes()
            + vec_bytes(&self.firsts)
            + deque_bytes(&self.changes)
            + deque_bytes(&self.samples)
    }
}
