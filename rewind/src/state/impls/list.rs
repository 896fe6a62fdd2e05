//! Lists, whose snapshots are all `Vec`s.

use super::{entry_points, heap_of_parts, lerp_in_place, measured_by, rebuild_from_empty};
use crate::memory::{self, vec_bytes};
use crate::state::identity::pairing::{Pairs, Places, is_in_step, is_same_object};
use crate::state::schema::ListKind;
use crate::state::{Blend, Capture, Distance, LaneReader, LaneWriter, Lanes, Lerp, Packing};
use crate::state::{Counting, offers_rebuild, rebuilder};
use crate::state::{Rebuild, Restore, Rewind, Schema, ShapeId, for_index};
use alloc::collections::{LinkedList, VecDeque};
use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::{mem, slice};

macro_rules! list {
    ([$($bounds:tt)*] $type:ty, $recapture:expr, $restore:expr $(, $($rebuilder:tt)*)?) => {
        impl<T: Rewind + $($bounds)*> Rewind for $type {
            type Snapshot = Vec<T::Snapshot>;

            const __LANES: Lanes = Lanes::LIST;

            entry_points!();
            offers_rebuild!($($($rebuilder)*)?);

            heap_of_parts!();

            #[inline]
            fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
                heap_bytes::<T>(snapshot, counting)
            }

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                schema.list::<T>(ListKind::Sequence, packing)
            }

            #[inline]
            fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
                to.list::<T, _>(snapshot, snapshot);
            }

            #[inline]
            fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
                from.new_list::<T>()
            }

            #[inline]
            fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
                from.list::<T>(snapshot);
            }

            fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
                let mut snapshot = Vec::new();
                self.__recapture(&mut snapshot, capture);
                snapshot
            }

            #[inline(never)]
            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                const {
                    assert!(
                        T::__MARKS.can_be_listed(),
                        "a type with `exempt_if` needs a key to be in a list: mark the field that identifies it `#[rewind(key)]`"
                    );
                }
                memory::truncate_copy(snapshot, self.len());
                $recapture(self, snapshot, capture);
            }

            #[inline]
            fn __copy(snapshot: &mut Self::Snapshot, from: &Self::Snapshot) {
                copy::<T>(snapshot, from);
            }

            fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
                // A number holds unless it is marked `lerp`.
                if T::__bulk().is_none() {
                    blend_pairs::<T>(value, to, blend, T::__blend);
                }
            }

            #[inline]
            fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                $restore(self, snapshot, restore);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                restore_shared(self.iter(), snapshot, restore);
            }
        }

        impl<T: Lerp + $($bounds)*> Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                blend_pairs::<T>(value, to, blend, T::__lerp)
            });
        }

        measured_by!([T: $($bounds)*] $type where [T], |from, to, period| {
            furthest::<T>(from, to, period)
        });
    };
}

