//! Arrays too large for the stack. Their snapshot is a `Vec`, and they are only ever touched an
//! element at a time.

use super::via::{Direct, RebuildVia, SnapshotVia, Via};
use crate::state::{
    Blend, Capture, Distance, Inspector, LIST_LANES, Layout, Lerp, Packing, Rewind, Sink, Source,
    Step, interpolate, lerp,
};
use alloc::{boxed::Box, vec::Vec};
use core::marker::PhantomData;

/// An unoptimised build keeps dozens of copies of a snapshot on the stack at once.
const LARGEST_ON_STACK: usize = 4096;

#[must_use]
pub const fn is_large<A>() -> bool {
    size_of::<A>() > LARGEST_ON_STACK
}

/// The route of an array whose elements go through `V` if it is `LARGE`.
pub type BySize<const LARGE: bool, V> = <Size<LARGE> as Choice>::Route<V>;

pub struct Size<const LARGE: bool>;

pub trait Choice {
    type Route<V>;
}

impl Choice for Size<false> {
    type Route<V> = Direct;
}

impl Choice for Size<true> {
    type Route<V> = OnHeap<V>;
}

#[diagnostic::on_unimplemented(
    message = "`heap` is for arrays, and `{Self}` is not one",
    label = "expected `[T; N]` or `Box<[T; N]>`",
    note = "put the array in a struct of its own that derives `Rewind`, or remove `heap`"
)]
pub trait Array: Sized {
    type Element;

    fn elements(&self) -> &[Self::Element];

    fn elements_mut(&mut self) -> &mut [Self::Element];

    fn from_fn(element: impl FnMut(usize) -> Self::Element) -> Self;

    const LENGTH: usize;
}

impl<T, const N: usize> Array for [T; N] {
    type Element = T;

    const LENGTH: usize = N;

    fn elements(&self) -> &[T] {
        self
    }

    fn elements_mut(&mut self) -> &mut [T] {
        self
    }

    fn from_fn(element: impl FnMut(usize) -> T) -> Self {
        core::array::from_fn(element)
    }
}

impl<T, const N: usize> Array for Box<[T; N]> {
    type Element = T;

    const LENGTH: usize = N;

    fn elements(&self) -> &[T] {
        &**self
    }

    fn elements_mut(&mut self) -> &mut [T] {
        &mut **self
    }

    fn from_fn(element: impl FnMut(usize) -> T) -> Self {
        let elements: Box<[T]> = (0..N).map(element).collect();
        elements.try_into().unwrap_or_else(|_| unreachable!("it has `N` elements"))
    }
}

/// The route of an array whose snapshot is a `Vec`, and whose elements go through `V`.
pub struct OnHeap<V>(PhantomData<V>);

impl<A: Array, V: Via<A::Element>> Via<A> for OnHeap<V> {
    type State = Elements<V::State>;

    fn __capture(array: &A, capture: &mut Capture) -> SnapshotVia<Self, A> {
        capture
            .nested(|capture| array.elements().iter().map(|it| V::__capture(it, capture)).collect())
    }

    fn __recapture(array: &A, snapshot: &mut SnapshotVia<Self, A>, capture: &mut Capture) {
        check_length::<A>(snapshot.len());
        let pairs = array.elements().iter().zip(snapshot);
        capture.nested(|capture| {
            pairs.for_each(|(it, snapshot)| V::__recapture(it, snapshot, capture))
        });
    }

    fn restore(array: &mut A, snapshot: &SnapshotVia<Self, A>) {
        check_length::<A>(snapshot.len());
        array.elements_mut().iter_mut().zip(snapshot).for_each(|(it, from)| V::restore(it, from));
    }

    fn __restore_shared(array: &A, snapshot: &SnapshotVia<Self, A>) {
        array.elements().iter().zip(snapshot).for_each(|(it, from)| V::__restore_shared(it, from));
    }
}

impl<A: Array, V: Via<A::Element> + RebuildVia<A::Element>> RebuildVia<A> for OnHeap<V> {
    fn rebuild(snapshot: &SnapshotVia<Self, A>) -> A {
        check_length::<A>(snapshot.len());
        A::from_fn(|index| V::rebuild(&snapshot[index]))
    }
}

/// A snapshot's fields can be edited, and a `Vec` can be given the wrong length.
fn check_length<A: Array>(length: usize) {
    assert!(length == A::LENGTH, "the snapshot of an array of {} has {length} elements", A::LENGTH);
}

/// A run of a fixed length, whose elements are matched by position.
pub struct Elements<T>(Box<[T]>);

impl<T: Rewind> Rewind for Elements<T> {
    type Snapshot = Vec<T::Snapshot>;

    const __LANES: usize = LIST_LANES;

    fn capture(&self) -> Self::Snapshot {
        self.0.iter().map(T::capture).collect()
    }

    fn restore(&mut self, snapshot: &Self::Snapshot) {
        self.0.iter_mut().zip(snapshot).for_each(|(element, from)| element.restore(from));
    }

    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        interpolate::<Self>(from, to, t)
    }

    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.capacity() * size_of::<T::Snapshot>()
            + snapshot.iter().map(T::heap_bytes).sum::<usize>()
    }

    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        value.iter_mut().zip(to).for_each(|(value, to)| T::__blend(value, to, blend));
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.list::<T>(packing);
    }

    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.list::<T>(snapshot);
    }

    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        let mut snapshot = Vec::new();
        source.list::<T>(&mut snapshot);
        snapshot
    }

    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        source.list::<T>(snapshot);
    }

    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        for (index, element) in snapshot.iter().enumerate() {
            inspector.step(Step::Index(index), |inspector| T::__inspect(element, inspector));
        }
    }
}

impl<T: Lerp> Lerp for Elements<T> {
    fn lerp(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        lerp::<Self>(from, to, t)
    }

    fn __lerp(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        value.iter_mut().zip(to).for_each(|(value, to)| T::__lerp(value, to, blend));
    }
}

impl<T: Distance> Distance for Elements<T> {
    fn distance_squared(from: &Self::Snapshot, to: &Self::Snapshot, period: Option<f64>) -> f64 {
        from.iter().zip(to).map(|(from, to)| T::distance_squared(from, to, period)).sum()
    }
}
