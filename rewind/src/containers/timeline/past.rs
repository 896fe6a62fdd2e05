use super::lives::{LifeId, LifeTable};
use crate::containers::clock::{Bracket, Frame};
use crate::memory::vec_bytes;
use crate::state::{Rewind, working_bytes};
use crate::storage::{Reader, Samples};
use alloc::vec::Vec;

/// All that a timeline has recorded, which is what a playhead reads.
pub(super) struct Past<K, T: Rewind> {
    pub samples: Samples<T>,
    pub lives: LifeTable<K>,
    /// While time is moved, the exact state of each life that was shown on leaving the present.
    pub present: Vec<Option<T::Snapshot>>,
    /// Identifies the timeline and its last `clear`, within which lives' serials are unique.
    pub identity: usize,
}

impl<K, T: Rewind> Past<K, T> {
    pub fn new() -> Self {
        let samples = Samples::for_many();
        Self { identity: samples.epoch(), samples, lives: LifeTable::new(), present: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        let present = self.present.iter().flatten().map(working_bytes::<T>).sum::<usize>();
        self.samples.bytes() + self.lives.bytes() + vec_bytes(&self.present) + present
    }

    /// The number that lives are filed under for `frame`.
    #[inline]
    pub fn number(&self, frame: Frame) -> u64 {
        match frame {
            Frame::Sample(sample) => sample,
            Frame::Present => self.samples.next(),
        }
    }

    #[inline]
    pub fn present(&self, id: LifeId) -> Option<&T::Snapshot> {
        self.present.get(id as usize)?.as_ref()
    }

    pub fn set_present(&mut self, id: LifeId, snapshot: T::Snapshot) {
        self.present.resize_with(self.lives.id_limit(), || None);
        self.present[id as usize] = Some(snapshot);
    }

    /// The state of a life that [is in](Self::is_in) `frame`.
    pub fn read(&self, reader: &mut Reader, id: LifeId, frame: Frame) -> T::Snapshot {
        match frame {
            Frame::Sample(sample) => self.samples.read_slot(reader, sample, self.lives[id].slot),
            Frame::Present => self.present(id).expect("it is in the present").clone(),
        }
    }

    /// The lives that have a state in `frame`.
    pub fn lives_in(&self, frame: Frame) -> Vec<LifeId> {
        let last = self.number(frame).min(self.samples.newest());
        self.lives.near(last).filter(|&id| self.is_in(id, frame)).collect()
    }

    /// Whether a life has a state in `frame`.
    #[inline]
    pub fn is_in(&self, id: LifeId, frame: Frame) -> bool {
        match frame {
            Frame::Sample(sample) => self.lives[id].spans(sample),
            Frame::Present => self.present(id).is_some(),
        }
    }

    /// The lives that are cut on the way from `bracket`'s first frame to its second, sorted.
    pub fn cuts(&self, bracket: Bracket) -> Vec<LifeId> {
        let Some((to, _)) = bracket.toward else { return Vec::new() };
        let mut cuts: Vec<_> =
            self.lives.cuts.between(self.number(bracket.from), self.number(to)).collect();
        cuts.sort_unstable();
        cuts
    }

    /// `bracket` for one life, which holds its state if it ends or is cut before the next frame.
    #[inline]
    pub fn bracket_of(&self, id: LifeId, bracket: Bracket, cuts: &[LifeId]) -> Bracket {
        let blends = |&(to, _): &(Frame, _)| self.is_in(id, to) && cuts.binary_search(&id).is_err();
        Bracket { toward: bracket.toward.filter(blends), ..bracket }
    }
}
