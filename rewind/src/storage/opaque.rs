//! Values that are kept whole. A lane holds the number of the version that each sample saw.

use super::{deque_bytes, push_snug, trim, vec_bytes};
use alloc::{collections::VecDeque, vec::Vec};
use core::any::Any;

/// The versions of one opaque field, in every slot of a table.
pub(super) struct Pool<V> {
    slots: Vec<Versions<V>>,
    /// The slot of each version that replaced another, oldest first.
    changes: VecDeque<u32>,
    /// How many of those changes each sample made.
    samples: VecDeque<(u64, usize)>,
    heap_bytes: fn(&V) -> usize,
    /// What the slots' deques and their values hold.
    held: usize,
}

struct Versions<V> {
    first: u32,
    /// `None` while the slot or its variant is unused.
    values: VecDeque<Option<V>>,
}

impl<V> Pool<V> {
    pub fn new(heap_bytes: fn(&V) -> usize) -> Self {
        let (changes, samples) = (VecDeque::new(), VecDeque::new());
        Self { slots: Vec::new(), changes, samples, heap_bytes, held: 0 }
    }

    pub fn get(&self, slot: u32, version: u32) -> &V {
        let versions = &self.slots[slot as usize];
        versions.values[version.wrapping_sub(versions.first) as usize]
            .as_ref()
            .expect("only a version that was written is read")
    }

    pub fn latest(&self, slot: u32) -> Option<&V> {
        self.slots.get(slot as usize)?.values.back()?.as_ref()
    }

    /// Adds a version and returns its number.
    pub fn push(&mut self, slot: u32, sample: u64, value: Option<V>) -> u32 {
        let heap = value.as_ref().map_or(0, self.heap_bytes);
        if self.slots.len() <= slot as usize {
            let unused = || Versions { first: 0, values: VecDeque::new() };
            self.slots.resize_with(slot as usize + 1, unused);
        }
        self.edit(slot, |versions| {
            if versions.values.is_empty() {
                versions.values.reserve_exact(2);
                versions.values.push_back(None);
            }
            push_snug(&mut versions.values, value);
            None
        });
        self.held += heap;
        push_snug(&mut self.changes, slot);
        match self.samples.back_mut() {
            Some((last, count)) if *last == sample => *count += 1,
            _ => push_snug(&mut self.samples, (sample, 1)),
        }
        let versions = &self.slots[slot as usize];
        versions.first.wrapping_add(versions.values.len() as u32 - 1)
    }

    /// Changes a slot's versions, and accounts for the value that `edit` takes out.
    fn edit(&mut self, slot: u32, edit: impl FnOnce(&mut Versions<V>) -> Option<V>) -> Option<V> {
        let versions = &mut self.slots[slot as usize];
        let before = deque_bytes(&versions.values);
        let removed = edit(versions);
        trim(&mut versions.values);
        // A value with shared parts may report more now than when it was stored.
        self.held = (self.held + deque_bytes(&versions.values))
            .saturating_sub(before + removed.as_ref().map_or(0, self.heap_bytes));
        removed
    }
}

/// A [`Pool`] of any type.
pub(super) trait AnyPool: Any {
    /// Lets go of a slot's value. Returns the new version's number, if it had one to let go of.
    fn release(&mut self, slot: u32, sample: u64) -> Option<u32>;
    fn evict(&mut self, oldest: u64);
    fn truncate(&mut self, newest: u64);
    fn bytes(&self) -> usize;
}

// The books are settled before each value is dropped, in case its `Drop` panics.
impl<V: 'static> AnyPool for Pool<V> {
    fn release(&mut self, slot: u32, sample: u64) -> Option<u32> {
        self.latest(slot).is_some().then(|| self.push(slot, sample, None))
    }

    fn evict(&mut self, oldest: u64) {
        while let Some((_, count)) = self.samples.front_mut().filter(|(at, _)| *at <= oldest) {
            *count -= 1;
            if *count == 0 {
                self.samples.pop_front();
            }
            let slot = self.changes.pop_front().expect("it was counted");
            self.edit(slot, |versions| {
                versions.first = versions.first.wrapping_add(1);
                versions.values.pop_front().flatten()
            });
        }
        trim(&mut self.samples);
        trim(&mut self.changes);
    }

    fn truncate(&mut self, newest: u64) {
        while let Some((_, count)) = self.samples.back_mut().filter(|(at, _)| *at > newest) {
            *count -= 1;
            if *count == 0 {
                self.samples.pop_back();
            }
            let slot = self.changes.pop_back().expect("it was counted");
            self.edit(slot, |versions| versions.values.pop_back().flatten());
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + vec_bytes(&self.slots)
            + deque_bytes(&self.changes)
            + deque_bytes(&self.samples)
            + self.held
    }
}
