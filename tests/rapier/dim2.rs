use rapier2d::prelude::{self as rapier, AngVector, ColliderBuilder, RevoluteJointBuilder, Vector};
use rewind::rapier2d_036 as integration;

#[path = "shared/mod.rs"]
mod shared;

const SPIN: AngVector = 3.5;

fn block(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height)
}

/// Joins a body to one a metre to its right.
fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new().local_anchor2(Vector::NEG_X)
}
