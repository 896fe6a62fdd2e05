//! An allocator that counts what the current thread does, so that tests may run side by side.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static COUNTS: Cell<Counts> = const { Cell::new(Counts { bytes: 0, allocations: 0 }) };
    static MOST: Cell<isize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug)]
pub struct Counts {
    /// Allocated and not freed.
    pub bytes: isize,
    /// Reallocations count too.
    pub allocations: usize,
}

/// What `work` returns, and what it did to the heap.
pub fn count<R>(work: impl FnOnce() -> R) -> (R, Counts) {
    let before = COUNTS.get();
    let result = work();
    let after = COUNTS.get();
    let allocations = after.allocations - before.allocations;
    (result, Counts { bytes: after.bytes - before.bytes, allocations })
}

/// What `work` returns, and the most that it held at once.
#[allow(dead_code, reason = "not every test asks")]
pub fn peak<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let before = COUNTS.get().bytes;
    MOST.set(before);
    (work(), (MOST.get() - before) as usize)
}

fn note(bytes: isize, allocations: usize) {
    let counts = COUNTS.get();
    MOST.set(MOST.get().max(counts.bytes + bytes));
    COUNTS
        .set(Counts { bytes: counts.bytes + bytes, allocations: counts.allocations + allocations });
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize, 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize), 0);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}
