//! `SlotMap` and `DenseSlotMap`.

use super::entries::{Entry, blended_by_key, shared_items};
use super::hidden_slots::HiddenSlots;
use super::occupancy::{Occupancy, Staying, Vacancies};
use crate::memory::vec_bytes;
use crate::state::impls::{MapSnapshot, heap_of_parts, map, rebuild_from_empty};
use crate::state::schema::{ListKind, Shape};
use crate::state::{Blend, Capture, LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild};
use crate::state::{Counting, Restore, Rewind, Schema, ShapeId, offers_rebuild};
use alloc::{vec, vec::Vec};
use core::{fmt, mem};
use slotmap_1::{DenseSlotMap, Key, KeyData, SlotMap};

/// The snapshot of a `SlotMap` or a `DenseSlotMap`. Its entries are read as a [`MapSnapshot`]'s.
///
/// It also holds the map's vacant slots, so a restored map issues the keys that it first did.
///
/// ```
/// # use slotmap_1 as slotmap;
/// use rewind::Rewind;
///
/// let mut scores = slotmap::SlotMap::new();
/// let red = scores.insert(7_u32);
/// let snapshot = scores.capture();
/// assert_eq!(snapshot.get(&red), Some(&7));
///
/// scores.remove(red);
/// scores.restore(&snapshot);
/// assert_eq!(scores[red], 7);
/// ```
pub struct SlotMapSnapshot<K, V> {
    map: MapSnapshot<K, V>,
    vacancies: Vacancies,
}

impl<K, V> SlotMapSnapshot<K, V> {
    fn new() -> Self {
        Self { map: MapSnapshot::new(), vacancies: Vacancies::default() }
    }

    /// The value that was recorded under `key`. It may take linear time.
    #[must_use]
    pub fn get(&self, key: &K) -> Option<&V>
    where
        K: Eq,
    {
        self.map.get(key)
    }

    /// The entries, in the order that the map had.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> + DoubleEndedIterator + Clone {
        self.map.iter()
    }

    /// How many entries there were.
    #[must_use]
    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether there were no entries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.map.is_empty()
    }
}

/// The entries by value, in the order that the map had.
impl<K, V> IntoIterator for SlotMapSnapshot<K, V> {
    type Item = (K, V);
    type IntoIter = vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.map.into_iter()
    }
}

impl<K: Clone, V: Clone> Clone for SlotMapSnapshot<K, V> {
    fn clone(&self) -> Self {
        Self { map: self.map.clone(), vacancies: self.vacancies.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.map.clone_from(&source.map);
        self.vacancies.free.clone_from(&source.vacancies.free);
        self.vacancies.detached.clone_from(&source.vacancies.detached);
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for SlotMapSnapshot<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlotMapSnapshot")
            .field("entries", &self.map)
            .field("free", &self.vacancies.free)
            .field("detached", &self.vacancies.detached)
            .finish()
    }
}

/// Equal when the entries are, and the maps would go on to issue the same keys.
impl<K: Eq, V: PartialEq> PartialEq for SlotMapSnapshot<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map && self.vacancies == other.vacancies
    }
}

impl<K: Eq, V: Eq> Eq for SlotMapSnapshot<K, V> {}

fn shape_around(entries: ShapeId, schema: &mut Schema) -> ShapeId {
    let keys = <[KeyData]>::__shape(schema, Packing::PLAIN);
    schema.add(Shape::Struct(vec![("", entries), ("free", keys), ("detached", keys)]))
}

macro_rules! primary {
    ($map:ident) => {
        impl<K: Key + 'static, V: Rewind + Rebuild> Rewind for $map<K, V> {
            type Snapshot = SlotMapSnapshot<K, V::Snapshot>;

            const __LANES: Lanes = Lanes::LIST.repeated(3);

            shared_items!(map.entries);
            offers_rebuild!();

            heap_of_parts!();

            fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
                <[Entry<K, V>]>::__heap_bytes(&snapshot.map.entries, counting)
                    + vec_bytes(&snapshot.vacancies.free)
                    + vec_bytes(&snapshot.vacancies.detached)
            }

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                shape_around(schema.list::<Entry<K, V>>(ListKind::Arena, packing), schema)
            }

            fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
                <[Entry<K, V>]>::__write(&snapshot.map.entries, to);
                <[KeyData]>::__write(&snapshot.vacancies.free, to);
                <[KeyData]>::__write(&snapshot.vacancies.detached, to);
            }

            fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
                let mut snapshot = SlotMapSnapshot::new();
                Self::__reread(&mut snapshot, from);
                snapshot
            }

            fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
                <[Entry<K, V>]>::__reread(&mut snapshot.map.entries, from);
                <[KeyData]>::__reread(&mut snapshot.vacancies.free, from);
                <[KeyData]>::__reread(&mut snapshot.vacancies.detached, from);
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                map::recapture(self.iter(), &mut snapshot.map.entries, capture);
                self.find_vacancies(&mut snapshot.vacancies);
            }

            fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                let mut exempt = Vec::new();
                if const { V::__MARKS.exemptable } {
                    let entries = self.iter().filter(|(_, value)| !restore.removes(*value));
                    exempt.extend(entries.map(|(key, _)| key.data()));
                }
                let staying = Staying::new(exempt);

                // The user's code all runs while the objects are still in the map, so a panic
                // loses none.
                let mut occupied = Vec::with_capacity(snapshot.len());
                let mut returned = Vec::new();
                let mut absent = Vec::new();
                for (key, snapshot) in &snapshot.map.entries {
                    let is_there = match self.get_mut(*key) {
                        Some(value) => restore.occupant(value, snapshot),
                        None if staying.has_slot_of(key.data()) => false,
                        None => restore.bring_back(snapshot).map(|it| returned.push(it)).is_some(),
                    };
                    (if is_there { &mut occupied } else { &mut absent }).push(key.data());
                }
                let mut wanted = Occupancy { occupied, vacancies: snapshot.vacancies.clone() };
                wanted.allow_for(&absent, &staying);

                if self.keys().map(|key| key.data()).eq(wanted.occupied.iter().copied()) {
                    let mut vacancies = Vacancies::default();
                    self.find_vacancies(&mut vacancies);
                    if vacancies == wanted.vacancies {
                        return;
                    }
                }
                let mut old = mem::replace(self, Self::awaiting(&wanted));
                let mut returned = returned.into_iter();
                for &key in &wanted.occupied {
                    let value = old.detach(key.into()).or_else(|| returned.next());
                    self.reattach(key.into(), value.expect("it was there, or was brought back"));
                }
            }
        }

        rebuild_from_empty!([K: Key, V] $map<K, V>);
        blended_by_key!([] $map<K, V>, map.entries);
    };
}

primary!(SlotMap);
primary!(DenseSlotMap);
