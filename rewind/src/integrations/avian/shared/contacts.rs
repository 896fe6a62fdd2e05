//! The pairs of colliders that are near or touching, and the order in which they are solved.

use super::Detail;
use super::avian::collision::contact_types::{ContactEdgeFlags, ContactId};
use super::avian::dynamics::solver::constraint_graph::{COLOR_OVERFLOW_INDEX, ConstraintGraph};
use super::avian::dynamics::solver::islands::PhysicsIslands;
use super::avian::prelude::*;
use super::bevy_ecs::entity::EntityHashSet;
use super::bevy_ecs::prelude::*;
use super::dim::Vector;
use super::graph_order::{Older, note_order, oldest_first};
use super::manifolds::{Manifold, Turn};
use super::recorded::{EvenHidden, run};
use super::release::{self, Linker};
use crate::Rewind;
use alloc::vec::Vec;

/// Its index in the record is its `ContactId`, by which avian orders each step's news.
#[derive(Rewind)]
pub struct Contact {
    colliders: [Entity; 2],
    bodies: [Option<Entity>; 2],
    older: Older,
    is_in_island: bool,
    edge_flags: u8,
    /// Without its manifolds. Its ids may be out of date.
    #[rewind(clone, delta)]
    pair: ContactPair,
    manifolds: Vec<Manifold>,
}

impl Contact {
    fn flags(&self) -> ContactEdgeFlags {
        ContactEdgeFlags::from_bits_retain(self.edge_flags)
    }
}

pub fn capture(world: &World, detail: Detail) -> Vec<Option<Contact>> {
    let graph = world.resource::<ContactGraph>();
    let islands = world.get_resource::<PhysicsIslands>();
    let capture = |edge: &ContactEdge| {
        // The light way finds the pairs that do not touch anew.
        if detail == Detail::Light && !edge.is_touching() {
            return None;
        }
        let mut pair = graph.get_pair_by_edge(edge)?.clone();
        let mut manifolds = core::mem::take(&mut pair.manifolds);
        // A sleeping pair costs nothing to keep, and is not computed in the step that wakes it.
        if detail == Detail::Light && !edge.is_sleeping() {
            release::clear_caches(&mut pair);
            // Avian counts a pair's manifolds against its constraints, so they stay, but empty.
            manifolds.fill(ContactManifold::new([], Vector::ZERO));
        }
        Some(Contact {
            colliders: [edge.collider1, edge.collider2],
            bodies: [edge.body1, edge.body2],
            older: Older::default(),
            is_in_island: islands.is_some_and(|islands| release::is_contact_linked(islands, edge)),
            edge_flags: edge.flags.bits(),
            pair,
            manifolds: manifolds.iter().map(Manifold::of).collect(),
        })
    };
    let slots = graph.edges.raw_edges().iter();
    let mut contacts: Vec<_> = slots.map(|slot| capture(slot.weight.as_ref()?)).collect();
    if detail == Detail::Exact {
        note_graph_order(&mut contacts, graph);
    }
    note_turns(&mut contacts, world.resource());
    contacts
}

fn note_graph_order(contacts: &mut [Option<Contact>], graph: &ContactGraph) {
    let colliders: EntityHashSet = contacts.iter().flatten().flat_map(|it| it.colliders).collect();
    for collider in colliders {
        let edges = graph.contact_edges_with(collider);
        note_order(edges.map(|edge| (edge.id.0, edge.collider1 == collider)), |id, end, older| {
            if let Some(contact) = &mut contacts[id as usize] {
                contact.older[end] = Some(older);
            }
        });
    }
}

fn note_turns(contacts: &mut [Option<Contact>], constraints: &ConstraintGraph) {
    for (color, members) in constraints.colors.iter().enumerate() {
        for (place, handle) in (0..).zip(&members.manifold_handles) {
            if let Some(Some(contact)) = contacts.get_mut(handle.contact_id.0 as usize)
                && let Some(manifold) = contact.manifolds.get_mut(handle.manifold_index)
            {
                let place = if color == COLOR_OVERFLOW_INDEX { place } else { 0 };
                manifold.turn = Some(Turn { color: color as u8, place });
            }
        }
    }
}

/// Removes every contact, and tells no one.
pub fn clear(world: &mut World) {
    if world.contains_resource::<PhysicsIslands>() {
        let unlink = |mut linker: Linker, mut graph: ResMut<ContactGraph>| {
            let edges = graph.edges.all_edge_weights();
            let linked = edges.filter(|edge| release::is_contact_linked(&linker.islands, edge));
            let linked: Vec<_> = linked.map(|edge| edge.id).collect();
            linked.into_iter().for_each(|id| linker.unlink(id, &mut graph));
        };
        run(world, unlink, ());
    }
    *world.resource_mut() = ContactGraph::default();
    *world.resource_mut() = ConstraintGraph::default();
    let mut sets = world.query_filtered::<&mut CollidingEntities, EvenHidden>();
    sets.iter_mut(world).filter(|set| !set.is_empty()).for_each(|mut set| set.clear());
}

