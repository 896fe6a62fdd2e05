//! Arrays. A short one lies in its owner's lanes, and a long one is stored as a list.

use super::{entry_points, heap_of_parts, lerp_in_place, list, measured_by};
use crate::state::schema::{ListKind, Shape};
use crate::state::{
    Blend, Capture, Counting, LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild,
};
use crate::state::{Restore, Rewind, Schema, ShapeId, for_index, offers_rebuild, rebuilder};
use core::array;

const MAX_INLINE_LANES: usize = 32;

/// An unoptimised build keeps dozens of copies of a snapshot on the stack as it returns one.
const MAX_BYTES: usize = 32 << 10;

const fn is_inline<T: Rewind>(length: usize) -> bool {
    length.saturating_mul(T::__LANES.count) <= MAX_INLINE_LANES
}

/// The shape of an array of `T`s, of which the first few may have names, as a vector's do.
pub(crate) fn named_shape<T: Rewind>(
    schema: &mut Schema,
    packing: Packing,
    length: usize,
    names: &'static [&'static str],
) -> ShapeId {
    if is_inline::<T>(length) {
        let element = T::__shape(schema, packing);
        schema.add(Shape::Array { element, length, names })
    } else {
        let list = schema.list::<T>(ListKind::Array(names), packing);
        schema.of_length(list, length)
    }
}

/// Called only where an array is passed by value, so that the impls exist for any length.
#[inline(always)]
fn refuse_if_large<Array>() {
    const {
        assert!(
            size_of::<Array>() <= MAX_BYTES,
            "an array of more than 32 KiB could overflow the stack as a snapshot: make it a `Vec` \
             or a boxed slice, or a field of its own marked `#[rewind(heap)]`"
        );
    }
}

impl<T: Rewind, const N: usize> Rewind for [T; N] {
    type Snapshot = [T::Snapshot; N];

    const __LANES: Lanes = if is_inline::<T>(N) { T::__LANES.repeated(N) } else { Lanes::LIST };

    entry_points!();
    offers_rebuild!(|maker| {
        let rebuild = rebuilder::<T>()?;
        Some(maker.sized(move |snapshot| snapshot.each_ref().map(&rebuild)))
    });

    #[inline]
    fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        list::restore_slice(self, snapshot, restore);
    }

    heap_of_parts!();

    #[inline]
    fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
        let mut bytes = 0;
        for_index!(index in N, { bytes += T::__heap_bytes(&snapshot[index], counting); });
        bytes
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        refuse_if_large::<Self::Snapshot>();
        array::from_fn(|index| self[index].__capture(capture))
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        for_index!(index in N, { self[index].__recapture(&mut snapshot[index], capture); });
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
        list::restore_shared(self.iter(), snapshot, restore);
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        list::blend_pairs::<T>(value, to, blend, T::__blend);
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        named_shape::<T>(schema, packing, N, &[])
    }

    #[inline]
    fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        if const { is_inline::<T>(N) } {
            for_index!(index in N, { T::__write(&snapshot[index], to); });
        } else {
            to.list::<T, _>(snapshot, snapshot);
        }
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        refuse_if_large::<Self::Snapshot>();
        if const { is_inline::<T>(N) && T::__LANES.count == 1 && Lanes::dense::<T>().is_some() } {
            let words = from.words::<N>();
            return array::from_fn(|index| LaneReader::detached::<T>(&[words[index]]));
        }
        if const { is_inline::<T>(N) } {
            return array::from_fn(|_| T::__read(from));
        }
        let items = from.new_list::<T>();
        items.try_into().unwrap_or_else(|_| unreachable!("an array was stored with its length"))
    }

    #[inline]
    fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        if const { is_inline::<T>(N) } {
            for_index!(index in N, { T::__reread(&mut snapshot[index], from); });
        } else {
            from.slice::<T>(snapshot);
        }
    }
}

impl<T: Rewind + Rebuild, const N: usize> Rebuild for [T; N] {
    #[inline]
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        array::from_fn(|index| T::rebuild(&snapshot[index]))
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    lerp_in_place!(|value, to, blend| { list::blend_pairs::<T>(value, to, blend, T::__lerp) });
}

// An array of numbers is one vector.
measured_by!([T, const N: usize] [T; N] where [T], |from, to, period| {
    if T::__IS_NUMBER {
        from.iter().zip(to).map(|(from, to)| T::distance_squared(from, to, period)).sum()
    } else {
        list::furthest::<T>(from, to, period)
    }
});
