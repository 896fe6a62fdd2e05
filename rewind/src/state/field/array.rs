//! Arrays too large for the stack. Their snapshot is a `Vec`, and they are only ever touched an
//! element at a time.

use super::via::{Direct, RebuildVia, SnapshotVia, Via};
use crate::state::schema::{Element, ListKind};
use crate::state::{Capture, Packing, Restore, Schema, ShapeId};
use alloc::boxed::Box;
use core::marker::PhantomData;

/// Well below the limit on an array's own snapshot, as a struct may have several arrays and an
/// element's snapshot may be larger than the element.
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

    const LENGTH: usize;

    fn elements(&self) -> &[Self::Element];

    fn elements_mut(&mut self) -> &mut [Self::Element];

    fn from_fn(element: impl FnMut(usize) -> Self::Element) -> Self;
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

impl<A: Array, V: Via<A::Element, State: 'static>> Via<A> for OnHeap<V> {
    // Never made. It is a slice that is `Sized`, so that it can be an outer array's element.
    type State = &'static mut [V::State];

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        let element = Element::of::<V::State>(V::__shape(schema, packing));
        let list = schema.list_of(ListKind::Sequence, element);
        schema.of_length(list, A::LENGTH)
    }

    fn __capture(array: &A, capture: &mut Capture) -> SnapshotVia<Self, A> {
        capture.nested::<SnapshotVia<V, A::Element>, _>(|capture| {
            array.elements().iter().map(|it| V::__capture(it, capture)).collect()
        })
    }

    fn __recapture(array: &A, snapshot: &mut SnapshotVia<Self, A>, capture: &mut Capture) {
        check_length::<A>(snapshot.len());
        let pairs = array.elements().iter().zip(snapshot);
        capture.nested::<SnapshotVia<V, A::Element>, _>(|capture| {
            pairs.for_each(|(it, snapshot)| V::__recapture(it, snapshot, capture))
        });
    }

    fn __restore(array: &mut A, snapshot: &SnapshotVia<Self, A>, restore: Restore<'_>) {
        check_length::<A>(snapshot.len());
        V::restore_each(array.elements_mut(), snapshot, restore);
    }

    fn __restore_shared(array: &A, snapshot: &SnapshotVia<Self, A>, restore: Restore<'_>) {
        for (element, snapshot) in array.elements().iter().zip(snapshot) {
            V::__restore_shared(element, snapshot, restore);
        }
    }
}

impl<A: Array, V: Via<A::Element, State: 'static> + RebuildVia<A::Element>> RebuildVia<A>
    for OnHeap<V>
{
    fn rebuild(snapshot: &SnapshotVia<Self, A>) -> A {
        check_length::<A>(snapshot.len());
        A::from_fn(|index| V::rebuild(&snapshot[index]))
    }
}

/// A snapshot's fields can be edited, and a `Vec` can be given the wrong length.
fn check_length<A: Array>(length: usize) {
    assert!(length == A::LENGTH, "the snapshot of an array of {} has {length} elements", A::LENGTH);
}
