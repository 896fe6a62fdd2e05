//! Finding where two snapshots differ, and what in them cannot be seen into.

use crate::state::{Inspector, Leaf, Rewind, Step};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;

/// The first value in which two snapshots differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Difference {
    pub path: String,
    pub left: String,
    pub right: String,
}

/// Compares by bits, except that all NaNs are equal. Adds the paths of opaque values to `opaque`.
pub(super) fn first_difference<T: Rewind + ?Sized>(
    left: &T::Snapshot,
    right: &T::Snapshot,
    opaque: &mut BTreeSet<String>,
) -> Option<Difference> {
    let mut values = Vec::new();
    walk::<T>(left, |path, leaf| {
        note_opaque(path, leaf, opaque);
        values.push(Value::from(leaf));
    });
    // Lengths and variants come before what they govern, so the walks agree up to a difference.
    let (mut values, mut difference) = (values.into_iter(), None);
    walk::<T>(right, |path, leaf| {
        if difference.is_none() {
            let (left, right) = (values.next().unwrap_or(Value::Absent), Value::from(leaf));
            difference = (left != right).then(|| Difference {
                path: write_path(path, true)
                    + if let Leaf::Length(_) = leaf { ".len()" } else { "" },
                left: left.to_string(),
                right: right.to_string(),
            });
        }
    });
    difference
}

/// Whether two snapshots are known to be equal, which those with an opaque part never are.
pub(super) fn surely_equal<T: Rewind + ?Sized>(left: &T::Snapshot, right: &T::Snapshot) -> bool {
    let mut opaque = BTreeSet::new();
    first_difference::<T>(left, right, &mut opaque).is_none() && opaque.is_empty()
}

pub(super) fn opaque_paths<T: Rewind + ?Sized>(snapshot: &T::Snapshot) -> Vec<String> {
    let mut opaque = BTreeSet::new();
    walk::<T>(snapshot, |path, leaf| note_opaque(path, leaf, &mut opaque));
    opaque.into_iter().collect()
}

/// Platforms disagree on a NaN's sign and payload, so one pattern stands for all of them.
pub(super) fn f32_bits(value: f32) -> u32 {
    if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }
}

pub(super) fn f64_bits(value: f64) -> u64 {
    if value.is_nan() { 0x7ff8_0000_0000_0000 } else { value.to_bits() }
}

fn note_opaque(path: &[Step], leaf: Leaf<'_>, opaque: &mut BTreeSet<String>) {
    if let Leaf::Opaque(_) = leaf {
        opaque.insert(write_path(path, false));
    }
}

/// Without `indices`, one path stands for every element of a collection: `enemies[_].rng`.
fn write_path(path: &[Step], indices: bool) -> String {
    let steps = path.iter().map(|step| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Index(index) if indices => format!("[{index}]"),
        Step::Index(_) => "[_]".into(),
    });
    let path: String = steps.collect();
    path.strip_prefix('.').map_or_else(|| format!("self{path}"), String::from)
}

fn walk<T: Rewind + ?Sized>(snapshot: &T::Snapshot, visit: impl FnMut(&[Step], Leaf<'_>)) {
    T::__inspect(snapshot, &mut Walk { path: Vec::new(), visit });
}

struct Walk<F> {
    path: Vec<Step>,
    visit: F,
}

impl<F: FnMut(&[Step], Leaf<'_>)> Inspector for Walk<F> {
    fn leaf(&mut self, leaf: Leaf<'_>) {
        (self.visit)(&self.path, leaf);
    }

    fn step(&mut self, step: Step, inspect: impl FnOnce(&mut Self)) {
        self.path.push(step);
        inspect(self);
        self.path.pop();
    }
}

/// A [`Leaf`] that outlives its walk and can be compared.
#[derive(PartialEq, Eq)]
enum Value {
    Bool(bool),
    Char(char),
    Unsigned(u128),
    Signed(i128),
    F32(u32),
    F64(u64),
    Text(String),
    Name(&'static str),
    Absent,
}

impl From<Leaf<'_>> for Value {
    fn from(leaf: Leaf<'_>) -> Self {
        match leaf {
            Leaf::Bool(value) => Self::Bool(value),
            Leaf::Char(value) => Self::Char(value),
            Leaf::Unsigned(value) => Self::Unsigned(value),
            Leaf::Signed(value) => Self::Signed(value),
            Leaf::F32(value) => Self::F32(f32_bits(value)),
            Leaf::F64(value) => Self::F64(f64_bits(value)),
            Leaf::Text(text) => Self::Text(text.into()),
            Leaf::Length(length) => Self::Unsigned(length as u128),
            Leaf::Variant(name) | Leaf::Opaque(name) => Self::Name(name),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Char(value) => write!(f, "{value:?}"),
            Self::Unsigned(value) => write!(f, "{value}"),
            Self::Signed(value) => write!(f, "{value}"),
            Self::F32(bits) => write!(f, "{:?}", f32::from_bits(*bits)),
            Self::F64(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Name(name) => f.write_str(name),
            Self::Absent => f.write_str("nothing"),
        }
    }
}
