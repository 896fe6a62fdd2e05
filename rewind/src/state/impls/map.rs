//! Maps and sets. A snapshot holds clones of the keys, so the keys' own `Eq` matches the entries.

use super::entry::{Entry, Label};
use super::{MapSnapshot, SetSnapshot, entry_points, lerp_in_place, rebuild_from_empty};
use crate::state::{
    Blend, Capture, Distance, Fingerprint, Inspector, LIST_LANES, Layout, Leaf, Lerp, Packing,
    Rebuild, Rewind, Sink, Source, Step,
};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::{any::Any, marker::PhantomData};
#[cfg(feature = "std")]
use {
    core::hash::{BuildHasher, Hash},
    std::collections::{HashMap, HashSet},
};

/// How a family of maps finds and orders its keys.
trait Keys: Label<Value: Rewind> {
    /// Whether the order of iteration depends on more than the keys.
    const UNORDERED: bool;

    /// Makes a function that looks a key up among `entries`.
    fn index<'a, V>(entries: &'a [(Self::Value, V)]) -> impl Fn(&Self::Value) -> Option<&'a V>;
}

macro_rules! keys {
    ($name:ident: [$($bounds:tt)*], $map:ident, $unordered:literal, $fingerprint:expr) => {
        struct $name<K>(PhantomData<K>);

        impl<K: Rewind + Clone + $($bounds)* + 'static> Label for $name<K> {
            type Value = K;

            #[inline]
            fn same(a: &K, b: &K) -> bool {
                a == b
            }

            #[inline]
            fn fingerprint(key: &K) -> Fingerprint {
                $fingerprint(key)
            }

            fn heap_bytes(key: &K) -> usize {
                with_snapshot(key, K::heap_bytes)
            }
        }

        impl<K: Rewind + Clone + $($bounds)* + 'static> Keys for $name<K> {
            const UNORDERED: bool = $unordered;

            fn index<'a, V>(entries: &'a [(K, V)]) -> impl Fn(&K) -> Option<&'a V> {
                let index: $map<&K, &V> = entries.iter().map(|(key, value)| (key, value)).collect();
                move |key| index.get(key).copied()
            }
        }
    };
}

keys!(Ordered: [Ord], BTreeMap, false, visible_bits);
#[cfg(feature = "std")]
keys!(Hashed: [Eq + Hash], HashMap, true, Fingerprint::of_hash);

/// Most keys are their own snapshot, and need no copy.
#[inline]
fn with_snapshot<K: Rewind + 'static, R>(key: &K, look: impl FnOnce(&K::Snapshot) -> R) -> R {
    match (key as &dyn Any).downcast_ref() {
        Some(snapshot) => look(snapshot),
        None => look(&key.capture()),
    }
}

#[inline]
fn visible_bits<K: Rewind + 'static>(key: &K) -> Fingerprint {
    with_snapshot(key, Fingerprint::of_visible::<K>)
}

fn recapture<'a, K: Clone + 'a, V: Rewind + 'a>(
    mut live: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    entries: &mut Vec<(K, V::Snapshot)>,
    capture: &mut Capture,
) {
    capture.nested::<(K, V::Snapshot), _>(|capture| {
        entries.truncate(live.len());
        for (entry, (key, value)) in entries.iter_mut().zip(&mut live) {
            entry.0.clone_from(key);
            value.__recapture(&mut entry.1, capture);
        }
        entries.extend(live.map(|(key, value)| (key.clone(), value.__capture(capture))));
    });
}

