//! How a snapshot shows itself to storage: as a fixed run of 32-bit lanes.
//!
//! A type's `__describe`, `__write` and `__read` pass over the same `__LANES` lanes in the same
//! order. Whatever varies in size goes out of line, as a list or as an opaque value.

use super::Rewind;
use alloc::vec::Vec;

/// The lanes that a list takes in its owner, whatever it holds.
pub const LIST_LANES: usize = 3;

/// What a field's attributes ask of storage. It reaches through collections, and stops at a
/// derived type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packing {
    /// Predict each value from the two before it.
    pub delta: bool,
    /// Round floats to multiples of this, which lies in `1e-30..=1e30`.
    pub step: Option<f64>,
}

impl Packing {
    /// No attribute.
    pub const PLAIN: Self = Self { delta: false, step: None };
    /// `delta`.
    pub const DELTA: Self = Self { delta: true, step: None };

    /// `quantize = step`.
    #[must_use]
    pub const fn quantize(step: f64) -> Self {
        Self { delta: true, step: Some(step) }
    }
}

/// A number that fits in the low `bits` of a lane: 8, 16 or 32.
pub struct Scalar<S> {
    /// The width of the number.
    pub bits: usize,
    /// Its lane.
    pub to_bits: fn(&S) -> u32,
    /// The number in a lane.
    pub from_bits: fn(u32) -> S,
}

/// Is told what each lane of a type means.
pub trait Layout: Sized {
    /// One lane whose bits are kept exactly.
    fn word(&mut self, packing: Packing);

    /// One lane with the bits of an `f32`, which storage rounds if `packing` has a step.
    fn float(&mut self, packing: Packing);

    /// One lane that refers to a value kept whole.
    fn opaque<V: 'static>(&mut self, heap_bytes: fn(&V) -> usize);

    /// [`LIST_LANES`] lanes that refer to a run of `T`s.
    fn list<T: Rewind + ?Sized>(&mut self, packing: Packing);

    /// Names the lanes that `describe` adds, for the memory report.
    fn field(&mut self, name: &'static str, describe: impl FnOnce(&mut Self));

    /// The lanes that `describe` adds lie behind a shared pointer.
    fn shared(&mut self, describe: impl FnOnce(&mut Self)) {
        describe(self);
    }

    /// The next lanes can be restored through a shared reference.
    fn cell(&mut self) {}
}

/// Takes a snapshot's lanes.
pub trait Sink {
    /// Fills a lane that was described as a word or a float.
    fn word(&mut self, bits: u32);

    /// The step that the next lane was described with.
    fn step(&self) -> Option<f64>;

    /// Fills an opaque lane with a clone of `value`, unless the value stored last is the `same`.
    ///
    /// `V` must be the snapshot's type or a part of it: storage is `Send` when the snapshot is.
    fn opaque<V: Clone + 'static>(&mut self, value: &V, same: impl FnOnce(&V) -> bool);

    /// Fills the lanes of a list.
    fn list<T: Rewind + ?Sized>(&mut self, items: &[T::Snapshot]);

    /// Fills the word that tells an enum's variant. The next `lanes` lanes hold the fields of all
    /// its variants, one after another: [`skip`](Self::skip) those of the others.
    fn variant(&mut self, index: u32, lanes: usize);

    /// Passes over the lanes of absent variants.
    fn skip(&mut self, lanes: usize);
}

/// Gives back what a [`Sink`] took. A variant's index is read as a word.
pub trait Source {
    /// Reads lanes that were described as words or floats.
    /// Several at once take one check of bounds, which keeps a derived read small enough to inline.
    fn words<const N: usize>(&mut self) -> [u32; N];

    /// Reads one such lane.
    #[inline]
    fn word(&mut self) -> u32 {
        self.words::<1>()[0]
    }

    /// The step that the next lane was described with.
    fn step(&self) -> Option<f64>;

    /// Reads an opaque lane.
    fn opaque<V: 'static>(&mut self) -> &V;

    /// Replaces the contents of `items`, reusing what they have allocated.
    fn list<T: Rewind + ?Sized>(&mut self, items: &mut Vec<T::Snapshot>);

    /// Reads a list that is known to be as long as `items`.
    fn slice<T: Rewind + ?Sized>(&mut self, items: &mut [T::Snapshot]);

    /// Reads a list that is known to have one element.
    fn only<T: Rewind + ?Sized>(&mut self) -> T::Snapshot;

    /// Passes over the lanes of absent variants.
    fn skip(&mut self, lanes: usize);
}
