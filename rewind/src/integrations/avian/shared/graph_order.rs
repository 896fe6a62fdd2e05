//! Orders that no game chose, but that avian's results depend on.

use super::bevy_ecs::{self, prelude::*};
use alloc::{vec, vec::Vec};

/// For each end of an edge, the edge that was added to that node just before it.
///
/// A node lists the edges that leave it and those that enter it, each from the newest.
pub type Older = [Option<u32>; 2];

/// Notes the order of one node's `edges`: each one's index, and whether it leaves the node.
pub fn note_order(edges: impl Iterator<Item = (u32, bool)>, mut note: impl FnMut(u32, usize, u32)) {
    let mut newer = [None; 2];
    for (edge, leaves) in edges {
        let end = usize::from(!leaves);
        if let Some(newer) = newer[end].replace(edge) {
            note(newer, end, edge);
        }
    }
}

/// An order in which to add edges, so that every node lists them as it did.
pub fn oldest_first(older: &[Older]) -> Vec<usize> {
    let mut order = Vec::with_capacity(older.len());
    let mut is_reached = vec![false; older.len()];
    // Each edge, and whether its elders have been dealt with.
    let mut pending: Vec<_> = (0..older.len()).rev().map(|edge| (edge, false)).collect();
    while let Some((edge, is_ready)) = pending.pop() {
        if is_ready {
            order.push(edge);
        } else if !core::mem::replace(&mut is_reached[edge], true) {
            pending.push((edge, true));
            pending.extend(older[edge].iter().flatten().map(|&elder| (elder as usize, false)));
        }
    }
    order
}

#[derive(Component)]
struct Lifted;

/// Makes queries visit these entities in this order, by moving them out of their tables and back.
pub fn restack(world: &mut World, entities: impl Iterator<Item = Entity> + Clone) {
    for entity in entities.clone() {
        _ = world.get_entity_mut(entity).map(|mut entity| _ = entity.insert(Lifted));
    }
    for entity in entities {
        _ = world.get_entity_mut(entity).map(|mut entity| _ = entity.remove::<Lifted>());
    }
}
