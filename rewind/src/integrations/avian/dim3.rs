//! What is particular to three dimensions.

use super::avian::prelude::*;
use super::glam::{Quat, Vec2, Vec3};

pub type Vector = Vec3;
pub type Angular = Vec3;
/// A direction along a surface.
pub type Tangent = Vec2;
pub type SurfaceVelocity = Vec3;
pub type RotationParts = [f32; 4];

pub fn rotation_parts(rotation: &Rotation) -> RotationParts {
    rotation.0.to_array()
}

pub fn rotation_from(parts: RotationParts) -> Rotation {
    Rotation(Quat::from_array(parts))
}

pub fn child_pose(
    (position, rotation): (&Position, &Rotation),
    child: &ColliderTransform,
) -> (Position, Rotation) {
    #[allow(clippy::useless_conversion, reason = "in avian 0.8 it is a `Quat`")]
    let child_turn = rotation.0 * Rotation::from(child.rotation).0;
    (Position(position.0 + rotation.0 * child.translation), Rotation(child_turn.normalize()))
}

pub fn surface_velocity(manifold: &ContactManifold) -> SurfaceVelocity {
    manifold.tangent_velocity
}

pub fn set_surface_velocity(manifold: &mut ContactManifold, velocity: SurfaceVelocity) {
    manifold.tangent_velocity = velocity;
}

/// Calls a macro with each type of joint, and the type of its solver's state.
macro_rules! with_joints {
    ($then:ident) => {
        $then! {
            DistanceJoint: DistanceJointSolverData,
            FixedJoint: FixedJointSolverData,
            PrismaticJoint: PrismaticJointSolverData,
            RevoluteJoint: RevoluteJointSolverData,
            SphericalJoint: SphericalJointSolverData
        }
    };
}

/// Calls a macro with the components that wake a body when Bevy has seen them change.
macro_rules! with_forces {
    ($then:ident) => {
        $then! {
            ConstantAngularAcceleration,
            ConstantForce,
            ConstantLinearAcceleration,
            ConstantLocalAngularAcceleration,
            ConstantLocalForce,
            ConstantLocalLinearAcceleration,
            ConstantLocalTorque,
            ConstantTorque,
            GravityScale
        }
    };
}

pub(super) use {with_forces, with_joints};
