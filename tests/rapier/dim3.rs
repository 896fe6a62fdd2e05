use rapier3d::prelude::{self as rapier, AngVector, ColliderBuilder, RevoluteJointBuilder, Vector};
use rewind::rapier3d_036 as integration;

#[allow(clippy::duplicate_mod, reason = "one source tests both engines")]
#[path = "shared/mod.rs"]
mod shared;

const SPIN: AngVector = AngVector::new(0.0, 0.0, 3.5);

fn block(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width)
}

/// Joins a body to one a metre to its right.
fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z).local_anchor2(Vector::NEG_X)
}
