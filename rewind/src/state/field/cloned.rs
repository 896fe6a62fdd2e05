//! `clone`: values that are stored whole and cannot be seen into.

use super::via::{RebuildVia, SnapshotVia, Via};
use crate::state::{Blend, Capture, Inspector, Leaf, Rewind, Sink, Source, interpolate};
use core::marker::PhantomData;

/// The route of a field marked `clone`.
pub type CloneAlways = Cloning<Always>;

/// The route of a field marked `clone, delta`.
pub type CloneIfChanged = Cloning<IfChanged>;

pub struct Cloning<W>(PhantomData<W>);

/// Decides when a value is stored again.
pub trait When<T> {
    fn write<S: Sink>(value: &T, sink: &mut S);
}

pub enum Always {}

impl<T: Clone + 'static> When<T> for Always {
    #[inline]
    fn write<S: Sink>(value: &T, sink: &mut S) {
        sink.opaque(value, |_| false);
    }
}

pub enum IfChanged {}

impl<T: Clone + PartialEq + 'static> When<T> for IfChanged {
    #[inline]
    fn write<S: Sink>(value: &T, sink: &mut S) {
        write_if_changed(value, sink);
    }
}

#[inline]
pub fn write_if_changed<T: Clone + PartialEq + 'static, S: Sink>(value: &T, sink: &mut S) {
    sink.opaque(value, |last| last == value);
}

/// Gives any `Clone` type a `Rewind`.
pub struct Cloned<T, W>(T, PhantomData<W>);

impl<T: Clone + 'static, W: When<T>> Rewind for Cloned<T, W> {
    type Snapshot = T;

    fn capture(&self) -> T {
        self.0.clone()
    }

    fn restore(&mut self, snapshot: &T) {
        self.0.clone_from(snapshot);
    }

    fn interpolate(from: &T, to: &T, t: f32) -> T {
        interpolate::<Self>(from, to, t)
    }

    #[inline]
    fn __blend(_: &mut T, _: &T, _: Blend) {}

    #[inline]
    fn __write<S: Sink>(snapshot: &T, sink: &mut S) {
        W::write(snapshot, sink);
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut T, source: &mut S) {
        snapshot.clone_from(source.opaque());
    }

    fn __inspect<I: Inspector>(_: &T, inspector: &mut I) {
        inspector.leaf(Leaf::Opaque(core::any::type_name::<T>()));
    }
}

impl<T: Clone + 'static, W: When<T>> Via<T> for Cloning<W> {
    type State = Cloned<T, W>;

    #[inline]
    fn __capture(value: &T, _: &mut Capture) -> T {
        value.clone()
    }

    #[inline]
    fn __recapture(value: &T, snapshot: &mut T, _: &mut Capture) {
        snapshot.clone_from(value);
    }

    #[inline]
    fn restore(value: &mut T, snapshot: &T) {
        value.clone_from(snapshot);
    }
}

impl<T: Clone + 'static, W: When<T>> RebuildVia<T> for Cloning<W> {
    #[inline]
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T {
        snapshot.clone()
    }
}
