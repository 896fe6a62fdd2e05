//! Lets a type know that it is being made from a file. An id from another run means nothing in this.

use core::cell::Cell;

std::thread_local! {
    static IS_LOADING: Cell<bool> = const { Cell::new(false) };
}

#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
#[inline]
pub(crate) fn is_loading() -> bool {
    IS_LOADING.get()
}

/// This thread is loading until it is dropped.
pub(super) struct Loading {
    was_loading: bool,
}

impl Loading {
    pub fn start() -> Self {
        Self { was_loading: IS_LOADING.replace(true) }
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        IS_LOADING.set(self.was_loading);
    }
}
