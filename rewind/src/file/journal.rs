//! How a container tells each writer that follows it what it has superseded.

use crate::time::Time;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// The first time that is no longer as it was, in its units. It may be just past the last of all.
    pub from: i128,
    /// The time that the game went back to, if it dropped a future and did not just correct it.
    pub abandoned_after: Option<Time>,
}

impl Change {
    /// A replay's second series has the inputs. Each leads on from its tick, so it goes with the next.
    pub fn start_in(self, series: usize) -> i128 {
        (self.from - series as i128).max(0)
    }
}

/// One writer's end of a [`Journal`]: all the changes since it last looked, as one.
pub(super) type Watch = Arc<Mutex<Option<Change>>>;

/// It holds nothing unless a writer follows the container. A fresh one has no followers, which is
/// how they know that the container was cleared or is another.
#[derive(Default)]
pub(crate) struct Journal(Mutex<Vec<Weak<Mutex<Option<Change>>>>>);

impl Journal {
    /// What came after `kept` is a dropped future.
    pub fn abandon_after(&mut self, kept: Time) {
        self.note(kept.units() + 1, Some(kept));
    }

    /// What came after `kept` is to be replaced, and is not worth keeping.
    pub fn replace_after(&mut self, kept: Time) {
        self.note(kept.units() + 1, None);
    }

    /// The same, with what is at `time`.
    pub fn replace_from(&mut self, time: Time) {
        self.note(time.units(), None);
    }

    fn note(&mut self, from: i128, abandoned_after: Option<Time>) {
        for watch in self
            .0
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .filter_map(Weak::upgrade)
        {
            let mut seen = lock(&watch);
            let earlier = seen.unwrap_or(Change { from, abandoned_after });
            let abandoned_after = earlier.abandoned_after.into_iter().chain(abandoned_after).min();
            *seen = Some(Change { from: earlier.from.min(from), abandoned_after });
        }
    }

    pub(super) fn watch(&self) -> Watch {
        let watch = Watch::default();
        let mut watches = lock(&self.0);
        watches.retain(|watch| watch.strong_count() > 0);
        watches.push(Arc::downgrade(&watch));
        watch
    }

    pub(super) fn has(&self, watch: &Watch) -> bool {
        lock(&self.0).iter().any(|known| known.as_ptr() == Arc::as_ptr(watch))
    }
}

/// A copy of a container is another container.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").finish_non_exhaustive()
    }
}

/// No lock of this module's is held while anything is half done.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
