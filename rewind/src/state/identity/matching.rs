//! Finding each key of one list in another. Duplicates match in order, and it takes linear time.

use alloc::{vec, vec::Vec};
use hashbrown::{HashTable, hash_table::Entry};

/// How many keys in a row may have gone from a list that otherwise keeps its order.
const LONGEST_GAP: usize = 8;

/// For each of the `new` keys, the index of the `old` key that it continues.
pub(super) fn match_by<K: Copy + Eq>(
    old: &[K],
    new: &[K],
    hash: impl Fn(K) -> u64 + Copy,
) -> Vec<Option<usize>> {
    // Most lists keep their order, so only the few keys that came, went or moved need a table.
    let mut matches = vec![None; new.len()];
    let mut old_left = Vec::new();
    let mut new_left = Vec::new();
    let mut next = 0;
    for (index, key) in new.iter().enumerate() {
        match old[next..].iter().take(LONGEST_GAP + 1).position(|old| old == key) {
            Some(gap) => {
                old_left.extend(next..next + gap);
                matches[index] = Some(next + gap);
                next += gap + 1;
            }
            None => new_left.push(index),
        }
    }
    old_left.extend(next..old.len());

    // If one of those has a duplicate among the others, that may have been matched out of turn.
    let mut left = HashTable::with_capacity(old_left.len() + new_left.len());
    for key in old_left.iter().map(|&at| old[at]).chain(new_left.iter().map(|&at| new[at])) {
        left.entry(hash(key), |&other| other == key, |&other| hash(other)).or_insert(key);
    }
    let is_left = |key| left.find(hash(key), |&other| other == key).is_some();
    if !left.is_empty() && matches.iter().flatten().any(|&at| is_left(old[at])) {
        old_left = (0..old.len()).collect();
        new_left = (0..new.len()).collect();
    }

    let mut unclaimed = Unclaimed::new(old, &old_left, hash);
    for index in new_left {
        matches[index] = unclaimed.claim(new[index], hash);
    }
    matches
}

/// Some of the keys of a list, each to be claimed once.
struct Unclaimed<'a, K> {
    keys: &'a [K],
    indices: &'a [usize],
    /// For each key, the first position in `indices` that has it.
    firsts: HashTable<usize>,
    /// For each position, the next with the same key.
    later: Vec<Option<usize>>,
}

impl<'a, K: Copy + Eq> Unclaimed<'a, K> {
    fn new(keys: &'a [K], indices: &'a [usize], hash: impl Fn(K) -> u64) -> Self {
        let key = |&position: &usize| keys[indices[position]];
        let mut firsts = HashTable::with_capacity(indices.len());
        let mut later = vec![None; indices.len()];
        for position in (0..indices.len()).rev() {
            let own = key(&position);
            match firsts.entry(hash(own), |other| key(other) == own, |other| hash(key(other))) {
                Entry::Occupied(mut first) => {
                    later[position] = Some(core::mem::replace(first.get_mut(), position));
                }
                Entry::Vacant(first) => _ = first.insert(position),
            }
        }
        Self { keys, indices, firsts, later }
    }

    fn claim(&mut self, key: K, hash: impl Fn(K) -> u64) -> Option<usize> {
        let has_key = |&position: &usize| self.keys[self.indices[position]] == key;
        let mut first = self.firsts.find_entry(hash(key), has_key).ok()?;
        let position = *first.get();
        match self.later[position] {
            Some(next) => *first.get_mut() = next,
            None => _ = first.remove(),
        }
        Some(self.indices[position])
    }
}
