use super::lives::{LifeId, NONE};
use super::objects::Objects;
use super::past::Past;
use crate::state::Rewind;
use core::{fmt, hash::Hash};

/// What a roll call is for, beyond noticing spawns and despawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    KeysOnly,
    Sample,
    Present,
}

/// Takes the objects that [`Objects::show`] shows.
pub struct Shown<'a, K, T: Rewind> {
    past: &'a mut Past<K, T>,
    purpose: Purpose,
    roll_call: u32,
    previous: LifeId,
    expected: LifeId,
    count: usize,
}

impl<K: Clone + Eq + Hash, T: Rewind> Shown<'_, K, T> {
    /// Shows one object.
    ///
    /// # Panics
    ///
    /// If `key` was already shown in this call.
    #[inline]
    pub fn object<V>(&mut self, key: &K, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.take(key, value, true);
    }

    /// Shows an object that has not changed since it was last shown, for an engine that tracks
    /// changes. `value` is seldom looked at, so this costs only a comparison of keys.
    ///
    /// # Panics
    ///
    /// If `key` was already shown in this call.
    #[inline]
    pub fn unchanged<V>(&mut self, key: &K, value: &V)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        self.take(key, value, false);
    }

    #[inline]
    fn take<V>(&mut self, key: &K, value: &V, changed: bool)
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        let expected = self.past.lives.get(self.expected);
        let as_expected = expected.is_some_and(|life| life.key == *key && life.is_alive());
        let id = if as_expected { self.expected } else { self.look_up(key) };
        let life = &mut self.past.lives[id];
        assert!(life.seen != self.roll_call, "two objects were shown to a timeline under one key");
        life.seen = self.roll_call;
        self.previous = id;
        self.expected = life.follower;
        self.count += 1;

        let stale = life.stale || changed;
        life.stale = stale && self.purpose != Purpose::Sample;
        if self.purpose == Purpose::Sample && stale {
            let slot = if life.slot == NONE { self.past.lives.slot(id) } else { life.slot };
            self.past.samples.write(slot, &value.capture());
        } else if self.purpose == Purpose::Present {
            self.past.set_present(id, value.capture());
        }
    }

    #[inline(never)]
    fn look_up(&mut self, key: &K) -> LifeId {
        let next = self.past.samples.next();
        let lives = &mut self.past.lives;
        let id = lives.find_alive(key).unwrap_or_else(|| lives.begin(key, next));
        if self.previous != NONE {
            lives[self.previous].follower = id;
        }
        id
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> Past<K, T> {
    /// Has the world show its objects, and ends the lives of those that it leaves out.
    pub fn call_roll<P>(&mut self, purpose: Purpose, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        let next = self.samples.next();
        if purpose == Purpose::Sample && self.samples.begin() {
            self.lives.mark_stale();
        }
        self.present.clear();
        let roll_call = self.lives.next_roll_call();
        let mut shown =
            Shown { past: self, purpose, roll_call, previous: NONE, expected: NONE, count: 0 };
        world.show(&mut shown);
        // No life answers twice, so equal counts mean that none is missing.
        if shown.count != self.lives.current.len() {
            self.lives.end_unseen(roll_call, next);
        }
        if purpose == Purpose::Sample {
            self.commit();
        }
    }

    /// Finishes the sample that is being written.
    pub fn commit(&mut self) {
        let ended = self.lives.ending_slots(self.samples.next());
        ended.iter().for_each(|&slot| self.samples.release(slot));
        self.samples.commit();
        // Only now, so that no slot ends one life and begins another in the same sample.
        self.lives.slots.give_back(ended);
    }
}

impl<K, T: Rewind> fmt::Debug for Shown<'_, K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shown").field("count", &self.count).finish_non_exhaustive()
    }
}
