//! A game's own structs hold handles, so those are recorded as an index and a generation.

use super::rapier::prelude::{
    ColliderHandle, ImpulseJointHandle, MultibodyJointHandle, RigidBodyHandle, SoftBodyHandle,
};
use crate::state::impls::{own_snapshot, rebuild_by_clone, stored_as};
use crate::state::{FieldShape, Marks, Packing, Rewind, Schema, ShapeId};

macro_rules! handles {
    ($($handle:ty),*) => {$(
        impl Rewind for $handle {
            own_snapshot!();
            stored_as!(
                (u32, u32),
                |handle: &Self| handle.into_raw_parts(),
                |(index, generation)| Self::from_raw_parts(index, generation)
            );

            const __MARKS: Marks = Marks::EXACT;

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                schema.fields(&["index", "generation"].map(|name| FieldShape(name, u32::__shape, packing)))
            }
        }

        rebuild_by_clone!([] $handle);
    )*};
}

handles!(RigidBodyHandle, ColliderHandle, ImpulseJointHandle, MultibodyJointHandle, SoftBodyHandle);
