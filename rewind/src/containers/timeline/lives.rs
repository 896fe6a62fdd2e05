//! Which objects exist in which samples.
//!
//! What has happened since the newest sample is filed under the number of the next, which also
//! stands for the present.

use crate::state::Fingerprint;
use crate::storage::{deque_bytes, push_snug, trim, vec_bytes};
use alloc::{collections::VecDeque, vec, vec::Vec};
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

/// An index into [`Lives`]. It is used again once its life has left the window.
pub(super) type LifeId = u32;
pub(super) const NONE: u32 = u32::MAX;

/// One object, from its spawn to its despawn.
#[derive(Debug)]
pub(super) struct Life<K> {
    pub key: K,
    /// Counts up from life to life, and is never used again.
    pub serial: u64,
    pub born: u64,
    /// The first sample without it.
    pub died: u64,
    /// Its place in storage, or `NONE` until it is first sampled.
    pub slot: u32,
    /// The life that was shown after it last time, which saves hashing the next key.
    pub follower: LifeId,
    /// Its neighbours in the hash table's chain.
    older: LifeId,
    newer: LifeId,
    /// The last roll call that it answered.
    pub seen: u32,
    /// Whether storage may lack its latest state.
    pub stale: bool,
    pub exempt: bool,
}

impl<K> Life<K> {
    #[inline]
    pub fn spans(&self, sample: u64) -> bool {
        self.born <= sample && sample < self.died
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.died == u64::MAX
    }
}

/// Things that happened to lives, in the order of their samples.
#[derive(Debug, Default)]
pub(super) struct Log(VecDeque<(u64, LifeId)>);

impl Log {
    pub fn push(&mut self, sample: u64, life: LifeId) {
        push_snug(&mut self.0, (sample, life));
    }

    /// The lives filed under a sample after `after`, up to and including `until`.
    pub fn between(&self, after: u64, until: u64) -> impl Iterator<Item = LifeId> {
        let end = |sample| self.0.partition_point(|&(at, _)| at <= sample);
        self.0.range(end(after)..end(until.max(after))).map(|&(_, life)| life)
    }

    fn pop_until(&mut self, sample: u64) -> Option<LifeId> {
        let &(_, life) = self.0.front().filter(|&&(at, _)| at <= sample)?;
        self.0.pop_front();
        trim(&mut self.0);
        Some(life)
    }

    fn truncate(&mut self, newest: u64) {
        self.0.truncate(self.0.partition_point(|&(at, _)| at <= newest));
    }
}

#[derive(Debug)]
pub(super) struct Lives<K> {
    all: Vec<Option<Life<K>>>,
    vacant: Vec<LifeId>,
    /// A hash table of every life. `alloc` has none, and keys need not be `Ord`.
    buckets: Vec<LifeId>,
    serial: u64,
    roll_call: u32,
    /// Every life that is alive at present, and perhaps some that `Timeline::despawn` has ended.
    pub current: Vec<LifeId>,
    pub births: Log,
    pub deaths: Log,
    /// Lives that nothing is blended into at a sample.
    pub cuts: Log,
    free_slots: Vec<u32>,
    slots: u32,
}

impl<K> Index<LifeId> for Lives<K> {
    type Output = Life<K>;

    #[inline]
    fn index(&self, id: LifeId) -> &Life<K> {
        self.all[id as usize].as_ref().expect("the life is still held")
    }
}

impl<K> IndexMut<LifeId> for Lives<K> {
    #[inline]
    fn index_mut(&mut self, id: LifeId) -> &mut Life<K> {
        self.all[id as usize].as_mut().expect("the life is still held")
    }
}

impl<K> Lives<K> {
    pub fn new() -> Self {
        let (all, vacant, current, births, deaths, cuts, free_slots) = Default::default();
        let buckets = vec![NONE];
        Self {
            all,
            vacant,
            buckets,
            serial: 0,
            current,
            roll_call: 0,
            births,
            deaths,
            cuts,
            free_slots,
            slots: 0,
        }
    }

    #[inline]
    pub fn get(&self, id: LifeId) -> Option<&Life<K>> {
        self.all.get(id as usize)?.as_ref()
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        let lists = [&self.vacant, &self.buckets, &self.current, &self.free_slots].map(vec_bytes);
        let logs = [&self.births, &self.deaths, &self.cuts].map(|log| deque_bytes(&log.0));
        vec_bytes(&self.all) + lists.into_iter().chain(logs).sum::<usize>()
    }

    pub fn alive(&self) -> impl Iterator<Item = LifeId> {
        self.current.iter().copied().filter(|&id| self[id].is_alive())
    }

    /// Whether any life begins or ends between two samples, in either order.
    pub fn change_between(&self, one: u64, other: u64) -> bool {
        let (after, until) = (one.min(other), one.max(other));
        self.births.between(after, until).chain(self.deaths.between(after, until)).next().is_some()
    }

    pub fn end(&mut self, id: LifeId, next: u64) {
        self[id].died = next;
        self.deaths.push(next, id);
    }

    /// Never zero, which is what a life starts with.
    pub fn next_roll_call(&mut self) -> u32 {
        self.roll_call = self.roll_call.checked_add(1).unwrap_or(1);
        self.roll_call
    }

