//! Types with nothing to record.

use super::{has_no_cells, lerp_in_place, own_snapshot, rebuild_by_clone};
use crate::state::{
    LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild, Rewind, Schema, ShapeId,
};
use core::marker::PhantomData;
use core::ops::RangeFull;

macro_rules! no_lanes {
    () => {
        const __LANES: Lanes = Lanes::NONE;

        fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
            schema.fields(&[])
        }

        #[inline]
        fn __write(_: &Self::Snapshot, _: &mut LaneWriter<'_>) {}

        #[inline]
        fn __read(_: &mut LaneReader<'_>) -> Self::Snapshot {
            Default::default()
        }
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
    has_no_cells!();
    crate::state::offers_rebuild!();

    fn capture(&self) {}

    fn restore(&mut self, (): &()) {}

    fn interpolate((): &(), (): &(), _: f32) {}
}

impl<T: ?Sized> Rebuild for PhantomData<T> {
    fn rebuild((): &<Self as Rewind>::Snapshot) -> Self {
        Self
    }
}
