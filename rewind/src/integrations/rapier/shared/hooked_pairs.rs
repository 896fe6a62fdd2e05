//! Standing in for the game's hooks, which are not at hand when bodies are given back.
//!
//! Each sample notes the pairs that a hook let touch. A resume lets those touch again, and leaves
//! every other hooked pair for the game's next step to judge, as that step did the first time.

use super::rapier::prelude::*;
use crate::Rewind;
use alloc::vec::Vec;
use std::collections::HashMap;

/// Two colliders that touched with a hook's consent.
#[derive(Rewind, Clone, Copy)]
pub(super) struct HookedPair {
    colliders: [ColliderHandle; 2],
    /// Whether they also pushed each other.
    solid: bool,
}

impl HookedPair {
    /// The bodies in whose samples the pair is noted. A floor's would change with all that it bears.
    pub fn owners(&self, world: &PhysicsWorld) -> impl Iterator<Item = RigidBodyHandle> {
        let parents = self.colliders.into_iter().filter_map(|it| world.colliders.get(it)?.parent());
        parents.filter(|&body| !world.bodies[body].is_fixed())
    }
}

/// The hooked pairs that touch now.
pub(super) fn touching(world: &PhysicsWorld) -> impl Iterator<Item = HookedPair> {
    let hooked = world.colliders.iter().filter(|(_, it)| !it.active_hooks().is_empty());
    hooked.flat_map(|(collider, _)| {
        let contacts = (world.narrow_phase.contact_pairs_with(collider))
            .filter(|pair| pair.has_any_active_contact())
            .map(|pair| HookedPair {
                colliders: [pair.collider1, pair.collider2],
                solid: pair.manifolds().iter().any(|it| !it.data.solver_flags.is_empty()),
            });
        let overlaps = (world.narrow_phase.intersection_pairs_with(collider))
            .filter(|&(.., intersecting)| intersecting)
            .map(|(first, second, _)| HookedPair { colliders: [first, second], solid: false });
        contacts.chain(overlaps)
    })
}

/// Hooks that allow the pairs that they were made from, and no other.
pub(super) struct KnownPairs(HashMap<[ColliderHandle; 2], bool>);

impl KnownPairs {
    pub fn new(pairs: Vec<HookedPair>) -> Self {
        Self(pairs.into_iter().map(|pair| (pair.colliders, pair.solid)).collect())
    }

    /// Whether the pair is solid, if it is allowed at all. Rapier may name it either way round.
    fn verdict(&self, first: ColliderHandle, second: ColliderHandle) -> Option<bool> {
        self.0.get(&[first, second]).or_else(|| self.0.get(&[second, first])).copied()
    }
}

impl PhysicsHooks for KnownPairs {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let solid = self.verdict(pair.collider1, pair.collider2)?;
        Some(if solid { SolverFlags::default() } else { SolverFlags::empty() })
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        self.verdict(pair.collider1, pair.collider2).is_some()
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        if self.verdict(pair.collider1, pair.collider2).is_none()
            && let Some(manifold) = pair.rigid_mut()
        {
            manifold.solver_contacts.clear();
        }
    }
}
