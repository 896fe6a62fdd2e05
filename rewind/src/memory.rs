//! Counting what collections hold, and keeping them snug.

use alloc::{collections::VecDeque, vec::Vec};

pub(crate) fn vec_bytes<T>(vec: &Vec<T>) -> usize {
    vec.capacity() * size_of::<T>()
}

pub(crate) fn deque_bytes<T>(deque: &VecDeque<T>) -> usize {
    deque.capacity() * size_of::<T>()
}

/// Pushes with a quarter's headroom, where doubling would leave up to half the memory unused.
pub(crate) fn push_snug<T>(deque: &mut VecDeque<T>, item: T) {
    if deque.len() == deque.capacity() {
        deque.reserve_exact(deque.len() / 4 + 1);
    }
    deque.push_back(item);
}

/// The item at `index`, which is made if it is missing, with an eighth's headroom.
pub(crate) fn reach_snug<T>(vec: &mut Vec<T>, index: usize, new: fn() -> T) -> &mut T {
    if index >= vec.capacity() {
        vec.reserve_exact((index + 1 - vec.len()).max(vec.len() / 8));
    }
    if index >= vec.len() {
        vec.resize_with(index + 1, new);
    }
    &mut vec[index]
}

/// Gives memory back once most of it is unused.
pub(crate) fn trim<T>(deque: &mut VecDeque<T>) {
    if deque.capacity() > deque.len() * 2 + 4 {
        deque.shrink_to(deque.len() + deque.len() / 4);
    }
}

/// Whether a copy that is written over again and again should give memory back. Otherwise, as one
/// long value went from element to element of a list, each would keep room for it.
#[inline]
pub(crate) fn is_mostly_spare(used: usize, capacity: usize) -> bool {
    capacity > 512 && used < capacity / 8
}

// These are out of line and side by side, so that the code to drop a game's type is compiled
// once for them, and not again for each module that edits a list.

#[inline(never)]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
}

#[inline(never)]
pub(crate) fn truncate<T>(list: &mut Vec<T>, len: usize) {
    list.truncate(len);
}

/// The same for a working copy, which may also give memory back. A game's own list keeps its own.
#[inline(never)]
pub(crate) fn truncate_copy<T>(list: &mut Vec<T>, len: usize) {
    if len < list.len() {
        truncate(list, len);
        if is_mostly_spare(len * size_of::<T>(), vec_bytes(list)) {
            list.shrink_to(len * 2);
        }
    }
}
