//! What is particular to avian 0.8.

use super::avian::collision::contact_types::ContactId;
use super::avian::dynamics::joints::joint_graph::JointGraphChange;
use super::avian::dynamics::solver::FlushContactStatusChangeQueue;
use super::avian::dynamics::solver::constraint_graph::ConstraintGraph;
use super::avian::dynamics::solver::islands::PhysicsIslands;
use super::avian::dynamics::solver::solver_body::{SolverBodies, SolverBodyIndex};
use super::avian::dynamics::solver::xpbd::XpbdVelocityProjection;
use super::avian::prelude::*;
use super::bevy_app::App;
use super::bevy_ecs::system::{RunSystemOnce, SystemParam};
use super::bevy_ecs::world::DeferredWorld;
use super::bevy_ecs::{self, entity::EntityHashSet, entity_disabling::Disabled, prelude::*};
use super::plugin::RewindApp;
use super::shared::{disabling, islands::Nodes};
use alloc::vec::Vec;

pub use super::avian::dynamics::joints::joint_graph::{JointComponentId, JointGraph};

pub fn build(app: &mut App) {
    app.never_save_on_despawn::<SolverBodyIndex>()
        .never_save_on_despawn::<XpbdVelocityProjection>()
        .add_observer(|disabled: On<Add<Disabled>>, mut world: DeferredWorld| {
            disabling::mend(disabled.entity, &mut world);
            world.commands().queue_silenced(free_solver_slot.with_entity(disabled.entity));
        });
}

/// Avian's own query for this misses a disabled body, whose index then goes stale.
fn free_solver_slot(mut body: EntityWorldMut) {
    let id = body.id();
    let Some(index) = body.take::<SolverBodyIndex>() else { return };
    body.world_scope(|world| {
        let mut slots = world.resource_mut::<SolverBodies>();
        if slots.get_entity(index) == Some(id)
            && let Some(moved) = slots.swap_remove(index)
            && let Some(mut moved) = world.get_mut::<SolverBodyIndex>(moved)
        {
            *moved = index;
        }
    });
}

/// Joins bodies and contacts into islands.
#[derive(SystemParam)]
pub struct Linker<'w, 's> {
    pub islands: ResMut<'w, PhysicsIslands>,
    pub nodes: Nodes<'w, 's>,
}

impl Linker<'_, '_> {
    pub fn merge(&mut self, first: Entity, second: Entity, _: &mut ContactGraph) {
        self.islands.merge_islands(first, second, &mut self.nodes);
    }

    pub fn link(&mut self, contact: ContactId, contacts: &mut ContactGraph) {
        self.islands.add_contact(contact, &mut self.nodes, contacts);
    }

    pub fn unlink(&mut self, contact: ContactId, _: &mut ContactGraph) {
        self.islands.remove_contact(contact, &mut self.nodes);
    }
}

pub fn is_contact_linked(islands: &PhysicsIslands, contact: &ContactEdge) -> bool {
    islands.contact_node(contact.id).is_some()
}

pub fn is_joint_linked(islands: &PhysicsIslands, graph: &JointGraph, joint: Entity) -> bool {
    graph.entity_to_joint(joint).is_some_and(|id| islands.joint_node(id).is_some())
}

/// Links these joints now. Avian would do it in its next step, and wake their bodies.
pub fn link_joints(world: &mut World, joints: Vec<Entity>) {
    let link = |In(joints): In<EntityHashSet>,
                mut linker: Linker,
                graph: Res<JointGraph>,
                mut changes: ResMut<Messages<JointGraphChange>>| {
        for change in changes.drain().collect::<Vec<_>>() {
            if let JointGraphChange::Added(id) = change
                && graph.get_by_id(id).is_some_and(|joint| joints.contains(&joint.entity))
            {
                linker.islands.add_joint(id, &mut linker.nodes, &graph);
            } else {
                changes.write(change);
            }
        }
    };
    _ = world.run_system_once_with(link, joints.into_iter().collect());
}

/// Empties the queues that refer to the graphs, before those are replaced.
pub fn finish_deferred_work(world: &mut World) {
    FlushContactStatusChangeQueue.apply(world);
    world.resource_mut::<Messages<JointGraphChange>>().clear();
}

pub fn push_manifold(
    constraints: &mut ConstraintGraph,
    contacts: &mut ContactGraph,
    id: ContactId,
) {
    if let Some((_, pair)) = contacts.get_by_id(id) {
        constraints.push_manifold(pair);
    }
}

pub fn put_to_sleep(contacts: &mut ContactGraph, collider: Entity) {
    contacts.sleep_entity_with(collider, |_, _| {}, |_| true);
}

/// Makes the narrow phase compute the pair anew.
pub fn clear_caches(pair: &mut ContactPair) {
    pair.speculative_distance = 0.0;
    pair.recycling_cache = None;
}

pub fn base_penetration(point: &ContactPoint) -> f32 {
    point.base_penetration
}

pub fn set_base_penetration(point: &mut ContactPoint, depth: f32) {
    point.base_penetration = depth;
}
