//! `key` and `exempt_if`: which object a value is, and whether a restore must leave it alone.
//!
//! A type only reports its [`Identity`]. What follows from that is decided here, for every holder:
//! [`pairing`] says which element continues which, and [`Restore`] who stays, goes or comes back.

mod fingerprint;
pub(crate) mod following;
mod key;
mod matching;
pub(crate) mod pairing;
mod restore;
mod rules;

pub use fingerprint::Fingerprint;
pub(super) use fingerprint::mix;
pub(crate) use key::with_snapshot;
pub(crate) use matching::{UNMATCHED, match_hashes};
pub use restore::Restore;
pub(crate) use rules::RestoreRules;

use super::{Rewind, for_index};

/// What is known of a type's identity at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    /// Whether [`Identity::key`] tells its values apart.
    pub keyed: bool,
    /// Whether [`Identity::exempt`] can be true.
    pub(crate) exemptable: bool,
    /// Whether `quantize` does nothing to it, as to every derived type.
    pub ignores_step: bool,
    /// Whether it is a shared pointer, whose snapshot may hold the contents of others.
    pub(crate) is_handle: bool,
    /// Whether values that are `==` are the same in every way.
    pub(crate) eq_is_exact: bool,
    /// Whether it is an entry of a hash map, whose place among its siblings means nothing.
    pub(crate) is_unordered: bool,
}

impl Marks {
    pub(crate) const NONE: Self = Self {
        keyed: false,
        exemptable: false,
        ignores_step: false,
        is_handle: false,
        eq_is_exact: false,
        is_unordered: false,
    };

    pub(crate) const EXACT: Self = Self { eq_is_exact: true, ..Self::NONE };

    /// Those of a derived type.
    #[must_use]
    pub const fn derived(keyed: bool, exemptable: bool) -> Self {
        Self { keyed, exemptable, ignores_step: true, ..Self::NONE }
    }

    /// Those of a box that may hold any of several types.
    #[must_use]
    pub const fn of_any(types: &[Self]) -> Self {
        let mut any = Self::derived(false, false);
        for_index!(index in types.len(), {
            any.keyed |= types[index].keyed;
            any.exemptable |= types[index].exemptable;
        });
        any
    }

    /// Those of a vector of `T`s.
    #[allow(dead_code, reason = "only integrations have vectors")]
    pub(crate) const fn of_parts<T: Rewind>() -> Self {
        Self { eq_is_exact: T::__MARKS.eq_is_exact, ..Self::NONE }
    }

    /// Without a key, a list could not keep an exempt element while those around it come and go.
    #[must_use]
    pub const fn can_be_listed(self) -> bool {
        self.keyed || !self.exemptable
    }

    /// Those of a pointer or a cell, which is the object that it holds.
    pub(crate) const fn wrapped(self) -> Self {
        Self { ignores_step: false, ..self }
    }
}

/// Which object a value is among its siblings, and whether a restore must leave it alone.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// Its `key`, or a shared pointer's address.
    pub key: Fingerprint,
    /// What its `exempt_if` says.
    pub exempt: bool,
}

impl Identity {
    /// That of a value with neither.
    pub const NONE: Self = Self { key: Fingerprint::new(), exempt: false };

    /// The same among objects of other types, whose keys are their own affair.
    #[inline]
    #[must_use]
    pub fn of_listed_type(mut self, number: usize) -> Self {
        self.key.push(number as u64);
        self
    }

    /// Whether one snapshot may be blended toward another. Another key is another object. And on
    /// the way into an exemption the object holds, or the blend would stay in it for good.
    #[inline]
    pub fn blends<T: Rewind + ?Sized>(from: &T::Snapshot, to: &T::Snapshot) -> bool {
        let from = T::__recorded_identity(from);
        let to = T::__recorded_identity(to);
        from.key == to.key && (from.exempt || !to.exempt)
    }
}

#[inline]
pub(crate) fn was_exempt<T: Rewind + ?Sized>(snapshot: &T::Snapshot) -> bool {
    (const { T::__MARKS.exemptable }) && T::__recorded_identity(snapshot).exempt
}
