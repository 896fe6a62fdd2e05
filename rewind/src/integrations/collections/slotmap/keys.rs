//! A key is recorded as an index and a generation.

use crate::state::impls::{own_snapshot, rebuild_by_clone, stored_as};
use crate::state::{FieldShape, Marks, Packing, Rewind, Schema, ShapeId};
use slotmap_1::{DefaultKey, Key, KeyData};

#[inline]
pub(super) fn index(key: KeyData) -> u32 {
    key.as_ffi() as u32
}

/// It is always odd, and goes up by two with each use of the slot.
#[inline]
pub(super) fn generation(key: KeyData) -> u32 {
    (key.as_ffi() >> 32) as u32
}

#[inline]
pub(super) fn key(index: u32, generation: u32) -> KeyData {
    KeyData::from_ffi(u64::from(generation) << 32 | u64::from(index))
}

macro_rules! keys {
    ($($type:ty: $data:expr;)*) => {$(
        impl Rewind for $type {
            own_snapshot!();
            stored_as!(
                (u32, u32),
                |this: &Self| (index($data(this)), generation($data(this))),
                |(index, generation)| key(index, generation).into()
            );

            const __MARKS: Marks = Marks { ignores_step: true, ..Marks::EXACT };

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                let fields = ["index", "generation"];
                schema.fields(&fields.map(|name| FieldShape(name, u32::__shape, packing)))
            }
        }

        rebuild_by_clone!([] $type);
    )*};
}

keys! {
    KeyData: KeyData::clone;
    DefaultKey: DefaultKey::data;
}
