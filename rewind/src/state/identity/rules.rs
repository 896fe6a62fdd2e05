//! What a container tells the restores that it makes, and how that reaches them.

use super::{Fingerprint, Restore};
use crate::state::Rewind;
use alloc::collections::BTreeMap;
use core::{cell::RefCell, mem};

/// How a container's restores treat exempt objects.
#[derive(Debug, Default)]
pub(crate) enum RestoreRules {
    /// A restore on its own: whatever is exempt is left alone.
    #[default]
    Single,
    /// One of the moves of a rewind, which also remembers what the moves before it wrote.
    Rewind {
        /// A blended or rounded value can satisfy an `exempt_if` that no true state did. These are
        /// the states of the objects that a move left so, and how many have each. Such an object is
        /// not exempt, unless the game has changed it since.
        made: BTreeMap<Fingerprint, usize>,
        /// Whether the last restore left any object alone.
        left_alone: bool,
        /// Whether the next restore is the first from a file, which no object is exempt from.
        loading: bool,
    },
    /// The value is to show the past as it was, so nothing is exempt: a film, or a simulation.
    Everything,
    /// A shared target is being made for a copy, and may still hold the live game's handles. No
    /// `after_restore` runs until it is restored.
    Hookless,
}

impl RestoreRules {
    pub const fn rewind() -> Self {
        Self::Rewind { made: BTreeMap::new(), left_alone: false, loading: false }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self, Self::Rewind { loading: true, .. })
    }

    pub fn set_loading(&mut self, is_loading: bool) {
        if let Self::Rewind { loading, .. } = self {
            *loading = is_loading;
        }
    }

    pub fn left_an_object_alone(&self) -> bool {
        matches!(self, Self::Rewind { left_alone: true, .. })
    }

    #[inline]
    pub fn restore<V: Rewind + ?Sized>(&mut self, value: &mut V, snapshot: &V::Snapshot) {
        if let Self::Rewind { left_alone, .. } = self {
            *left_alone = false;
        }
        self.apply(|restore| value.__restore(snapshot, restore));
        self.set_loading(false);
    }

    /// Runs `restore` under these rules.
    ///
    /// They reach derived types through its argument. With `std` they also reach them through a
    /// call of `Rewind::restore` or `Rebuild::rebuild`, which have no way to pass them on.
    #[inline]
    pub fn apply<R>(&mut self, restore: impl FnOnce(Restore<'_>) -> R) -> R {
        #[cfg(feature = "std")]
        {
            let _lent = ambient::Lent::new(self);
            restore(Restore::new())
        }
        #[cfg(not(feature = "std"))]
        {
            struct Lent<'a>(RefCell<RestoreRules>, &'a mut RestoreRules);

            impl Drop for Lent<'_> {
                fn drop(&mut self) {
                    mem::swap(self.0.get_mut(), self.1);
                }
            }

            restore(Restore::under(&Lent(RefCell::new(mem::take(self)), self).0))
        }
    }

    /// Lets `ask` have the rules that this thread has been lent, if any.
    pub(super) fn ambient<R>(ask: impl FnOnce(&mut Self) -> R) -> R {
        #[cfg(feature = "std")]
        return ambient::RULES.with_borrow_mut(|rules| ask(rules));
        #[cfg(not(feature = "std"))]
        ask(&mut Self::Single)
    }
}

#[cfg(feature = "std")]
mod ambient {
    use super::{RefCell, RestoreRules, mem};
    use core::mem::ManuallyDrop;

    std::thread_local! {
        // It owns nothing between loans. With no destructor, it can be used in another one.
        pub static RULES: RefCell<ManuallyDrop<RestoreRules>> =
            const { RefCell::new(ManuallyDrop::new(RestoreRules::Single)) };
    }

    /// Holds the outer rules meanwhile, and swaps them back even after a panic.
    pub struct Lent<'a>(&'a mut RestoreRules);

    impl<'a> Lent<'a> {
        pub fn new(rules: &'a mut RestoreRules) -> Self {
            RestoreRules::ambient(|ambient| mem::swap(ambient, rules));
            Self(rules)
        }
    }

    impl Drop for Lent<'_> {
        fn drop(&mut self) {
            RestoreRules::ambient(|ambient| mem::swap(ambient, self.0));
        }
    }
}
