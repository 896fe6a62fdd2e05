//! A move's restores in the world's own order, straight from storage.
//!
//! An ECS is ten times quicker to walk than to reach into by key, and most of what it holds is
//! already as it should be.
#![cfg_attr(not(any(feature = "bevy-019", feature = "bevy-020")), allow(dead_code))]

use super::lives::{LifeId, NONE};
use super::past::Past;
use crate::containers::clock::{Bracket, Frame};
use crate::state::lanes::differ;
use crate::state::{Blend, Rewind};
use crate::storage::{Reader, RootLanes};
use alloc::vec::Vec;
use core::hash::Hash;

/// Lets a world see to some of its objects itself. See `Objects::__sweep`.
pub struct Sweep<'a, K, T: Rewind> {
    pub(super) past: &'a Past<K, T>,
    pub(super) bracket: Bracket,
    /// One for each end of the bracket, so that neither goes to and fro.
    pub(super) readers: [&'a mut Reader; 2],
    pub(super) swept: Swept,
}

/// The lives that a world has seen to.
#[derive(Default)]
pub(super) struct Swept {
    by_id: Vec<bool>,
    pub count: usize,
}

impl Swept {
    #[inline]
    pub fn contains(&self, id: LifeId) -> bool {
        self.by_id.get(id as usize) == Some(&true)
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> Sweep<'_, K, T> {
    /// Offers `see_to` each of these objects that exists at the playhead. Those for which it returns
    /// `false` are restored as usual.
    #[inline]
    pub(crate) fn over<O>(
        &mut self,
        objects: impl Iterator<Item = (K, O)>,
        mut see_to: impl FnMut(O, Stored<'_, T>) -> bool,
    ) {
        let Self { past, bracket, readers: [from_reader, to_reader], swept } = self;
        let Frame::Sample(sample) = bracket.from else { return };
        let toward = match bracket.toward {
            Some((Frame::Present, _)) => return,
            Some((Frame::Sample(to), blend)) => {
                Some((past.samples.root_lanes(to_reader, to), blend))
            }
            None => None,
        };
        let all = past.samples.root_lanes(from_reader, sample);
        let cuts = past.cuts(*bracket);
        swept.by_id.resize(past.lives.id_limit(), false);
        let mut expected = NONE;
        for (key, object) in objects {
            let guess = past.lives.get(expected).filter(|it| it.key == key && it.spans(sample));
            let found = guess.map(|life| (expected, life));
            let look_up = || past.lives.at(&key, sample).map(|id| (id, &past.lives[id]));
            let Some((id, life)) = found.or_else(look_up) else { continue };
            expected = life.follower;
            let lanes = all.of(life.slot);
            let toward = toward.as_ref().map(|(all, blend)| (all.of(life.slot), *blend));
            let blends = |&(next, _): &(&[u32], _)| {
                differ(lanes, next) && past.bracket_of(id, *bracket, &cuts).toward.is_some()
            };
            if see_to(object, Stored { all: &all, lanes, toward: toward.filter(blends) }) {
                swept.by_id[id as usize] = true;
                swept.count += 1;
            }
        }
    }
}

/// One object's state at the playhead, not yet read.
pub(crate) struct Stored<'a, T> {
    all: &'a RootLanes<'a, T>,
    lanes: &'a [u32],
    toward: Option<(&'a [u32], Blend)>,
}

impl<T: Rewind> Stored<'_, T> {
    /// Its own lanes, unless they are on their way to others.
    #[inline(always)]
    pub fn lanes(&self) -> Option<&[u32]> {
        self.toward.is_none().then_some(self.lanes)
    }

    /// For a type that has nothing out of line.
    #[inline(always)]
    pub fn state(&self) -> T::Snapshot {
        let mut state = self.all.read(self.lanes);
        if let Some((next, blend)) = self.toward {
            T::__blend(&mut state, &self.all.read(next), blend);
        }
        state
    }
}
