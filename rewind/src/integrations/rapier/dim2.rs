//! Time travel for rapier2d 0.36, in two ways.
//!
//! - The light way: a [`BodyTimeline`] records poses and velocities in a few bytes a body. The game
//!   resumes plausibly, but not as it went the first time.
//! - The exact way: [`PhysicsWorld`](rapier::pipeline::PhysicsWorld) implements
//!   [`Rewind`](crate::Rewind), so it can be the keyframe of a [`Replay`](crate::Replay), alone or
//!   as a field. The game resumes bit for bit. See [`WorldSnapshot`].
//!
//! The handles of bodies, colliders, joints and soft bodies implement `Rewind` too.

use ::rapier2d_036 as rapier;

#[path = "shared/mod.rs"]
mod shared;

pub use shared::*;

/// A rotation in the form that is stored and blended: its cosine and sine.
type Orientation = glam_033::Vec2;

fn orientation(rotation: rapier::math::Rotation) -> Orientation {
    Orientation::new(rotation.re, rotation.im)
}

fn rotation(orientation: Orientation) -> rapier::math::Rotation {
    let unit = orientation.normalize_or(Orientation::X);
    rapier::math::Rotation::from_cos_sin_unchecked(unit.x, unit.y)
}
