//! Which objects exist in which samples.
//!
//! What has happened since the newest sample is filed under the number of the next, which also
//! stands for the present. These hold between calls:
//!
//! - The lives of one key never share a sample, and only the newest of them can be alive.
//! - A life that has ended is in `deaths` exactly once, and is forgotten when that entry is evicted.
//!   Its birth and its cuts are filed no later, so no journal names a forgotten life.
//! - A life that a sample holds has a slot, and no other life in that sample has the same.

mod arena;
mod journal;
mod key_index;
mod life;
mod long_lives;
mod number_pool;

pub(super) use life::{Life, LifeId, NONE};

use crate::memory::vec_bytes;
use alloc::vec::Vec;
use arena::Arena;
use core::hash::Hash;
use core::ops::{Index, IndexMut};
use journal::Journal;
use key_index::KeyIndex;
use long_lives::LongLives;
use number_pool::NumberPool;

/// Every life that the window holds.
#[derive(Debug)]
pub(super) struct LifeTable<K> {
    arena: Arena<K>,
    by_key: KeyIndex,
    last_serial: u64,
    roll_call: u32,
    /// Every life that is alive at present, and perhaps some that `Timeline::despawn` has ended.
    /// The next roll call drops those, before an eviction can forget them.
    pub current: Vec<LifeId>,
    pub births: Journal,
    pub deaths: Journal,
    long_lives: LongLives,
    /// Lives that nothing is blended into at a sample.
    pub cuts: Journal,
    /// Places in storage. One is free again as soon as a sample without its life is stored, long
    /// before that life leaves the window.
    pub slots: NumberPool,
}

impl<K> Index<LifeId> for LifeTable<K> {
    type Output = Life<K>;

    #[inline]
    fn index(&self, id: LifeId) -> &Life<K> {
        &self.arena[id]
    }
}

impl<K> IndexMut<LifeId> for LifeTable<K> {
    #[inline]
    fn index_mut(&mut self, id: LifeId) -> &mut Life<K> {
        &mut self.arena[id]
    }
}

impl<K> LifeTable<K> {
    pub fn new() -> Self {
        Self {
            arena: Arena::new(),
            by_key: KeyIndex::default(),
            last_serial: 0,
            roll_call: 0,
            current: Vec::new(),
            births: Journal::default(),
            deaths: Journal::default(),
            long_lives: LongLives::default(),
            cuts: Journal::default(),
            slots: NumberPool::default(),
        }
    }

    #[inline]
    pub fn get(&self, id: LifeId) -> Option<&Life<K>> {
        self.arena.get(id)
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.arena.id_limit()
    }

    pub fn bytes(&self) -> usize {
        self.arena.bytes()
            + self.by_key.bytes()
            + vec_bytes(&self.current)
            + self.births.bytes()
            + self.deaths.bytes()
            + self.long_lives.bytes()
            + self.cuts.bytes()
            + self.slots.bytes()
    }

    pub fn alive(&self) -> impl Iterator<Item = LifeId> {
        self.current.iter().copied().filter(|&id| self[id].is_alive())
    }

    /// Each life that is in `sample` or alive, once, among a few others.
    pub fn near(&self, sample: u64) -> impl Iterator<Item = LifeId> {
        self.alive().chain(self.long_lives.near(&self.deaths, sample))
    }

    /// Whether any life begins or ends between two samples, in either order.
    pub fn change_between(&self, one: u64, other: u64) -> bool {
        let after = one.min(other);
        let until = one.max(other);
        self.births.between(after, until).chain(self.deaths.between(after, until)).next().is_some()
    }

    pub fn end(&mut self, id: LifeId, next: u64) {
        self[id].died = next;
        self.deaths.push(next, id);
        self.long_lives.push(self[id].born, next, id);
    }

    /// Never zero, which is what a life starts with.
    pub fn next_roll_call(&mut self) -> u32 {
        self.roll_call = self.roll_call.checked_add(1).unwrap_or(1);
        self.roll_call
    }

    pub fn mark_stale(&mut self) {
        self.arena.iter_mut().for_each(|life| life.stale = true);
    }

    /// Ends the lives that missed a roll call.
    pub fn end_unseen(&mut self, roll_call: u32, next: u64) {
        let mut current = core::mem::take(&mut self.current);
        current.retain(|&id| {
            if self[id].is_alive() && self[id].seen != roll_call {
                self.end(id, next);
            }
            self[id].is_alive()
        });
        self.current = current;
    }

    /// A life's slot, which it is given when it first needs one.
    #[inline]
    pub fn slot(&mut self, id: LifeId) -> u32 {
        if self[id].slot == NONE {
            self[id].slot = self.slots.take();
        }
        self[id].slot
    }

    /// The slots of the lives that end at the sample being written.
    pub fn ending_slots(&self, next: u64) -> Vec<u32> {
        let ended = self.deaths.between(next.saturating_sub(1), next);
        ended.map(|id| self[id].slot).filter(|&slot| slot != NONE).collect()
    }
}

