//! Packs a run of samples and reads them back. Nothing here is visible to users.
//!
//! A sample is flattened into *tables*: one for the root, and one for each place where a type holds
//! a collection. An element has a *slot* of 32-bit *lanes*, and keeps it from sample to sample.
//! Each *page* of 64 slots has its own *track*: a stream with one *row* of prediction errors for
//! each sample that surprised it. Rows apply in both directions, so the newest state serves as the
//! anchor, the oldest rows can simply be dropped, and an idle page costs nothing.

mod bits;
mod blocks;
mod columns;
mod numbers;
mod opaque;
mod page;
mod read;
mod report;
mod row;
mod samples;
mod schema;
mod simd;
mod slots;
mod store;
mod stream;
mod table;
mod track;
mod write;

pub(crate) use read::Reader;
pub use report::MemoryReport;
pub(crate) use samples::Samples;
pub(crate) use schema::Precision;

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

/// Gives memory back once most of it is unused.
pub(crate) fn trim<T>(deque: &mut VecDeque<T>) {
    if deque.capacity() > deque.len() * 2 + 4 {
        deque.shrink_to(deque.len() + deque.len() / 4);
    }
}
