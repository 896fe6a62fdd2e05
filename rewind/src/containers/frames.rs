//! The two samples either side of a playhead, kept decoded while it moves between them.

use super::clock::{Bracket, Frame};
use crate::state::{Rewind, working_bytes};
use crate::storage::{Reader, Samples};

/// Indexed by the parity of a sample's number, so that neighbours never collide.
pub(super) struct Frames<T: Rewind>([Option<(u64, T::Snapshot)>; 2]);

impl<T: Rewind> Frames<T> {
    pub fn new() -> Self {
        Self([None, None])
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|(_, snapshot)| working_bytes::<T>(snapshot)).sum()
    }

    #[inline]
    fn get(&self, sample: u64) -> Option<&T::Snapshot> {
        self.0.iter().flatten().find(|(held, _)| *held == sample).map(|(_, snapshot)| snapshot)
    }

    /// Makes sure that `frame` is held, unless it is the present. Until two frames are `paired` for
    /// a blend, one copy is enough.
    #[inline]
    pub fn load(
        &mut self,
        samples: &Samples<T>,
        reader: &mut Reader,
        slot: u32,
        frame: Frame,
        paired: bool,
    ) {
        let Frame::Sample(sample) = frame else { return };
        let index = usize::from((paired || self.0[1].is_some()) && sample % 2 == 1);
        match &mut self.0[index] {
            Some((held, _)) if *held == sample => {}
            Some((held, snapshot)) => {
                // Unlabelled meanwhile, so that a panic in a `Clone` leaves nothing half read.
                *held = u64::MAX;
                samples.reread_slot(reader, sample, slot, snapshot);
                *held = sample;
            }
            empty => *empty = Some((sample, samples.read_slot(reader, sample, slot))),
        }
    }

    /// Loads both ends of `bracket`.
    pub fn load_bracket(
        &mut self,
        samples: &Samples<T>,
        reader: &mut Reader,
        slot: u32,
        bracket: Bracket,
    ) {
        self.load(samples, reader, slot, bracket.from, bracket.toward.is_some());
        if let Some((to, _)) = bracket.toward {
            self.load(samples, reader, slot, to, true);
        }
    }

    /// The state at a `bracket` whose frames are loaded. A blend is made in `spare`.
    #[inline]
    pub fn state<'a>(
        &'a self,
        bracket: Bracket,
        present: Option<&'a T::Snapshot>,
        spare: &'a mut Option<T::Snapshot>,
    ) -> &'a T::Snapshot {
        let snapshot = |frame| {
            let held = match frame {
                Frame::Sample(sample) => self.get(sample),
                Frame::Present => present,
            };
            held.expect("the frame was loaded")
        };
        let from = snapshot(bracket.from);
        let Some((to, blend)) = bracket.toward else { return from };
        let blended = match spare {
            Some(spare) => {
                T::__copy(spare, from);
                spare
            }
            None => spare.insert(from.clone()),
        };
        T::__blend(blended, snapshot(to), blend);
        blended
    }
}
