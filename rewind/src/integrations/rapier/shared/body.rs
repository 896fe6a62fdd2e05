use super::rapier::prelude::{AngVector, Pose, RigidBody, RigidBodyType, Vector};
use super::{Orientation, orientation, rotation};
use crate::Rewind;

// The steps of `Body`'s pose. They are powers of two, so that round numbers come back exactly.
const TRANSLATION_STEP: f32 = 1.0 / 1024.0;
const ROTATION_STEP: f32 = 1.0 / 4096.0;

/// What a [`BodyTimeline`](super::BodyTimeline) records of a body.
///
/// Its translation is stored to the nearest 2⁻¹⁰, its rotation to 2⁻¹², and its velocities to 2⁻⁷.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyState(pub(super) Body);

impl BodyState {
    /// Where the body was.
    #[must_use]
    pub fn position(&self) -> Pose {
        self.0.pose()
    }

    /// Its linear velocity.
    #[must_use]
    pub fn linvel(&self) -> Vector {
        self.0.linvel
    }

    /// Its angular velocity.
    #[must_use]
    pub fn angvel(&self) -> AngVector {
        self.0.angvel
    }

    /// Its own type, whatever it is made while time is moved.
    #[must_use]
    pub fn body_type(&self) -> RigidBodyType {
        self.0.kind.into()
    }

    /// Whether it was asleep.
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.0.sleeping
    }

    /// Whether it took part in the simulation.
    #[must_use]
    pub fn is_enabled(&self) -> bool {
        self.0.enabled
    }
}

#[derive(Rewind, Clone, Copy, Debug, PartialEq)]
pub(super) struct Body {
    #[rewind(lerp, quantize = 0.000_976_562_5)]
    translation: Vector,
    #[rewind(lerp, quantize = 0.000_244_140_625)]
    rotation: Orientation,
    #[rewind(lerp, quantize = 0.007_812_5)]
    linvel: Vector,
    #[rewind(lerp, quantize = 0.007_812_5)]
    angvel: AngVector,
    kind: Kind,
    pub sleeping: bool,
    pub enabled: bool,
}

impl Body {
    pub fn of(body: &RigidBody) -> Self {
        Self {
            translation: body.translation(),
            rotation: orientation(*body.rotation()),
            linvel: body.linvel(),
            angvel: body.angvel(),
            kind: body.body_type().into(),
            sleeping: body.is_sleeping(),
            enabled: body.is_enabled(),
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.kind == Kind::Fixed
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.translation, rotation(self.rotation))
    }

    /// Gives a body this type and these velocities.
    pub fn set_in_motion(&self, body: &mut RigidBody) {
        // Rapier ignores the velocities that it is given for some types.
        body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
        body.set_linvel(self.linvel, false);
        body.set_angvel(self.angvel, false);
        body.set_body_type(self.kind.into(), false);
    }

    /// Whether this is what storage may have made of `pose`.
    pub fn is_at(&self, pose: &Pose) -> bool {
        self.translation.abs_diff_eq(pose.translation, TRANSLATION_STEP / 2.0)
            && self.rotation.abs_diff_eq(orientation(pose.rotation), ROTATION_STEP)
    }
}

/// Rapier's body type, in a form that can derive.
#[derive(Rewind, Clone, Copy, Debug, PartialEq)]
enum Kind {
    Dynamic,
    Fixed,
    KinematicPositionBased,
    KinematicVelocityBased,
    SoftFrame,
}

macro_rules! convert {
    ($from:ident => $to:ident) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                match from {
                    $from::Dynamic => Self::Dynamic,
                    $from::Fixed => Self::Fixed,
                    $from::KinematicPositionBased => Self::KinematicPositionBased,
                    $from::KinematicVelocityBased => Self::KinematicVelocityBased,
                    $from::SoftFrame => Self::SoftFrame,
                }
            }
        }
    };
}

convert!(RigidBodyType => Kind);
convert!(Kind => RigidBodyType);
