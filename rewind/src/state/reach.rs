//! Walking a graph of shared pointers: each target once, and without recursion.

use super::key::mix;
use alloc::{collections::VecDeque, vec, vec::Vec};
use core::mem;

/// The pointers of one type that a capture has met.
///
/// The outermost pointer starts a walk and captures every target in turn. Those it meets on the way
/// only join its queue.
pub(super) struct Reach<P> {
    seen: AddressSet,
    queue: VecDeque<P>,
    /// During a walk, whether a restore may pass over the pointer that started it.
    walk_is_exemptable: Option<bool>,
}

impl<P> Reach<P> {
    pub(super) fn new() -> Self {
        Self { seen: AddressSet::default(), queue: VecDeque::new(), walk_is_exemptable: None }
    }

    /// Queues a target unless it is recorded already. Returns whether that starts a walk, which the
    /// caller must finish with [`next`](Self::next).
    pub(super) fn meet(
        &mut self,
        address: usize,
        exemptable: bool,
        pointer: impl FnOnce() -> P,
    ) -> bool {
        let exemptable = self.walk_is_exemptable.unwrap_or(exemptable);
        // A target follows two counters, so its address is even and the low bit is free for a mark.
        if self.seen.contains(address) || !self.seen.insert(address | usize::from(exemptable)) {
            return false;
        }
        self.queue.push_back(pointer());
        self.walk_is_exemptable.replace(exemptable).is_none()
    }

    pub(super) fn next(&mut self) -> Option<P> {
        let next = self.queue.pop_front();
        if next.is_none() {
            self.walk_is_exemptable = None;
        }
        next
    }
}

/// A hash set with open addressing, in which zero is an empty slot.
#[derive(Default)]
struct AddressSet {
    slots: Vec<usize>,
    len: usize,
}

impl AddressSet {
    fn contains(&self, address: usize) -> bool {
        self.len > 0 && self.slots[self.slot(address)] == address
    }

    /// Returns whether the address is new.
    fn insert(&mut self, address: usize) -> bool {
        if self.len * 2 >= self.slots.len() {
            let larger = vec![0; (self.slots.len() * 4).max(64)];
            for known in mem::replace(&mut self.slots, larger).into_iter().filter(|&a| a != 0) {
                let slot = self.slot(known);
                self.slots[slot] = known;
            }
        }
        let slot = self.slot(address);
        let is_new = mem::replace(&mut self.slots[slot], address) == 0;
        self.len += usize::from(is_new);
        is_new
    }

    /// Where the address is, or would go.
    fn slot(&self, address: usize) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = mix(address as u64) as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] != address {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
