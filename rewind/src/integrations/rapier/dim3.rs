//! Time travel for rapier3d 0.36, in two ways.
//!
//! - The light way: a [`BodyTimeline`] records poses and velocities in a few bytes a body. The game
//!   resumes plausibly, but not as it went the first time.
//! - The exact way: [`PhysicsWorld`](rapier::pipeline::PhysicsWorld) implements
//!   [`Rewind`](crate::Rewind), so it can be the keyframe of a [`Replay`](crate::Replay), alone or
//!   as a field. The game resumes bit for bit. See [`WorldSnapshot`].
//!
//! The handles of bodies, colliders, joints and soft bodies implement `Rewind` too.

use ::rapier3d_036 as rapier;

#[allow(clippy::duplicate_mod, reason = "one source serves both engines")]
#[path = "shared/mod.rs"]
mod shared;

pub use shared::*;

/// A rotation in the form that is stored and blended.
type Orientation = glam_033::Quat;

fn orientation(rotation: rapier::math::Rotation) -> Orientation {
    rotation
}

fn rotation(orientation: Orientation) -> rapier::math::Rotation {
    orientation
}
