//! Reading and setting a slot map's vacant slots.
//!
//! `slotmap` shows them only through `Clone` and serde, which ask the same of the values, and a
//! generation can be lowered only by deserialising. A game's values have neither, so the map is
//! taken for one of [`Blank`]s, which have both. [`layout`](super::layout) guards that cast.

use super::layout::check_alike;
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

const LAID_OUT_ALIKE: &str =
    "cannot record a slot map: this compiler lays it out in an unknown way";

/// The key of a map's first value, and where that lies.
fn first_address<'a, K, V: 'a>(map: impl IntoIterator<Item = (K, &'a V)>) -> Option<(K, usize)> {
    map.into_iter().next().map(|(key, value)| (key, ptr::from_ref(value).addr()))
}

macro_rules! hidden_slots {
    ($($map:ident)*) => {$(
        #[allow(unsafe_code)]
        impl<K: Key, V> HiddenSlots for $map<K, V> {
            fn find_vacancies(&self, vacancies: &mut Vacancies) {
                const { check_alike::<K, V, Blank<V>>() };
                // SAFETY: the layouts agree, any `V` is a valid `Blank`, and nothing is written
                // through this reference.
                let blanks = unsafe { &*ptr::from_ref(self).cast::<$map<K, Blank<V>>>() };
                assert!(
                    (blanks.len(), blanks.capacity()) == (self.len(), self.capacity())
                        && first_address(blanks) == first_address(self),
                    "{LAID_OUT_ALIKE}"
                );
                let mut copy = None;
                vacancies.find(versions::of(blanks), &mut || {
                    copy.get_or_insert_with(|| blanks.clone()).insert(Blank::NEW).data()
                });
            }

            fn awaiting(occupancy: &Occupancy) -> Self {
                const { check_alike::<K, V, Blank<V>>() };
                let mut blanks: $map<K, Blank<V>> = versions::full_map(&occupancy.last_versions());
                for &key in &occupancy.vacancies.free {
                    blanks.remove(previous(key).into());
                }
                for &key in occupancy.occupied.iter().chain(&occupancy.vacancies.detached) {
                    blanks.detach(key.into());
                }
                assert!(blanks.is_empty(), "every slot was emptied");
                let blanks = ManuallyDrop::new(blanks);
                // SAFETY: the layouts agree, no `Blank` is left to be taken for a `V`, and the
                // original is never dropped.
                let map: ManuallyDrop<Self> = unsafe { mem::transmute_copy(&blanks) };
                assert!(map.is_empty() && map.capacity() == blanks.capacity(), "{LAID_OUT_ALIKE}");
                ManuallyDrop::into_inner(map)
            }
        }
    )*};
}

hidden_slots!(SlotMap DenseSlotMap);
