//! `SecondaryMap` and `SparseSecondaryMap`, which issue no keys and so are only their entries.

use super::entries::{Entry, blended_by_key, shared_items};
use super::occupancy::Staying;
use crate::state::impls::{MapSnapshot, heap_of_parts, map, rebuild_from_empty};
use crate::state::rebuilder::offer_if_usual;
use crate::state::schema::ListKind;
use crate::state::{Blend, Capture, LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild};
use crate::state::{Counting, Restore, Rewind, Schema, ShapeId, offers_rebuild};
use alloc::vec::Vec;
use core::hash::BuildHasher;
use slotmap_1::{Key, SecondaryMap, SparseSecondaryMap};

macro_rules! secondary {
    ($map:ident $(, $hasher:ident)?) => {
        impl<K, V $(, $hasher: BuildHasher)?> Rewind for $map<K, V $(, $hasher)?>
        where
            K: Key + 'static,
            V: Rewind + Rebuild,
        {
            type Snapshot = MapSnapshot<K, V::Snapshot>;

            const __LANES: Lanes = Lanes::LIST;

            shared_items!(entries);
            offers_rebuild!(|maker| offer_if_usual::<Self, $map<K, V>, _>(maker));

            heap_of_parts!();

            fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
                <[Entry<K, V>]>::__heap_bytes(&snapshot.entries, counting)
            }

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                schema.list::<Entry<K, V>>(ListKind::Arena, packing)
            }

            fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
                <[Entry<K, V>]>::__write(&snapshot.entries, to);
            }

            fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
                MapSnapshot { entries: <[Entry<K, V>]>::__read(from) }
            }

            fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
                <[Entry<K, V>]>::__reread(&mut snapshot.entries, from);
            }

            // In the order of the keys, since a sparse map has none of its own.
            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                let mut live: Vec<(K, &V)> = self.iter().collect();
                live.sort_unstable_by_key(|(key, _)| key.data());
                map::recapture(live.into_iter(), &mut snapshot.entries, capture);
            }

            fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                // First, because an entry of a later generation would keep an earlier one out.
                let mut staying = Vec::new();
                self.retain(|key, value| {
                    let recorded = snapshot.entries.binary_search_by_key(&key.data(), |it| it.0.data());
                    let stays = recorded.is_err() && !restore.removes(value);
                    staying.extend(stays.then(|| key.data()));
                    recorded.is_ok() || stays
                });
                let staying = Staying::new(staying);
                for (&key, snapshot) in snapshot.iter() {
                    if let Some(value) = self.get_mut(key) {
                        if !restore.occupant(value, snapshot) {
                            self.remove(key);
                        }
                    } else if !staying.has_slot_of(key.data())
                        && let Some(returned) = restore.bring_back(snapshot)
                    {
                        self.insert(key, returned);
                    }
                }
            }
        }

        rebuild_from_empty!([K: Key, V $(, $hasher: BuildHasher + Default)?] $map<K, V $(, $hasher)?>);
        blended_by_key!([$($hasher: BuildHasher)?] $map<K, V $(, $hasher)?>, entries);
    };
}

secondary!(SecondaryMap);
secondary!(SparseSecondaryMap, H);
