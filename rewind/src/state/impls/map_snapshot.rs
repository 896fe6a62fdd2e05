//! What users read of a recorded map or set.

use super::entry::copy_entries;
use alloc::vec::{self, Vec};
use core::{borrow::Borrow, fmt};

/// The snapshot of a `HashMap` or a `BTreeMap`: its keys, each with its value's snapshot.
///
/// ```
/// use rewind::Rewind;
/// use std::collections::HashMap;
///
/// let stock = HashMap::from([("arrows".to_owned(), 12_u8)]);
/// assert_eq!(stock.capture().get("arrows"), Some(&12));
/// ```
pub struct MapSnapshot<K, V> {
    pub(crate) entries: Vec<(K, V)>,
}

impl<K, V> MapSnapshot<K, V> {
    pub(crate) const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// The value that was recorded under `key`. It takes linear time.
    #[must_use]
    pub fn get<Q: Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.iter().find(|&(candidate, _)| candidate.borrow() == key).map(|(_, value)| value)
    }

    /// The entries, in the order that the map had.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    /// How many entries there were.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there were no entries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// The entries by value, in the order that the map had.
impl<K, V> IntoIterator for MapSnapshot<K, V> {
    type Item = (K, V);
    type IntoIter = vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K: Clone, V: Clone> Clone for MapSnapshot<K, V> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        copy_entries(&mut self.entries, &source.entries);
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for MapSnapshot<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Order does not matter, but comparing takes quadratic time where it differs.
impl<K: Eq, V: PartialEq> PartialEq for MapSnapshot<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other.iter()).all(|(a, b)| a == b || other.get(a.0) == Some(a.1))
    }
}

impl<K: Eq, V: Eq> Eq for MapSnapshot<K, V> {}

/// The snapshot of a `HashSet` or a `BTreeSet`.
///
/// ```
/// use rewind::Rewind;
/// use std::collections::BTreeSet;
///
/// assert!(BTreeSet::from([3_u8, 5]).capture().contains(&5));
/// ```
pub struct SetSnapshot<K> {
    pub(super) entries: Vec<(K, ())>,
}

impl<K> SetSnapshot<K> {
    pub(super) const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Whether `key` was in the set. It takes linear time.
    #[must_use]
    pub fn contains<Q: Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.iter().any(|candidate| candidate.borrow() == key)
    }

    /// The members, in the order that the set had.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &K> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|(key, ())| key)
    }

    /// How many members there were.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there were no members.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// The members by value, in the order that the set had.
impl<K> IntoIterator for SetSnapshot<K> {
    type Item = K;
    type IntoIter = vec::IntoIter<K>;

    fn into_iter(self) -> Self::IntoIter {
        let members: Vec<K> = self.entries.into_iter().map(|(key, ())| key).collect();
        members.into_iter()
    }
}

impl<K: Clone> Clone for SetSnapshot<K> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        copy_entries(&mut self.entries, &source.entries);
    }
}

impl<K: fmt::Debug> fmt::Debug for SetSnapshot<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Order does not matter, but comparing takes quadratic time where it differs.
impl<K: Eq> PartialEq for SetSnapshot<K> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other.iter()).all(|(a, b)| a == b || other.contains(a))
    }
}

impl<K: Eq> Eq for SetSnapshot<K> {}
