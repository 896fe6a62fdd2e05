use super::integration::BodyTimeline;
use super::rapier::*;
use rewind::{Config, Time};

/// A little over what storage may round a position by.
pub const CLOSE: f32 = 9e-4;

pub struct Run {
    pub world: PhysicsWorld,
    pub timeline: BodyTimeline,
}

impl Run {
    pub fn new(world: PhysicsWorld) -> Self {
        Self::with_config(world, Config::default())
    }

    pub fn with_config(mut world: PhysicsWorld, config: Config) -> Self {
        Self { timeline: BodyTimeline::new(config, &mut world), world }
    }

    pub fn play(&mut self, ticks: u32) {
        self.timeline.resume(&mut self.world);
        for _ in 0..ticks {
            self.world.step();
            self.timeline.record(&mut self.world);
        }
    }

    pub fn seek(&mut self, tick: u64) {
        self.timeline.seek(Time::at_tick(tick), &mut self.world);
    }

    pub fn body(&self, handle: RigidBodyHandle) -> &RigidBody {
        &self.world.bodies[handle]
    }

    pub fn place(&self, handle: RigidBodyHandle) -> Vector {
        self.body(handle).translation()
    }
}

pub fn dynamic() -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic()
}
