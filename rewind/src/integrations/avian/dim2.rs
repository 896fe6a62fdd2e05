//! What is particular to two dimensions.

use super::avian::prelude::*;
use super::glam::Vec2;

pub type Vector = Vec2;
pub type Angular = f32;
/// A direction along a surface.
pub type Tangent = f32;
pub type SurfaceVelocity = f32;
pub type RotationParts = [f32; 2];

pub fn rotation_parts(rotation: &Rotation) -> RotationParts {
    [rotation.cos, rotation.sin]
}

pub fn rotation_from([cos, sin]: RotationParts) -> Rotation {
    Rotation { cos, sin }
}

pub fn child_pose(
    (position, rotation): (&Position, &Rotation),
    child: &ColliderTransform,
) -> (Position, Rotation) {
    let turn = Vec2::new(rotation.cos, rotation.sin);
    let child_turn = turn.rotate(Vec2::new(child.rotation.cos, child.rotation.sin));
    (Position(position.0 + turn.rotate(child.translation)), rotation_from(child_turn.into()))
}

pub fn surface_velocity(manifold: &ContactManifold) -> SurfaceVelocity {
    manifold.tangent_speed
}

pub fn set_surface_velocity(manifold: &mut ContactManifold, velocity: SurfaceVelocity) {
    manifold.tangent_speed = velocity;
}

/// Calls a macro with each type of joint, and the type of its solver's state.
macro_rules! with_joints {
    ($then:ident) => {
        $then! {
            DistanceJoint: DistanceJointSolverData,
            FixedJoint: FixedJointSolverData,
            PrismaticJoint: PrismaticJointSolverData,
            RevoluteJoint: RevoluteJointSolverData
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
            ConstantLocalForce,
            ConstantLocalLinearAcceleration,
            ConstantTorque,
            GravityScale
        }
    };
}

pub(super) use {with_forces, with_joints};
