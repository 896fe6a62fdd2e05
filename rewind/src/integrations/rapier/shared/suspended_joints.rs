//! Keeping a joint off while either of its bodies is.
//!
//! Rapier switches a joint on as soon as one of its bodies is enabled, whatever the other is. It
//! leaves alone only the joints that are switched off by hand, so that is what happens to them here.

use super::rapier::prelude::*;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct SuspendedJoints(BTreeSet<(u32, u32)>);

impl SuspendedJoints {
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<(u32, u32)>()
    }

    /// Takes the joints of `body` that have a disabled end. Call it whenever a body is switched.
    pub fn suspend_around(&mut self, body: RigidBodyHandle, world: &mut PhysicsWorld) {
        let joints: Vec<_> = (world.impulse_joints.attached_joints(body))
            .filter(|(.., joint)| joint.data.enabled != JointEnabled::Disabled)
            .filter(|(.., joint)| !has_both_bodies(joint, world))
            .map(|(.., handle, _)| handle)
            .collect();
        for joint in joints {
            switch(joint, JointEnabled::Disabled, world);
            self.0.insert(joint.into_raw_parts());
        }
    }

    /// Switches on the joints whose bodies are both back, and forgets those that were removed.
    pub fn revive(&mut self, world: &mut PhysicsWorld) {
        self.give_back(JointEnabled::Enabled, world, has_both_bodies);
    }

    /// Leaves to rapier the joints that wait only for the game to enable a body. Rapier must have
    /// seen every switch by now.
    pub fn hand_over(
        &mut self,
        world: &mut PhysicsWorld,
        is_parked: impl Fn(RigidBodyHandle) -> bool,
    ) {
        self.give_back(JointEnabled::DisabledByAttachedBody, world, |joint, _| {
            !is_parked(joint.body1()) && !is_parked(joint.body2())
        });
    }

    fn give_back(
        &mut self,
        state: JointEnabled,
        world: &mut PhysicsWorld,
        is_due: impl Fn(&ImpulseJoint, &PhysicsWorld) -> bool,
    ) {
        self.0.retain(|&(index, generation)| {
            let handle = ImpulseJointHandle::from_raw_parts(index, generation);
            let Some(joint) = world.impulse_joints.get(handle) else { return false };
            let is_due = is_due(joint, world);
            if is_due {
                switch(handle, state, world);
            }
            !is_due
        });
    }
}

fn has_both_bodies(joint: &ImpulseJoint, world: &PhysicsWorld) -> bool {
    world.bodies[joint.body1()].is_enabled() && world.bodies[joint.body2()].is_enabled()
}

/// Wakes the bodies only if the joint starts or stops acting on them.
fn switch(handle: ImpulseJointHandle, state: JointEnabled, world: &mut PhysicsWorld) {
    let joints = &mut world.impulse_joints;
    let was_on = joints.get(handle).is_some_and(|joint| joint.data.is_enabled());
    if let Some(joint) = joints.get_mut(handle, was_on != (state == JointEnabled::Enabled)) {
        joint.data.enabled = state;
    }
}
