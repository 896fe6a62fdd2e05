//! Keeps a world in step with a playhead: who is in it, and in what state.

use super::lives::LifeId;
use super::objects::Objects;
use super::past::Past;
use super::payloads::Payloads;
use crate::containers::clock::{Frame, Place};
use crate::containers::frames::Frames;
use crate::state::Rewind;
use crate::storage::{Reader, vec_bytes};
use alloc::vec::Vec;
use core::hash::Hash;

/// An object that is in the world.
pub(super) struct Actor<K, T: Rewind> {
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

impl<K: Clone, T: Rewind> Actor<K, T> {
    pub fn new(past: &Past<K, T>, id: LifeId) -> Self {
        let (serial, key) = (past.lives[id].serial, past.lives[id].key.clone());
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
            let state =
                frame.map(|at| self.frames.state(Place::at(at), past.present(self.id), &mut spare));
            world.end(&self.key, state);
        }
    }
}

/// What only the real world gets, and a cursor's copy does not: exemptions, payloads and reports.
pub(super) struct Live<'a, P> {
    pub payloads: &'a mut Payloads<P>,
    pub progress: Option<f32>,
}

pub(super) struct Stage<K, T: Rewind> {
    /// In order of their serials.
    cast: Vec<Actor<K, T>>,
    /// The sample whose lives the cast is known to be. From there only the logs need reading.
    cast_for: Option<u64>,
    epoch: usize,
    pub reader: Reader,
    blended: Option<T::Snapshot>,
}

impl<K, T: Rewind> Stage<K, T> {
    pub fn new() -> Self {
        Self {
            cast: Vec::new(),
            cast_for: None,
            epoch: 0,
            reader: Reader::default(),
            blended: None,
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.cast)
            + self.cast.iter().map(|actor| actor.frames.bytes()).sum::<usize>()
            + self.reader.bytes()
            + self.blended.as_ref().map_or(0, T::heap_bytes)
    }

    pub fn in_world(&self) -> impl Iterator<Item = LifeId> {
        self.cast.iter().filter(|actor| !actor.gone).map(|actor| actor.id)
    }

    /// Has the next move look at every life, because something changed behind the logs' back.
    pub fn recheck(&mut self) {
        self.cast_for = None;
    }

    /// Marks every object as one whose life is forgotten, so that the next move removes it.
    pub fn disown(&mut self) {
        self.cast.iter_mut().for_each(|actor| actor.serial = 0);
    }

