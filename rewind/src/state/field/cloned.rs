//! `clone`: values that are stored whole and cannot be seen into.

use super::via::{RebuildVia, SnapshotVia, Via};
use crate::state::impls::has_no_cells;
use crate::state::lanes::{AsSnapshot, IfChanged, Whole};
use crate::state::schema::Shape;
use crate::state::{Blend, Capture, LaneReader, LaneWriter, Packing, Restore, Rewind};
use crate::state::{Schema, ShapeId};
use core::{any::type_name, marker::PhantomData};

/// The route of a field marked `clone`.
pub type CloneAlways = Cloning<Always>;

/// The route of a field marked `clone, delta`.
pub type CloneIfChanged = Cloning<OnChange>;

pub struct Cloning<W>(PhantomData<W>);

/// Decides when a value is stored again.
pub trait When<T> {
    fn write(value: &T, to: &mut LaneWriter<'_>);
}

pub enum Always {}

impl<T: Clone + 'static> When<T> for Always {
    #[inline]
    fn write(value: &T, to: &mut LaneWriter<'_>) {
        to.whole::<AsSnapshot<Cloned<T, Self>>>(value);
    }
}

pub enum OnChange {}

impl<T: Clone + PartialEq + 'static> When<T> for OnChange {
    #[inline]
    fn write(value: &T, to: &mut LaneWriter<'_>) {
        to.whole::<IfChanged<T>>(value);
    }
}

/// Gives any `Clone` type a `Rewind`.
pub struct Cloned<T, W>(T, PhantomData<W>);

impl<T: Clone + 'static, W: When<T>> Rewind for Cloned<T, W> {
    type Snapshot = T;

    crate::__between!(interpolate);
    has_no_cells!();

    fn capture(&self) -> T {
        self.0.clone()
    }

    fn restore(&mut self, snapshot: &T) {
        self.0.clone_from(snapshot);
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let shape = schema.opaque::<Self>();
        schema.uncounted::<T>(shape)
    }

    #[inline]
    fn __blend(_: &mut T, _: &T, _: Blend) {}

    #[inline]
    fn __write(snapshot: &T, to: &mut LaneWriter<'_>) {
        W::write(snapshot, to);
    }

    #[inline]
    fn __reread(snapshot: &mut T, from: &mut LaneReader<'_>) {
        snapshot.clone_from(from.whole());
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
    fn __restore(value: &mut T, snapshot: &T, _: Restore<'_>) {
        value.clone_from(snapshot);
    }
}

impl<T: Clone + 'static, W: When<T>> RebuildVia<T> for Cloning<W> {
    #[inline]
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T {
        snapshot.clone()
    }
}

/// The owner of a `clone` field of type `T` that has a `heap_bytes`.
pub trait StatedHeap<T: Clone + 'static, const FIELD: usize> {
    fn __rewind_heap_bytes(value: &T) -> usize;

    /// The field's shape, whose versions are counted by that function.
    fn __rewind_shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let contents = schema.add(Shape::Opaque(type_name::<T>()));
        schema.whole::<Counted<T, Self, FIELD>>(contents)
    }
}

struct Counted<T, Owner: ?Sized, const FIELD: usize>(PhantomData<T>, PhantomData<Owner>);

impl<T, Owner, const FIELD: usize> Whole for Counted<T, Owner, FIELD>
where
    T: Clone + 'static,
    Owner: StatedHeap<T, FIELD> + ?Sized,
{
    type Value = T;

    fn heap_bytes(value: &T) -> usize {
        Owner::__rewind_heap_bytes(value)
    }
}
