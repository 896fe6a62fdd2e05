//! `Option` and `Result`. Values are blended only while the variant stays the same.

use super::{entry_points, heap_of_parts, lerp_in_place, measured_by, rebuild_from_empty};
use crate::state::{
    Blend, Capture, FieldShape, LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild,
};
use crate::state::{Counting, Restore, Rewind, Schema, ShapeId, offers_rebuild};

impl<T: Rewind + Rebuild> Rewind for Option<T> {
    type Snapshot = Option<T::Snapshot>;

    const __LANES: Lanes = Lanes::of_variants(&[Lanes::NONE, T::__LANES]);

    entry_points!();
    offers_rebuild!();

    heap_of_parts!();

    #[inline]
    fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
        if let Some(snapshot) = snapshot { T::__heap_bytes(snapshot, counting) } else { 0 }
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.wrapper([
            FieldShape("None", <()>::__shape, packing),
            FieldShape("Some", T::__shape, packing),
        ])
    }

    #[inline]
    fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        let to = &mut to.part(Self::__LANES);
        to.variant(snapshot.is_some().into(), 1, Self::__LANES);
        if let Some(snapshot) = snapshot {
            T::__write(snapshot, to);
        }
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        let from = &mut from.part(Self::__LANES);
        from.enter(1);
        if from.variant() == 0 { None } else { Some(T::__read(from)) }
    }

    #[inline]
    fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        let from = &mut from.part(Self::__LANES);
        from.enter(1);
        match (from.variant(), snapshot) {
            (0, snapshot) => *snapshot = None,
            (_, Some(snapshot)) => T::__reread(snapshot, from),
            (_, snapshot) => *snapshot = Some(T::__read(from)),
        }
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        let Some(value) = self else { return None };
        Some(value.__capture(capture))
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        match (self, snapshot) {
            (Some(value), Some(snapshot)) => value.__recapture(snapshot, capture),
            (_, snapshot) => *snapshot = self.__capture(capture),
        }
    }

    #[inline]
    fn __copy(snapshot: &mut Self::Snapshot, from: &Self::Snapshot) {
        match (snapshot, from) {
            (Some(snapshot), Some(from)) => T::__copy(snapshot, from),
            (snapshot, _) => *snapshot = from.clone(),
        }
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        if let (Some(value), Some(to)) = (value, to) {
            T::__blend(value, to, blend);
        }
    }

    #[inline]
    fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        let is_emptied = match (&mut *self, snapshot) {
            (Some(value), Some(snapshot)) => !restore.occupant(value, snapshot),
            (Some(value), None) => restore.removes(value),
            (None, Some(snapshot)) => return *self = restore.bring_back(snapshot),
            (None, None) => false,
        };
        if is_emptied {
            *self = None;
        }
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        if let (Some(value), Some(snapshot)) = (self, snapshot) {
            value.__restore_shared(snapshot, restore);
        }
    }
}

rebuild_from_empty!([T] Option<T>);

impl<T: Lerp + Rebuild> Lerp for Option<T> {
    lerp_in_place!(|value, to, blend| {
        if let (Some(value), Some(to)) = (value, to) {
            T::__lerp(value, to, blend);
        }
    });
}

measured_by!([T: Rebuild] Option<T> where [T], |from, to, period| match (from, to) {
    (Some(from), Some(to)) => T::distance_squared(from, to, period),
    _ => 0.0,
});

impl<T: Rewind + Rebuild, E: Rewind + Rebuild> Rewind for Result<T, E> {
    type Snapshot = Result<T::Snapshot, E::Snapshot>;

    const __LANES: Lanes = Lanes::of_variants(&[T::__LANES, E::__LANES]);

    entry_points!();
    offers_rebuild!();

    heap_of_parts!();

    fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
        match snapshot {
            Ok(value) => T::__heap_bytes(value, counting),
            Err(error) => E::__heap_bytes(error, counting),
        }
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.wrapper([
            FieldShape("Ok", T::__shape, packing),
            FieldShape("Err", E::__shape, packing),
        ])
    }

    fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        let offset = if snapshot.is_ok() { 1 } else { 1 + T::__LANES.count };
        let to = &mut to.part(Self::__LANES);
        to.variant(snapshot.is_err().into(), offset, Self::__LANES);
        match snapshot {
            Ok(value) => T::__write(value, to),
            Err(error) => E::__write(error, to),
        }
    }

    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        let from = &mut from.part(Self::__LANES);
        if from.variant() == 0 {
            from.enter(1);
            Ok(T::__read(from))
        } else {
            from.enter(1 + T::__LANES.count);
            Err(E::__read(from))
        }
    }

    fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        let from = &mut from.part(Self::__LANES);
        match (from.variant(), snapshot) {
            (0, Ok(value)) => {
                from.enter(1);
                T::__reread(value, from);
            }
            (1, Err(error)) => {
                from.enter(1 + T::__LANES.count);
                E::__reread(error, from);
            }
            (_, snapshot) => *snapshot = Self::__read(from),
        }
    }

    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        match self {
            Ok(value) => Ok(value.__capture(capture)),
            Err(error) => Err(error.__capture(capture)),
        }
    }

    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        match (self, snapshot) {
            (Ok(value), Ok(snapshot)) => value.__recapture(snapshot, capture),
            (Err(error), Err(snapshot)) => error.__recapture(snapshot, capture),
            (_, snapshot) => *snapshot = self.__capture(capture),
        }
    }

    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        match (value, to) {
            (Ok(value), Ok(to)) => T::__blend(value, to, blend),
            (Err(error), Err(to)) => E::__blend(error, to, blend),
            _ => {}
        }
    }

    // It cannot be empty, so what is there stays unless the other may come back.
    fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        let other = match (&mut *self, snapshot) {
            (Ok(value), Ok(snapshot)) => {
                restore.occupant(value, snapshot);
                None
            }
            (Err(error), Err(snapshot)) => {
                restore.occupant(error, snapshot);
                None
            }
            (Ok(value), Err(snapshot)) if restore.removes(value) => {
                restore.bring_back(snapshot).map(Err)
            }
            (Err(error), Ok(snapshot)) if restore.removes(error) => {
                restore.bring_back(snapshot).map(Ok)
            }
            _ => None,
        };
        if let Some(other) = other {
            *self = other;
        }
    }

    fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        match (self, snapshot) {
            (Ok(value), Ok(snapshot)) => value.__restore_shared(snapshot, restore),
            (Err(error), Err(snapshot)) => error.__restore_shared(snapshot, restore),
            _ => {}
        }
    }
}

impl<T: Rewind + Rebuild, E: Rewind + Rebuild> Rebuild for Result<T, E> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        snapshot.as_ref().map(T::rebuild).map_err(E::rebuild)
    }
}

/// `lerp` asks for the `Ok` value to be blended. An error follows its own attributes.
impl<T: Lerp + Rebuild, E: Rewind + Rebuild> Lerp for Result<T, E> {
    lerp_in_place!(|value, to, blend| match (value, to) {
        (Ok(value), Ok(to)) => T::__lerp(value, to, blend),
        (value, to) => Self::__blend(value, to, blend),
    });
}
