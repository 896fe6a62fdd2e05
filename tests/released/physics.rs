//! Rapier's handles and worlds. No world is stepped, so the values are not the solver's.

use crate::pins::Pins;

macro_rules! pin_rapier {
    ($rapier:ident, $spin:expr, $turn:expr) => {{
        use $rapier::prelude::*;

        /// A body of each kind, with a gap and a reused slot among them.
        fn world(change: impl FnOnce(&mut RigidBody)) -> PhysicsWorld {
            let mut world = PhysicsWorld::new();
            let mut add = |body: RigidBodyBuilder| world.insert(body, ColliderBuilder::ball(0.5)).0;
            add(RigidBodyBuilder::fixed().translation(Vector::Y * -0.3));
            let gone = [add(RigidBodyBuilder::dynamic()), add(RigidBodyBuilder::dynamic())];
            add(RigidBodyBuilder::dynamic().sleeping(true));
            add(RigidBodyBuilder::kinematic_position_based().enabled(false));
            add(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X));
            let pose = Pose::from_parts(Vector::X * 0.123_456, $turn);
            let last = add(RigidBodyBuilder::dynamic().pose(pose).linvel(Vector::Y * 0.1).angvel($spin));
            for body in gone {
                world.remove_body(body);
            }
            world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
            change(&mut world.bodies[last]);
            world
        }

        let mut pins = Pins::default();
        checksums!(pins:
            RigidBodyHandle::from_raw_parts(1, 2), ColliderHandle::from_raw_parts(3, 4),
            ImpulseJointHandle::from_raw_parts(5, 6), MultibodyJointHandle::from_raw_parts(7, 8),
            SoftBodyHandle::from_raw_parts(9, 10), RigidBodyHandle::invalid(),
            PhysicsWorld::new(), (1_u8, world(|_| {})),
        );
        pins.stored("world", &world(|_| {}));
        mismatches!(pins:
            ColliderHandle::from_raw_parts(1, 2) => ColliderHandle::from_raw_parts(3, 2),
            ColliderHandle::from_raw_parts(1, 2) => ColliderHandle::from_raw_parts(1, 3),
            world(|_| {}) => world(|_| {}),
            world(|_| {}) => PhysicsWorld::new(),
            world(|_| {}) => world(|body| body.set_translation(Vector::X * 0.123_457, false)),
            world(|_| {}) => world(|body| body.set_rotation(Rotation::IDENTITY, false)),
            world(|_| {}) => world(|body| body.set_linvel(Vector::ZERO, false)),
            world(|_| {}) => world(|body| body.set_angvel($spin * 2.0, false)),
            world(|_| {}) => world(|body| body.set_enabled(false)),
            world(|_| {}) => world(|body| body.set_body_type(RigidBodyType::KinematicVelocityBased, false)),
        );
        pins
    }};
}

#[test]
fn rapier2d() {
    let pins = pin_rapier!(rapier2d, 0.7, Rotation::from_cos_sin_unchecked(0.6, 0.8));
    pins.assert_released(include_str!("values/physics-rapier2d.txt"));
}

#[test]
fn rapier3d() {
    let pins = pin_rapier!(rapier3d, Vector::Z * 0.7, Rotation::from_xyzw(0.0, 0.6, 0.0, 0.8));
    pins.assert_released(include_str!("values/physics-rapier3d.txt"));
}
