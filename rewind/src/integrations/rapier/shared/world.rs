//! The exact way: the whole world as one snapshot.

use super::body::Body;
use super::rapier::geometry::{Contact, SolverContact};
use super::rapier::pipeline::CollisionPipeline;
use super::rapier::prelude::*;
use crate::state::lanes::{Inside, Sink, Whole};
use crate::state::schema::{Element, ListKind, Shape};
use crate::state::{FieldShape, LaneWriter, Lanes, Packing, Rebuild, Rewind, Schema, ShapeId};
use alloc::{sync::Arc, vec, vec::Vec};
use core::fmt;

/// Everything in a `PhysicsWorld` that lasts from one step to the next, contacts included.
///
/// A restored world goes on bit for bit as the captured one did. Capturing and restoring each copy
/// the world, but for its shapes; cloning a snapshot copies nothing. A restore gives the world new
/// pipelines, so a thread pool that was set on one must be set again.
///
/// Between ticks the bodies' poses are blended. Its size is estimated, as rapier does not report
/// one. [`checksum`](crate::checksum) and [`Checker`](crate::Checker) see each body's pose, velocities, type
/// and sleep state, and list the rest as `internals`.
#[derive(Clone)]
pub struct WorldSnapshot(Arc<Parts>);

impl WorldSnapshot {
    /// The bodies as they were.
    #[must_use]
    pub fn bodies(&self) -> &RigidBodySet {
        &self.0.bodies
    }

    /// The colliders as they were.
    #[must_use]
    pub fn colliders(&self) -> &ColliderSet {
        &self.0.colliders
    }
}

impl fmt::Debug for WorldSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldSnapshot")
            .field("bodies", &self.bodies().len())
            .field("colliders", &self.colliders().len())
            .finish_non_exhaustive()
    }
}

macro_rules! parts {
    ($($name:ident: $type:ty,)*) => {
        #[derive(Clone)]
        struct Parts {
            $($name: $type,)*
        }

        impl Parts {
            fn of(world: &PhysicsWorld) -> Self {
                Self { $($name: Clone::clone(&world.$name),)* }
            }

            fn into_world(self) -> PhysicsWorld {
                // A pipeline caches by counters that a restore turns back, so it cannot be kept.
                PhysicsWorld {
                    $($name: self.$name,)*
                    physics_pipeline: PhysicsPipeline::new(),
                    collision_pipeline: CollisionPipeline::new(),
                }
            }
        }
    };
}

parts! {
    gravity: Vector,
    integration_parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    impulse_joints: ImpulseJointSet,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    ccd_solver: CCDSolver,
}

/// What rapier's private indices hold for each body, collider or pair, fitted to measured worlds.
const INDEX_BYTES: usize = 128;

impl Rewind for PhysicsWorld {
    type Snapshot = WorldSnapshot;

    fn capture(&self) -> WorldSnapshot {
        WorldSnapshot(Arc::new(Parts::of(self)))
    }

    fn restore(&mut self, snapshot: &WorldSnapshot) {
        let counters = self.physics_pipeline.counters;
        *self = Self::rebuild(snapshot);
        self.physics_pipeline.counters = counters;
    }

    fn interpolate(from: &WorldSnapshot, to: &WorldSnapshot, t: f32) -> WorldSnapshot {
        let mut blend = if t >= 1.0 { to.clone() } else { from.clone() };
        if t > 0.0 && t < 1.0 {
            let Parts { bodies, colliders, .. } = Arc::make_mut(&mut blend.0);
            for (handle, from) in from.bodies().iter() {
                let to = to.bodies().get(handle).filter(|to| to.position() != from.position());
                if let Some(to) = to {
                    let between =
                        Body::interpolate(&Body::of(from).capture(), &Body::of(to).capture(), t);
                    bodies[handle].set_position(Body::rebuild(&between).pose(), false);
                }
            }
            bodies.propagate_modified_body_positions_to_colliders(colliders);
        }
        blend
    }

    fn heap_bytes(snapshot: &WorldSnapshot) -> usize {
        let parts = &*snapshot.0;
        let manifold = |manifold: &ContactManifold| {
            size_of::<ContactManifold>()
                + manifold.points.len() * size_of::<Contact>()
                + manifold.data.solver_contacts.len() * size_of::<SolverContact>()
        };
        let pair = |pair: &ContactPair| {
            size_of::<ContactPair>()
                + INDEX_BYTES
                + pair.manifolds().iter().map(manifold).sum::<usize>()
        };
        let soft = |(_, body): (_, &SoftBody)| {
            size_of_val(body.particles()) + size_of_val(body.edges()) + size_of_val(body.cells())
        };
        size_of::<Parts>()
            + parts.bodies.len() * (size_of::<RigidBody>() + INDEX_BYTES)
            + parts.colliders.len() * (size_of::<Collider>() + INDEX_BYTES)
            + parts.impulse_joints.len() * (size_of::<ImpulseJoint>() + INDEX_BYTES)
            + parts.multibody_joints.iter().count() * (size_of::<MultibodyLink>() + INDEX_BYTES)
            + parts.narrow_phase.contact_pairs().map(pair).sum::<usize>()
            + parts.soft_bodies.iter().map(soft).sum::<usize>()
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let body = schema.fields(&[
            FieldShape("", RigidBodyHandle::__shape, Packing::PLAIN),
            FieldShape("", Body::__shape, Packing::PLAIN),
        ]);
        let bodies = schema.list_of(ListKind::Arena, Element::of::<SeenBody>(body));
        let internals = schema.add(Shape::Opaque("PhysicsWorld"));
        let contents =
            schema.add(Shape::Struct(vec![("bodies", bodies), ("internals", internals)]));
        let whole = schema.whole::<WholeWorld>(contents);
        schema.with_cure(
            whole,
            "a file cannot hold a whole physics world: record its bodies in a `Timeline`",
        )
    }

    fn __write(snapshot: &WorldSnapshot, to: &mut LaneWriter<'_>) {
        to.whole::<WholeWorld>(snapshot);
    }
}

type SeenBody = (RigidBodyHandle, Body);

/// A world is stored whole at each sample, and only its bodies can be seen.
struct WholeWorld;

impl Whole for WholeWorld {
    type Value = WorldSnapshot;

    fn heap_bytes(snapshot: &WorldSnapshot) -> usize {
        PhysicsWorld::heap_bytes(snapshot)
    }

    fn inside<'a>(snapshot: &'a WorldSnapshot, sink: &mut dyn Sink) -> Inside<'a> {
        let seen = |(handle, body)| (handle, Body::of(body)).capture();
        let bodies: Vec<_> = snapshot.bodies().iter().map(seen).collect();
        Inside::write(Lanes::LIST, sink, &|to| <Vec<SeenBody>>::__write(&bodies, to))
    }
}

impl Rebuild for PhysicsWorld {
    fn rebuild(snapshot: &WorldSnapshot) -> Self {
        Parts::clone(&snapshot.0).into_world()
    }
}
