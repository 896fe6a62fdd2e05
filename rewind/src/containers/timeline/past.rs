use super::lives::{LifeId, Lives};
use crate::containers::clock::{Frame, Place};
use crate::state::Rewind;
use crate::storage::{Samples, vec_bytes};
use alloc::vec::Vec;

/// All that a timeline has recorded, which is what a playhead reads.
pub(super) struct Past<K, T: Rewind> {
    pub samples: Samples<T>,
    pub lives: Lives<K>,
    /// While time is moved, the exact state of each life that was shown on leaving the present.
    pub present: Vec<Option<T::Snapshot>>,
    /// Identifies the timeline and its last `clear`, within which lives' serials are unique.
    pub identity: usize,
}

impl<K, T: Rewind> Past<K, T> {
    pub fn new() -> Self {
        let samples = Samples::for_many();
        Self { identity: samples.epoch(), samples, lives: Lives::new(), present: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        let present = self.present.iter().flatten().map(T::heap_bytes).sum::<usize>();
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

    /// Whether a life has a state in `frame`.
    #[inline]
    pub fn is_in(&self, id: LifeId, frame: Frame) -> bool {
        match frame {
            Frame::Sample(sample) => self.lives[id].spans(sample),
            Frame::Present => self.present(id).is_some(),
        }
    }

    /// The lives that are cut on the way from `place`'s first frame to its second, sorted.
    pub fn cuts(&self, place: Place) -> Vec<LifeId> {
        let Some((to, _)) = place.toward else { return Vec::new() };
        let mut cuts: Vec<_> =
            self.lives.cuts.between(self.number(place.from), self.number(to)).collect();
        cuts.sort_unstable();
        cuts
    }

    /// `place` for one life, which holds its state if it ends or is cut before the next frame.
    #[inline]
    pub fn place_of(&self, id: LifeId, place: Place, cuts: &[LifeId]) -> Place {
        let blends = |&(to, _): &(Frame, _)| self.is_in(id, to) && cuts.binary_search(&id).is_err();
        Place { toward: place.toward.filter(blends), ..place }
    }
}
