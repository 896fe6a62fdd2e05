//! How storage sees a value under its key, in any kind of slot map.

use crate::state::impls::{heap_of_parts, lerp_in_place, measured_by};
use crate::state::{Blend, FieldShape, Fingerprint, Identity, LaneReader, LaneWriter, Lanes};
use crate::state::{Counting, Lerp, Marks, Packing, Rewind, Schema, ShapeId};
use core::{convert::Infallible, marker::PhantomData};
use slotmap_1::{Key, KeyData};

/// The element type of a list of `(key, snapshot)` pairs. It has no values of its own.
pub(super) struct Entry<K, V>(Infallible, PhantomData<(K, V)>);

impl<K: Key + 'static, V: Rewind> Rewind for Entry<K, V> {
    type Snapshot = (K, V::Snapshot);

    const __LANES: Lanes = Lanes::of_fields(&[KeyData::__LANES, V::__LANES]);
    const __MARKS: Marks = Marks { keyed: true, ..Marks::NONE };

    crate::__between!(interpolate);

    fn capture(&self) -> Self::Snapshot {
        match self.0 {}
    }

    fn restore(&mut self, _: &Self::Snapshot) {
        match self.0 {}
    }

    heap_of_parts!();

    #[inline]
    fn __heap_bytes((_, value): &Self::Snapshot, counting: Counting) -> usize {
        V::__heap_bytes(value, counting)
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.fields(&[
            FieldShape("key", KeyData::__shape, Packing::PLAIN),
            FieldShape("", V::__shape, packing),
        ])
    }

    #[inline]
    fn __write((key, value): &Self::Snapshot, to: &mut LaneWriter<'_>) {
        KeyData::__write(&key.data(), to);
        V::__write(value, to);
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        (KeyData::__read(from).into(), V::__read(from))
    }

    #[inline]
    fn __reread((key, value): &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        *key = KeyData::__read(from).into();
        V::__reread(value, from);
    }

    #[inline]
    fn __blend((_, value): &mut Self::Snapshot, (_, to): &Self::Snapshot, blend: Blend) {
        V::__blend(value, to, blend);
    }

    #[inline]
    fn __recorded_identity((key, _): &Self::Snapshot) -> Identity {
        Identity { key: Fingerprint::of_hash(&key.data().as_ffi()), exempt: false }
    }
}

impl<K: Key + 'static, V: Lerp> Lerp for Entry<K, V> {
    lerp_in_place!(|value, to, blend| V::__lerp(&mut value.1, &to.1, blend));
}

measured_by!([K: Key + 'static, V] Entry<K, V> where [V], |from, to, period| {
    V::distance_squared(&from.1, &to.1, period)
});

/// What every kind of slot map does alike. `$entries` is the way from its snapshot to the pairs.
macro_rules! shared_items {
    ($($entries:ident).*) => {
        $crate::state::impls::entry_points!();

        fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
            let mut snapshot = <Self::Snapshot>::new();
            self.__recapture(&mut snapshot, capture);
            snapshot
        }

        fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
            for (key, snapshot) in snapshot.iter() {
                if let Some(value) = self.get(*key) {
                    value.__restore_shared(snapshot, restore);
                }
            }
        }

        fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
            <[Entry<K, V>]>::__blend(&mut value.$($entries).*, &to.$($entries).*, blend);
        }
    };
}

/// `Lerp` and `Distance` likewise.
macro_rules! blended_by_key {
    ([$($generics:tt)*] $type:ty, $($entries:ident).*) => {
        impl<K: Key + 'static, V: Lerp + Rebuild, $($generics)*> Lerp for $type {
            $crate::state::impls::lerp_in_place!(|value, to, blend| {
                <[Entry<K, V>]>::__lerp(&mut value.$($entries).*, &to.$($entries).*, blend)
            });
        }

        $crate::state::impls::measured_by!(
            [K: Key + 'static, V: Rebuild, $($generics)*] $type where [V],
            |from, to, period| {
                <[Entry<K, V>]>::distance_squared(&from.$($entries).*, &to.$($entries).*, period)
            }
        );
    };
}

pub(super) use {blended_by_key, shared_items};
