//! `RangeInclusive`. It is kept whole, as nothing but iterating sets its flag for being used up.

use super::{own_snapshot, rebuild_by_clone};
use crate::state::lanes::{Inside, Sink, Whole};
use crate::state::schema::Load;
use crate::state::schema::Note;
use crate::state::{FieldShape, Fingerprint, LaneWriter, Lanes, Packing, Rewind, Schema, ShapeId};
use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;
use core::ops::{Bound, RangeBounds, RangeInclusive};

struct Ends<T>(PhantomData<T>);

impl<T: Rewind<Snapshot = T> + Clone + PartialEq + 'static> Whole for Ends<T> {
    type Value = RangeInclusive<T>;

    fn is_same(earlier: &Self::Value, range: &Self::Value) -> bool {
        let bits = Fingerprint::of_visible::<Self::Value>;
        earlier == range && bits(earlier) == bits(range)
    }

    fn heap_bytes(range: &Self::Value) -> usize {
        T::heap_bytes(range.start()) + T::heap_bytes(range.end())
    }

    fn inside<'a>(range: &'a Self::Value, sink: &mut dyn Sink) -> Inside<'a> {
        Inside::write(<(T, T, bool)>::__LANES, sink, &|to| {
            T::__write(range.start(), to);
            T::__write(range.end(), to);
            bool::__write(&matches!(range.end_bound(), Bound::Excluded(_)), to);
        })
    }

    fn load() -> Load {
        Load::Contents(|from| {
            let range = Box::new(T::__read(from)..=T::__read(from));
            if bool::__read(from) { use_up(range) } else { Some(range) }
        })
    }
}

/// `None` unless it has one step left, and is of a type that can be iterated.
fn use_up(mut range: Box<dyn Any>) -> Option<Box<dyn Any>> {
    macro_rules! step {
        ($($type:ty)*) => {$(
            if let Some(steps) = range.downcast_mut::<RangeInclusive<$type>>() {
                return (steps.next().is_some() && RangeInclusive::is_empty(steps)).then_some(range);
            }
        )*};
    }
    step!(char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    None
}

impl<T: Rewind<Snapshot = T> + Clone + PartialEq + 'static> Rewind for RangeInclusive<T> {
    own_snapshot!();

    const __LANES: Lanes = Lanes::WHOLE;

    fn heap_bytes(snapshot: &Self) -> usize {
        Ends::<T>::heap_bytes(snapshot)
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let contents = schema.fields(&[
            FieldShape("start", T::__shape, Packing::PLAIN),
            FieldShape("end", T::__shape, Packing::PLAIN),
            FieldShape("", bool::__shape, Packing::PLAIN),
        ]);
        // Its name in a file. The checker's paths give it none.
        schema.note(contents, 0, Some(2), Note::Alias("exhausted"));
        schema.whole::<Ends<T>>(contents)
    }

    fn __write(snapshot: &Self, to: &mut LaneWriter<'_>) {
        to.whole::<Ends<T>>(snapshot);
    }
}

rebuild_by_clone!([T: Rewind<Snapshot = T> + Clone + PartialEq + 'static] RangeInclusive<T>);
