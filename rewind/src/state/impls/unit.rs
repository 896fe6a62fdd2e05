//! Types with nothing to record.

use super::{lerp_in_place, own_snapshot, rebuild_by_clone};
use crate::state::{Inspector, Layout, Lerp, Packing, Rebuild, Rewind, Sink, Source};
use core::marker::PhantomData;
use core::ops::RangeFull;

macro_rules! no_lanes {
    () => {
        const __LANES: usize = 0;

        fn __describe<L: Layout>(_: &mut L, _: Packing) {}

        #[inline]
        fn __write<S: Sink>(_: &Self::Snapshot, _: &mut S) {}

        #[inline]
        fn __read<S: Source>(_: &mut S) -> Self::Snapshot {
            Default::default()
        }

        #[inline]
        fn __inspect<I: Inspector>(_: &Self::Snapshot, _: &mut I) {}
    };
}

impl Rewind for () {
    own_snapshot!();
    no_lanes!();
}

rebuild_by_clone!([]());

impl Lerp for () {
    lerp_in_place!(|_value, _to, _blend| {});
}

impl Rewind for RangeFull {
    own_snapshot!();
    no_lanes!();
}

rebuild_by_clone!([] RangeFull);

// The snapshot leaves `T` out, which may borrow.
impl<T: ?Sized> Rewind for PhantomData<T> {
    type Snapshot = ();

    no_lanes!();

    fn capture(&self) {}

    fn restore(&mut self, (): &()) {}

    fn interpolate((): &(), (): &(), _: f32) {}
}

impl<T: ?Sized> Rebuild for PhantomData<T> {
    fn rebuild((): &<Self as Rewind>::Snapshot) -> Self {
        Self
    }
}
