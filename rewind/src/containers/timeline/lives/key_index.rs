use super::arena::Arena;
use super::life::{LifeId, NONE};
use crate::state::Fingerprint;
use core::hash::{Hash, Hasher};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Finds lives by key.
///
/// The table holds only the newest life of each key, and the others hang from it by their `older`
/// and `newer` links. So a key that is used over and over does not slow the search for any other.
#[derive(Debug, Default)]
pub struct KeyIndex {
    newest: HashTable<LifeId>,
}

fn hash(key: &impl Hash) -> u64 {
    Fingerprint::of_hash(key).finish()
}

impl KeyIndex {
    /// The lives that had this key, newest first.
    pub fn lives<'a, K: Eq + Hash>(
        &self,
        arena: &'a Arena<K>,
        key: &K,
    ) -> impl Iterator<Item = LifeId> + use<'a, K> {
        let newest = self.newest.find(hash(key), |&id| arena[id].key == *key).copied();
        core::iter::successors(newest, |&id| Some(arena[id].older).filter(|&older| older != NONE))
    }

    /// Makes a life the newest of its key.
    pub fn insert<K: Eq + Hash>(&mut self, arena: &mut Arena<K>, id: LifeId) {
        let key = &arena[id].key;
        let has_key = |&other: &LifeId| arena[other].key == *key;
        match self.newest.entry(hash(key), has_key, |&other| hash(&arena[other].key)) {
            Entry::Vacant(entry) => _ = entry.insert(id),
            Entry::Occupied(mut entry) => {
                let older = core::mem::replace(entry.get_mut(), id);
                arena[id].older = older;
                arena[older].newer = id;
            }
        }
    }

    pub fn remove<K: Hash>(&mut self, arena: &mut Arena<K>, id: LifeId) {
        let older = arena[id].older;
        let newer = arena[id].newer;
        if newer != NONE {
            arena[newer].older = older;
        } else if let Ok(mut entry) = self.newest.find_entry(hash(&arena[id].key), |&at| at == id) {
            match older {
                NONE => _ = entry.remove(),
                _ => *entry.get_mut() = older,
            }
        }
        if older != NONE {
            arena[older].newer = newer;
        }
    }

    pub fn bytes(&self) -> usize {
        self.newest.allocation_size()
    }
}
