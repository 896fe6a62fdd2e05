//! The groups of bodies that sleep and wake together. An app may run without them.

use super::avian::collision::contact_types::ContactEdgeFlags;
use super::avian::dynamics::solver::islands::{BodyIslandNode, IslandId, PhysicsIslands};
use super::avian::prelude::*;
use super::bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use super::bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use super::bevy_reflect::structs::GetField;
use super::bodies::Body;
use super::recorded::run;
use super::release::Linker;
use crate::Rewind;
use alloc::{collections::BTreeMap, vec::Vec};
use core::iter;

/// The very query that avian's calls take.
pub type Nodes<'w, 's> =
    Query<'w, 's, &'static mut BodyIslandNode, Or<(With<Disabled>, Without<Disabled>)>>;

#[derive(Rewind, Default)]
pub struct Islands {
    all: Vec<Island>,
    split_candidate: Option<u32>,
}

#[derive(Rewind)]
struct Island {
    #[rewind(key)]
    id: u32,
    is_asleep: bool,
    /// Whether it has lost a contact or a joint, and so must be split before it can sleep.
    may_split: bool,
}

/// A body's place in its island's list, which is the order of waking.
#[derive(Rewind)]
pub struct Membership {
    island: u32,
    next: Option<Entity>,
}

impl Membership {
    pub fn of(node: &BodyIslandNode) -> Self {
        // The field is private, but reflected.
        let next = (**node).get_field::<Option<Entity>>("next").copied().flatten();
        Self { island: node.island_id().0, next }
    }
}

pub fn capture(world: &World) -> Islands {
    let Some(islands) = world.get_resource::<PhysicsIslands>() else { return Islands::default() };
    let all = islands.iter().map(|island| Island {
        id: island.id().0,
        is_asleep: island.is_sleeping(),
        may_split: island.constraints_removed() > 0,
    });
    Islands { all: all.collect(), split_candidate: islands.split_candidate.map(|id| id.0) }
}

/// Removes every island, and returns the bodies that were in one.
fn dissolve(world: &mut World) -> Vec<Entity> {
    let mut members = world.query_filtered::<Entity, (With<BodyIslandNode>, Allow<Disabled>)>();
    let members: Vec<_> = members.iter(world).collect();
    for &body in &members {
        _ = world.get_entity_mut(body).map(|mut body| _ = body.remove::<BodyIslandNode>());
    }
    if let Some(mut islands) = world.get_resource_mut::<PhysicsIslands>() {
        *islands = PhysicsIslands::default();
    }
    members
}

/// Makes an island of one waking body, with the lowest free id.
fn found(world: &mut World, body: Entity) {
    _ = world.get_entity_mut(body).map(|mut body| _ = body.insert(BodyIslandNode::default()));
}

/// Gives each body an island of its own. There must be no contacts.
pub fn separate(world: &mut World) {
    dissolve(world).into_iter().for_each(|body| found(world, body));
}

/// The bodies of each island, in its order.
fn lists(bodies: &[Body]) -> BTreeMap<u32, Vec<Entity>> {
    let members = bodies.iter().filter_map(|body| Some((body.entity, body.island.as_ref()?)));
    let next: EntityHashMap<_> = members.clone().map(|(body, it)| (body, it.next)).collect();
    let followers: EntityHashSet = next.values().flatten().copied().collect();
    let list = |head| iter::successors(Some(head), |body| *next.get(body)?).collect();
    let heads = members.filter(|(body, _)| !followers.contains(body));
    heads.map(|(head, membership)| (membership.island, list(head))).collect()
}

/// Leaves every island awake, with its old id.
pub fn rebuild(world: &mut World, recorded: &Islands, bodies: &[Body]) {
    if !world.contains_resource::<PhysicsIslands>() {
        return;
    }
    let members = dissolve(world);
    let is_member: EntityHashSet = members.iter().copied().collect();
    let mut lists = lists(bodies);
    lists.values_mut().for_each(|list| list.retain(|body| is_member.contains(body)));
    lists.retain(|_, list| !list.is_empty());

    // Empty islands fill the gaps between the ids, until every body has one.
    let mut fillers = Vec::new();
    for (&id, list) in &lists {
        let mut islands = world.resource_mut::<PhysicsIslands>();
        while islands.next_id().0 < id {
            fillers.push(islands.create_island_with(|_| {}));
        }
        found(world, list[0]);
    }
    // An id that was recorded must not go to another body, which would be put to sleep.
    let last = recorded.all.last().map_or(0, |island| island.id);
    let mut islands = world.resource_mut::<PhysicsIslands>();
    while islands.next_id().0 <= last {
        fillers.push(islands.create_island_with(|_| {}));
    }
    for body in members {
        if world.get::<BodyIslandNode>(body).is_none() {
            found(world, body);
        }
    }
    let mut islands = world.resource_mut::<PhysicsIslands>();
    fillers.into_iter().for_each(|id| _ = islands.remove_island(id));
    let candidate = recorded.split_candidate.filter(|id| lists.contains_key(id));
    islands.split_candidate = candidate.map(IslandId);
    run(world, join, (recorded, &lists));
}

fn join(
    (InRef(recorded), InRef(lists)): (InRef<Islands>, InRef<BTreeMap<u32, Vec<Entity>>>),
    mut linker: Linker,
) {
    let mut scratch = ContactGraph::default();
    for island in &recorded.all {
        let Some((&head, rest)) = lists.get(&island.id).and_then(|list| list.split_first()) else {
            continue;
        };
        rest.iter().for_each(|&body| linker.merge(head, body, &mut scratch));
        if island.may_split {
            // Avian notes this only when it sees a contact go.
            let mut edge = ContactEdge::new(head, Entity::PLACEHOLDER);
            edge.body1 = Some(head);
            edge.body2 = Some(head);
            edge.flags = ContactEdgeFlags::TOUCHING;
            if let Some(contact) = scratch.add_edge(edge) {
                linker.link(contact, &mut scratch);
                linker.unlink(contact, &mut scratch);
            }
        }
    }
}

pub fn put_to_sleep(world: &mut World, recorded: &Islands) {
    let asleep = recorded.all.iter().filter(|island| island.is_asleep);
    SleepIslands(asleep.map(|island| IslandId(island.id)).collect()).apply(world);
}

pub fn wake(world: &mut World, bodies: Vec<Entity>) {
    let nodes = bodies.into_iter().filter_map(|body| world.get::<BodyIslandNode>(body));
    WakeIslands(nodes.map(|node| node.island_id()).collect()).apply(world);
}
