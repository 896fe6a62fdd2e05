//! Arrays. A short one lies in its owner's lanes, and a long one is stored as a list.

use super::{entry_points, lerp_in_place, list};
use crate::state::{
    Blend, Capture, Distance, Inspector, LIST_LANES, Layout, Lerp, Packing, Rebuild, Rewind, Sink,
    Source,
};
use alloc::vec::Vec;
use core::array;

const MAX_INLINE_LANES: usize = 32;

/// An unoptimised build keeps dozens of copies of a snapshot on the stack as it returns one.
const MAX_BYTES: usize = 32 << 10;

const fn is_inline<T: Rewind>(length: usize) -> bool {
    length.saturating_mul(T::__LANES) <= MAX_INLINE_LANES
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

    const __LANES: usize = if is_inline::<T>(N) { N * T::__LANES } else { LIST_LANES };

    entry_points!();

    #[inline]
    fn restore(&mut self, snapshot: &Self::Snapshot) {
        list::restore_each(self, snapshot);
    }

    #[inline]
    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.iter().map(T::heap_bytes).sum()
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        refuse_if_large::<Self::Snapshot>();
        array::from_fn(|index| self[index].__capture(capture))
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        self.iter().zip(snapshot).for_each(|(item, snapshot)| item.__recapture(snapshot, capture));
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot) {
        list::restore_shared(self, snapshot);
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        list::blend_pairs::<T>(value, to, |value, to| T::__blend(value, to, blend));
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        if is_inline::<T>(N) {
            (0..N).for_each(|_| T::__describe(layout, packing));
        } else {
            layout.list::<T>(packing);
        }
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        if const { is_inline::<T>(N) } {
            snapshot.iter().for_each(|item| T::__write(item, sink));
        } else {
            sink.list::<T>(snapshot);
        }
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        refuse_if_large::<Self::Snapshot>();
        if const { is_inline::<T>(N) } {
            let Some(scalar) = &T::__SCALAR else { return array::from_fn(|_| T::__read(source)) };
            let words = source.words::<N>();
            return array::from_fn(|index| (scalar.from_bits)(words[index]));
        }
        let mut items = Vec::new();
        source.list::<T>(&mut items);
        items.try_into().unwrap_or_else(|_| unreachable!("an array was stored with its length"))
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        if const { is_inline::<T>(N) } {
            snapshot.iter_mut().for_each(|item| T::__reread(item, source));
        } else {
            source.slice::<T>(snapshot);
        }
    }

    #[inline]
    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        list::inspect_items::<T>(snapshot, inspector);
    }
}

impl<T: Rewind + Rebuild, const N: usize> Rebuild for [T; N] {
    #[inline]
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        array::from_fn(|index| T::rebuild(&snapshot[index]))
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    lerp_in_place!(|value, to, blend| {
        list::blend_pairs::<T>(value, to, |value, to| T::__lerp(value, to, blend))
    });
}

impl<T: Distance, const N: usize> Distance for [T; N] {
    /// An array of numbers is one vector.
    #[inline]
    fn distance_squared(from: &Self::Snapshot, to: &Self::Snapshot, period: Option<f64>) -> f64 {
        if T::IS_NUMBER {
            from.iter().zip(to).map(|(from, to)| T::distance_squared(from, to, period)).sum()
        } else {
            list::furthest::<T>(from, to, period)
        }
    }
}
