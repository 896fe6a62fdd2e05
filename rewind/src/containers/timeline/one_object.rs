//! The calls that concern a single object.

use super::lives::{Life, LifeId};
use super::synced_object::SyncedObject;
use super::{Objects, Timeline};
use crate::containers::clock::{Bracket, Frame, Moved, progress};
use crate::state::{RestoreRules, Rewind};
use crate::storage::Reader;
use crate::time::{IntoSpan, Time};
use core::hash::Hash;

/// An object that is being rewound while the world goes on.
pub(super) struct Solo<K, T: Rewind> {
    pub object: SyncedObject<K, T>,
    pub reader: Reader,
    rules: RestoreRules,
    left_at: Time,
    playhead: Time,
}

impl<K, T: Rewind> Solo<K, T> {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.reader.bytes() + self.object.frames.bytes()
    }
}

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// The blended state at `time` of the object that had `key` then. `None` if there was none, or
    /// if `time` is outside `oldest()..=newest()`.
    ///
    /// It decodes only the few dozen objects that are stored beside this one.
    #[must_use]
    pub fn sample(&self, key: &K, time: Time) -> Option<T::Snapshot> {
        let past = &self.past;
        let bracket = self.clock.holds(time).then(|| self.clock.bracket(time))?;
        let sample = past.number(bracket.from);
        let lives = past.lives.with_key_by(key, sample);
        let mut near = lives.take_while(|&id| past.lives[id].died >= sample);
        let id = near.find(|&id| past.is_in(id, bracket.from))?;
        let mut reader = Reader::default();
        let bracket = past.bracket_of(id, bracket, &past.cuts(bracket));
        Some(bracket.state::<T>(|frame| past.read(&mut reader, id, frame)))
    }

    /// Ends an object's life, and keeps `payload` for when it is brought back. Call it as you take
    /// the object out of the world.
    ///
    /// An object that is merely no longer shown is despawned too, with no payload. This call is
    /// needed for a payload, or if the key is used again before the next record.
    ///
    /// If the timeline has never been shown the object, it cannot come back, and the payload is
    /// returned.
    pub fn despawn(&mut self, key: &K, payload: P) -> Option<P> {
        let Some(id) = self.find_in_world(key) else { return Some(payload) };
        if !self.is_rewound() {
            self.past.lives.end(id, self.past.samples.next());
        } else if let Some(object) = self.sync.find(&self.past, key) {
            object.gone = true;
            self.sync.recheck();
        } else if self.payloads.has(id) {
            // The timeline is paused, and the life that has this key has its object already.
            return Some(payload);
        }
        self.payloads.keep(id, Some(payload));
        None
    }

    /// Takes an object out of time, or with `false` takes it back.
    ///
    /// An exempt object is not changed, removed or brought back. It is still recorded if it is
    /// shown. The exemption lasts for the object's life, so a reused key starts without it; but it
    /// may be given just before the object is first shown.
    pub fn set_exempt(&mut self, key: &K, exempt: bool) {
        let id = match self.find_in_world(key) {
            Some(id) => id,
            None if exempt => self.adopt(key),
            None => return,
        };
        if core::mem::replace(&mut self.past.lives[id].exempt, exempt) != exempt {
            self.sync.recheck();
        }
    }

    /// Starts a life for an object that is in the world but has not been shown.
    pub(super) fn adopt(&mut self, key: &K) -> LifeId {
        let next = self.past.samples.next();
        // While time is moved, the key's owner in the present may be away.
        if let Some(owner) = self.past.lives.find_alive(key) {
            self.past.lives.end(owner, next);
        }
        let id = self.past.lives.begin(key, next);
        if self.is_synced() {
            self.sync.add(&self.past, id);
        }
        id
    }

    fn find_in_world(&mut self, key: &K) -> Option<LifeId> {
        if self.is_synced() {
            self.sync.find(&self.past, key).map(|object| object.id)
        } else {
            self.past.lives.find_alive(key)
        }
    }

    /// As [`cut`](Self::cut), for one object that has jumped. The others are still blended.
    pub fn cut_object(&mut self, key: &K) {
        match self.find_in_world(key) {
            Some(id) if self.is_rewound() => self.sync.cuts.push(id),
            found => self.cut_lives(found),
        }
    }

    /// Keeps those of these lives that go on from being blended into the next sample.
    pub(super) fn cut_lives(&mut self, lives: impl IntoIterator<Item = LifeId>) {
        for id in lives {
            if self.past.lives.get(id).is_some_and(Life::is_alive) {
                self.past.lives.cuts.push(self.past.samples.next(), id);
                self.clock.make_due();
            }
        }
    }

    /// Moves one object back along its own past while the world goes on, and restores its blended
    /// state there. It stops at its spawn. A negative `by` goes forward, as far as where it left.
    ///
    /// The object is in the timeline's charge until [`resume_object`](Self::resume_object). Go on
    /// recording meanwhile: its way back becomes part of the world's past, as it was seen.
    ///
    /// Returns `None`, and does nothing, if the object is exempt or in no sample, or if the whole
    /// timeline is rewound.
    pub fn rewind_object(
        &mut self,
        key: &K,
        by: impl IntoSpan,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Option<Moved> {
        let clock = &self.clock;
        let past = &self.past;
        let id = past.lives.find_alive(key).filter(|_| !clock.is_rewound())?;
        let life = &past.lives[id];
        let now = clock.newest();
        if life.exempt || life.born >= past.samples.next() {
            return None;
        }
        let solo = self.solos.entry(life.serial).or_insert_with(|| Solo {
            object: SyncedObject::new(past, id),
            reader: Reader::default(),
            rules: RestoreRules::rewind(),
            left_at: now,
            playhead: now,
        });
        let oldest = clock.times.time(life.born.max(past.samples.oldest()));
        let newest = solo.left_at.max(oldest);
        let moved = Moved::within(solo.playhead, -clock.settings.span(by), oldest, newest);
        solo.playhead = moved.time();

        let bracket = clock.bracket(moved.time());
        let bracket = past.bracket_of(id, bracket, &past.cuts(bracket));
        solo.object.frames.load_bracket(&past.samples, &mut solo.reader, life.slot, bracket);
        solo.object.start(world);
        let mut spare = None;
        let state = solo.object.frames.state(bracket, None, &mut spare);
        solo.rules.apply(|_| world.restore_object(key, state));
        world.progress(key, progress(moved.time(), oldest, newest));
        Some(moved)
    }

    /// Lets an object that was rewound alone go on from the last sample at or before its playhead.
    /// Returns that sample's time, or `None` if the object was not being rewound.
    pub fn resume_object(
        &mut self,
        key: &K,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Option<Time> {
        self.end_stray_solos(world);
        let id = self.past.lives.find_alive(key)?;
        let solo = self.solos.remove(&self.past.lives[id].serial)?;
        Some(self.resume_solo(solo, world))
    }

    fn resume_solo(
        &mut self,
        mut solo: Solo<K, T>,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Time {
        let id = solo.object.id;
        let key = &solo.object.key;
        // If the record that was replacing its first sample panicked, it begins after its playhead.
        let sample = self.clock.times.at_or_before(solo.playhead).max(self.past.lives[id].born);
        let past = &self.past;
        let frame = Frame::Sample(sample);
        solo.object.frames.load(&past.samples, &mut solo.reader, past.lives[id].slot, frame, false);
        let mut spare = None;
        let state = solo.object.frames.state(Bracket::at(frame), None, &mut spare);
        solo.rules.apply(|_| world.restore_object(key, state));
        solo.object.end(past, Some(frame), world);
        self.cut_lives([id]);
        self.clock.times.time(sample)
    }

    pub(super) fn resume_solos(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        self.end_stray_solos(world);
        while let Some((_, solo)) = self.solos.pop_first() {
            self.resume_solo(solo, world);
        }
    }

    /// Ends the solos whose objects have since been despawned or exempted, or are in no sample.
    pub(super) fn end_stray_solos(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        let past = &self.past;
        self.solos.retain(|_, Solo { object, .. }| {
            let life = object.is_held(past).then(|| &past.lives[object.id]);
            let goes_on = life.is_some_and(|life| {
                life.is_alive() && !life.exempt && life.born < past.samples.next()
            });
            if !goes_on {
                object.end(past, None, world);
            }
            goes_on
        });
    }
}