/// Restores the contacts among the `intact` colliders. Returns the bodies that have lost one.
pub fn rebuild(
    world: &mut World,
    recorded: &[Option<Contact>],
    intact: &EntityHashSet,
) -> Vec<Entity> {
    let older: Vec<_> =
        recorded.iter().map(|it| it.as_ref().map_or([None; 2], |it| it.older)).collect();
    let contacts = oldest_first(&older).into_iter();
    let contacts = contacts.filter_map(|id| Some((ContactId(id as u32), recorded[id].as_ref()?)));
    let (kept, lost): (Vec<_>, Vec<_>) =
        contacts.partition(|(_, it)| it.colliders.iter().all(|it| intact.contains(it)));

    let mut graph = graph_of(&kept, recorded.len());
    *world.resource_mut() = constraints_of(&kept, &mut graph);
    *world.resource_mut() = graph;
    if world.contains_resource::<PhysicsIslands>() {
        let linked = kept.iter().filter(|(_, it)| it.is_in_island);
        run(world, link, linked.map(|&(id, it)| (id, it.bodies)).collect());
    }
    let is_touching = |it: &&Contact| it.flags().contains(ContactEdgeFlags::TOUCHING);
    for contact in kept.iter().map(|&(_, it)| it).filter(is_touching) {
        let [first, second] = contact.colliders;
        for (collider, other) in [(first, second), (second, first)] {
            if let Some(mut set) = world.get_mut::<CollidingEntities>(collider) {
                set.insert(other);
            }
        }
    }
    let lost = lost.into_iter().map(|(_, it)| it).filter(is_touching);
    lost.flat_map(|it| it.bodies).flatten().collect()
}

fn link(
    In(contacts): In<Vec<(ContactId, [Option<Entity>; 2])>>,
    mut linker: Linker,
    mut graph: ResMut<ContactGraph>,
) {
    for (id, bodies) in contacts {
        if bodies.into_iter().flatten().any(|body| linker.nodes.contains(body)) {
            linker.link(id, &mut graph);
        }
    }
}

/// `contacts` are in the order to add them, and their ids are below `id_limit`.
fn graph_of(contacts: &[(ContactId, &Contact)], id_limit: usize) -> ContactGraph {
    let mut graph = ContactGraph::default();
    // A new edge takes the lowest free id, so a filler holds each id until its turn.
    let filler = ContactEdge::new(Entity::PLACEHOLDER, Entity::PLACEHOLDER);
    // Removal searches a node's list, so each filler has a list to itself.
    let fillers: Vec<_> = (0..id_limit)
        .map(|_| {
            let node = graph.edges.add_node(Entity::PLACEHOLDER);
            graph.edges.add_edge(node, node, filler.clone());
            node
        })
        .collect();
    for &(id, contact) in contacts {
        graph.edges.remove_edge(id.into());
        let [collider1, collider2] = contact.colliders;
        let mut edge = ContactEdge::new(collider1, collider2);
        [edge.body1, edge.body2] = contact.bodies;
        // Avian puts to sleep all of a collider's waking pairs at once. Those that must stay awake
        // pass for sleeping until that is done.
        edge.flags = contact.flags() ^ ContactEdgeFlags::SLEEPING | ContactEdgeFlags::TOUCHING;
        graph.add_edge_with(edge, |pair| {
            pair.clone_from(&contact.pair);
            [pair.collider1, pair.collider2] = contact.colliders;
            [pair.body1, pair.body2] = contact.bodies;
            pair.manifolds = contact.manifolds.iter().map(Manifold::live).collect();
        });
    }
    fillers.into_iter().for_each(|node| _ = graph.edges.remove_node_with(node, |_, _| {}));

    let sleeping =
        contacts.iter().filter(|(_, it)| it.flags().contains(ContactEdgeFlags::SLEEPING));
    let sleepers: EntityHashSet = sleeping.map(|(_, it)| it.colliders[0]).collect();
    sleepers.into_iter().for_each(|collider| release::put_to_sleep(&mut graph, collider));
    for &(id, contact) in contacts {
        if let Some(edge) = graph.get_edge_mut_by_id(id) {
            edge.flags = contact.flags();
        }
    }
    graph
}

fn constraints_of(contacts: &[(ContactId, &Contact)], graph: &mut ContactGraph) -> ConstraintGraph {
    let mut contacts = contacts.to_vec();
    contacts
        .sort_by_key(|(_, it)| it.manifolds.iter().flat_map(|it| it.turn).map(|it| it.place).max());
    let mut constraints = ConstraintGraph::default();
    for (id, contact) in contacts {
        let is_first_static = contact.pair.flags.contains(ContactPairFlags::STATIC1);
        let Some(body) = contact.bodies[usize::from(is_first_static)] else { continue };
        let bit = body.index_u32() as usize;
        for turn in contact.manifolds.iter().filter_map(|manifold| manifold.turn) {
            // Avian picks the first color that the body is not in, so it is briefly in all others.
            let mut blocked = Vec::new();
            for (index, color) in constraints.colors.iter_mut().enumerate() {
                if index != usize::from(turn.color) && !color.body_set.get(bit) {
                    color.body_set.set_and_grow(bit);
                    blocked.push(index);
                }
            }
            release::push_manifold(&mut constraints, graph, id);
            blocked.into_iter().for_each(|index| constraints.colors[index].body_set.unset(bit));
        }
    }
    constraints
}
