//! The two rigid-body scenes that the storage figures are stated on.

#[path = "../../tests/common/random.rs"]
mod random;

pub use random::Random;
use rapier3d::prelude::*;
use std::{fs, path::Path};

pub const BODIES: usize = 1000;
pub const TICKS: usize = 600;

/// Position, rotation (xyzw), linear velocity and angular velocity.
pub type RawBody = [f32; 13];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    /// Ten sleeping walls of ten by ten bricks. Every two seconds a ball is fired at them.
    Wall,
    /// A cloud of bouncy cubes, thrown in all directions.
    Storm,
}

impl Scene {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Storm => "storm",
        }
    }

    /// [`TICKS`] frames of [`BODIES`] bodies, end to end. They are kept in cargo's scratch folder.
    pub fn trace(self, seed: u64) -> Vec<RawBody> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let file = folder.join(format!("{}-{seed}.trace", self.name()));
        let cached = fs::read(&file).unwrap_or_default();
        if cached.len() == TICKS * BODIES * size_of::<RawBody>() {
            let floats: Vec<_> =
                cached.as_chunks().0.iter().map(|b| f32::from_le_bytes(*b)).collect();
            return floats.as_chunks().0.to_vec();
        }
        let trace = self.simulate(Random(seed));
        let bytes: Vec<u8> = trace.iter().flatten().flat_map(|value| value.to_le_bytes()).collect();
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(file, bytes))
            .expect("cannot keep the trace");
        trace
    }

    fn simulate(self, mut random: Random) -> Vec<RawBody> {
        let bounce = if self == Self::Storm { 0.9 } else { 0.0 };
        let block = |x, y, z| ColliderBuilder::cuboid(x, y, z).restitution(bounce);
        let mut world = PhysicsWorld::default();
        world.insert(RigidBodyBuilder::fixed().translation(-Vector::Y), block(250.0, 1.0, 250.0));
        let handles: Vec<_> = (0..BODIES)
            .map(|index| world.insert(self.body(index, &mut random), block(0.5, 0.5, 0.5)).0)
            .collect();

        let mut trace = Vec::with_capacity(TICKS * BODIES);
        for tick in 0..TICKS {
            if self == Self::Wall && tick % 120 == 30 {
                let aim = (tick / 120) as f32 * 30.0 - 67.5 + random.signed();
                let ball = RigidBodyBuilder::dynamic().translation(Vector::new(aim, 3.0, 15.0));
                let ball = ball.linvel(Vector::new(0.0, 2.0, -40.0)).ccd_enabled(true);
                world.insert(ball, ColliderBuilder::ball(1.0).density(5.0));
            }
            world.step();
            trace.extend(handles.iter().map(|&handle| flatten(&world.bodies[handle])));
        }
        trace
    }

    fn body(self, index: usize, random: &mut Random) -> RigidBodyBuilder {
        let [column, row, layer] = [index % 10, index / 10 % 10, index / 100].map(|n| n as f32);
        let mut jitter = |size| Vector::from_array([(); 3].map(|()| random.signed())) * size;
        let body = RigidBodyBuilder::dynamic();
        match self {
            Self::Wall => body
                .translation(Vector::new(column * 1.02 + layer * 15.0 - 72.0, row + 0.5, 0.0))
                .sleeping(true),
            Self::Storm => {
                let cell = Vector::new(column, row, layer) * 3.0 + Vector::new(-15.0, 10.0, -15.0);
                body.translation(cell + jitter(0.5)).linvel(jitter(6.0)).angvel(jitter(4.0))
            }
        }
    }
}

fn flatten(body: &RigidBody) -> RawBody {
    let [position, linear, angular] =
        [body.translation(), body.linvel(), body.angvel()].map(|v| v.to_array());
    let parts = [&position[..], &body.rotation().to_array(), &linear, &angular];
    parts.concat().try_into().expect("thirteen floats")
}
