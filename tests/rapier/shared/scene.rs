use super::rapier::*;
use super::{block, hinge};

pub fn at(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

/// A world with a floor whose top is at height zero.
pub fn floor() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert(RigidBodyBuilder::fixed().translation(at(0.0, -0.3)), block(50.0, 0.3));
    world
}

pub fn ball(world: &mut PhysicsWorld, body: RigidBodyBuilder, x: f32, y: f32) -> RigidBodyHandle {
    world.insert(body.translation(at(x, y)), ColliderBuilder::ball(0.3)).0
}

pub fn stack(world: &mut PhysicsWorld, x: f32, height: u8) -> Vec<RigidBodyHandle> {
    let body = |row| RigidBodyBuilder::dynamic().translation(at(x, f32::from(row) * 0.6 + 0.3));
    (0..height).map(|row| world.insert(body(row), block(0.3, 0.3)).0).collect()
}

/// A pivot and the links that reach out to its right.
pub fn chain(world: &mut PhysicsWorld, x: f32, links: u8, multibody: bool) -> Vec<RigidBodyHandle> {
    let mut chain = vec![ball(world, RigidBodyBuilder::fixed(), x, 3.2)];
    for index in 1..=links {
        let link = ball(world, RigidBodyBuilder::dynamic(), x + f32::from(index), 3.2);
        let previous = chain[chain.len() - 1];
        if multibody {
            world.insert_multibody_joint(previous, link, hinge()).unwrap();
        } else {
            world.insert_impulse_joint(previous, link, hinge());
        }
        chain.push(link);
    }
    chain
}

/// Every body's handle, pose, velocities, type and flags. `Debug` tells any two floats apart.
pub fn describe(world: &PhysicsWorld) -> Vec<String> {
    let describe = |(handle, body): (_, &RigidBody)| {
        let flags = (body.body_type(), body.is_sleeping(), body.is_enabled());
        format!("{handle:?} {:?} {:?} {flags:?}", body.position(), body.vels())
    };
    world.bodies.iter().map(describe).collect()
}
