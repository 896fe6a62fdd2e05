//! Lists, whose snapshots are all `Vec`s, and the matching of elements that they share.

use super::{entry_points, lerp_in_place, rebuild_from_empty};
use crate::state::{
    Blend, Capture, Distance, Fingerprint, Inspector, LIST_LANES, Layout, Leaf, Lerp, Packing,
    Rebuild, Rewind, Sink, Source, Step, match_keys,
};
use alloc::collections::{LinkedList, VecDeque};
use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::{hash::Hasher, mem};

macro_rules! list {
    ([$($bounds:tt)*] $type:ty, |$list:ident, $snapshot:ident| $restore:expr) => {
        impl<T: Rewind + $($bounds)*> Rewind for $type {
            type Snapshot = Vec<T::Snapshot>;

            const __LANES: usize = LIST_LANES;

            entry_points!();

            fn restore(&mut self, $snapshot: &Self::Snapshot) {
                let $list = self;
                $restore;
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
                const {
                    assert!(
                        T::__KEYED || !T::__MAY_BE_EXEMPT,
                        "a type with `exempt_if` needs a key to be in a list: mark the field that identifies it `#[rewind(key)]`"
                    );
                }
                recapture(self.iter(), snapshot, capture);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot) {
                restore_shared(self.iter(), snapshot);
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
                inspect_items::<T>(snapshot, inspector);
            }
        }

        impl<T: Lerp + $($bounds)*> Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                blend_pairs::<T>(value, to, |value, to| T::__lerp(value, to, blend))
            });
        }

        impl<T: Distance + $($bounds)*> Distance for $type {
            fn distance_squared(
                from: &Self::Snapshot,
                to: &Self::Snapshot,
                period: Option<f64>,
            ) -> f64 {
                furthest::<T>(from, to, period)
            }
        }
    };
}

list!([Rebuild] Vec<T>, |list, snapshot| restore(list, snapshot));
list!([Rebuild] VecDeque<T>, |list, snapshot| restore_as_vec::<T, Self>(list, snapshot));
list!([Rebuild] LinkedList<T>, |list, snapshot| restore_as_vec::<T, Self>(list, snapshot));
list!([Rebuild] Box<[T]>, |list, snapshot| restore_as_vec::<T, Self>(list, snapshot));
list!([Rebuild + Clone] Cow<'static, [T]>, |list, snapshot| restore(list.to_mut(), snapshot));
list!([][T], |slice, snapshot| {
    assert!(
        slice.len() == snapshot.len(),
        "cannot restore {} elements into a slice of {}: record the `Vec` that owns it",
        snapshot.len(),
        slice.len()
    );
    restore_each(slice, snapshot)
});

rebuild_from_empty!([T] Vec<T>);
rebuild_from_empty!([T] VecDeque<T>);
rebuild_from_empty!([T] LinkedList<T>);
rebuild_from_empty!([T] Box<[T]>);
rebuild_from_empty!([T: Clone] Cow<'static, [T]>);

fn recapture<'a, T: Rewind + 'a>(
    mut items: impl ExactSizeIterator<Item = &'a T>,
    snapshot: &mut Vec<T::Snapshot>,
    capture: &mut Capture,
) {
    capture.nested::<T::Snapshot, _>(|capture| {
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

/// How far the element that moved furthest went. Lists of different lengths have not moved.
pub(super) fn furthest<T: Distance>(
    from: &[T::Snapshot],
    to: &[T::Snapshot],
    period: Option<f64>,
) -> f64 {
    if from.len() != to.len() {
        return 0.0;
    }
    from.iter().zip(to).map(|(a, b)| T::distance_squared(a, b, period)).fold(0.0, f64::max)
}

#[inline]
pub(super) fn inspect_items<T: Rewind>(items: &[T::Snapshot], inspector: &mut impl Inspector) {
    for (index, item) in items.iter().enumerate() {
        inspector.step(Step::Index(index), |inspector| T::__inspect(item, inspector));
    }
}

fn matches(
    old: impl Iterator<Item = Fingerprint>,
    new: impl Iterator<Item = Fingerprint>,
) -> Vec<Option<usize>> {
    match_keys(&old.collect::<Vec<_>>(), new, |key| key.finish())
}

/// Whether each element has its own snapshot at its own index.
#[inline]
fn in_step<'a, T: Rewind + 'a>(
    items: impl ExactSizeIterator<Item = &'a T>,
    snapshot: &[T::Snapshot],
) -> bool {
    items.len() == snapshot.len()
        && (!T::__KEYED || items.map(T::__key).eq(snapshot.iter().map(T::__snapshot_key)))
}

#[inline]
pub(super) fn restore_each<'a, T: Rewind + 'a>(
    items: impl IntoIterator<Item = &'a mut T>,
    snapshot: &[T::Snapshot],
) {
    items.into_iter().zip(snapshot).for_each(|(item, snapshot)| item.restore(snapshot));
}

#[inline]
pub(super) fn restore_shared<'a, T: Rewind + 'a>(
    items: impl IntoIterator<Item = &'a T>,
    snapshot: &[T::Snapshot],
) {
    items.into_iter().zip(snapshot).for_each(|(item, snapshot)| item.__restore_shared(snapshot));
}

/// Restores a list of another kind. It becomes a `Vec` for the while if elements come or go.
fn restore_as_vec<T: Rewind + Rebuild, List>(list: &mut List, snapshot: &[T::Snapshot])
where
    List: Default + IntoIterator<Item = T> + FromIterator<T>,
    for<'a> &'a List: IntoIterator<Item = &'a T, IntoIter: ExactSizeIterator>,
    for<'a> &'a mut List: IntoIterator<Item = &'a mut T>,
{
    /// Gives the elements back even if the user's code panics.
    struct Lent<'a, T, List: FromIterator<T>>(Vec<T>, &'a mut List);

    impl<T, List: FromIterator<T>> Drop for Lent<'_, T, List> {
        fn drop(&mut self) {
            *self.1 = mem::take(&mut self.0).into_iter().collect();
        }
    }

    if in_step((&*list).into_iter(), snapshot) {
        restore_each(list, snapshot);
    } else {
        restore(&mut Lent(mem::take(list).into_iter().collect(), list).0, snapshot);
    }
}

fn restore<T: Rewind + Rebuild>(list: &mut Vec<T>, snapshot: &[T::Snapshot]) {
    if T::__KEYED && !in_step(list.iter(), snapshot) {
        return restore_by_key(list, snapshot);
    }
    list.truncate(snapshot.len());
    let (kept, missing) = snapshot.split_at(list.len());
    restore_each(list.iter_mut(), kept);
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
