use super::lives::LifeId;
use super::objects::Objects;
use super::past::Past;
use crate::containers::clock::{Bracket, Frame};
use crate::containers::frames::Frames;
use crate::state::Rewind;

/// An object that is in the world, and follows a playhead.
pub(super) struct SyncedObject<K, T: Rewind> {
    pub id: LifeId,
    pub serial: u64,
    /// Its own copy, since a cursor may have to remove an object whose life is forgotten.
    pub key: K,
    pub frames: Frames<T>,
    /// Whether it has had its `start` and is owed an `end`.
    started: bool,
    /// It has left the world, and only remains here until any `end` is delivered.
    pub gone: bool,
}

impl<K: Clone, T: Rewind> SyncedObject<K, T> {
    pub fn new(past: &Past<K, T>, id: LifeId) -> Self {
        let serial = past.lives[id].serial;
        let key = past.lives[id].key.clone();
        Self { id, serial, key, frames: Frames::new(), started: false, gone: false }
    }

    pub fn is_held(&self, past: &Past<K, T>) -> bool {
        past.lives.get(self.id).is_some_and(|life| life.serial == self.serial)
    }

    pub fn start<P>(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        if !core::mem::replace(&mut self.started, true) {
            world.start(&self.key);
        }
    }

    /// Ends it, in the state that it has loaded for `frame` if one is given.
    pub fn end<P>(
        &mut self,
        past: &Past<K, T>,
        frame: Option<Frame>,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        if core::mem::take(&mut self.started) {
            let mut spare = None;
            let state = frame
                .map(|at| self.frames.state(Bracket::at(at), past.present(self.id), &mut spare));
            world.end(&self.key, state);
        }
    }
}
