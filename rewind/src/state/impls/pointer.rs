//! Pointers with one owner: `&mut T`, `Cow` and `Box<T>`.

use super::{entry_points, heap_of_parts, same_blend, same_snapshot, shaped_as, viewed_as};
use crate::state::schema::ListKind;
use crate::state::{Blend, Capture, Identity, LaneReader, LaneWriter, Lanes, Marks, Packing};
use crate::state::{
    Counting, Rebuild, Restore, Rewind, Schema, ShapeId, offers_rebuild, rebuilder,
};
use alloc::{borrow::Cow, boxed::Box};
use core::slice;

impl<T: Rewind + ?Sized> Rewind for &mut T {
    same_snapshot!(T);
    shaped_as!(T);
    viewed_as!(T, |this| this);

    // It does not own the value, which is therefore never replaced.
    #[inline]
    fn __restore(&mut self, snapshot: &T::Snapshot, restore: Restore<'_>) {
        T::__restore(self, snapshot, restore);
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &T::Snapshot, restore: Restore<'_>) {
        T::__restore_shared(self, snapshot, restore);
    }
}

same_blend!([?Sized] &mut T);

impl<T: Rewind + Clone> Rewind for Cow<'static, T> {
    same_snapshot!(T);
    shaped_as!(T);
    viewed_as!(T, |this| this);
    offers_rebuild!(|maker| {
        let rebuild = rebuilder::<T>()?;
        Some(maker.sized(move |snapshot| Cow::Owned(rebuild(snapshot))))
    });

    #[inline]
    fn __restore(&mut self, snapshot: &T::Snapshot, restore: Restore<'_>) {
        restore.held::<T>(self.to_mut(), snapshot);
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &T::Snapshot, restore: Restore<'_>) {
        T::__restore_shared(self, snapshot, restore);
    }
}

impl<T: Rewind + Rebuild + Clone> Rebuild for Cow<'static, T> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        Self::Owned(T::rebuild(snapshot))
    }
}

same_blend!([Clone] Cow<'static, T>);

// Stored as a list of one, so that a recursive type has a finite number of lanes. `T` is sized so
// that a user may write an impl for their own `Box<dyn Trait>`.
impl<T: Rewind> Rewind for Box<T> {
    type Snapshot = Box<T::Snapshot>;

    const __LANES: Lanes = Lanes::LIST;
    const __MARKS: Marks = T::__MARKS.wrapped();

    entry_points!();
    offers_rebuild!(|maker| {
        let rebuild = rebuilder::<T>()?;
        Some(maker.sized(move |snapshot| Box::new(rebuild(snapshot))))
    });

    #[inline]
    fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        restore.held::<T>(self, snapshot);
    }

    heap_of_parts!();

    fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
        size_of::<T::Snapshot>() + T::__heap_bytes(snapshot, counting)
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        capture.nested::<T::Snapshot, _>(|capture| Box::new(T::__capture(self, capture)))
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        capture.nested::<T::Snapshot, _>(|capture| T::__recapture(self, snapshot, capture));
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        T::__restore_shared(self, snapshot, restore);
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        T::__blend(value, to, blend);
    }

    #[inline]
    fn __identity(&self, restore: Restore<'_>) -> Identity {
        T::__identity(self, restore)
    }

    #[inline]
    fn __recorded_identity(snapshot: &Self::Snapshot) -> Identity {
        T::__recorded_identity(snapshot)
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.list::<T>(ListKind::Box, packing)
    }

    #[inline]
    fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        to.list::<T, _>(snapshot, slice::from_ref(&**snapshot));
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        Box::new(from.new_list::<T>().pop().expect("a box was stored as a list of one"))
    }

    #[inline]
    fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        from.slice::<T>(slice::from_mut(&mut **snapshot));
    }
}

// The bound cannot go round in circles: a type that holds itself does so through an enum or a
// collection, and those rebuild unconditionally.
impl<T: Rewind + Rebuild> Rebuild for Box<T> {
    #[inline]
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        Self::new(T::rebuild(snapshot))
    }
}

same_blend!([] Box<T>);
