//! Maps and sets.

use super::entry::Entry;
use super::map_keys::{Keys, Ordered, are_interchangeable};
use super::{MapSnapshot, SetSnapshot, heap_of_parts, list};
use super::{entry_points, has_no_cells, lerp_in_place, measured_by, rebuild_from_empty};
use crate::state::rebuilder::offer_if_usual;
use crate::state::{Blend, Capture, LaneReader, LaneWriter, Lanes, Lerp, Packing, Rebuild};
use crate::state::{Counting, Restore, Rewind, Schema, ShapeId, offers_rebuild};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::borrow::Borrow;
#[cfg(feature = "std")]
use {
    super::map_keys::Hashed,
    core::hash::{BuildHasher, Hash},
    std::collections::{HashMap, HashSet},
};

pub(crate) fn recapture<'a, K: Clone, V: Rewind + 'a>(
    mut live: impl ExactSizeIterator<Item = (impl Borrow<K>, &'a V)>,
    entries: &mut Vec<(K, V::Snapshot)>,
    capture: &mut Capture,
) {
    capture.nested::<(K, V::Snapshot), _>(|capture| {
        crate::memory::truncate_copy(entries, live.len());
        for (entry, (key, value)) in entries.iter_mut().zip(&mut live) {
            entry.0.clone_from(key.borrow());
            value.__recapture(&mut entry.1, capture);
        }
        entries.extend(live.map(|(key, value)| (key.borrow().clone(), value.__capture(capture))));
    });
}

/// Finds the entry of `entries` for the key at each position of another run. It builds an index
/// only once the two runs differ.
fn counterparts<'a, K: Keys, V>(
    entries: &'a [(K::Value, V)],
) -> impl FnMut(usize, &K::Value) -> Option<&'a V> {
    let mut index = None;
    move |position, key| match entries.get(position) {
        Some((candidate, value)) if candidate == key => Some(value),
        _ => index.get_or_insert_with(|| K::index(entries))(key),
    }
}

fn blend_entries<K: Keys, V>(
    value: &mut MapSnapshot<K::Value, V>,
    to: &MapSnapshot<K::Value, V>,
    blend: impl Fn(&mut V, &V),
) {
    let mut counterpart = counterparts::<K, V>(&to.entries);
    for (position, (key, value)) in value.entries.iter_mut().enumerate() {
        if let Some(to) = counterpart(position, key) {
            blend(value, to);
        }
    }
}

/// The items that a map and a set have in common. A set is a map to `()`.
macro_rules! entries {
    ($snapshot:ident, $keys:ident, $value:ty) => {
        const __LANES: Lanes = Lanes::LIST;

        entry_points!();

        heap_of_parts!();

        fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
            list::heap_bytes::<Entry<$keys<K>, $value>>(&snapshot.entries, counting)
        }

        fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
            let mut snapshot = <Self::Snapshot>::new();
            self.__recapture(&mut snapshot, capture);
            snapshot
        }

        fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
            schema.list::<Entry<$keys<K>, $value>>($keys::<K>::KIND, packing)
        }

        fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
            to.list::<Entry<$keys<K>, $value>, _>(snapshot, &snapshot.entries);
        }

        fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
            $snapshot { entries: from.new_list::<Entry<$keys<K>, $value>>() }
        }

        fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
            from.list::<Entry<$keys<K>, $value>>(&mut snapshot.entries);
        }
    };
}

