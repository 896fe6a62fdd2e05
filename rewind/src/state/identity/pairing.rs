//! Which element of one list continues which element of another.

use super::matching::match_by;
use super::{Fingerprint, Restore};
use crate::state::{Rewind, for_index};
use alloc::{vec, vec::Vec};

/// For each of the `new` hashes, the index of the `old` one that it continues.
pub(crate) fn match_hashes(old: &[u32], new: &[u32]) -> Vec<Option<usize>> {
    // A table looks at both ends of a hash.
    match_by(old, new, |hash| u64::from(hash) << 32 | u64::from(hash))
}

/// The keys of a list, by index. It keeps the matching itself from being compiled for each type.
struct Keys<'a>(usize, &'a dyn Fn(usize) -> Fingerprint);

fn match_keys(old: Keys<'_>, new: Keys<'_>) -> Vec<Option<usize>> {
    let [old, new] = [old, new].map(|Keys(count, key)| Vec::from_iter((0..count).map(key)));
    match_by(&old, &new, Fingerprint::short)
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
    /// For each element of the one list, its index in the other.
    ByKey(Vec<Option<usize>>),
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
        Self::ByKey(match_keys(Keys(to.len(), &to_key), Keys(from.len(), &from_key)))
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
            Self::ByKey(indices) => *indices.get(index)?,
        }
    }
}

/// For each snapshot, the index in a live list of the object that it is of.
pub(crate) struct Places(pub Vec<Option<usize>>);

impl Places {
    pub fn of<T: Rewind>(items: &[T], snapshots: &[T::Snapshot]) -> Self {
        Self(match_keys(
            Keys(items.len(), &|index| items[index].__identity(Restore::EVERYTHING).key),
            Keys(snapshots.len(), &|index| T::__recorded_identity(&snapshots[index]).key),
        ))
    }

    /// Brings each of a list's `len` elements to the index of its snapshot, through `swap`. Those
    /// that have none stay where they are if they can.
    pub fn arrange(self, len: usize, swap: &mut dyn FnMut(usize, usize)) {
        let mut place_of: Vec<usize> = (0..len).collect();
        let mut element_at = place_of.clone();
        for (place, element) in self.0.into_iter().enumerate() {
            if let Some(from) = element.map(|it| place_of[it]).filter(|&from| from != place) {
                element_at.swap(place, from);
                place_of[element_at[place]] = place;
                place_of[element_at[from]] = from;
                swap(place, from);
            }
        }
    }

    /// Closes the gaps, and adds the elements that have no snapshot but `stay`: each as near to its
    /// old index as it can be.
    pub fn with_those_that_stay(self, len: usize, stays: &dyn Fn(usize) -> bool) -> Self {
        let mut has_snapshot = vec![false; len];
        self.0.iter().flatten().for_each(|&index| has_snapshot[index] = true);
        let mut staying = (0..len).filter(|&index| !has_snapshot[index] && stays(index)).peekable();
        let mut recorded = self.0.into_iter().flatten();
        let mut order = Vec::with_capacity(len);
        while let Some(index) = staying
            .next_if(|&index| index <= order.len())
            .or_else(|| recorded.next())
            .or_else(|| staying.next())
        {
            order.push(Some(index));
        }
        Self(order)
    }
}
