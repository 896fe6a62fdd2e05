use super::flat::Flat;
use super::leaves::{Leaf, walk};
use super::path;
use crate::state::{Rewind, Schema};
use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::fmt;

/// A hash of every recorded value, the same on every platform and in every release.
///
/// Peers exchange it to notice that they have drifted apart. It is not cryptographic. Floats are
/// hashed by their bits, except that all NaNs are one value. `docs/determinism.md` defines the hash.
/// It costs a [`capture`](Rewind::capture) and two passes over the snapshot.
///
/// ```
/// assert_ne!(rewind::checksum(&0.0_f32)?, rewind::checksum(&-0.0_f32)?);
/// assert_eq!(rewind::checksum(&7_usize)?, rewind::checksum(&7_u64)?);
/// # Ok::<(), rewind::PartialChecksum>(())
/// ```
///
/// # Errors
///
/// If the state holds values that cannot be seen into: `clone` fields and hand-written impls. The
/// error lists them, and carries the checksum of everything else.
pub fn checksum<T: Rewind + ?Sized>(value: &T) -> Result<u64, PartialChecksum> {
    snapshot_checksum::<T>(&value.capture())
}

/// The [`checksum`] of the `T` that a snapshot was taken from.
///
/// # Errors
///
/// As for [`checksum`].
pub fn snapshot_checksum<T: Rewind + ?Sized>(
    snapshot: &T::Snapshot,
) -> Result<u64, PartialChecksum> {
    flat_checksum(&Schema::of::<T>(), &Flat::of::<T>(snapshot))
}

fn flat_checksum(schema: &Schema, flat: &Flat) -> Result<u64, PartialChecksum> {
    let mut hash = Hash { state: 0 };
    let mut not_compared = BTreeSet::new();
    walk(schema, flat, &mut |path, leaf| {
        if let Leaf::Opaque(_) = leaf {
            not_compared.insert(path::write(path, false));
        }
        hash.leaf(leaf);
    });
    if not_compared.is_empty() {
        Ok(hash.state)
    } else {
        Err(PartialChecksum { value: hash.state, not_compared: not_compared.into_iter().collect() })
    }
}

/// A [`checksum`] that leaves out some of the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialChecksum {
    value: u64,
    not_compared: Vec<String>,
}

impl PartialChecksum {
    /// The checksum of all the rest.
    #[must_use]
    pub fn value(&self) -> u64 {
        self.value
    }

    /// The paths of what was left out, sorted, such as `enemies[_].rng`.
    #[must_use]
    pub fn not_compared(&self) -> &[String] {
        &self.not_compared
    }
}

impl fmt::Display for PartialChecksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the checksum cannot see into: {}", self.not_compared.join(", "))
    }
}

impl core::error::Error for PartialChecksum {}

/// Its output is promised never to change: see the manual before touching any constant.
struct Hash {
    state: u64,
}

impl Hash {
    #[inline]
    fn push(&mut self, words: &[u64]) {
        for word in words {
            let mixed = (self.state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.state = mixed ^ mixed >> 32;
        }
    }

    fn push_text(&mut self, tag: u64, text: &str) {
        self.push(&[tag, text.len() as u64]);
        for chunk in text.as_bytes().chunks(8) {
            self.push(&[chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))]);
        }
    }

    #[inline]
    fn leaf(&mut self, leaf: Leaf<'_>) {
        match leaf.with_one_nan() {
            Leaf::Bool(value) => self.push(&[1, value.into()]),
            Leaf::Char(value) => self.push(&[2, value.into()]),
            Leaf::Unsigned(value) => self.push(&[3, value as u64, (value >> 64) as u64]),
            Leaf::Signed(value) => self.push(&[4, value as u64, (value >> 64) as u64]),
            Leaf::F32(value) => self.push(&[5, value.into()]),
            Leaf::F64(value) => self.push(&[6, value]),
            Leaf::Text(text) => self.push_text(7, text),
            Leaf::Variant(name) => self.push_text(8, name),
            Leaf::Length(length) => self.push(&[9, length as u64]),
            // A type's name may differ between compilers, so it stays out.
            Leaf::Opaque(_) => self.push(&[10]),
        }
    }
}
