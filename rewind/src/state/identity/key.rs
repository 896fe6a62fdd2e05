//! The fingerprint of a value that is itself a key, from its lanes.

use super::{Fingerprint, Restore};
use crate::state::lanes::{AnyWhole, Inside, Items, ListLanes, Sink, Site, with_lanes};
use crate::state::{LaneWriter, Lanes, Rewind};
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::hash::{Hash, Hasher};

/// Most keys are their own snapshot, and need no copy.
#[inline]
pub(crate) fn with_snapshot<K: Rewind + 'static, R>(
    key: &K,
    look: impl FnOnce(&K::Snapshot) -> R,
) -> R {
    match (key as &dyn Any).downcast_ref() {
        Some(snapshot) => look(snapshot),
        None => look(&key.capture()),
    }
}

impl Fingerprint {
    /// The fingerprint of a live key, by its bits. One that has an identity of its own, as an `Rc`
    /// does, goes by that.
    #[inline]
    pub fn of<T: Rewind + 'static>(key: &T) -> Self {
        if const { T::__MARKS.keyed } {
            key.__identity(Restore::EVERYTHING).key
        } else {
            with_snapshot(key, Self::of_snapshot::<T>)
        }
    }

    /// The fingerprint of a recorded key, equal to that of the live one.
    #[inline]
    pub fn of_snapshot<T: Rewind + ?Sized>(key: &T::Snapshot) -> Self {
        // The derive points at the field, unless its type is a parameter.
        const {
            assert!(
                Lanes::can_be_key::<T>(),
                "a `key` holds a value whose bits cannot be compared: write \
                 `#[rewind(key, clone)]` to identify it by its `Hash`"
            );
        }
        if const { T::__MARKS.keyed } {
            T::__recorded_identity(key).key
        } else {
            Digest::of::<T>(key, true)
        }
    }

    /// Passes over opaque values, so that unequal snapshots may share it.
    #[inline]
    pub(crate) fn of_visible<T: Rewind + ?Sized>(snapshot: &T::Snapshot) -> Self {
        Digest::of::<T>(snapshot, false)
    }

    /// For an enum whose variants have keys of several types. Equal integers or texts are one
    /// object, but two other types may only happen to have the same bits.
    #[inline]
    #[must_use]
    pub fn among_types<T: Rewind + ?Sized>(mut self) -> Self {
        if const { !T::__MARKS.eq_is_exact && !T::__MARKS.keyed } {
            TypeId::of::<T::Snapshot>().hash(&mut self);
        }
        self
    }
}

struct Digest {
    fingerprint: Fingerprint,
    refuses_opaque: bool,
}

impl Digest {
    #[inline]
    fn of<T: Rewind + ?Sized>(snapshot: &T::Snapshot, refuses_opaque: bool) -> Fingerprint {
        let mut digest = Self { fingerprint: Fingerprint::new(), refuses_opaque };
        with_lanes::<T, _>(|lanes| {
            T::__write(snapshot, &mut LaneWriter::detached(&mut digest, lanes));
            digest.words(lanes);
        });
        digest.fingerprint
    }

    fn of_entry(&self, items: &dyn Items, index: usize) -> Fingerprint {
        let mut digest = Self { fingerprint: Fingerprint::new(), ..*self };
        let lanes = items.write_range(index..index + 1, &mut digest);
        digest.words(&lanes);
        digest.fingerprint
    }

    /// Two lanes make a word, so an unsigned integer has one fingerprint at any width up to 64.
    #[inline]
    fn words(&mut self, lanes: &[u32]) {
        for pair in lanes.chunks(2) {
            let high = pair.get(1).copied().unwrap_or(0);
            self.fingerprint.push(u64::from(high) << 32 | u64::from(pair[0]));
        }
    }
}

impl Sink for Digest {
    #[inline]
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        match value.inside(self) {
            Inside::Text(text) => self.fingerprint.write(text.as_bytes()),
            Inside::Address(address) => self.fingerprint.write_usize(address),
            Inside::Lanes(lanes) => self.words(&lanes),
            Inside::Opaque(name) => assert!(
                !self.refuses_opaque,
                "a `key` holds a `{name}`, whose bits cannot be compared; \
                 write `#[rewind(key, clone)]` to identify it by its `Hash`"
            ),
        }
        0
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        if items.is_unordered() {
            let mut entries: Vec<_> =
                (0..items.len()).map(|index| self.of_entry(items, index)).collect();
            entries.sort_unstable();
            entries.into_iter().for_each(|entry| self.fingerprint.push(entry.short()));
        } else {
            let lanes = items.write_range(0..items.len(), self);
            self.words(&lanes);
        }
        ListLanes { len: items.len() as u32, ..ListLanes::default() }
    }

    #[inline]
    fn wants_identity(&self) -> bool {
        true
    }
}
