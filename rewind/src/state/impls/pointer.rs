//! Pointers with one owner: `&mut T`, `Cow` and `Box<T>`.

use super::{entry_points, same_blend, same_snapshot, viewed_as};
use crate::state::{
    Blend, Capture, Fingerprint, Inspector, LIST_LANES, Layout, Packing, Rebuild, Rewind, Sink,
    Source,
};
use alloc::{borrow::Cow, boxed::Box};
use core::slice;

impl<T: Rewind + ?Sized> Rewind for &mut T {
    same_snapshot!(T);
    viewed_as!(T, |this| this);

    #[inline]
    fn restore(&mut self, snapshot: &T::Snapshot) {
        T::restore(self, snapshot);
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &T::Snapshot) {
        T::__restore_shared(self, snapshot);
    }
}

same_blend!([?Sized] &mut T, T);

impl<T: Rewind + Clone> Rewind for Cow<'static, T> {
    same_snapshot!(T);
    viewed_as!(T, |this| this);

    #[inline]
    fn restore(&mut self, snapshot: &T::Snapshot) {
        T::restore(self.to_mut(), snapshot);
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &T::Snapshot) {
        T::__restore_shared(self, snapshot);
    }
}

impl<T: Rewind + Rebuild + Clone> Rebuild for Cow<'static, T> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        Self::Owned(T::rebuild(snapshot))
    }
}

same_blend!([Clone] Cow<'static, T>, T);

// Stored as a list of one, so that a recursive type has a finite number of lanes. `T` is sized so
// that a user may write an impl for their own `Box<dyn Trait>`.
impl<T: Rewind> Rewind for Box<T> {
    type Snapshot = Box<T::Snapshot>;

    const __KEYED: bool = T::__KEYED;
    const __MAY_BE_EXEMPT: bool = T::__MAY_BE_EXEMPT;
    const __LANES: usize = LIST_LANES;

    entry_points!();

    #[inline]
    fn restore(&mut self, snapshot: &Self::Snapshot) {
        T::restore(self, snapshot);
    }

    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        size_of::<T::Snapshot>() + T::heap_bytes(snapshot)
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
    fn __restore_shared(&self, snapshot: &Self::Snapshot) {
        T::__restore_shared(self, snapshot);
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        T::__blend(value, to, blend);
    }

    #[inline]
    fn __key(&self) -> Fingerprint {
        T::__key(self)
    }

    #[inline]
    fn __snapshot_key(snapshot: &Self::Snapshot) -> Fingerprint {
        T::__snapshot_key(snapshot)
    }

    #[inline]
    fn __is_exempt(&self) -> bool {
        T::__is_exempt(self)
    }

    #[inline]
    fn __was_exempt(snapshot: &Self::Snapshot) -> bool {
        T::__was_exempt(snapshot)
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.list::<T>(packing);
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.list::<T>(slice::from_ref(&**snapshot));
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        Box::new(source.only::<T>())
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        source.slice::<T>(slice::from_mut(&mut **snapshot));
    }

    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        T::__inspect(snapshot, inspector);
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

same_blend!([] Box<T>, T);
