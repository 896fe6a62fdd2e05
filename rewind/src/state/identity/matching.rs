//! Finding each key of one list in another, in linear time.

use alloc::{vec, vec::Vec};
use hashbrown::{HashTable, hash_table::Entry};

/// Stands in for the index of a key that has no match. No list is that long.
pub(crate) const UNMATCHED: u32 = u32::MAX;

/// How many keys in a row may have gone from a list that otherwise keeps its order.
const LONGEST_GAP: usize = 8;

/// For each of the `new` keys, the index of the `old` key that it continues. Duplicates match in
/// order.
pub(super) fn match_by<K: Copy + Eq>(
    old: &[K],
    new: &[K],
    hash: impl Fn(K) -> u64 + Copy,
) -> Vec<u32> {
    let (mut matches, mut old_left, mut new_left) = match_in_order(old, new);
    if !old_left.is_empty() || !new_left.is_empty() {
        // If one of those has a duplicate among the others, that may have been matched out of turn.
        let left = old_left.iter().map(|&at| old[at]).chain(new_left.iter().map(|&at| new[at]));
        let left = Sieve::new(left, old_left.len() + new_left.len(), hash);
        let mut matched = new.iter().zip(&matches).filter(|(_, old)| **old != UNMATCHED);
        if matched.any(|(&key, _)| left.has(key, hash)) {
            old_left = (0..old.len()).collect();
            new_left = (0..new.len()).collect();
        }
    }
    match_the_rest(old, new, (&old_left, &new_left), &mut matches, hash);
    matches
}

/// The same for storage, where duplicates may match in any order. Also gives the old keys that
/// nothing continues.
pub(crate) fn match_hashes(old: &[u32], new: &[u32]) -> (Vec<u32>, Vec<usize>) {
    let (mut matches, mut old_left, new_left) = match_in_order(old, new);
    // A table looks at both ends of a hash.
    let hash = |hash| u64::from(hash) << 32 | u64::from(hash);
    match_the_rest(old, new, (&old_left, &new_left), &mut matches, hash);
    let mut claimed = vec![false; old.len()];
    for &index in new_left.iter().filter(|&&index| matches[index] != UNMATCHED) {
        claimed[matches[index] as usize] = true;
    }
    old_left.retain(|&index| !claimed[index]);
    (matches, old_left)
}

/// Most lists keep their order, so only the few keys that came, went or moved need a table. Gives
/// the matches, and the indices that are left of each list.
fn match_in_order<K: Copy + Eq>(old: &[K], new: &[K]) -> (Vec<u32>, Vec<usize>, Vec<usize>) {
    let mut matches = vec![UNMATCHED; new.len()];
    let mut old_left = Vec::new();
    let mut new_left = Vec::new();
    let mut next = 0;
    for (index, (key, found)) in new.iter().zip(&mut matches).enumerate() {
        if old.get(next) != Some(key) {
            let Some(gap) = old[next..].iter().take(LONGEST_GAP + 1).position(|old| old == key)
            else {
                new_left.push(index);
                continue;
            };
            old_left.extend(next..next + gap);
            next += gap;
        }
        *found = next as u32;
        next += 1;
    }
    old_left.extend(next..old.len());
    (matches, old_left, new_left)
}

fn match_the_rest<K: Copy + Eq>(
    old: &[K],
    new: &[K],
    (old_left, new_left): (&[usize], &[usize]),
    matches: &mut [u32],
    hash: impl Fn(K) -> u64 + Copy,
) {
    if !old_left.is_empty() && !new_left.is_empty() {
        let mut unclaimed = Unclaimed::new(old, old_left, hash);
        for &index in new_left {
            matches[index] = unclaimed.claim(new[index], hash).map_or(UNMATCHED, |it| it as u32);
        }
    }
}

/// A few keys, among which many are looked for. One bit turns most of those away.
struct Sieve<K> {
    bits: [u64; 32],
    keys: HashTable<K>,
}

impl<K: Copy + Eq> Sieve<K> {
    fn new(all: impl Iterator<Item = K>, count: usize, hash: impl Fn(K) -> u64) -> Self {
        let mut sieve = Self { bits: [0; 32], keys: HashTable::with_capacity(count) };
        for key in all {
            let own = hash(key);
            sieve.bits[own as usize / 64 % 32] |= 1 << (own % 64);
            sieve.keys.entry(own, |&other| other == key, |&other| hash(other)).or_insert(key);
        }
        sieve
    }

    #[inline]
    fn has(&self, key: K, hash: impl Fn(K) -> u64) -> bool {
        let own = hash(key);
        self.bits[own as usize / 64 % 32] >> (own % 64) & 1 == 1
            && self.keys.find(own, |&other| other == key).is_some()
    }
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