    fn position(&self, serial: u64) -> Result<usize, usize> {
        self.cast.binary_search_by_key(&serial, |actor| actor.serial)
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> Stage<K, T> {
    pub fn add(&mut self, past: &Past<K, T>, id: LifeId) {
        let (Ok(index) | Err(index)) = self.position(past.lives[id].serial);
        self.cast.insert(index, Actor::new(past, id));
    }

    /// The object in the world that has this key.
    pub fn find(&mut self, past: &Past<K, T>, key: &K) -> Option<&mut Actor<K, T>> {
        let mut positions =
            past.lives.with_key(key).filter_map(|id| self.position(past.lives[id].serial).ok());
        let index = positions.find(|&index| !self.cast[index].gone)?;
        Some(&mut self.cast[index])
    }

    pub fn go<P>(
        &mut self,
        past: &Past<K, T>,
        place: Place,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        mut live: Option<Live<'_, P>>,
    ) {
        if self.epoch != past.samples.epoch() {
            (self.epoch, self.cast_for) = (past.samples.epoch(), None);
            self.cast.iter_mut().for_each(|actor| actor.frames = Frames::new());
        }
        let cast_for = self.cast_for.take().filter(|&sample| sample >= past.samples.oldest());
        let to = past.number(place.from);
        if place.from == Frame::Present
            || cast_for.is_none_or(|from| past.lives.change_between(from, to))
        {
            self.remove_absent(past, place.from, world, &mut live);
            self.bring_back_missing(past, cast_for, place.from, world, &mut live);
        }
        // Whether an `exempt_if` object may come back depends on more than the logs.
        if let (Frame::Sample(sample), false) = (place.from, T::__MAY_BE_EXEMPT) {
            self.cast_for = Some(sample);
        }
        self.restore(past, place, world, live.as_ref());
    }

    fn remove_absent<P>(
        &mut self,
        past: &Past<K, T>,
        frame: Frame,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        live: &mut Option<Live<'_, P>>,
    ) {
        for actor in self.cast.iter_mut().rev() {
            let exempt = live.is_some() && is_exempt(past, actor.id);
            let absent = !(exempt || actor.is_held(past) && past.is_in(actor.id, frame));
            if exempt || absent || actor.gone {
                actor.end(past, None, world);
            }
            if absent && !core::mem::replace(&mut actor.gone, true) {
                let payload = world.remove(&actor.key);
                if let Some(live) = live {
                    live.payloads.keep(actor.id, payload);
                }
            }
        }
        self.cast.retain(|actor| !actor.gone);
    }

    fn bring_back_missing<P>(
        &mut self,
        past: &Past<K, T>,
        cast_for: Option<u64>,
        frame: Frame,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        live: &mut Option<Live<'_, P>>,
    ) {
        let (lives, number) = (&past.lives, past.number(frame));
        let is_missing =
            |&id: &LifeId| past.is_in(id, frame) && self.position(lives[id].serial).is_err();
        let mut missing: Vec<LifeId> = match cast_for {
            Some(from) => {
                let crossed =
                    lives.births.between(from, number).chain(lives.deaths.between(number, from));
                crossed.filter(is_missing).collect()
            }
            None => {
                let last = number.min(past.samples.newest());
                lives
                    .alive()
                    .chain(lives.deaths.between(last, u64::MAX))
                    .filter(is_missing)
                    .collect()
            }
        };
        if live.is_some() {
            // An exempt object that has taken over a key keeps it.
            missing.retain(|&id| !lives[id].exempt && self.find(past, &lives[id].key).is_none());
        }
        missing.sort_unstable_by_key(|&id| lives[id].serial);

        // Whatever panics, those that were brought back end up in the cast, in order.
        let arrivals = Sorting { before: self.cast.len(), cast: &mut self.cast };
        for id in missing {
            let (mut actor, mut spare) = (Actor::new(past, id), None);
            actor.frames.load(&past.samples, &mut self.reader, lives[id].slot, frame, false);
            let state = actor.frames.state(Place::at(frame), past.present(id), &mut spare);
            if live.is_none() || !T::__was_exempt(state) {
                let payload = live.as_mut().and_then(|live| live.payloads.take(id));
                world.bring_back(&actor.key, state, payload);
                arrivals.cast.push(actor);
            }
        }
    }

    fn restore<P>(
        &mut self,
        past: &Past<K, T>,
        place: Place,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        live: Option<&Live<'_, P>>,
    ) {
        let follows = |actor: &&mut Actor<K, T>| live.is_none() || !is_exempt(past, actor.id);
        // One frame at a time for all, so that each page is decoded once.
        for frame in [Some(place.from), place.toward.map(|(to, _)| to)].into_iter().flatten() {
            for actor in self.cast.iter_mut().filter(|actor| past.is_in(actor.id, frame)) {
                let slot = past.lives[actor.id].slot;
                actor.frames.load(
                    &past.samples,
                    &mut self.reader,
                    slot,
                    frame,
                    place.toward.is_some(),
                );
            }
        }
        let cuts = past.cuts(place);
        for actor in self.cast.iter_mut().filter(follows) {
            if live.is_some() {
                actor.start(world);
            }
            let place = past.place_of(actor.id, place, &cuts);
            world.restore_object(
                &actor.key,
                actor.frames.state(place, past.present(actor.id), &mut self.blended),
            );
            if let Some(progress) = live.and_then(|live| live.progress) {
                world.progress(&actor.key, progress);
            }
        }
    }

    /// Gives every object back to the game, in its state at `frame` if it was just put there.
    pub fn end<P>(
        &mut self,
        past: &Past<K, T>,
        frame: Option<Frame>,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        self.cast.iter_mut().for_each(|actor| actor.end(past, frame, world));
    }
}

/// An `exempt_if` object is never restored out of its exemption, so the present still tells.
#[inline]
fn is_exempt<K, T: Rewind>(past: &Past<K, T>, id: LifeId) -> bool {
    past.lives[id].exempt || T::__MAY_BE_EXEMPT && past.present(id).is_some_and(T::__was_exempt)
}

/// Sorts a cast when it goes out of scope, if it has grown.
struct Sorting<'a, K, T: Rewind> {
    cast: &'a mut Vec<Actor<K, T>>,
    before: usize,
}

impl<K, T: Rewind> Drop for Sorting<'_, K, T> {
    fn drop(&mut self) {
        if self.cast.len() > self.before {
            self.cast.sort_by_key(|actor| actor.serial);
        }
    }
}
