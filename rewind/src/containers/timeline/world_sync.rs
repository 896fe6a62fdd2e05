//! Keeps a world in step with a playhead: who is in it, and in what state.

use super::lives::LifeId;
use super::objects::Objects;
use super::past::Past;
use super::payloads::Payloads;
use super::sweep::{Sweep, Swept};
use super::synced_object::SyncedObject;
use crate::containers::clock::{Bracket, Frame};
use crate::containers::frames::Frames;
use crate::memory::vec_bytes;
use crate::state::{Rewind, was_exempt, working_bytes};
use crate::storage::Reader;
use alloc::{collections::BTreeSet, vec::Vec};
use core::hash::Hash;

/// What only the real world gets, and a cursor's copy does not: exemptions, payloads and reports.
pub(super) struct RealWorld<'a, P> {
    pub payloads: &'a mut Payloads<P>,
    pub progress: Option<f32>,
    /// False for a loaded timeline's first write.
    pub honours_exemption: bool,
}

fn honours_exemption<P>(real: Option<&RealWorld<'_, P>>) -> bool {
    real.is_some_and(|real| real.honours_exemption)
}

pub(super) struct WorldSync<K, T: Rewind> {
    /// In order of their serials.
    objects: Vec<SyncedObject<K, T>>,
    /// The sample that `objects` was last made to match. A move from there reads only the journals.
    synced_at: Option<u64>,
    /// The lives in that sample that stayed away because they were exempt in it. No journal says
    /// when that ends, so every move looks at them again.
    held_back: Vec<LifeId>,
    /// The lives that the game has cut since time was moved.
    pub cuts: Vec<LifeId>,
    epoch: usize,
    pub reader: Reader,
    /// For a sweep, at the sample that is blended towards.
    next_reader: Reader,
    blended: Option<T::Snapshot>,
}

impl<K, T: Rewind> WorldSync<K, T> {
    pub fn new() -> Self {
        Self {
            objects: Vec::new(),
            synced_at: None,
            held_back: Vec::new(),
            cuts: Vec::new(),
            epoch: 0,
            reader: Reader::default(),
            next_reader: Reader::default(),
            blended: None,
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.objects)
            + vec_bytes(&self.held_back)
            + vec_bytes(&self.cuts)
            + self.objects.iter().map(|object| object.frames.bytes()).sum::<usize>()
            + self.reader.bytes()
            + self.next_reader.bytes()
            + self.blended.as_ref().map_or(0, working_bytes::<T>)
    }

    pub fn in_world(&self) -> impl Iterator<Item = LifeId> {
        self.objects.iter().filter(|object| !object.gone).map(|object| object.id)
    }

    /// Has the next move look at every life, because something changed behind the journals' back.
    pub fn recheck(&mut self) {
        self.synced_at = None;
    }

    /// Marks every object as one whose life is forgotten, so that the next move removes it.
    pub fn disown(&mut self) {
        self.objects.iter_mut().for_each(|object| object.serial = 0);
    }

