//! What is particular to avian 0.7.

use super::avian::collision::contact_types::ContactId;
use super::avian::dynamics::solver::constraint_graph::ConstraintGraph;
use super::avian::dynamics::solver::islands::PhysicsIslands;
use super::avian::dynamics::solver::solver_body::{SolverBody, SolverBodyInertia};
use super::avian::prelude::*;
use super::bevy_app::App;
use super::bevy_ecs::{self, entity_disabling::Disabled, prelude::*};
use super::bevy_ecs::{system::SystemParam, world::DeferredWorld};
use super::plugin::RewindApp;
use super::shared::{disabling, islands::Nodes};
use alloc::vec::Vec;

pub use super::avian::dynamics::solver::joint_graph::{JointComponentId, JointGraph};

pub fn build(app: &mut App) {
    app.never_save_on_despawn::<SolverBody>()
        .never_save_on_despawn::<SolverBodyInertia>()
        .add_observer(|disabled: On<Add, Disabled>, mut world: DeferredWorld| {
            disabling::mend(disabled.entity, &mut world)
        });
}

/// Joins bodies and contacts into islands.
#[derive(SystemParam)]
pub struct Linker<'w, 's> {
    pub islands: ResMut<'w, PhysicsIslands>,
    pub nodes: Nodes<'w, 's>,
    joints: ResMut<'w, JointGraph>,
}

impl Linker<'_, '_> {
    pub fn merge(&mut self, first: Entity, second: Entity, contacts: &mut ContactGraph) {
        self.islands.merge_islands(first, second, &mut self.nodes, contacts, &mut self.joints);
    }

    pub fn link(&mut self, contact: ContactId, contacts: &mut ContactGraph) {
        self.islands.add_contact(contact, &mut self.nodes, contacts, &mut self.joints);
    }

    pub fn unlink(&mut self, contact: ContactId, contacts: &mut ContactGraph) {
        self.islands.remove_contact(contact, &mut self.nodes, &mut contacts.edges, &self.joints);
    }
}

pub fn is_contact_linked(_: &PhysicsIslands, contact: &ContactEdge) -> bool {
    contact.island.is_some()
}

/// A joint is linked as soon as it is in the graph.
pub fn is_joint_linked(_: &PhysicsIslands, graph: &JointGraph, joint: Entity) -> bool {
    graph.get(joint).is_some()
}

pub fn link_joints(_: &mut World, _: Vec<Entity>) {}

pub fn finish_deferred_work(_: &mut World) {}

pub fn push_manifold(
    constraints: &mut ConstraintGraph,
    contacts: &mut ContactGraph,
    id: ContactId,
) {
    if let Some((edge, pair)) = contacts.get_mut_by_id(id) {
        constraints.push_manifold(edge, pair);
    }
}

pub fn put_to_sleep(contacts: &mut ContactGraph, collider: Entity) {
    contacts.sleep_entity_with(collider, |_, _| {});
}

/// A pair keeps nothing but its manifolds.
pub fn clear_caches(_: &mut ContactPair) {}

pub fn base_penetration(_: &ContactPoint) -> f32 {
    0.0
}

pub fn set_base_penetration(_: &mut ContactPoint, _: f32) {}
