//! Taking bodies away from the simulation while time is moved, and giving them back.

use super::body::Body;
use super::hooked_pairs::{self, HookedPair, KnownPairs};
use super::rapier::prelude::*;
use super::settle::{contact_edges, settle};
use super::suspended_joints::SuspendedJoints;
use crate::{Objects, Rebuild, Rewind, Shown};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// A handle's raw parts, which unlike the handle have an order.
type Id = (u32, u32);

fn handle((index, generation): Id) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(index, generation)
}

/// One sample of a body.
#[derive(Rewind, Clone)]
pub(super) struct Recorded {
    pub body: Body,
    hooked_pairs: Vec<HookedPair>,
}

/// A body whose pose the timeline dictates.
struct Held {
    state: Recorded,
    /// Where the last step left it.
    stepped: Pose,
}

#[derive(Default)]
pub(super) struct SuspendedBodies {
    held: BTreeMap<Id, Held>,
    /// Exact poses from before time was moved. Going back to one beats going to its rounded form.
    origins: BTreeMap<Id, Pose>,
    /// Bodies given back during this call.
    released: BTreeMap<Id, Recorded>,
    /// Bodies that do not exist at the playhead. Rapier cannot reissue a handle, so they are only
    /// disabled.
    parked: BTreeSet<Id>,
    joints: SuspendedJoints,
    /// The contact graph from before the first body was held, to tell whether rapier has run since.
    contact_edges: Vec<[ColliderHandle; 2]>,
    pub events: Vec<CollisionEvent>,
}

impl SuspendedBodies {
    pub fn bytes(&self) -> usize {
        self.held.len() * size_of::<(Id, Held)>()
            + self.origins.len() * size_of::<(Id, Pose)>()
            + self.parked.len() * size_of::<Id>()
            + self.joints.bytes()
            + self.contact_edges.capacity() * size_of::<[ColliderHandle; 2]>()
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
    pub suspended: &'a mut SuspendedBodies,
}

/// A body whose pose is its own. Rapier derives those of multibody links and soft bodies' frames.
fn free_body(world: &mut PhysicsWorld, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
    let is_link = world.multibody_joints.attached_joints(handle).next().is_some();
    world.bodies.get_mut(handle).filter(|body| !is_link && !body.is_soft_frame())
}

impl Bodies<'_> {
    pub fn is_parked(&self, handle: RigidBodyHandle) -> bool {
        self.suspended.parked.contains(&handle.into_raw_parts())
    }

    pub fn release(&mut self, handle: RigidBodyHandle) {
        let held = self.suspended.held.remove(&handle.into_raw_parts());
        if let (Some(held), Some(body)) = (held, self.world.bodies.get_mut(handle)) {
            let state = held.state.body;
            if !state.is_fixed() || !body.is_fixed() {
                state.set_in_motion(body);
            }
            if state.sleeping {
                body.sleep()
            } else {
                body.wake_up(true)
            }
            self.suspended.released.insert(handle.into_raw_parts(), held.state);
        }
    }

    /// Ends a call. The flags tell whether time was moved before it, and whether it is now.
    pub fn finish(mut self, was_moved: bool, is_moved: bool) {
        self.suspended.joints.revive(self.world);
        if !self.suspended.held.is_empty() {
            let PhysicsWorld { bodies, colliders, .. } = self.world;
            bodies.propagate_modified_body_positions_to_colliders(colliders);
        }
        if !self.suspended.released.is_empty() {
            self.settle_released(was_moved && !is_moved);
        }
        if self.suspended.held.is_empty() {
            self.suspended.contact_edges = Vec::new();
            if !is_moved {
                self.suspended.origins.clear();
            }
        }
    }