macro_rules! map_and_set {
    (
        $map:ident, $set:ident, $keys:ident: [$($bounds:tt)*] $(, $hasher:ident)?;
        $remove:ident $(, $reorder:ident)?
    ) => {
        impl<K, V: Rewind + Rebuild $(, $hasher: BuildHasher)?> Rewind for $map<K, V $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            type Snapshot = MapSnapshot<K, V::Snapshot>;

            entries!(MapSnapshot, $keys, V);
            offers_rebuild!(|maker| offer_if_usual::<Self, $map<K, V>, _>(maker));

            fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                let mut left_out = 0;
                for (key, snapshot) in &snapshot.entries {
                    // `insert` would keep the key that is there.
                    if const { !K::__MARKS.eq_is_exact }
                        && self.get_key_value(key).is_some_and(|it| !are_interchangeable(it.0, key))
                    {
                        let key = key.clone();
                        let value = self.$remove(&key).expect("just found");
                        self.insert(key, value);
                    }
                    if let Some(value) = self.get_mut(key) {
                        if !restore.occupant(value, snapshot) {
                            self.$remove(key);
                            left_out += 1;
                        }
                    } else if let Some(returned) = restore.bring_back(snapshot) {
                        self.insert(key.clone(), returned);
                    } else {
                        left_out += 1;
                    }
                }
                if self.len() + left_out > snapshot.len() {
                    let recorded = $keys::index(&snapshot.entries);
                    self.retain(|key, value| recorded(key).is_some() || !restore.removes(value));
                }
                $($reorder!(self, snapshot);)?
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                recapture(self.iter(), &mut snapshot.entries, capture);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                for (key, snapshot) in &snapshot.entries {
                    if let Some(value) = self.get(key) {
                        value.__restore_shared(snapshot, restore);
                    }
                }
            }

            fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
                blend_entries::<$keys<K>, _>(value, to, |value, to| V::__blend(value, to, blend));
            }
        }

        impl<K, V: Lerp + Rebuild $(, $hasher: BuildHasher)?> Lerp for $map<K, V $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            lerp_in_place!(|value, to, blend| {
                blend_entries::<$keys<K>, _>(value, to, |value, to| V::__lerp(value, to, blend))
            });
        }

        measured_by!(
            [K: Rewind + Clone + $($bounds)* + 'static, V: Rebuild $(, $hasher: BuildHasher)?]
            $map<K, V $(, $hasher)?> where [V],
            |from, to, period| {
                let mut counterpart = counterparts::<$keys<K>, _>(&to.entries);
                let moves = from.iter().enumerate().filter_map(|(position, (key, from))| {
                    Some(V::distance_squared(from, counterpart(position, key)?, period))
                });
                moves.fold(0.0, f64::max)
            }
        );

        impl<K $(, $hasher: BuildHasher)?> Rewind for $set<K $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            type Snapshot = SetSnapshot<K>;

            entries!(SetSnapshot, $keys, ());
            offers_rebuild!(|maker| offer_if_usual::<Self, $set<K>, _>(maker));

            has_no_cells!();

            fn __restore(&mut self, snapshot: &Self::Snapshot, _: Restore<'_>) {
                for key in snapshot.iter() {
                    if !self.get(key).is_some_and(|live| are_interchangeable(live, key)) {
                        self.replace(key.clone());
                    }
                }
                if self.len() > snapshot.len() {
                    let recorded = $keys::index(&snapshot.entries);
                    self.retain(|key| recorded(key).is_some());
                }
                $($reorder!(self, snapshot);)?
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                recapture(self.iter().map(|key| (key, &())), &mut snapshot.entries, capture);
            }

            fn __blend(_: &mut Self::Snapshot, _: &Self::Snapshot, _: Blend) {}
        }

        rebuild_from_empty!([K, V $(, $hasher: Default)?] $map<K, V $(, $hasher)?>);
        rebuild_from_empty!([K $(, $hasher: Default)?] $set<K $(, $hasher)?>);
    };
}

map_and_set!(BTreeMap, BTreeSet, Ordered: [Ord]; remove);
#[cfg(feature = "std")]
map_and_set!(HashMap, HashSet, Hashed: [Eq + Hash], H; remove);

#[cfg(feature = "indexmap-2")]
mod index_map {
    use super::super::map_keys::Inserted;
    use super::*;
    use indexmap_2::{IndexMap, IndexSet};

    /// Exempt entries that the snapshot lacks end up last.
    macro_rules! in_recorded_order {
        ($map:ident, $snapshot:ident) => {
            let mut place = 0;
            for (key, _) in &$snapshot.entries {
                if let Some(index) = $map.get_index_of(key).filter(|&index| index >= place) {
                    if index != place {
                        $map.swap_indices(place, index);
                    }
                    place += 1;
                }
            }
        };
    }

    map_and_set!(IndexMap, IndexSet, Inserted: [Eq + Hash], H; swap_remove, in_recorded_order);
}
