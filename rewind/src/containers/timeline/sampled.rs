//! A timeline's samples as plain lists of objects, to be read from one and stored in another.

use super::lives::LifeId;
use super::past::Past;
use crate::containers::clock::Frame;
use crate::state::Rewind;
use crate::storage::Reader;
use alloc::vec::Vec;
use core::hash::Hash;

/// One object in one sample.
#[derive(Clone)]
pub(crate) struct SampledObject<K, S> {
    pub key: K,
    pub state: S,
    /// It is a new life, even if the sample before has its key.
    pub spawned: bool,
    /// Nothing is blended into it.
    pub cut: bool,
}

/// Reads whole samples. A neighbouring one costs a step.
#[derive(Default)]
pub(super) struct SampleReader {
    /// The sample whose lives are listed.
    at: Option<u64>,
    lives: Vec<LifeId>,
    reader: Reader,
}

impl SampleReader {
    /// The objects in `frame`, oldest first, as they follow the sample `before`.
    pub fn read<K: Clone, T: Rewind>(
        &mut self,
        past: &Past<K, T>,
        before: u64,
        frame: Frame,
    ) -> Vec<SampledObject<K, T::Snapshot>> {
        self.list_lives(past, frame);
        let mut cuts: Vec<_> = past.lives.cuts.between(before, past.number(frame)).collect();
        cuts.sort_unstable();
        let object = |&id: &LifeId| SampledObject {
            key: past.lives[id].key.clone(),
            state: past.read(&mut self.reader, id, frame),
            spawned: past.lives[id].born > before,
            cut: cuts.binary_search(&id).is_ok(),
        };
        self.lives.iter().map(object).collect()
    }

    fn list_lives<K, T: Rewind>(&mut self, past: &Past<K, T>, frame: Frame) {
        let lives = &past.lives;
        if let (Some(from), Frame::Sample(to)) = (self.at, frame) {
            let crossed = lives.births.between(from, to).chain(lives.deaths.between(to, from));
            self.lives.retain(|&id| lives[id].spans(to));
            self.lives.extend(crossed.filter(|&id| lives[id].spans(to)));
        } else {
            self.lives = past.lives_in(frame);
        }
        self.lives.sort_by_key(|&id| lives[id].serial);
        self.at = (frame != Frame::Present).then(|| past.number(frame));
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> Past<K, T> {
    /// Stores a sample of these objects, whose keys must differ, and keeps them as the present.
    pub fn push(&mut self, objects: Vec<SampledObject<K, T::Snapshot>>) {
        let next = self.samples.next();
        self.samples.begin();
        let roll_call = self.lives.next_roll_call();
        let mut present = Vec::with_capacity(objects.len());
        for SampledObject { key, state, spawned, cut } in objects {
            let alive = self.lives.find_alive(&key);
            if let Some(earlier) = alive.filter(|_| spawned) {
                self.lives.end(earlier, next);
            }
            let id = alive.filter(|_| !spawned).unwrap_or_else(|| self.lives.begin(&key, next));
            self.lives[id].seen = roll_call;
            if cut {
                self.lives.cuts.push(next, id);
            }
            self.samples.write(self.lives.slot(id), &state);
            present.push((id, state));
        }
        self.lives.end_unseen(roll_call, next);
        self.commit();
        // Only those in the sample before can have a state here, and all lives may be many more.
        for id in self.lives.deaths.between(next.saturating_sub(1), next) {
            self.present.get_mut(id as usize).map(Option::take);
        }
        present.into_iter().for_each(|(id, state)| self.set_present(id, state));
    }

    /// Keeps the newest sample as the present.
    pub fn keep_newest(&mut self) {
        self.keep(self.states_in(self.samples.newest()));
    }

    pub fn states_in(&self, sample: u64) -> Vec<(LifeId, T::Snapshot)> {
        let frame = Frame::Sample(sample);
        let mut reader = Reader::default();
        self.lives_in(frame).into_iter().map(|id| (id, self.read(&mut reader, id, frame))).collect()
    }

    /// Makes these states the present.
    pub fn keep(&mut self, states: Vec<(LifeId, T::Snapshot)>) {
        self.present.clear();
        states.into_iter().for_each(|(id, state)| self.set_present(id, state));
    }

    /// A copy of the samples `first..=last` and their lives, with no present.
    pub fn clip(&self, first: u64, last: u64) -> Self {
        let samples = self.samples.clip(first, last);
        let born = self.lives.births.between(first, last).filter(|&id| self.lives[id].is_sampled());
        let lives = self.lives_in(Frame::Sample(first)).into_iter().chain(born).collect();
        let lives = self.lives.clip(lives, first, last);
        Self { identity: samples.epoch(), samples, lives, present: Vec::new() }
    }
}