    fn position(&self, serial: u64) -> Result<usize, usize> {
        self.objects.binary_search_by_key(&serial, |object| object.serial)
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> WorldSync<K, T> {
    pub fn add(&mut self, past: &Past<K, T>, id: LifeId) {
        let (Ok(index) | Err(index)) = self.position(past.lives[id].serial);
        self.objects.insert(index, SyncedObject::new(past, id));
    }

    /// The object in the world that has this key.
    pub fn find(&mut self, past: &Past<K, T>, key: &K) -> Option<&mut SyncedObject<K, T>> {
        // Unless it is exempt, it is that of the playhead, which saves a walk over the key's lives.
        let likely = self.synced_at.and_then(|sample| past.lives.at(key, sample));
        let lives = likely.into_iter().chain(past.lives.with_key(key));
        let mut positions = lives.filter_map(|id| self.position(past.lives[id].serial).ok());
        let index = positions.find(|&index| !self.objects[index].gone)?;
        Some(&mut self.objects[index])
    }

    pub fn go<P>(
        &mut self,
        past: &Past<K, T>,
        bracket: Bracket,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        mut real: Option<RealWorld<'_, P>>,
    ) {
        if self.epoch != past.samples.epoch() {
            self.epoch = past.samples.epoch();
            self.synced_at = None;
            self.objects.iter_mut().for_each(|object| object.frames = Frames::new());
        }
        let synced_at = self.synced_at.take().filter(|&sample| sample >= past.samples.oldest());
        let to = past.number(bracket.from);
        if bracket.from == Frame::Present
            || !self.held_back.is_empty()
            || synced_at.is_none_or(|from| past.lives.change_between(from, to))
        {
            self.remove_absent(past, bracket.from, world, &mut real);
            self.bring_back_missing(past, synced_at, bracket.from, world, &mut real);
        }
        if let Frame::Sample(sample) = bracket.from {
            self.synced_at = Some(sample);
        }
        self.restore(past, bracket, world, real.as_ref());
    }

    fn remove_absent<P>(
        &mut self,
        past: &Past<K, T>,
        frame: Frame,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        real: &mut Option<RealWorld<'_, P>>,
    ) {
        for object in self.objects.iter_mut().rev() {
            let exempt = honours_exemption(real.as_ref()) && is_exempt(past, object.id);
            let absent = !(exempt || object.is_held(past) && past.is_in(object.id, frame));
            if exempt || absent || object.gone {
                object.end(past, None, world);
            }
            if absent && !core::mem::replace(&mut object.gone, true) {
                let payload = world.remove(&object.key);
                if let Some(real) = real {
                    real.payloads.keep(object.id, payload);
                }
            }
        }
        self.objects.retain(|object| !object.gone);
    }

    fn bring_back_missing<P>(
        &mut self,
        past: &Past<K, T>,
        synced_at: Option<u64>,
        frame: Frame,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        real: &mut Option<RealWorld<'_, P>>,
    ) {
        let lives = &past.lives;
        let number = past.number(frame);
        let held_back = core::mem::take(&mut self.held_back);
        let is_missing =
            |&id: &LifeId| past.is_in(id, frame) && self.position(lives[id].serial).is_err();
        let mut missing: Vec<LifeId> = match synced_at {
            Some(from) => {
                let crossed =
                    lives.births.between(from, number).chain(lives.deaths.between(number, from));
                crossed.chain(held_back).filter(is_missing).collect()
            }
            None => {
                let last = number.min(past.samples.newest());
                lives.near(last).filter(is_missing).collect()
            }
        };
        if honours_exemption(real.as_ref()) {
            // An exempt object that has stayed outside its life keeps its key. A key is told by its
            // newest life, so that it costs nothing to have been used many times.
            let newest_with_key = |id: LifeId| lives.with_key(&lives[id].key).next();
            let stayed = self.in_world().filter(|&id| !past.is_in(id, frame));
            let taken: BTreeSet<_> = stayed.map(newest_with_key).collect();
            let is_taken = |id| !taken.is_empty() && taken.contains(&newest_with_key(id));
            missing.retain(|&id| !lives[id].exempt && !is_taken(id));
        }
        missing.sort_unstable_by_key(|&id| lives[id].serial);

        // Whatever panics, those that were brought back end up in the list, in order.
        let arrivals = Sorting { before: self.objects.len(), objects: &mut self.objects };
        for id in missing {
            let mut object = SyncedObject::new(past, id);
            let mut spare = None;
            object.frames.load(&past.samples, &mut self.reader, lives[id].slot, frame, false);
            let state = object.frames.state(Bracket::at(frame), past.present(id), &mut spare);
            if !honours_exemption(real.as_ref()) || !was_exempt::<T>(state) {
                let payload = real.as_mut().and_then(|real| real.payloads.take(id));
                world.bring_back(&object.key, state, payload);
                arrivals.objects.push(object);
            } else {
                self.held_back.push(id);
            }
        }
    }

    fn restore<P>(
        &mut self,
        past: &Past<K, T>,
        bracket: Bracket,
        world: &mut (impl Objects<K, T, P> + ?Sized),
        real: Option<&RealWorld<'_, P>>,
    ) {
        let readers = [&mut self.reader, &mut self.next_reader];
        let mut sweep = Sweep { past, bracket, readers, swept: Swept::default() };
        if real.is_some_and(|real| real.progress.is_some()) {
            world.__sweep(&mut sweep);
        }
        let swept = sweep.swept;
        // Only an exemption keeps a life of this sample out of the list.
        if swept.count == self.objects.len() && !T::__MARKS.exemptable {
            return;
        }
        let is_left = |object: &&mut SyncedObject<K, T>| !swept.contains(object.id);
        let follows = |object: &&mut SyncedObject<K, T>| {
            !honours_exemption(real) || !is_exempt(past, object.id)
        };
        // One frame at a time for all, so that each page is decoded once.
        for frame in [Some(bracket.from), bracket.toward.map(|(to, _)| to)].into_iter().flatten() {
            for object in
                self.objects.iter_mut().filter(|it| is_left(it) && past.is_in(it.id, frame))
            {
                let slot = past.lives[object.id].slot;
                object.frames.load(
                    &past.samples,
                    &mut self.reader,
                    slot,
                    frame,
                    bracket.toward.is_some(),
                );
            }
        }
        let cuts = past.cuts(bracket);
        for object in self.objects.iter_mut().filter(is_left).filter(follows) {
            if real.is_some() {
                object.start(world);
            }
            let bracket = past.bracket_of(object.id, bracket, &cuts);
            world.restore_object(
                &object.key,
                object.frames.state(bracket, past.present(object.id), &mut self.blended),
            );
            if let Some(progress) = real.and_then(|real| real.progress) {
                world.progress(&object.key, progress);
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
        self.objects.iter_mut().for_each(|object| object.end(past, frame, world));
    }
}

/// An `exempt_if` object is never restored out of its exemption, so the present still tells.
#[inline]
fn is_exempt<K, T: Rewind>(past: &Past<K, T>, id: LifeId) -> bool {
    past.lives[id].exempt || T::__MARKS.exemptable && past.present(id).is_some_and(was_exempt::<T>)
}

/// Sorts the objects when it goes out of scope, if any were added.
struct Sorting<'a, K, T: Rewind> {
    objects: &'a mut Vec<SyncedObject<K, T>>,
    before: usize,
}

impl<K, T: Rewind> Drop for Sorting<'_, K, T> {
    fn drop(&mut self) {
        if self.objects.len() > self.before {
            self.objects.sort_by_key(|object| object.serial);
        }
    }
}
