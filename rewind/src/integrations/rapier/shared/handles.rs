//! A game's own structs hold handles, so those are recorded as an index and a generation.

use super::rapier::prelude::{
    ColliderHandle, ImpulseJointHandle, MultibodyJointHandle, RigidBodyHandle, SoftBodyHandle,
};
use crate::state::impls::{own_snapshot, rebuild_by_clone, stored_as};
use crate::state::{Inspector, Rewind, Step};

macro_rules! handles {
    ($($handle:ty),*) => {$(
        impl Rewind for $handle {
            own_snapshot!();
            stored_as!(
                (u32, u32),
                |handle: &Self| handle.into_raw_parts(),
                |(index, generation)| Self::from_raw_parts(index, generation)
            );

            fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
                let (index, generation) = snapshot.into_raw_parts();
                for (name, part) in [("index", index), ("generation", generation)] {
                    inspector.step(Step::Field(name), |inspector| u32::__inspect(&part, inspector));
                }
            }
        }

        rebuild_by_clone!([] $handle);
    )*};
}

handles!(RigidBodyHandle, ColliderHandle, ImpulseJointHandle, MultibodyJointHandle, SoftBodyHandle);
