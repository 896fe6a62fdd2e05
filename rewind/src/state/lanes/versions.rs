//! The values that one field has had, in each slot of a table.
//!
//! This is the part of keeping them that needs their type. Storage does the bookkeeping.

use crate::memory::{deque_bytes, push_snug, reach_snug, trim, vec_bytes};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use core::{any::Any, mem};

/// One version of a value that is kept whole.
#[derive(Clone, Copy)]
pub(crate) enum Version<'a> {
    /// A while without a value.
    Nothing,
    Value(&'a dyn Any),
    Text(&'a str),
}

/// A queue of versions for each slot. Before its oldest, a slot had nothing.
pub(crate) trait AnyVersions {
    /// The latest has an `age` of zero.
    fn get(&self, slot: usize, age: usize) -> Version<'_>;
    /// Adds a clone, and says whether that left an older version to be popped. If the `Clone`
    /// panics, nothing has changed.
    fn push(&mut self, slot: usize, version: Version<'_>) -> bool;
    /// Drops the oldest or the newest. If the `Drop` panics, the value is gone all the same.
    fn pop(&mut self, slot: usize, oldest: bool);
    fn bytes(&self) -> usize;
}

/// Most slots have only ever had one value, so that one needs no allocation.
pub(super) struct Queue<V> {
    latest: Option<V>,
    #[allow(clippy::box_collection, reason = "it is a quarter of the size while there is none")]
    older: Option<Box<VecDeque<Option<V>>>>,
}

impl<V> Queue<V> {
    pub const fn new() -> Self {
        Self { latest: None, older: None }
    }

    pub fn get(&self, age: usize) -> Option<&V> {
        if age == 0 {
            return self.latest.as_ref();
        }
        let older = self.older.as_ref()?;
        older.get(older.len().checked_sub(age)?)?.as_ref()
    }

    fn oldest(&self) -> Option<&V> {
        self.get(self.older.as_ref().map_or(0, |older| older.len()))
    }

    /// From the oldest to the latest.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.older.iter().flat_map(|older| &**older).chain([&self.latest]).flatten()
    }

    pub fn push(&mut self, value: Option<V>) -> bool {
        let replaced = mem::replace(&mut self.latest, value);
        let is_kept = replaced.is_some() || self.older.is_some();
        if is_kept {
            push_snug(self.older.get_or_insert_default(), replaced);
        }
        is_kept
    }

    pub fn pop(&mut self, oldest: bool) -> Option<V> {
        let Some(older) = &mut self.older else { return self.latest.take() };
        let removed = if oldest {
            older.pop_front().flatten()
        } else {
            mem::replace(&mut self.latest, older.pop_back().flatten())
        };
        if older.is_empty() {
            self.older = None;
        } else {
            trim(older);
        }
        removed
    }

    pub fn bytes(&self) -> usize {
        self.older.as_ref().map_or(0, |older| size_of_val(&**older) + deque_bytes(older))
    }
}

/// Keeps a clone of each version.
pub(super) struct Clones<V> {
    slots: Vec<Queue<V>>,
    heap_bytes: fn(&V) -> usize,
    shared_bytes: fn(&V, &V) -> usize,
    /// What the queues and their values hold.
    held: usize,
}

impl<V> Clones<V> {
    pub fn new(heap_bytes: fn(&V) -> usize, shared_bytes: fn(&V, &V) -> usize) -> Self {
        Self { slots: Vec::new(), heap_bytes, shared_bytes, held: 0 }
    }

    fn shared_between(&self, earlier: Option<&V>, later: Option<&V>) -> usize {
        earlier.zip(later).map_or(0, |(earlier, later)| (self.shared_bytes)(earlier, later))
    }
}

impl<V: Clone + 'static> AnyVersions for Clones<V> {
    fn get(&self, slot: usize, age: usize) -> Version<'_> {
        match self.slots.get(slot).and_then(|queue| queue.get(age)) {
            Some(value) => Version::Value(value),
            None => Version::Nothing,
        }
    }

    fn push(&mut self, slot: usize, version: Version<'_>) -> bool {
        let value = match version {
            Version::Value(value) => {
                Some(value.downcast_ref::<V>().expect("it is written as it was described").clone())
            }
            _ => None,
        };
        let latest = self.slots.get(slot).and_then(|queue| queue.get(0));
        let heap =
            value.as_ref().map_or(0, self.heap_bytes) - self.shared_between(latest, value.as_ref());
        let queue = reach_snug(&mut self.slots, slot, Queue::new);
        let before = queue.bytes();
        let is_kept = queue.push(value);
        self.held += heap + queue.bytes() - before;
        is_kept
    }

    fn pop(&mut self, slot: usize, oldest: bool) {
        let queue = &mut self.slots[slot];
        let before = queue.bytes();
        let removed = queue.pop(oldest);
        let queue = &self.slots[slot];
        let shared = if oldest {
            self.shared_between(removed.as_ref(), queue.oldest())
        } else {
            self.shared_between(queue.get(0), removed.as_ref())
        };
        // A value with shared parts may report more now than when it was stored.
        self.held = (self.held + queue.bytes() + shared)
            .saturating_sub(before + removed.as_ref().map_or(0, self.heap_bytes));
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + vec_bytes(&self.slots) + self.held
    }
}
