//! How storage sees a value with a label: a map's entry, or the target of a shared pointer.

use crate::state::impls::heap_of_parts;
use crate::state::lanes::Whole;
use crate::state::schema::Shape;
use crate::state::{Counting, Schema, ShapeId};
use crate::state::{Fingerprint, Identity, LaneReader, LaneWriter, Lanes, Marks, Packing, Rewind};
use alloc::{vec, vec::Vec};
use core::{convert::Infallible, marker::PhantomData};

/// A way to identify entries by a value that is kept whole, and stored once while it lasts.
pub(super) trait Label: Whole {
    /// Whether the order of the entries depends on more than their labels.
    const IS_UNORDERED: bool = false;

    /// Lets storage follow an entry from sample to sample. A collision costs only memory.
    fn fingerprint(label: &Self::Value) -> Fingerprint;

    fn shape(schema: &mut Schema) -> (&'static str, ShapeId);
}

/// The element type of a list of `(label, snapshot)` pairs. It has no values of its own.
pub(super) struct Entry<L, V: ?Sized>(Infallible, PhantomData<L>, PhantomData<V>);

impl<L: Label, V: Rewind + ?Sized> Rewind for Entry<L, V> {
    type Snapshot = (L::Value, V::Snapshot);

    const __LANES: Lanes = Lanes::of_fields(&[Lanes::WHOLE, V::__LANES]);
    const __MARKS: Marks = Marks { keyed: true, is_unordered: L::IS_UNORDERED, ..Marks::NONE };

    fn capture(&self) -> Self::Snapshot {
        match self.0 {}
    }

    fn restore(&mut self, _: &Self::Snapshot) {
        match self.0 {}
    }

    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        (from.0.clone(), V::interpolate(&from.1, &to.1, t))
    }

    heap_of_parts!();

    fn __heap_bytes((label, value): &Self::Snapshot, counting: Counting) -> usize {
        L::heap_bytes(label) + V::__heap_bytes(value, counting)
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        let fields = vec![L::shape(schema), ("", V::__shape(schema, packing))];
        schema.add(Shape::Struct(fields))
    }

    #[inline]
    fn __write((label, value): &Self::Snapshot, to: &mut LaneWriter<'_>) {
        to.whole::<L>(label);
        V::__write(value, to);
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        (from.whole::<L::Value>().clone(), V::__read(from))
    }

    #[inline]
    fn __reread((label, value): &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        label.clone_from(from.whole());
        V::__reread(value, from);
    }

    #[inline]
    fn __recorded_identity((label, _): &Self::Snapshot) -> Identity {
        Identity { key: L::fingerprint(label), exempt: false }
    }
}

/// `clone_from` that reuses what the entries have allocated, as a tuple's own does not.
pub(super) fn copy_entries<K: Clone, V: Clone>(entries: &mut Vec<(K, V)>, from: &[(K, V)]) {
    crate::memory::truncate_copy(entries, from.len());
    let (kept, added) = from.split_at(entries.len());
    for (entry, (label, value)) in entries.iter_mut().zip(kept) {
        entry.0.clone_from(label);
        entry.1.clone_from(value);
    }
    entries.extend_from_slice(added);
}
