//! Which element of one list continues which element of another.

use super::matching::{UNMATCHED, match_by};
use super::{Fingerprint, Restore};
use crate::state::{Rewind, for_index};
use alloc::{vec, vec::Vec};

/// The keys of a list. They are collected first, so that the matching is not compiled for each type.
#[inline]
fn keys(count: usize, key: impl Fn(usize) -> Fingerprint) -> Vec<Fingerprint> {
    let mut keys = vec![Fingerprint::new(); count];
    let slots = &mut keys[..];
    for_index!(index in count, { slots[index] = key(index); });
    keys
}

fn match_keys(old: Vec<Fingerprint>, new: Vec<Fingerprint>) -> Vec<u32> {
    match_by(&old, &new, Fingerprint::quick)
}

/// Whether an object is the one that a snapshot is of.
#[inline]
pub(crate) fn is_same_object<T: Rewind + ?Sized>(value: &T, snapshot: &T::Snapshot) -> bool {
    !const { T::__MARKS.keyed }
        || value.__identity(Restore::EVERYTHING).key == T::__recorded_identity(snapshot).key
}

/// Whether each element has its own snapshot at its own index.
#[inline]
pub(crate) fn is_in_step<T: Rewind>(items: &[T], snapshots: &[T::Snapshot]) -> bool {
    if items.len() != snapshots.len() {
        return false;
    }
    for_index!(index in items.len(), {
        if !is_same_object(&items[index], &snapshots[index]) {
            return false;
        }
    });
    true
}

/// How the elements of one list continue in another. Blending, measuring and restoring go by it.
pub(crate) enum Pairs {
    /// With no keys and another length, nothing is known.
    None,
    ByIndex,
    /// For each element of the one list, its index in the other, or one beyond its end.
    ByKey(Vec<u32>),
}

impl Pairs {
    /// From the elements of one sample to those of the next.
    #[inline]
    pub fn between<T: Rewind + ?Sized>(from: &[T::Snapshot], to: &[T::Snapshot]) -> Self {
        if const { !T::__MARKS.keyed } {
            return if from.len() == to.len() { Self::ByIndex } else { Self::None };
        }
        let from_key = |index: usize| T::__recorded_identity(&from[index]).key;
        let to_key = |index: usize| T::__recorded_identity(&to[index]).key;
        let mut same = 0;
        while same < from.len() && from.len() == to.len() && from_key(same) == to_key(same) {
            same += 1;
        }
        if same == from.len() {
            return Self::ByIndex;
        }
        Self::ByKey(match_keys(keys(to.len(), to_key), keys(from.len(), from_key)))
    }

    /// What continues the element at `index`. It cannot panic, so a loop that blends nothing is none.
    #[inline]
    pub fn find<'a, S>(&self, index: usize, other: &'a [S]) -> Option<&'a S> {
        let index = self.index_of(index)?;
        if index < other.len() { Some(&other[index]) } else { None }
    }

    #[inline]
    fn index_of(&self, index: usize) -> Option<usize> {
        match self {
            Self::None => None,
            Self::ByIndex => Some(index),
            Self::ByKey(indices) => Some(*indices.get(index)? as usize),
        }
    }
}

/// For each snapshot, the index in a live list of the object that it is of.
pub(crate) struct Places(Vec<u32>);

impl Places {
    pub fn of<T: Rewind>(items: &[T], snapshots: &[T::Snapshot]) -> Self {
        Self(match_keys(
            keys(items.len(), |index| items[index].__identity(Restore::EVERYTHING).key),
            keys(snapshots.len(), |index| T::__recorded_identity(&snapshots[index]).key),
        ))
    }

    #[inline]
    pub fn get(&self, snapshot: usize) -> Option<usize> {
        if self.0[snapshot] == UNMATCHED { None } else { Some(self.0[snapshot] as usize) }
    }

    #[inline]
    pub fn set(&mut self, snapshot: usize, index: usize) {
        self.0[snapshot] = index as u32;
    }

    /// Brings each of a list's `len` elements to the index of its snapshot, through `swap`. Those
    /// that have none stay where they are if they can. Returns the number of snapshots.
    pub fn arrange(self, len: usize, swap: &mut dyn FnMut(usize, usize)) -> usize {
        let mut place_of: Vec<u32> = (0..len as u32).collect();
        let mut element_at = place_of.clone();
        for (place, &element) in self.0.iter().enumerate() {
            let from = place_of.get(element as usize).map_or(place, |&from| from as usize);
            if from != place {
                // The element that is now in its place is never looked at again.
                let displaced = element_at[place];
                element_at[from] = displaced;
                place_of[displaced as usize] = from as u32;
                swap(place, from);
            }
        }
        self.0.len()
    }

    /// Closes the gaps, and adds the elements that have no snapshot but `stay`: each as near to its
    /// old index as it can be.
    pub fn with_those_that_stay(self, len: usize, stays: &dyn Fn(usize) -> bool) -> Self {
        let mut recorded = self.0.into_iter().filter(|&index| index != UNMATCHED);
        let mut has_snapshot = vec![false; len];
        recorded.clone().for_each(|index| has_snapshot[index as usize] = true);
        let staying = (0..len).filter(|&index| !has_snapshot[index] && stays(index));
        let mut staying = staying.map(|index| index as u32).peekable();
        let mut order = Vec::with_capacity(len);
        while let Some(index) = staying
            .next_if(|&index| index as usize <= order.len())
            .or_else(|| recorded.next())
            .or_else(|| staying.next())
        {
            order.push(index);
        }
        Self(order)
    }
}
