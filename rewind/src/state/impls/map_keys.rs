//! The keys of maps and sets. A snapshot holds clones of them, so their own `Eq` matches entries.

use super::entry::Label;
use crate::state::identity::with_snapshot;
use crate::state::lanes::{Inside, Sink, Whole, are_identical};
use crate::state::schema::{self, ListKind, Load, Made};
use crate::state::{Fingerprint, Packing, Rewind, Schema, ShapeId, rebuilder};
use alloc::{boxed::Box, collections::BTreeMap};
use core::any::TypeId;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use {core::hash::Hash, std::collections::HashMap};

/// How a family of maps finds and orders its keys.
pub(super) trait Keys: Label<Value: Rewind + Eq> {
    const KIND: ListKind =
        if Self::IS_UNORDERED { ListKind::HashMap } else { ListKind::OrderedMap };

    /// Makes a function that looks a key up among `entries`.
    fn index<'a, V>(entries: &'a [(Self::Value, V)]) -> impl Fn(&Self::Value) -> Option<&'a V>;
}

/// Whether two keys that are `==` are also the same. An `Eq` may ignore some of what is recorded.
#[inline]
pub(super) fn are_interchangeable<K: Rewind + 'static>(a: &K, b: &K) -> bool {
    K::__MARKS.eq_is_exact || with_snapshot(a, |a| with_snapshot(b, |b| are_identical::<K>(a, b)))
}

/// A key that is its own snapshot needs no rebuilding.
fn load<L: Label<Value: Rewind + Eq>>() -> Load {
    if TypeId::of::<<L::Value as Rewind>::Snapshot>() != TypeId::of::<L::Value>()
        && rebuilder::<L::Value>().is_none()
    {
        return Load::ByType(TypeId::of::<L::Value>());
    }
    Load::Key(schema::Keys {
        make: |from| {
            let snapshot = L::Value::__read(from);
            let rebuilt =
                rebuilder::<L::Value>().map(|rebuild| Box::new(rebuild(&snapshot)) as Made);
            Some(rebuilt.unwrap_or_else(|| Box::new(snapshot)))
        },
        fingerprint: |key| L::fingerprint(key.downcast_ref().expect("it was made as a key")),
        are_equal: |a, b| a.downcast_ref::<L::Value>() == b.downcast_ref(),
    })
}

macro_rules! keys {
    ($name:ident: [$($bounds:tt)*], $map:ident, $is_unordered:literal, $fingerprint:expr) => {
        pub(super) struct $name<K>(PhantomData<K>);

        impl<K: Rewind + Clone + $($bounds)* + 'static> Whole for $name<K> {
            type Value = K;

            #[inline]
            fn is_same(earlier: &K, key: &K) -> bool {
                earlier == key && are_interchangeable(earlier, key)
            }

            fn heap_bytes(key: &K) -> usize {
                with_snapshot(key, K::heap_bytes)
            }

            fn inside<'a>(key: &'a K, sink: &mut dyn Sink) -> Inside<'a> {
                with_snapshot(key, |key| Inside::write(K::__LANES, sink, &|to| K::__write(key, to)))
            }

            fn load() -> Load {
                load::<Self>()
            }
        }

        impl<K: Rewind + Clone + $($bounds)* + 'static> Label for $name<K> {
            const IS_UNORDERED: bool = $is_unordered;

            #[inline]
            fn fingerprint(key: &K) -> Fingerprint {
                $fingerprint(key)
            }

            fn shape(schema: &mut Schema) -> (&'static str, ShapeId) {
                let contents = K::__shape(schema, Packing::PLAIN);
                ("key", schema.whole::<Self>(contents))
            }
        }

        impl<K: Rewind + Clone + $($bounds)* + 'static> Keys for $name<K> {
            fn index<'a, V>(entries: &'a [(K, V)]) -> impl Fn(&K) -> Option<&'a V> {
                let index: $map<&K, &V> = entries.iter().map(|(key, value)| (key, value)).collect();
                move |key| index.get(key).copied()
            }
        }
    };
}

keys!(Ordered: [Ord], BTreeMap, false, |key| with_snapshot(key, Fingerprint::of_visible::<K>));
#[cfg(feature = "std")]
keys!(Hashed: [Eq + Hash], HashMap, true, Fingerprint::of_hash);
#[cfg(feature = "indexmap-2")]
keys!(Inserted: [Eq + Hash], HashMap, false, Fingerprint::of_hash);
