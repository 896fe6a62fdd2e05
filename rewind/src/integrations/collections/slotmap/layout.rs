//! Checks that a slot map is laid out alike over two types of value.
//!
//! The compiler does that for a type and a transparent wrapper of it, but the language has not
//! promised it. The maps' fields are private, so their offsets are measured on structs with fields
//! of the same types. The manifest holds `slotmap` to the minor version that has those. Both maps
//! keep their values in a union or behind a pointer, so a value's niches play no part.

use alloc::vec::Vec;
use core::mem::{ManuallyDrop, offset_of};
use slotmap_1::{DenseSlotMap, Key, SlotMap};

union Contents<V> {
    _value: ManuallyDrop<V>,
    _next_free: u32,
}

struct Slot<V> {
    contents: Contents<V>,
    version: u32,
}

struct Sparse<V> {
    slots: Vec<Slot<V>>,
    first_free: u32,
    len: u32,
}

struct Dense<K, V> {
    keys: Vec<K>,
    values: Vec<V>,
    slots: Vec<[u32; 2]>,
    first_free: u32,
}

const fn same_size<A, B>() -> bool {
    size_of::<A>() == size_of::<B>() && align_of::<A>() == align_of::<B>()
}

macro_rules! same_layout {
    ($a:ty, $b:ty, $($field:ident),*) => {
        same_size::<$a, $b>() $(&& offset_of!($a, $field) == offset_of!($b, $field))*
    };
}

/// In a `const` block, it fails the build unless the maps of `A`s and of `B`s agree.
pub(super) const fn check_alike<K: Key, A, B>() {
    assert!(
        same_size::<A, B>()
            && same_layout!(Slot<A>, Slot<B>, contents, version)
            && same_layout!(Sparse<A>, Sparse<B>, slots, first_free, len)
            && same_layout!(Dense<K, A>, Dense<K, B>, keys, values, slots, first_free)
            && same_size::<SlotMap<K, A>, SlotMap<K, B>>()
            && same_size::<DenseSlotMap<K, A>, DenseSlotMap<K, B>>(),
        "cannot record a slot map: this compiler lays it out in an unknown way"
    );
}