list!([Rebuild] Vec<T>, recapture_slice::<T>, restore_vec);
list!([Rebuild] VecDeque<T>, recapture_deque, restore_as_vec::<T, Self>);
list!([Rebuild] LinkedList<T>, recapture_linked, restore_as_vec::<T, Self>);
list!([Rebuild] Box<[T]>, recapture_slice::<T>, restore_as_vec::<T, Self>);
list!([Rebuild + Clone] Cow<'static, [T]>, recapture_slice::<T>, restore_cow);
list!([][T], recapture_slice::<T>, restore_slice, |maker| {
    let rebuild = rebuilder::<T>()?;
    maker.boxed(move |snapshot| snapshot.iter().map(&rebuild).collect())
});

rebuild_from_empty!([T] Vec<T>);
rebuild_from_empty!([T] VecDeque<T>);
rebuild_from_empty!([T] LinkedList<T>);
rebuild_from_empty!([T] Box<[T]>);
rebuild_from_empty!([T: Clone] Cow<'static, [T]>);

#[inline(never)]
pub(super) fn heap_bytes<T: Rewind>(snapshot: &Vec<T::Snapshot>, counting: Counting) -> usize {
    let mut bytes = vec_bytes(snapshot);
    if const { !T::__LANES.has_links } {
        return bytes;
    }
    let items = &snapshot[..];
    for_index!(index in items.len(), {
        bytes += T::__heap_bytes(&items[index], counting);
    });
    bytes
}

#[inline(never)]
fn copy<T: Rewind>(snapshot: &mut Vec<T::Snapshot>, from: &Vec<T::Snapshot>) {
    memory::truncate_copy(snapshot, from.len());
    if const { !mem::needs_drop::<T::Snapshot>() } {
        return snapshot.clone_from(from);
    }
    for_index!(index in from.len(), {
        if index < snapshot.len() {
            T::__copy(&mut snapshot[index], &from[index]);
        } else {
            memory::push(snapshot, from[index].clone());
        }
    });
}

/// Captures `items` over the snapshots from `first` on, and adds those that are missing.
#[inline]
fn recapture<T: Rewind>(
    items: &[T],
    first: usize,
    snapshot: &mut Vec<T::Snapshot>,
    capture: &mut Capture,
) {
    let outer = capture.enter(size_of::<T::Snapshot>());
    if let Some(bulk) = T::__bulk() {
        capture.leave(outer);
        return bulk.capture(items, first, snapshot);
    }
    let (kept, added) = items.split_at(items.len().min(snapshot.len() - first));
    let old = &mut snapshot[first..first + kept.len()];
    for_index!(index in kept.len(), {
        kept[index].__recapture(&mut old[index], capture);
    });
    if const { T::__LANES.has_links } {
        snapshot.reserve(added.len());
        for_index!(index in added.len(), {
            memory::push(snapshot, added[index].__capture(capture));
        });
    } else {
        // Only `extend` copies plain data a vector at a time.
        snapshot.extend(added.iter().map(|item| item.__capture(capture)));
    }
    capture.leave(outer);
}

#[inline]
fn recapture_slice<T: Rewind>(items: &[T], snapshot: &mut Vec<T::Snapshot>, capture: &mut Capture) {
    recapture(items, 0, snapshot, capture);
}

fn recapture_deque<T: Rewind>(
    items: &VecDeque<T>,
    snapshot: &mut Vec<T::Snapshot>,
    capture: &mut Capture,
) {
    let (front, back) = items.as_slices();
    recapture(front, 0, snapshot, capture);
    recapture(back, front.len(), snapshot, capture);
}

fn recapture_linked<T: Rewind>(
    items: &LinkedList<T>,
    snapshot: &mut Vec<T::Snapshot>,
    capture: &mut Capture,
) {
    for (index, item) in items.iter().enumerate() {
        recapture(slice::from_ref(item), index, snapshot, capture);
    }
}

/// Calls `apply` on each element that is in both lists.
#[inline]
pub(super) fn blend_pairs<T: Rewind>(
    value: &mut [T::Snapshot],
    to: &[T::Snapshot],
    blend: Blend,
    apply: impl Fn(&mut T::Snapshot, &T::Snapshot, Blend),
) {
    let pairs = Pairs::between::<T>(value, to);
    for_index!(index in value.len(), {
        if let Some(other) = pairs.find(index, to) {
            apply(&mut value[index], other, blend);
        }
    });
}

/// The greatest `distance` that any element which is in both lists has moved.
pub(super) fn furthest_by<T: Rewind>(
    from: &[T::Snapshot],
    to: &[T::Snapshot],
    distance: impl Fn(&T::Snapshot, &T::Snapshot) -> f64,
) -> f64 {
    let pairs = Pairs::between::<T>(from, to);
    let moves = (0..from.len()).filter_map(|at| Some(distance(&from[at], pairs.find(at, to)?)));
    moves.fold(0.0, f64::max)
}

pub(super) fn furthest<T: Distance>(
    from: &[T::Snapshot],
    to: &[T::Snapshot],
    period: Option<f64>,
) -> f64 {
    furthest_by::<T>(from, to, |from, to| T::distance_squared(from, to, period))
}

#[inline]
pub(super) fn restore_shared<'a, T: Rewind + 'a>(
    items: impl Iterator<Item = &'a T>,
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) {
    items.zip(snapshot).for_each(|(item, snapshot)| item.__restore_shared(snapshot, restore));
}

/// Restores elements that are each known to have their own snapshot.
#[inline]
fn restore_in_step<T: Rewind>(items: &mut [T], snapshot: &[T::Snapshot], restore: Restore<'_>) {
    let snapshot = &snapshot[..items.len()];
    // A short array is quicker inline.
    if let Some(bulk) = T::__bulk()
        && items.len() > 32
    {
        return bulk.restore(items, snapshot);
    }
    for_index!(index in items.len(), {
        items[index].__restore(&snapshot[index], restore);
    });
}

/// Restores a list that cannot change its length.
#[inline]
pub(crate) fn restore_slice<T: Rewind>(
    items: &mut [T],
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) {
    assert!(
        items.len() == snapshot.len(),
        "cannot restore {} elements into a slice of {}: record the `Vec` that owns it",
        snapshot.len(),
        items.len()
    );
    if const { T::__MARKS.keyed } && !is_in_step(items, snapshot) {
        Places::of(items, snapshot).arrange(items.len(), &mut |a, b| items.swap(a, b));
        items.iter_mut().zip(snapshot).for_each(|(item, snapshot)| restore.held(item, snapshot));
    } else {
        restore_in_step(items, snapshot, restore);
    }
}

fn restore_cow<T: Rewind + Rebuild + Clone>(
    list: &mut Cow<'static, [T]>,
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) {
    restore_vec(list.to_mut(), snapshot, restore);
}

/// Restores a list of another kind. It becomes a `Vec` for the while if elements come or go.
pub(crate) fn restore_as_vec<T: Rewind + Rebuild, List>(
    list: &mut List,
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) where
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

    let is_in_step = {
        let items = (&*list).into_iter();
        items.len() == snapshot.len() && items.zip(snapshot).all(|(a, b)| is_same_object(a, b))
    };
    if is_in_step {
        list.into_iter().zip(snapshot).for_each(|(item, from)| item.__restore(from, restore));
    } else {
        restore_vec(&mut Lent(mem::take(list).into_iter().collect(), list).0, snapshot, restore);
    }
}

#[inline(never)]
fn restore_vec<T: Rewind + Rebuild>(
    list: &mut Vec<T>,
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) {
    if const { T::__MARKS.keyed } {
        return restore_by_key(list, snapshot, restore);
    }
    memory::truncate(list, snapshot.len());
    restore_in_step(list, snapshot, restore);
    let missing = &snapshot[list.len()..];
    if const { T::__LANES.has_links } {
        for_index!(index in missing.len(), {
            memory::push(list, T::rebuild(&missing[index]));
        });
    } else {
        list.extend(missing.iter().map(T::rebuild));
    }
}

fn restore_by_key<T: Rewind + Rebuild>(
    list: &mut Vec<T>,
    snapshot: &[T::Snapshot],
    restore: Restore<'_>,
) {
    if is_in_step(list, snapshot) {
        return restore_in_step(list, snapshot, restore);
    }
    let mut places = Places::of(list, snapshot);
    // The user's code all runs while the objects are still in `list`, so a panic loses none.
    for_index!(index in snapshot.len(), {
        if let Some(place) = places.get(index) {
            list[place].__restore(&snapshot[index], restore);
        } else if let Some(returned) = restore.bring_back(&snapshot[index]) {
            places.set(index, list.len());
            memory::push(list, returned);
        }
    });
    if const { T::__MARKS.exemptable } {
        places = places.with_those_that_stay(list.len(), &|at| !restore.removes(&list[at]));
    }
    let len = places.arrange(list.len(), &mut |a, b| list.swap(a, b));
    memory::truncate(list, len);
}
