//! How storage sees a value with a label: a map's entry, or the target of a shared pointer.

use crate::state::{Fingerprint, Layout, Packing, Rewind, Sink, Source};
use alloc::vec::Vec;
use core::{convert::Infallible, marker::PhantomData};

/// A way to identify entries by a value that is kept whole, and stored once while it lasts.
pub(super) trait Label {
    type Value: Clone + 'static;

    fn same(a: &Self::Value, b: &Self::Value) -> bool;

    /// Lets storage follow an entry from sample to sample. A collision costs only memory.
    fn fingerprint(label: &Self::Value) -> Fingerprint;

    fn heap_bytes(_label: &Self::Value) -> usize {
        0
    }
}

/// The element type of a list of `(label, snapshot)` pairs. It has no values of its own.
pub(super) struct Entry<L, V: ?Sized>(Infallible, PhantomData<L>, PhantomData<V>);

impl<L: Label, V: Rewind + ?Sized> Entry<L, V> {
    pub(super) fn list_bytes(entries: &Vec<(L::Value, V::Snapshot)>) -> usize {
        entries.capacity() * size_of::<(L::Value, V::Snapshot)>()
            + entries.iter().map(Self::heap_bytes).sum::<usize>()
    }
}

impl<L: Label, V: Rewind + ?Sized> Rewind for Entry<L, V> {
    type Snapshot = (L::Value, V::Snapshot);

    const __KEYED: bool = true;
    const __LANES: usize = 1 + V::__LANES;

    fn capture(&self) -> Self::Snapshot {
        match self.0 {}
    }

    fn restore(&mut self, _: &Self::Snapshot) {
        match self.0 {}
    }

    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        (from.0.clone(), V::interpolate(&from.1, &to.1, t))
    }

    fn heap_bytes((label, value): &Self::Snapshot) -> usize {
        L::heap_bytes(label) + V::heap_bytes(value)
    }

    #[inline]
    fn __snapshot_key((label, _): &Self::Snapshot) -> Fingerprint {
        L::fingerprint(label)
    }

    fn __describe<Y: Layout>(layout: &mut Y, packing: Packing) {
        layout.opaque(L::heap_bytes);
        V::__describe(layout, packing);
    }

    #[inline]
    fn __write<S: Sink>((label, value): &Self::Snapshot, sink: &mut S) {
        sink.opaque(label, |last| L::same(last, label));
        V::__write(value, sink);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        (source.opaque::<L::Value>().clone(), V::__read(source))
    }

    #[inline]
    fn __reread<S: Source>((label, value): &mut Self::Snapshot, source: &mut S) {
        label.clone_from(source.opaque());
        V::__reread(value, source);
    }
}

/// `clone_from` that reuses what the entries have allocated, as a tuple's own does not.
pub(super) fn copy_entries<K: Clone, V: Clone>(entries: &mut Vec<(K, V)>, from: &[(K, V)]) {
    entries.truncate(from.len());
    let (kept, added) = from.split_at(entries.len());
    for (entry, (label, value)) in entries.iter_mut().zip(kept) {
        entry.0.clone_from(label);
        entry.1.clone_from(value);
    }
    entries.extend_from_slice(added);
}
