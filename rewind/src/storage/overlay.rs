//! Lets the variants of an enum share lanes, as they share bytes in the game's own memory.
//!
//! A type gives each variant lanes of its own. That is simple and quick, but a table of a wide enum
//! would be many times the size of its elements.

use super::columns::{Column, Role};
use alloc::{boxed::Box, vec::Vec};

/// For each of an element's lanes, the lane of the slot that holds it.
#[derive(Clone, Debug)]
pub(super) struct Overlay(Box<[u32]>);

impl Overlay {
    #[inline]
    pub fn holder(&self, lane: usize) -> usize {
        self.0[lane] as usize
    }

    /// Gives the lanes of the elements in some slots, each `stride` long.
    pub fn spread(&self, slots: &[u32], stride: usize, elements: &mut [u32]) {
        for (slot, element) in
            slots.chunks_exact(stride).zip(elements.chunks_exact_mut(self.0.len()))
        {
            for (lane, &holder) in element.iter_mut().zip(&self.0) {
                *lane = slot[holder as usize];
            }
        }
    }

    /// Takes back an element that was spread from `old`, and then written over. Only one variant's
    /// lanes can have changed, so there is no need to know which.
    #[inline]
    pub fn gather(&self, element: &[u32], old: &[u32], new: &mut [u32]) {
        for (&lane, &holder) in element.iter().zip(&self.0) {
            new[holder as usize] ^= lane ^ old[holder as usize];
        }
    }
}

/// Chooses the holders, as a type's lanes are walked in order.
#[derive(Default)]
pub(super) struct Planner {
    holders: Vec<u32>,
    /// The columns of a slot.
    shared: Vec<Column>,
    /// Those that only other variants than the current ones use.
    spare: Vec<u32>,
}

/// Where the walk was when it entered an enum.
pub(super) struct EnumStart {
    lane: usize,
    spare: Vec<u32>,
}

impl Planner {
    pub fn add(&mut self, column: Column) {
        let fits = |&holder: &u32| {
            let other = self.shared[holder as usize];
            let roles = [column.role, other.role];
            let are_numbers = roles.iter().all(|role| matches!(role, Role::Word | Role::Float));
            // Storage rounds only a float to its step.
            let is_rounded_alike = column.packing.step.is_none() || column.role == other.role;
            are_numbers && column.packing == other.packing && is_rounded_alike
        };
        let spare = self.spare.iter().position(fits).map(|index| self.spare.remove(index));
        self.holders.push(spare.unwrap_or(self.shared.len() as u32));
        if spare.is_none() {
            self.shared.push(column);
        }
    }

    pub fn start_enum(&self) -> EnumStart {
        EnumStart { lane: self.holders.len(), spare: self.spare.clone() }
    }

    pub fn start_variant(&mut self, start: &EnumStart) {
        self.spare = [&start.spare, &self.holders[start.lane..]].concat();
        self.spare.sort_unstable();
        self.spare.dedup();
    }

    pub fn end_enum(&mut self, start: EnumStart) {
        self.spare = start.spare;
        self.spare.retain(|holder| !self.holders[start.lane..].contains(holder));
    }

    /// The overlay and the columns of a slot, unless it saves too little to be worth its time.
    pub fn finish(self) -> Option<(Overlay, Vec<Column>)> {
        let pays = self.holders.len() > self.shared.len() * 2;
        pays.then(|| (Overlay(self.holders.into()), self.shared))
    }
}
