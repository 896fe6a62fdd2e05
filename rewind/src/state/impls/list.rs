//! `Vec`, and the matching of elements that every list shares.

use crate::state::{
    Blend, Capture, Distance, Fingerprint, Inspector, LIST_LANES, Layout, Leaf, Lerp, Packing,
    Rebuild, Rewind, Sink, Source, Step, interpolate, lerp, match_keys,
};
use alloc::vec::Vec;
use core::hash::Hasher;

impl<T: Rewind + Rebuild> Rewind for Vec<T> {
    type Snapshot = Vec<T::Snapshot>;

    const __LANES: usize = LIST_LANES;

    fn capture(&self) -> Self::Snapshot {
        self.__capture(&mut Capture::new())
    }

    fn restore(&mut self, snapshot: &Self::Snapshot) {
        restore(self, snapshot);
    }

    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        interpolate::<Self>(from, to, t)
    }

    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.capacity() * size_of::<T::Snapshot>()
            + snapshot.iter().map(T::heap_bytes).sum::<usize>()
    }

    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        let mut snapshot = Vec::new();
        self.__recapture(&mut snapshot, capture);
        snapshot
    }

    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        recapture(self.iter(), snapshot, capture);
    }

    fn __restore_shared(&self, snapshot: &Self::Snapshot) {
        self.iter().zip(snapshot).for_each(|(item, snapshot)| item.__restore_shared(snapshot));
    }

    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        blend_pairs::<T>(value, to, |value, to| T::__blend(value, to, blend));
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.list::<T>(packing);
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.list::<T>(snapshot);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        let mut snapshot = Vec::new();
        source.list::<T>(&mut snapshot);
        snapshot
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        source.list::<T>(snapshot);
    }

    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        inspector.leaf(Leaf::Length(snapshot.len()));
        for (index, item) in snapshot.iter().enumerate() {
            inspector.step(Step::Index(index), |inspector| T::__inspect(item, inspector));
        }
    }
}

// No bound on `T`: one would send the compiler round in circles on a recursive type.
impl<T> Rebuild for Vec<T> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self
    where
        Self: Rewind,
    {
        let mut list = Self::new();
        list.restore(snapshot);
        list
    }
}

impl<T: Lerp + Rebuild> Lerp for Vec<T> {
    fn lerp(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        lerp::<Self>(from, to, t)
    }

    fn __lerp(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        blend_pairs::<T>(value, to, |value, to| T::__lerp(value, to, blend));
    }
}

impl<T: Distance + Rebuild> Distance for Vec<T> {
    fn distance_squared(from: &Self::Snapshot, to: &Self::Snapshot, period: Option<f64>) -> f64 {
        if from.len() != to.len() {
            return 0.0;
        }
        from.iter().zip(to).map(|(a, b)| T::distance_squared(a, b, period)).fold(0.0, f64::max)
    }
}

pub(super) fn recapture<'a, T: Rewind + 'a>(
    mut items: impl ExactSizeIterator<Item = &'a T>,
    snapshot: &mut Vec<T::Snapshot>,
    capture: &mut Capture,
) {
    const {
        assert!(
            T::__KEYED || !T::__MAY_BE_EXEMPT,
            "a type with `exempt_if` needs a key to be in a list: mark the field that identifies it `#[rewind(key)]`"
        );
    }
    capture.nested(|capture| {
        snapshot.truncate(items.len());
        for (snapshot, item) in snapshot.iter_mut().zip(&mut items) {
            item.__recapture(snapshot, capture);
        }
        snapshot.extend(items.map(|item| item.__capture(capture)));
    });
}

/// Calls `blend` on each element that is in both lists.
#[inline]
pub(super) fn blend_pairs<T: Rewind>(
    value: &mut [T::Snapshot],
    to: &[T::Snapshot],
    blend: impl Fn(&mut T::Snapshot, &T::Snapshot),
) {
    let key = T::__snapshot_key;
    if value.len() == to.len() && (!T::__KEYED || value.iter().map(key).eq(to.iter().map(key))) {
        value.iter_mut().zip(to).for_each(|(value, to)| blend(value, to));
    } else if T::__KEYED {
        let matches = matches(to.iter().map(key), value.iter().map(key));
        for (value, index) in value.iter_mut().zip(matches) {
            if let Some(index) = index {
                blend(value, &to[index]);
            }
        }
    }
}

fn matches(
    old: impl Iterator<Item = Fingerprint>,
    new: impl Iterator<Item = Fingerprint>,
) -> Vec<Option<usize>> {
    match_keys(&old.collect::<Vec<_>>(), new, |key| key.finish())
}

pub(super) fn restore<T: Rewind + Rebuild>(list: &mut Vec<T>, snapshot: &[T::Snapshot]) {
    if T::__KEYED && !list.iter().map(T::__key).eq(snapshot.iter().map(T::__snapshot_key)) {
        return restore_by_key(list, snapshot);
    }
    list.truncate(snapshot.len());
    let (kept, missing) = snapshot.split_at(list.len());
    list.iter_mut().zip(kept).for_each(|(item, snapshot)| item.restore(snapshot));
    list.extend(missing.iter().map(T::rebuild));
}

fn restore_by_key<T: Rewind + Rebuild>(list: &mut Vec<T>, snapshot: &[T::Snapshot]) {
    let matches = matches(list.iter().map(T::__key), snapshot.iter().map(T::__snapshot_key));
    let mut unmatched = alloc::vec![true; list.len()];
    // The user's code all runs while the objects are still in `list`, so a panic loses none.
    let mut order = Vec::with_capacity(snapshot.len());
    for (index, snapshot) in matches.into_iter().zip(snapshot) {
        if let Some(index) = index {
            list[index].restore(snapshot);
            unmatched[index] = false;
            order.push(index);
        } else if !T::__was_exempt(snapshot) {
            order.push(list.len());
            list.push(T::rebuild(snapshot));
        }
    }
    let exempt: Vec<usize> =
        (0..unmatched.len()).filter(|&i| unmatched[i] && list[i].__is_exempt()).collect();

    // An exempt object that the snapshot lacks stays as near to its old index as it can.
    let mut items: Vec<Option<T>> = list.drain(..).map(Some).collect();
    let (mut order, mut exempt) = (order.into_iter(), exempt.into_iter().peekable());
    while let Some(index) = exempt
        .next_if(|&index| index <= list.len())
        .or_else(|| order.next())
        .or_else(|| exempt.next())
    {
        list.extend(items[index].take());
    }
}