    fn settle_released(&mut self, ends_rewind: bool) {
        let Self { world, suspended } = self;
        let released = core::mem::take(&mut suspended.released);

        // The samples speak for the pairs among released bodies, and the world for all others.
        let is_recorded = |pair: &HookedPair| {
            let mut owners = pair.owners(world).peekable();
            owners.peek().is_some() && owners.all(|it| released.contains_key(&it.into_raw_parts()))
        };
        let mut pairs: Vec<_> =
            hooked_pairs::touching(world).filter(|it| !is_recorded(it)).collect();
        pairs.extend(released.values().flat_map(|state| &state.hooked_pairs));

        // `detect_collisions` takes the changes to bodies and contacts without telling the islands.
        // If it may have run, no body's place in them can be trusted.
        let is_stale =
            ends_rewind && !contact_edges(world).eq(suspended.contact_edges.iter().copied());
        let mut reentering = Vec::new();
        let mut sleepers = Vec::new();
        for (handle, body) in world.bodies.iter().filter(|(_, body)| !body.is_soft_frame()) {
            let state = released.get(&handle.into_raw_parts()).map(|state| state.body);
            let sleeps = state.map_or(is_stale && body.is_sleeping(), |state| state.sleeping);
            sleepers.extend(sleeps.then_some(handle));
            if is_stale || sleeps || !body.is_enabled() {
                reentering.push(handle);
            }
        }
        for &body in &reentering {
            suspended.joints.suspend_around(body, world);
        }

        suspended.events = settle(world, &KnownPairs::new(pairs), &reentering, sleepers);
        suspended.joints.hand_over(world, |body| suspended.parked.contains(&body.into_raw_parts()));
    }
}

impl Objects<RigidBodyHandle, Recorded> for Bodies<'_> {
    fn show(&mut self, shown: &mut Shown<'_, RigidBodyHandle, Recorded>) {
        let mut touching = BTreeMap::<Id, Vec<HookedPair>>::new();
        for pair in hooked_pairs::touching(self.world) {
            for owner in pair.owners(self.world) {
                touching.entry(owner.into_raw_parts()).or_default().push(pair);
            }
        }
        for (handle, body) in
            self.world.bodies.iter().filter(|&(handle, _)| !self.is_parked(handle))
        {
            let id = handle.into_raw_parts();
            if let Some(held) = self.suspended.held.get(&id) {
                shown.object(&handle, &held.state);
                continue;
            }
            // Until the call ends, the world still has a released body's old contacts.
            let hooked_pairs = match self.suspended.released.get(&id) {
                Some(released) => released.hooked_pairs.clone(),
                None => touching.remove(&id).unwrap_or_default(),
            };
            shown.object(&handle, &Recorded { body: Body::of(body), hooked_pairs });
        }
    }

    fn restore_object(&mut self, &handle: &RigidBodyHandle, snapshot: &RecordedSnapshot) {
        if self.suspended.held.is_empty() && self.suspended.contact_edges.is_empty() {
            self.suspended.contact_edges.extend(contact_edges(self.world));
        }
        let Some(body) = free_body(self.world, handle) else { return };
        let id = handle.into_raw_parts();
        let stepped = *body.position();
        let held = self.suspended.held.entry(id).and_modify(|held| held.state.restore(snapshot));
        let state =
            held.or_insert_with(|| Held { state: Recorded::rebuild(snapshot), stepped }).state.body;
        self.suspended.released.remove(&id);
        let origin = *self.suspended.origins.entry(id).or_insert(stepped);
        let inert = if state.is_fixed() {
            RigidBodyType::Fixed
        } else {
            RigidBodyType::KinematicPositionBased
        };
        body.set_body_type(inert, false);
        body.set_position(if state.is_at(&origin) { origin } else { state.pose() }, false);
        if body.is_enabled() != state.enabled {
            body.set_enabled(state.enabled);
            self.suspended.joints.suspend_around(handle, self.world);
        }
    }

    fn remove(&mut self, &handle: &RigidBodyHandle) -> Option<()> {
        self.release(handle);
        self.suspended.released.remove(&handle.into_raw_parts());
        free_body(self.world, handle)?.set_enabled(false);
        self.suspended.parked.insert(handle.into_raw_parts());
        self.suspended.joints.suspend_around(handle, self.world);
        Some(())
    }

    fn bring_back(
        &mut self,
        &handle: &RigidBodyHandle,
        snapshot: &RecordedSnapshot,
        _: Option<()>,
    ) {
        self.suspended.parked.remove(&handle.into_raw_parts());
        self.restore_object(&handle, snapshot);
    }

    fn end(&mut self, &handle: &RigidBodyHandle, _: Option<&RecordedSnapshot>) {
        self.release(handle);
    }

    fn discard(&mut self, &handle: &RigidBodyHandle, (): ()) {
        self.suspended.parked.remove(&handle.into_raw_parts());
        self.world.remove_body(handle);
    }
}
