//! Reading and setting a slot map's vacant slots.
//!
//! `slotmap` shows them only through `Clone` and serde, which ask the same of the values, and a
//! generation can be lowered only by deserialising. A game's values have neither, so the map is
//! taken for one of [`Blank`]s, which have both.

use super::occupancy::{Occupancy, Vacancies, previous};
use super::versions;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::ptr;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use slotmap_1::{DenseSlotMap, Key, SlotMap};

/// The room for a `V`. Nothing reads, copies out or drops what is in it.
#[repr(transparent)]
struct Blank<V>(MaybeUninit<V>);

impl<V> Blank<V> {
    const NEW: Self = Self(MaybeUninit::uninit());
}

impl<V> Clone for Blank<V> {
    fn clone(&self) -> Self {
        Self::NEW
    }
}

impl<V> Serialize for Blank<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'de, V> Deserialize<'de> for Blank<V> {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Ok(Self::NEW)
    }
}

pub(super) trait HiddenSlots {
    fn find_vacancies(&self, vacancies: &mut Vacancies);

    /// A map with no values, in which each occupied key awaits its `reattach`.
    fn awaiting(occupancy: &Occupancy) -> Self;
}

const fn check_alike<A, B>() {
    assert!(size_of::<A>() == size_of::<B>() && align_of::<A>() == align_of::<B>());
}

// Both casts rest on one thing that the compiler does but the language has not promised: a generic
// struct is laid out alike over a type and over a transparent wrapper of it. Both maps keep their
// values in a union or behind a pointer, so the niches that `MaybeUninit` hides play no part.
macro_rules! hidden_slots {
    ($($map:ident)*) => {$(
        #[allow(unsafe_code)]
        impl<K: Key, V> HiddenSlots for $map<K, V> {
            fn find_vacancies(&self, vacancies: &mut Vacancies) {
                const { check_alike::<Self, $map<K, Blank<V>>>() };
                // SAFETY: the layouts agree, any `V` is a valid `Blank`, and nothing is written
                // through this reference.
                let blanks = unsafe { &*ptr::from_ref(self).cast::<$map<K, Blank<V>>>() };
                let mut copy = None;
                vacancies.find(versions::of(blanks), &mut || {
                    copy.get_or_insert_with(|| blanks.clone()).insert(Blank::NEW).data()
                });
            }

            fn awaiting(occupancy: &Occupancy) -> Self {
                const { check_alike::<Self, $map<K, Blank<V>>>() };
                let mut blanks: $map<K, Blank<V>> = versions::full_map(&occupancy.last_versions());
                for &key in &occupancy.vacancies.free {
                    blanks.remove(previous(key).into());
                }
                for &key in occupancy.occupied.iter().chain(&occupancy.vacancies.detached) {
                    blanks.detach(key.into());
                }
                assert!(blanks.is_empty(), "every slot was emptied");
                // SAFETY: the layouts agree, no `Blank` is left to be taken for a `V`, and the
                // original is never dropped.
                unsafe { mem::transmute_copy(&ManuallyDrop::new(blanks)) }
            }
        }
    )*};
}

hidden_slots!(SlotMap DenseSlotMap);
