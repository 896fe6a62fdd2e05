//! Finding where two snapshots differ, and what in them cannot be seen into.

use super::flat::Flat;
use super::leaves::{Leaf, walk};
use super::path;
use crate::state::{Rewind, Schema};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// The first value in which two snapshots differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    pub path: String,
    pub left: String,
    pub right: String,
}

/// Compares snapshots of `T`s by their bits, except that all NaNs are equal.
pub(crate) struct Comparison<T> {
    schema: Schema,
    /// The paths of the opaque values that it has met.
    pub not_compared: BTreeSet<String>,
    of: PhantomData<T>,
}

impl<T: Rewind> Comparison<T> {
    pub fn new() -> Self {
        Self { schema: Schema::of::<T>(), not_compared: BTreeSet::new(), of: PhantomData }
    }

    pub fn first_difference(
        &mut self,
        left: &T::Snapshot,
        right: &T::Snapshot,
    ) -> Option<Difference> {
        let [left, right] = [left, right].map(Flat::of::<T>);
        first_difference(&self.schema, &left, &right, &mut self.not_compared)
    }

    /// Whether two snapshots are known to be equal, which those with an opaque part never are.
    pub fn is_surely_equal(&mut self, left: &T::Snapshot, right: &T::Snapshot) -> bool {
        self.not_compared.clear();
        self.first_difference(left, right).is_none() && self.not_compared.is_empty()
    }
}

fn first_difference(
    schema: &Schema,
    left: &Flat,
    right: &Flat,
    not_compared: &mut BTreeSet<String>,
) -> Option<Difference> {
    let mut leaves = Vec::new();
    walk(schema, left, &mut |path, leaf| {
        if let Leaf::Opaque(_) = leaf {
            not_compared.insert(path::write(path, false));
        }
        leaves.push(leaf.with_one_nan());
    });
    // Lengths and variants come before what they govern, so the walks agree up to a difference.
    let mut leaves = leaves.into_iter();
    let mut difference = None;
    walk(schema, right, &mut |path, right| {
        if difference.is_none()
            && let Some(left) = leaves.next().filter(|&left| left != right.with_one_nan())
        {
            let suffix = if let Leaf::Length(_) = right { ".len()" } else { "" };
            let path = path::write(path, true) + suffix;
            difference =
                Some(Difference { path, left: left.to_string(), right: right.to_string() });
        }
    });
    difference
}
