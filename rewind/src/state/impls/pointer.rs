use crate::state::{Blend, Capture, Fingerprint, Inspector, Layout, Packing, Rewind, Sink, Source};

impl<T: Rewind + ?Sized> Rewind for &mut T {
    type Snapshot = T::Snapshot;

    const __KEYED: bool = T::__KEYED;
    const __MAY_BE_EXEMPT: bool = T::__MAY_BE_EXEMPT;
    const __LANES: usize = T::__LANES;

    #[inline]
    fn capture(&self) -> T::Snapshot {
        T::capture(self)
    }

    #[inline]
    fn restore(&mut self, snapshot: &T::Snapshot) {
        T::restore(self, snapshot);
    }

    #[inline]
    fn interpolate(from: &T::Snapshot, to: &T::Snapshot, t: f32) -> T::Snapshot {
        T::interpolate(from, to, t)
    }

    #[inline]
    fn heap_bytes(snapshot: &T::Snapshot) -> usize {
        T::heap_bytes(snapshot)
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> T::Snapshot {
        T::__capture(self, capture)
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut T::Snapshot, capture: &mut Capture) {
        T::__recapture(self, snapshot, capture);
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &T::Snapshot) {
        T::__restore_shared(self, snapshot);
    }

    #[inline]
    fn __blend(value: &mut T::Snapshot, to: &T::Snapshot, blend: Blend) {
        T::__blend(value, to, blend);
    }

    #[inline]
    fn __key(&self) -> Fingerprint {
        T::__key(self)
    }

    #[inline]
    fn __snapshot_key(snapshot: &T::Snapshot) -> Fingerprint {
        T::__snapshot_key(snapshot)
    }

    #[inline]
    fn __is_exempt(&self) -> bool {
        T::__is_exempt(self)
    }

    #[inline]
    fn __was_exempt(snapshot: &T::Snapshot) -> bool {
        T::__was_exempt(snapshot)
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        T::__describe(layout, packing);
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &T::Snapshot, sink: &mut S) {
        T::__write(snapshot, sink);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> T::Snapshot {
        T::__read(source)
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut T::Snapshot, source: &mut S) {
        T::__reread(snapshot, source);
    }

    fn __inspect<I: Inspector>(snapshot: &T::Snapshot, inspector: &mut I) {
        T::__inspect(snapshot, inspector);
    }
}
