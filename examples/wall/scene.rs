//! A wall of bricks on a platform, simulated by rapier. Nothing here knows that time can move.

use rapier3d::prelude::*;

/// Half the size of the platform, whose top is at height zero.
pub const PLATFORM: Vector = Vector::new(8.5, 0.4, 7.0);
/// Half the size of a brick.
const BRICK: Vector = Vector::new(0.5, 0.25, 0.28);
const ROWS: usize = 10;
const COLUMNS: usize = 9;
/// Every second row is one brick short.
pub const BRICKS: usize = ROWS * COLUMNS - ROWS / 2;
const WALL_Z: f32 = 1.5;
const SETTLING_STEPS: u32 = 90;
/// Anything that falls this far has left the picture.
const ABYSS: f32 = -30.0;

pub struct Scene {
    pub world: PhysicsWorld,
    /// The point on the wall that the next ball flies to.
    pub target: Vector,
}

impl Scene {
    pub fn new() -> Self {
        let mut world = PhysicsWorld::default();
        world.insert(
            RigidBodyBuilder::fixed().translation(Vector::NEG_Y * PLATFORM.y),
            ColliderBuilder::cuboid(PLATFORM.x, PLATFORM.y, PLATFORM.z),
        );
        for row in 0..ROWS {
            let bricks = COLUMNS - row % 2;
            for column in 0..bricks {
                let x = (column as f32 - (bricks - 1) as f32 / 2.0) * (2.0 * BRICK.x + 0.03);
                let centre = Vector::new(x, (2 * row + 1) as f32 * BRICK.y, WALL_Z);
                world.insert(
                    RigidBodyBuilder::dynamic().translation(centre),
                    ColliderBuilder::cuboid(BRICK.x, BRICK.y, BRICK.z).friction(0.7),
                );
            }
        }
        // The bricks settle and fall asleep before the game begins.
        (0..SETTLING_STEPS).for_each(|_| world.step());
        Self { world, target: Vector::new(0.0, 1.7, WALL_Z + BRICK.z) }
    }

    pub fn update(&mut self, aim: i8, fire: bool) {
        self.target.x = (self.target.x + f32::from(aim) * 0.1).clamp(-4.5, 4.5);
        if fire {
            let muzzle = Vector::new(0.0, 1.5, 13.0);
            let velocity = (self.target - muzzle) * 1.7 + Vector::Y * 2.9;
            let ball = RigidBodyBuilder::dynamic().translation(muzzle).linvel(velocity);
            self.world
                .insert(ball.angvel(Vector::X * -6.0), ColliderBuilder::ball(0.7).density(3.0));
        }
        self.world.step();

        let lost = self.world.active_bodies().filter(|(_, body)| body.translation().y < ABYSS);
        for handle in lost.map(|(handle, _)| handle).collect::<Vec<_>>() {
            self.world.bodies[handle].set_enabled(false);
        }
    }
}