impl<K: Clone + Eq + Hash> LifeTable<K> {
    /// The lives that had this key, newest first.
    pub fn with_key<'a>(&'a self, key: &K) -> impl Iterator<Item = LifeId> + use<'a, K> {
        self.with_key_by(key, u64::MAX)
    }

    /// Those of them that were born by `sample`, found by binary search.
    pub fn with_key_by<'a>(
        &'a self,
        key: &K,
        sample: u64,
    ) -> impl Iterator<Item = LifeId> + use<'a, K> {
        self.by_key.lives(&self.arena, key, sample)
    }

    /// The life that had this key in a sample.
    #[inline(never)]
    pub fn at(&self, key: &K, sample: u64) -> Option<LifeId> {
        self.with_key_by(key, sample).next().filter(|&id| self[id].spans(sample))
    }

    pub fn find_alive(&self, key: &K) -> Option<LifeId> {
        self.with_key(key).next().filter(|&id| self[id].is_alive())
    }

    /// Starts a life. No other with its key may be alive.
    pub fn begin(&mut self, key: &K, next: u64) -> LifeId {
        self.last_serial += 1;
        let id = self.arena.insert(Life::new(key.clone(), self.last_serial, next));
        self.by_key.insert(&self.arena, id);
        self.current.push(id);
        self.births.push(next, id);
        id
    }

    /// A table of just these lives, as the samples `first..=last` know them. They keep their slots.
    pub fn clip(&self, mut lives: Vec<LifeId>, first: u64, last: u64) -> Self {
        // Births are filed in order, and a life's new id is its place in this list.
        let order = |id: &LifeId| (self[*id].born.max(first), self[*id].serial);
        lives.sort_by_key(order);
        let new_id =
            |id| lives.binary_search_by_key(&order(&id), order).ok().map(|at| at as LifeId);
        let mut clip = Self::new();
        for life in lives.iter().map(|&id| &self[id]) {
            let id = clip.begin(&life.key, life.born.max(first));
            clip[id].slot = life.slot;
            clip[id].exempt = life.exempt;
        }
        for (sample, id) in self.deaths.entries(first, last) {
            new_id(id).inspect(|&id| clip.end(id, sample));
        }
        for (sample, id) in self.cuts.entries(first, last) {
            new_id(id).inspect(|&id| clip.cuts.push(sample, id));
        }
        clip.current = clip.alive().collect();
        clip.slots = NumberPool::around(clip.current.iter().copied().map(|id| clip[id].slot));
        clip
    }

    /// Gives back the room that a crowd has left.
    pub fn shrink(&mut self) {
        self.slots.shrink();
        self.arena.shrink();
        self.by_key.shrink(&self.arena);
        self.current.shrink_to(self.current.len() * 2);
    }

    fn forget(&mut self, id: LifeId) -> (LifeId, K) {
        self.by_key.remove(&self.arena, id);
        (id, self.arena.remove(id).key)
    }

    /// Forgets the lives that ended by `oldest`, and returns them.
    pub fn evict(&mut self, oldest: u64) -> Vec<(LifeId, K)> {
        self.births.evict(oldest);
        self.cuts.evict(oldest);
        self.long_lives.journals().for_each(|journal| journal.evict(oldest));
        core::iter::from_fn(|| self.deaths.pop_until(oldest).map(|id| self.forget(id))).collect()
    }

    /// Makes `newest` the last sample, with exactly the lives `in_world` alive after it. Returns the
    /// lives that now never began.
    pub fn truncate(&mut self, newest: u64, in_world: Vec<LifeId>) -> Vec<(LifeId, K)> {
        // Only a life that reaches past `newest` can change.
        let mut touched: Vec<_> =
            self.alive().chain(self.deaths.between(newest, u64::MAX)).collect();
        touched.sort_by_key(|&id| self[id].serial);
        for journal in [&mut self.births, &mut self.deaths, &mut self.cuts] {
            journal.truncate(newest);
        }
        self.long_lives.journals().for_each(|journal| journal.truncate(newest));
        let (kept, unborn): (Vec<_>, Vec<_>) =
            touched.into_iter().partition(|&id| self[id].born <= newest);
        for &id in &kept {
            self[id].died = u64::MAX;
            // What the game calls unchanged is measured from the dropped future.
            self[id].stale = true;
        }
        self.slots = NumberPool::around(kept.iter().map(|&id| self.arena[id].slot));
        self.current = kept;
        // An object that is still in the world keeps its life, which now begins at the next sample.
        // A solo or a cursor that follows it then goes on doing so.
        let roll_call = self.mark_seen(&in_world);
        let (postponed, unborn): (Vec<_>, Vec<_>) =
            unborn.into_iter().partition(|&id| self[id].seen == roll_call);
        postponed.into_iter().for_each(|id| self.postpone(id, newest + 1));
        self.reconcile(newest + 1, in_world);
        // Last, so that none of their ids has gone to a life that `reconcile` began.
        unborn.into_iter().rev().map(|id| self.forget(id)).collect()
    }

    fn postpone(&mut self, id: LifeId, next: u64) {
        let life = &mut self[id];
        life.born = next;
        life.died = u64::MAX;
        life.slot = NONE;
        life.stale = true;
        self.current.push(id);
        self.births.push(next, id);
    }

    /// Takes a roll call that just these lives answer.
    fn mark_seen(&mut self, lives: &[LifeId]) -> u32 {
        let roll_call = self.next_roll_call();
        lives.iter().for_each(|&id| self[id].seen = roll_call);
        roll_call
    }

    /// Makes exactly the objects `in_world` alive, after a move has ended. Exempt objects are why
    /// they may differ: one can stay outside its life's span, or stay away within it.
    pub fn reconcile(&mut self, next: u64, in_world: Vec<LifeId>) {
        let roll_call = self.mark_seen(&in_world);
        self.end_unseen(roll_call, next);
        for old in in_world {
            if !self[old].is_alive() {
                let id = self.begin(&self[old].key.clone(), next);
                self[id].exempt = self[old].exempt;
            }
        }
    }
}
