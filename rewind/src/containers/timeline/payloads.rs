use super::lives::LifeId;
use crate::storage::vec_bytes;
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

    pub fn take(&mut self, id: LifeId) -> Option<P> {
        self.0.get_mut(id as usize)?.take()
    }

    pub fn into_all(self) -> impl Iterator<Item = (LifeId, P)> {
        (0..).zip(self.0).filter_map(|(id, payload)| Some((id, payload?)))
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.0)
    }
}
