//! Walking a graph of shared pointers: each target once, and without recursion.

use super::identity::mix;
use alloc::collections::VecDeque;
use hashbrown::HashTable;

/// The pointers of one type that a capture has met.
///
/// The outermost pointer starts a walk and captures every target in turn. Those it meets on the way
/// only join its queue.
pub(super) struct PointerWalk<P> {
    /// Each target's address, and whether it was recorded only where a restore may pass over it.
    seen: HashTable<(usize, bool)>,
    queue: VecDeque<P>,
    /// During a walk, whether a restore may pass over the pointer that started it.
    walk_is_exemptable: Option<bool>,
}

impl<P> PointerWalk<P> {
    pub(super) fn new() -> Self {
        Self { seen: HashTable::new(), queue: VecDeque::new(), walk_is_exemptable: None }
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
        let hash = |address: usize| mix(address as u64);
        if self.seen.len() == self.seen.capacity() {
            // Each capture starts a new table, so it grows in few steps.
            self.seen.reserve(self.seen.len() * 3 + 32, |seen| hash(seen.0));
        }
        let mut is_new = false;
        let (_, only_exemptable) = self
            .seen
            .entry(hash(address), |seen| seen.0 == address, |seen| hash(seen.0))
            .or_insert_with(|| {
                is_new = true;
                (address, exemptable)
            })
            .into_mut();
        let is_needed = is_new || *only_exemptable && !exemptable;
        if !is_needed {
            return false;
        }
        *only_exemptable = exemptable;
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
