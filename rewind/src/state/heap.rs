//! Measuring the heap that a snapshot holds.

use super::Rewind;

/// How much of a snapshot's heap to count.
#[derive(Clone, Copy, Debug)]
pub enum Counting {
    /// All that it keeps alive.
    All,
    /// Not what it shares with a stored sample, where that is counted: the trees of `Timers`.
    WorkingCopy,
}

/// What a container's own copy of a state adds to its samples.
pub(crate) fn working_bytes<T: Rewind + ?Sized>(snapshot: &T::Snapshot) -> usize {
    T::__heap_bytes(snapshot, Counting::WorkingCopy)
}
