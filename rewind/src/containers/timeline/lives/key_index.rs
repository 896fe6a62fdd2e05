use super::arena::Arena;
use super::life::LifeId;
use crate::memory::{deque_bytes, push_snug, trim};
use crate::state::Fingerprint;
use alloc::collections::VecDeque;
use core::hash::{Hash, Hasher};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Finds lives by key.
///
/// Each key has one entry in each table at most, so one that is used over and over does not slow the
/// search for any other.
#[derive(Debug, Default)]
pub struct KeyIndex {
    newest: HashTable<LifeId>,
    /// The other lives of each key that has any, oldest first.
    earlier: HashTable<VecDeque<LifeId>>,
    earlier_bytes: usize,
}

fn hash(key: &impl Hash) -> u64 {
    Fingerprint::of_hash(key).finish()
}

impl KeyIndex {
    /// The lives that had this key and were born by `sample`, newest first.
    pub fn lives<'a, K: Eq + Hash>(
        &'a self,
        arena: &'a Arena<K>,
        key: &K,
        sample: u64,
    ) -> impl Iterator<Item = LifeId> + use<'a, K> {
        let hash = hash(key);
        let is_born = move |id: &LifeId| arena[*id].born <= sample;
        let newest = self.newest.find(hash, |&id| arena[id].key == *key).copied();
        let earlier = newest.into_iter().filter_map(move |newest| {
            self.earlier.find(hash, |lives| arena[lives[0]].key == arena[newest].key)
        });
        let earlier = earlier.flat_map(move |all| all.range(..all.partition_point(is_born)).rev());
        newest.filter(is_born).into_iter().chain(earlier.copied())
    }

    /// Makes a life the newest of its key.
    pub fn insert<K: Eq + Hash>(&mut self, arena: &Arena<K>, id: LifeId) {
        let key = &arena[id].key;
        let hash_of = |id: LifeId| hash(&arena[id].key);
        let hash = hash(key);
        match self.newest.entry(hash, |&it| arena[it].key == *key, |&it| hash_of(it)) {
            Entry::Vacant(entry) => _ = entry.insert(id),
            Entry::Occupied(mut entry) => {
                let lives =
                    self.earlier.entry(hash, |it| arena[it[0]].key == *key, |it| hash_of(it[0]));
                let lives = lives.or_insert_with(VecDeque::new).into_mut();
                self.earlier_bytes -= deque_bytes(lives);
                push_snug(lives, core::mem::replace(entry.get_mut(), id));
                self.earlier_bytes += deque_bytes(lives);
            }
        }
    }

    pub fn remove<K: Eq + Hash>(&mut self, arena: &Arena<K>, id: LifeId) {
        let key = &arena[id].key;
        let hash = hash(key);
        let newest = self.newest.find_entry(hash, |&it| it == id).ok();
        let Ok(mut earlier) = self.earlier.find_entry(hash, |it| arena[it[0]].key == *key) else {
            _ = newest.map(|entry| entry.remove());
            return;
        };
        let lives = earlier.get_mut();
        self.earlier_bytes -= deque_bytes(lives);
        if let Some(mut newest) = newest {
            *newest.get_mut() = lives.pop_back().expect("no list is empty");
        } else if lives[0] == id {
            lives.pop_front();
        } else {
            // It lay in a dropped future, so it is near the end.
            lives.iter().rposition(|&it| it == id).and_then(|index| lives.remove(index));
        }
        if lives.is_empty() {
            earlier.remove();
        } else {
            trim(lives);
            self.earlier_bytes += deque_bytes(lives);
        }
    }

    pub fn shrink<K: Hash>(&mut self, arena: &Arena<K>) {
        self.newest.shrink_to(self.newest.len() * 2, |&id| hash(&arena[id].key));
        self.earlier.shrink_to(self.earlier.len() * 2, |lives| hash(&arena[lives[0]].key));
    }

    pub fn bytes(&self) -> usize {
        self.newest.allocation_size() + self.earlier.allocation_size() + self.earlier_bytes
    }
}
