//! Taking bodies away from the simulation while time is moved, and giving them back.

use super::body::{Body, BodySnapshot};
use super::rapier::prelude::*;
use super::settle::settle;
use crate::{Objects, Rebuild, Shown};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// A handle's raw parts, which unlike the handle have an order.
type Id = (u32, u32);

fn handle((index, generation): Id) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(index, generation)
}

/// A body whose pose the timeline dictates.
struct Held {
    state: Body,
    /// Where the last step left it.
    stepped: Pose,
}

#[derive(Default)]
pub(super) struct Custody {
    held: BTreeMap<Id, Held>,
    /// Exact poses from before time was moved. Going back to one beats going to its rounded form.
    origins: BTreeMap<Id, Pose>,
    /// Bodies given back during this call, and whether each is to sleep.
    released: BTreeMap<Id, bool>,
    /// Bodies that do not exist at the playhead. Rapier cannot reissue a handle, so they are only
    /// disabled.
    parked: BTreeSet<Id>,
    /// Their joints. Rapier would switch one on again as soon as either of its bodies was back.
    parked_joints: BTreeSet<Id>,
    pub events: Vec<CollisionEvent>,
}

impl Custody {
    pub fn bytes(&self) -> usize {
        self.held.len() * size_of::<(Id, Held)>()
            + self.origins.len() * size_of::<(Id, Pose)>()
            + (self.parked.len() + self.parked_joints.len()) * size_of::<Id>()
            + self.events.capacity() * size_of::<CollisionEvent>()
    }

    pub fn carry(&mut self, world: &mut PhysicsWorld) {
        for (&id, held) in &mut self.held {
            let body = world.bodies.get_mut(handle(id));
            if let Some(body) = body.filter(|body| body.is_kinematic()) {
                let target = *body.next_position();
                body.set_position(core::mem::replace(&mut held.stepped, target), false);
                body.set_next_kinematic_position(target);
            }
        }
    }
}

/// A world, as a `Timeline` sees it for one call.
pub(super) struct Bodies<'a> {
    pub world: &'a mut PhysicsWorld,
    pub custody: &'a mut Custody,
}

/// A body whose pose is its own. Rapier derives those of multibody links and soft bodies' frames.
fn free_body(world: &mut PhysicsWorld, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
    let is_link = world.multibody_joints.attached_joints(handle).next().is_some();
    world.bodies.get_mut(handle).filter(|body| !is_link && !body.is_soft_frame())
}

impl Bodies<'_> {
    pub fn is_parked(&self, handle: RigidBodyHandle) -> bool {
        self.custody.parked.contains(&handle.into_raw_parts())
    }

    pub fn release(&mut self, handle: RigidBodyHandle) {
        let held = self.custody.held.remove(&handle.into_raw_parts());
        if let (Some(held), Some(body)) = (held, self.world.bodies.get_mut(handle)) {
            if !held.state.is_fixed() || !body.is_fixed() {
                held.state.set_in_motion(body);
            }
            if held.state.sleeping {
                body.sleep()
            } else {
                body.wake_up(true)
            }
            self.custody.released.insert(handle.into_raw_parts(), held.state.sleeping);
        }
    }

    fn joints_of(
        &self,
        handle: RigidBodyHandle,
    ) -> Vec<([RigidBodyHandle; 2], ImpulseJointHandle)> {
        let joints = self.world.impulse_joints.attached_joints(handle);
        joints.map(|(first, second, joint, _)| ([first, second], joint)).collect()
    }

    fn switch(&mut self, joint: ImpulseJointHandle, to: JointEnabled) -> Option<JointEnabled> {
        let joint = self.world.impulse_joints.get_mut(joint, true)?;
        Some(core::mem::replace(&mut joint.data.enabled, to))
    }

    /// Ends a call. `moved` tells whether time still is.
    pub fn finish(self, moved: bool) {
        let Self { world, custody } = self;
        if !custody.held.is_empty() {
            world.bodies.propagate_modified_body_positions_to_colliders(&mut world.colliders);
        } else if !moved {
            custody.origins.clear();
        }
        let released = core::mem::take(&mut custody.released);
        if !released.is_empty() {
            let sleepers = released.into_iter().filter(|&(_, sleeping)| sleeping);
            custody.events = settle(world, sleepers.map(|(id, _)| handle(id)).collect());
        }
    }
}

impl Objects<RigidBodyHandle, Body> for Bodies<'_> {
    fn show(&mut self, shown: &mut Shown<'_, RigidBodyHandle, Body>) {
        for (handle, body) in
            self.world.bodies.iter().filter(|&(handle, _)| !self.is_parked(handle))
        {
            let held = self.custody.held.get(&handle.into_raw_parts());
            shown.object(&handle, &held.map_or_else(|| Body::of(body), |held| held.state));
        }
    }

    fn restore_object(&mut self, &handle: &RigidBodyHandle, snapshot: &BodySnapshot) {
        let Some(body) = free_body(self.world, handle) else { return };
        let (id, state, stepped) =
            (handle.into_raw_parts(), Body::rebuild(snapshot), *body.position());
        self.custody.held.entry(id).or_insert(Held { state, stepped }).state = state;
        self.custody.released.remove(&id);
        let origin = *self.custody.origins.entry(id).or_insert(stepped);
        let inert = if state.is_fixed() {
            RigidBodyType::Fixed
        } else {
            RigidBodyType::KinematicPositionBased
        };
        body.set_body_type(inert, false);
        body.set_position(if state.is_at(&origin) { origin } else { state.pose() }, false);
        body.set_enabled(state.enabled);
    }

    fn remove(&mut self, &handle: &RigidBodyHandle) -> Option<()> {
        self.release(handle);
        self.custody.released.remove(&handle.into_raw_parts());
        free_body(self.world, handle)?.set_enabled(false);
        self.custody.parked.insert(handle.into_raw_parts());
        for (_, joint) in self.joints_of(handle) {
            if self.switch(joint, JointEnabled::Disabled) != Some(JointEnabled::Disabled) {
                self.custody.parked_joints.insert(joint.into_raw_parts());
            }
        }
        Some(())
    }

    fn bring_back(&mut self, &handle: &RigidBodyHandle, snapshot: &BodySnapshot, _: Option<()>) {
        self.custody.parked.remove(&handle.into_raw_parts());
        self.restore_object(&handle, snapshot);
        for (ends, joint) in self.joints_of(handle) {
            let back = !ends.iter().any(|&end| self.is_parked(end));
            if back && self.custody.parked_joints.remove(&joint.into_raw_parts()) {
                let enabled = ends.iter().all(|&end| self.world.bodies[end].is_enabled());
                self.switch(
                    joint,
                    if enabled {
                        JointEnabled::Enabled
                    } else {
                        JointEnabled::DisabledByAttachedBody
                    },
                );
            }
        }
    }

    fn end(&mut self, &handle: &RigidBodyHandle, _: Option<&BodySnapshot>) {
        self.release(handle);
    }

    fn discard(&mut self, &handle: &RigidBodyHandle, (): ()) {
        for (_, joint) in self.joints_of(handle) {
            self.custody.parked_joints.remove(&joint.into_raw_parts());
        }
        self.custody.parked.remove(&handle.into_raw_parts());
        self.world.remove_body(handle);
    }
}
