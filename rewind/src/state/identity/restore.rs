//! Who stays, who goes and who comes back. Every holder asks here.

use super::pairing::is_same_object;
use super::{Fingerprint, RestoreRules, was_exempt};
use crate::state::{Capture, Rebuild, Rewind};
use alloc::collections::btree_map::Entry;
use core::{any::type_name, cell::RefCell, hash::Hash};

/// One whole restore, as each part of it sees it.
///
/// The rules are looked at only for an object that is or was exempt, so the rest pay nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restore<'a>(Under<'a>);

#[derive(Clone, Copy, Debug, Default)]
enum Under<'a> {
    /// The rules that this thread has been lent, if any.
    #[default]
    Ambient,
    Single,
    Everything,
    #[cfg_attr(feature = "std", allow(dead_code, reason = "there they are always lent"))]
    Rules(&'a RefCell<RestoreRules>),
}

impl<'a> Restore<'a> {
    /// One under [`RestoreRules::Single`].
    pub(crate) const SINGLE: Self = Self(Under::Single);
    /// One under [`RestoreRules::Everything`].
    pub const EVERYTHING: Self = Self(Under::Everything);

    /// One that was started from outside this crate.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self(Under::Ambient)
    }

    #[cfg(not(feature = "std"))]
    pub(super) const fn under(rules: &'a RefCell<RestoreRules>) -> Self {
        Self(Under::Rules(rules))
    }

    /// `ask` must run none of the user's code, as that may restore something too.
    fn rules<R>(self, ask: impl FnOnce(&mut RestoreRules) -> R) -> R {
        match self.0 {
            Under::Ambient => RestoreRules::ambient(ask),
            Under::Single => ask(&mut RestoreRules::Single),
            Under::Everything => ask(&mut RestoreRules::Everything),
            Under::Rules(rules) => ask(&mut rules.borrow_mut()),
        }
    }

    /// `false` if it is plain that nothing is exempt, so that no `exempt_if` need be called.
    #[inline]
    #[must_use]
    pub fn asks_exemption(self) -> bool {
        !matches!(self.0, Under::Everything)
    }

    /// Whether an `after_restore` is to be called.
    #[must_use]
    pub fn runs_hooks() -> bool {
        RestoreRules::ambient(|rules| !matches!(rules, RestoreRules::Hookless))
    }

    fn honours_exemption(self) -> bool {
        self.rules(|rules| !matches!(rules, RestoreRules::Everything) && !rules.is_loading())
    }

    /// Takes note that an object is being left alone.
    fn leave_alone(self) {
        self.rules(|rules| {
            if let RestoreRules::Rewind { left_alone, .. } = rules {
                *left_alone = true;
            }
        });
    }

    // What holders ask.

    /// Restores a value whose place is never empty: a field, an array's element, a box's contents.
    #[inline]
    pub fn held<T: Rewind + ?Sized>(self, value: &mut T, snapshot: &T::Snapshot) {
        if const { T::__MARKS.keyed } && self.respawns(value, snapshot) {
            return;
        }
        value.__restore(snapshot, self);
    }

    #[inline]
    fn respawns<T: Rewind + ?Sized>(self, value: &mut T, snapshot: &T::Snapshot) -> bool {
        self.is_replaced(value, snapshot)
            && !self.passes_over::<T>(snapshot)
            && value.__respawn(snapshot)
    }

    /// Restores a value whose place can be emptied. Returns `false` if it must be: the object has to
    /// go, and the one that was there may not come back.
    #[inline]
    pub(crate) fn occupant<T: Rewind + Rebuild>(
        self,
        value: &mut T,
        snapshot: &T::Snapshot,
    ) -> bool {
        if const { T::__MARKS.keyed } && self.is_replaced(value, snapshot) {
            let Some(other) = self.bring_back(snapshot) else { return false };
            *value = other;
            return true;
        }
        value.__restore(snapshot, self);
        true
    }

    /// Puts another object in a place that cannot be empty, unless either of the two is exempt.
    #[inline]
    pub fn replace<T: Rewind + Rebuild>(self, value: &mut T, snapshot: &T::Snapshot) {
        if self.removes(value)
            && let Some(other) = self.bring_back(snapshot)
        {
            *value = other;
        }
    }

    /// Whether an object that the snapshot lacks has to go.
    #[inline]
    pub(crate) fn removes<T: Rewind + ?Sized>(self, value: &T) -> bool {
        !(const { T::__MARKS.exemptable } && value.__identity(self).exempt)
    }

    /// An object that only the snapshot has, unless it may not come back.
    #[inline]
    pub(crate) fn bring_back<T: Rewind + Rebuild>(self, snapshot: &T::Snapshot) -> Option<T> {
        if const { T::__MARKS.exemptable } && self.passes_over::<T>(snapshot) {
            if const { T::__MARKS.is_handle } {
                // Rebuilding a handle also restores the targets that were first met through it.
                T::rebuild(snapshot);
            }
            return None;
        }
        Some(T::rebuild(snapshot))
    }

    #[inline]
    pub(crate) fn passes_over<T: Rewind + ?Sized>(self, snapshot: &T::Snapshot) -> bool {
        let passes = was_exempt::<T>(snapshot) && self.honours_exemption();
        if passes {
            self.leave_alone();
        }
        passes
    }

    /// Whether the snapshot is of another object, and this one has to go.
    #[inline]
    fn is_replaced<T: Rewind + ?Sized>(self, value: &T, snapshot: &T::Snapshot) -> bool {
        !is_same_object(value, snapshot) && self.removes(value)
    }

    // What a type with an `exempt_if` asks.

    /// What its `exempt_if` says, whatever the rules.
    #[inline]
    pub fn says_exempt<T: Rewind + ?Sized>(value: &T) -> bool {
        value.__identity(Self::SINGLE).exempt
    }

    /// Whether an object that says that it is exempt really is.
    #[inline]
    pub fn believes<T: Rewind + ?Sized>(self, value: &T) -> bool {
        let is_exempt = self.honours_exemption() && self.made_by_a_move(value).is_none();
        if is_exempt {
            self.leave_alone();
        }
        is_exempt
    }

    /// Whether the object is to be restored. If so, follow that with [`wrote`](Self::wrote).
    #[inline]
    pub fn writes<T: Rewind + ?Sized>(self, value: &T, snapshot: &T::Snapshot) -> bool {
        if self.passes_over::<T>(snapshot) {
            return false;
        }
        if !Self::says_exempt(value) || !self.honours_exemption() {
            return true;
        }
        let made = self.made_by_a_move(value);
        made.map_or_else(|| self.leave_alone(), |state| self.forget(state));
        made.is_some()
    }

    /// Takes note if writing `snapshot` has made the object look exempt.
    #[inline]
    pub fn wrote<T: Rewind + ?Sized>(self, value: &T, snapshot: &T::Snapshot) {
        if Self::says_exempt(value)
            && !was_exempt::<T>(snapshot)
            && self.rules(|rules| matches!(rules, RestoreRules::Rewind { .. }))
        {
            self.remember(state_of(value));
        }
    }

    /// The object's state, if it is one that a move of this rewind made.
    fn made_by_a_move<T: Rewind + ?Sized>(self, value: &T) -> Option<Fingerprint> {
        self.remembers(None).then(|| state_of(value)).filter(|&state| self.remembers(Some(state)))
    }

    /// Whether it has this state, or with `None` any.
    fn remembers(self, state: Option<Fingerprint>) -> bool {
        self.rules(|rules| match rules {
            RestoreRules::Rewind { made, .. } => {
                state.map_or(!made.is_empty(), |it| made.contains_key(&it))
            }
            _ => false,
        })
    }

    fn remember(self, state: Fingerprint) {
        self.rules(|rules| {
            if let RestoreRules::Rewind { made, .. } = rules {
                *made.entry(state).or_default() += 1;
            }
        });
    }

    fn forget(self, state: Fingerprint) {
        self.rules(|rules| {
            if let RestoreRules::Rewind { made, .. } = rules
                && let Entry::Occupied(mut count) = made.entry(state)
            {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        });
    }
}

/// An object is known again by its state, since a list may move it and it need not have a key.
#[cold]
fn state_of<T: Rewind + ?Sized>(value: &T) -> Fingerprint {
    let mut state = Fingerprint::of_visible::<T>(&value.__capture(&mut Capture::up_to_handles()));
    type_name::<T>().hash(&mut state);
    state
}