/// Finds the entry of `entries` for the key at each position of another run. It builds an index
/// only once the two runs differ.
fn counterparts<'a, K: Keys, V>(
    entries: &'a [(K::Value, V)],
) -> impl FnMut(usize, &K::Value) -> Option<&'a V> {
    let mut index = None;
    move |position, key| match entries.get(position) {
        Some((candidate, value)) if K::same(candidate, key) => Some(value),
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

fn inspect<K: Keys, V: Rewind>(
    entries: &[(K::Value, V::Snapshot)],
    inspector: &mut impl Inspector,
) {
    let mut sorted: Vec<_> = entries.iter().collect();
    if K::UNORDERED {
        sorted.sort_by_cached_key(|(key, _)| (visible_bits(key), K::fingerprint(key)));
    }
    inspector.leaf(Leaf::Length(entries.len()));
    for (position, (key, value)) in sorted.into_iter().enumerate() {
        inspector.step(Step::Index(position), |inspector| {
            inspector.step(Step::Field("key"), |inspector| {
                with_snapshot(key, |key| K::Value::__inspect(key, inspector));
            });
            V::__inspect(value, inspector);
        });
    }
}

/// The items that a map and a set have in common. A set is a map to `()`.
macro_rules! entries {
    ($keys:ident, $value:ty) => {
        const __LANES: usize = LIST_LANES;

        entry_points!();

        fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
            Entry::<$keys<K>, $value>::list_bytes(&snapshot.entries)
        }

        fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
            let mut snapshot = <Self::Snapshot>::new();
            self.__recapture(&mut snapshot, capture);
            snapshot
        }

        fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
            layout.list::<Entry<$keys<K>, $value>>(packing);
        }

        fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
            sink.list::<Entry<$keys<K>, $value>>(&snapshot.entries);
        }

        fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
            let mut snapshot = <Self::Snapshot>::new();
            Self::__reread(&mut snapshot, source);
            snapshot
        }

        fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
            source.list::<Entry<$keys<K>, $value>>(&mut snapshot.entries);
        }

        fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
            inspect::<$keys<K>, $value>(&snapshot.entries, inspector);
        }
    };
}

macro_rules! map_and_set {
    ($map:ident, $set:ident, $keys:ident: [$($bounds:tt)*] $(, $hasher:ident)?) => {
        impl<K, V: Rewind + Rebuild $(, $hasher: BuildHasher)?> Rewind for $map<K, V $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            type Snapshot = MapSnapshot<K, V::Snapshot>;

            entries!($keys, V);

            fn restore(&mut self, snapshot: &Self::Snapshot) {
                let mut left_out = 0;
                for (key, snapshot) in &snapshot.entries {
                    if let Some(value) = self.get_mut(key) {
                        value.restore(snapshot);
                    } else if V::__was_exempt(snapshot) {
                        left_out += 1;
                    } else {
                        self.insert(key.clone(), V::rebuild(snapshot));
                    }
                }
                if self.len() + left_out > snapshot.len() {
                    let recorded = $keys::index(&snapshot.entries);
                    self.retain(|key, value| recorded(key).is_some() || value.__is_exempt());
                }
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                recapture(self.iter(), &mut snapshot.entries, capture);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot) {
                for (key, snapshot) in &snapshot.entries {
                    if let Some(value) = self.get(key) {
                        value.__restore_shared(snapshot);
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

        impl<K, V: Distance + Rebuild $(, $hasher: BuildHasher)?> Distance
            for $map<K, V $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            fn distance_squared(
                from: &Self::Snapshot,
                to: &Self::Snapshot,
                period: Option<f64>,
            ) -> f64 {
                let mut counterpart = counterparts::<$keys<K>, _>(&to.entries);
                let moves = from.iter().enumerate().filter_map(|(position, (key, from))| {
                    Some(V::distance_squared(from, counterpart(position, key)?, period))
                });
                moves.fold(0.0, f64::max)
            }
        }

        impl<K $(, $hasher: BuildHasher)?> Rewind for $set<K $(, $hasher)?>
        where
            K: Rewind + Clone + $($bounds)* + 'static,
        {
            type Snapshot = SetSnapshot<K>;

            entries!($keys, ());

            fn restore(&mut self, snapshot: &Self::Snapshot) {
                for key in snapshot.iter() {
                    if !self.contains(key) {
                        self.insert(key.clone());
                    }
                }
                if self.len() > snapshot.len() {
                    let recorded = $keys::index(&snapshot.entries);
                    self.retain(|key| recorded(key).is_some());
                }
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

map_and_set!(BTreeMap, BTreeSet, Ordered: [Ord]);
#[cfg(feature = "std")]
map_and_set!(HashMap, HashSet, Hashed: [Eq + Hash], H);
