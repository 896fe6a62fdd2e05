//! The values that containers hand in, all at one sample, where they lie.
#![cfg_attr(not(any(feature = "bevy-019", feature = "bevy-020")), allow(dead_code))]

use super::row::PAGE;
use crate::state::lanes::{NoLinks, Slot};
use crate::state::{LaneReader, Rewind};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// Every page is decoded, so reaching a slot costs no more than an index.
pub(crate) struct RootLanes<'a, T> {
    pub(super) pages: Vec<&'a [u32]>,
    pub(super) steps: &'a [Option<f64>],
    pub(super) of: PhantomData<fn() -> T>,
}

impl<'a, T: Rewind> RootLanes<'a, T> {
    /// A slot's own lanes, without what they lead to.
    #[inline(always)]
    pub fn of(&self, slot: u32) -> &'a [u32] {
        let count = const { T::__LANES.count };
        &self.pages[slot as usize / PAGE][slot as usize % PAGE * count..][..count]
    }

    /// The value in such lanes, for a type that has nothing out of line.
    #[inline(always)]
    pub fn read(&self, lanes: &[u32]) -> T::Snapshot {
        let slot = Slot { table: 0, number: 0, steps: self.steps };
        T::__read(&mut LaneReader::new(&mut NoLinks, &slot, lanes))
    }
}
