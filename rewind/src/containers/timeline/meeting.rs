//! How a paused timeline takes charge of a world that it has not recorded.

use super::lives::LifeId;
use super::past::Past;
use super::shown::Purpose;
use super::{Objects, Timeline};
use crate::state::{Rewind, was_exempt};
use alloc::vec::Vec;
use core::hash::Hash;

/// What becomes of the objects whose keys a paused timeline has no life for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strangers {
    Removed,
    /// The record that follows takes them for spawns.
    Left,
}

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// Matches the world's objects with lives by their keys, unless that is done already.
    pub(super) fn meet(
        &mut self,
        strangers: Strangers,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        if self.has_met_world {
            return;
        }
        let mut shown = Past::new();
        shown.call_roll(Purpose::Present, world);
        let mut matched = Vec::new();
        for theirs in shown.lives.current.iter().copied().rev() {
            let key = &shown.lives[theirs].key;
            let state = shown.present[theirs as usize].take();
            let exempt = state.filter(|state| was_exempt::<T>(state) && !self.rules.is_loading());
            if let Some(id) = self.life_for(key, exempt) {
                matched.push(id);
            } else if strangers == Strangers::Removed
                && let Some(payload) = world.remove(key)
            {
                world.discard(key, payload);
            }
        }
        matched.sort_unstable_by_key(|&id| self.past.lives[id].serial);
        matched.into_iter().for_each(|id| self.sync.add(&self.past, id));
        self.has_met_world = true;
    }

    /// The life that an object in the world stands for. `exempt` is its state, if that exempts it.
    fn life_for(&mut self, key: &K, exempt: Option<T::Snapshot>) -> Option<LifeId> {
        // A life that has a payload has its object already.
        let newest = self.past.lives.with_key(key).next().filter(|&id| !self.payloads.has(id));
        let Some(state) = exempt else { return newest };
        let id = newest.filter(|&id| self.past.lives[id].is_alive()).unwrap_or_else(|| {
            let owner = self.past.lives.find_alive(key);
            owner.and_then(|owner| self.past.present.get_mut(owner as usize)?.take());
            self.adopt(key)
        });
        // It stays as it is, and moves tell that from the present.
        self.past.set_present(id, state);
        Some(id)
    }

    /// Gives every object back to the game, and returns the keys of those that are exempt.
    pub(super) fn let_go(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Vec<K> {
        self.resume_solos(world);
        self.sync.end(&self.past, None, world);
        let lives = self.in_world().into_iter().map(|id| &self.past.lives[id]);
        lives.filter(|life| life.exempt).map(|life| life.key.clone()).collect()
    }

    /// Whether the world's objects are those of `sync`, and not those of the present.
    pub(super) fn is_synced(&self) -> bool {
        self.is_rewound() && self.has_met_world
    }

    pub(super) fn in_world(&self) -> Vec<LifeId> {
        if self.is_synced() {
            self.sync.in_world().collect()
        } else {
            self.past.lives.alive().collect()
        }
    }
}
