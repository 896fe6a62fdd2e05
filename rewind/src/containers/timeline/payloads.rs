use super::lives::LifeId;
use super::objects::Objects;
use crate::memory::vec_bytes;
use crate::state::Rewind;
use alloc::vec::Vec;

/// What the game has handed over for the lives that are not in the world.
pub(super) struct Payloads<P>(Vec<Option<P>>);

impl<P> Payloads<P> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn keep(&mut self, id: LifeId, payload: Option<P>) {
        if payload.is_some() {
            self.0.resize_with(self.0.len().max(id as usize + 1), || None);
            self.0[id as usize] = payload;
        }
    }

    pub fn has(&self, id: LifeId) -> bool {
        self.0.get(id as usize).is_some_and(Option::is_some)
    }

    pub fn take(&mut self, id: LifeId) -> Option<P> {
        self.0.get_mut(id as usize)?.take()
    }

    /// Gives the world the payloads of lives that have been forgotten.
    pub fn discard<K, T: Rewind>(
        &mut self,
        lives: Vec<(LifeId, K)>,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        // All are taken out first, or a panic could leave one for the next life with its id.
        let payloads = lives.into_iter().filter_map(|(id, key)| Some((key, self.take(id)?)));
        for (key, payload) in payloads.collect::<Vec<_>>() {
            world.discard(&key, payload);
        }
    }

    pub fn into_all(self) -> impl Iterator<Item = (LifeId, P)> {
        (0..).zip(self.0).filter_map(|(id, payload)| Some((id, payload?)))
    }

    /// No life has an id of `id_limit` or more.
    pub fn shrink(&mut self, id_limit: usize) {
        self.0.truncate(id_limit);
        self.0.shrink_to(id_limit * 2);
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.0)
    }
}