    pub fn mark_stale(&mut self) {
        self.all.iter_mut().flatten().for_each(|life| life.stale = true);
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

    #[inline]
    pub fn slot(&mut self, id: LifeId) -> u32 {
        if self[id].slot == NONE {
            self[id].slot = self.free_slots.pop().unwrap_or(self.slots);
            self.slots = self.slots.max(self[id].slot + 1);
        }
        self[id].slot
    }

    /// The slots of the lives that end at the sample being written.
    pub fn ending_slots(&self, next: u64) -> Vec<u32> {
        let ended = self.deaths.between(next.saturating_sub(1), next);
        ended.map(|id| self[id].slot).filter(|&slot| slot != NONE).collect()
    }

    pub fn free_slots(&mut self, slots: Vec<u32>) {
        self.free_slots.extend(slots);
    }
}

impl<K: Clone + Eq + Hash> Lives<K> {
    fn bucket(&self, key: &K) -> usize {
        Fingerprint::of_hash(key).finish() as usize & (self.buckets.len() - 1)
    }

    /// The lives that had this key, newest first.
    pub fn with_key<'a>(&'a self, key: &'a K) -> impl Iterator<Item = LifeId> + 'a {
        let link = |id| Some(id).filter(|&id| id != NONE);
        core::iter::successors(link(self.buckets[self.bucket(key)]), move |&id| {
            link(self[id].older)
        })
        .filter(move |&id| self[id].key == *key)
    }

    pub fn find_alive(&self, key: &K) -> Option<LifeId> {
        self.with_key(key).next().filter(|&id| self[id].is_alive())
    }

    pub fn begin(&mut self, key: &K, next: u64) -> LifeId {
        if self.vacant.is_empty() && self.all.len() == self.buckets.len() {
            self.rehash();
        }
        let (bucket, key) = (self.bucket(key), key.clone());
        let id = self.vacant.pop().unwrap_or_else(|| {
            if self.all.len() == self.all.capacity() {
                self.all.reserve_exact(self.all.len() / 4 + 4);
            }
            self.all.push(None);
            self.all.len() as LifeId - 1
        });
        self.serial += 1;
        self.all[id as usize] = Some(Life {
            key,
            serial: self.serial,
            born: next,
            died: u64::MAX,
            slot: NONE,
            follower: NONE,
            older: NONE,
            newer: NONE,
            seen: 0,
            stale: true,
            exempt: false,
        });
        self.link(id, bucket);
        self.current.push(id);
        self.births.push(next, id);
        id
    }

    fn rehash(&mut self) {
        let mut ids: Vec<LifeId> = (0..self.all.len() as LifeId).collect();
        ids.sort_by_key(|&id| self[id].serial);
        self.buckets = vec![NONE; self.buckets.len() * 2];
        for id in ids {
            self.link(id, self.bucket(&self[id].key));
        }
    }

    fn link(&mut self, id: LifeId, bucket: usize) {
        let older = core::mem::replace(&mut self.buckets[bucket], id);
        (self[id].older, self[id].newer) = (older, NONE);
        if older != NONE {
            self[older].newer = id;
        }
    }

    fn forget(&mut self, id: LifeId) -> (LifeId, K) {
        let (bucket, Life { older, newer, .. }) = (self.bucket(&self[id].key), &self[id]);
        let (older, newer) = (*older, *newer);
        *(if newer == NONE { &mut self.buckets[bucket] } else { &mut self[newer].older }) = older;
        if older != NONE {
            self[older].newer = newer;
        }
        self.vacant.push(id);
        (id, self.all[id as usize].take().expect("just seen").key)
    }

    /// Forgets the lives that ended by `oldest`, and returns them.
    pub fn evict(&mut self, oldest: u64) -> Vec<(LifeId, K)> {
        while self.births.pop_until(oldest).or_else(|| self.cuts.pop_until(oldest)).is_some() {}
        core::iter::from_fn(|| self.deaths.pop_until(oldest).map(|id| self.forget(id))).collect()
    }

    /// Makes `newest` the last sample, with exactly the lives `in_world` alive after it. Returns the
    /// lives that now never began.
    pub fn truncate(&mut self, newest: u64, in_world: Vec<LifeId>) -> Vec<(LifeId, K)> {
        let mut touched: Vec<_> =
            self.alive().chain(self.deaths.between(newest, u64::MAX)).collect();
        touched.sort_by_key(|&id| self[id].serial);
        for log in [&mut self.births, &mut self.deaths, &mut self.cuts] {
            log.truncate(newest);
        }
        let (kept, unborn): (Vec<_>, Vec<_>) =
            touched.into_iter().partition(|&id| self[id].born <= newest);
        let mut used = vec![false; self.slots as usize];
        for &id in &kept {
            used[self[id].slot as usize] = true;
            (self[id].died, self[id].stale) = (u64::MAX, true);
        }
        self.free_slots = (0..self.slots).rev().filter(|&slot| !used[slot as usize]).collect();
        self.current = kept;
        unborn.iter().for_each(|&id| self[id].died = self[id].born);
        self.reconcile(newest + 1, in_world);
        unborn.into_iter().rev().map(|id| self.forget(id)).collect()
    }

    /// Makes exactly the objects `in_world` alive, after a move has ended. Exempt objects are why
    /// they may differ: one can stay outside its life's span, or stay away within it.
    pub fn reconcile(&mut self, next: u64, in_world: Vec<LifeId>) {
        let roll_call = self.next_roll_call();
        in_world.iter().for_each(|&id| self[id].seen = roll_call);
        self.end_unseen(roll_call, next);
        for old in in_world {
            if !self[old].is_alive() {
                let id = self.begin(&self[old].key.clone(), next);
                self[id].exempt = self[old].exempt;
            }
        }
    }
}
