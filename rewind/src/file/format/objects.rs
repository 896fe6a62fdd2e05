//! Pieces and holds: which object each element of a list is, and which value it has there.
//!
//! A list that does not change is worked out once, however many samples have it.

use super::bytes::{Input, unzigzag};
use super::numbers::read_plain;
use crate::file::error::{FileError, Result, require};
use crate::file::limits::Budget;
use alloc::vec::Vec;
use core::{iter, ops::Range};

/// The objects in the lists of one column, which are numbered as they appear.
#[derive(Default)]
pub(super) struct Objects {
    /// How many lists each is in.
    pub lives: Vec<u32>,
    /// Those of one stretch after another.
    members: Vec<u32>,
    stretches: Vec<Stretch>,
    lists: usize,
    /// The sum of the lists' lengths.
    elements: usize,
}

/// Some lists in a row that have the same objects.
struct Stretch {
    members: Range<usize>,
    lists: u32,
}

const MISFIT: &str = "a list's pieces do not fit";

impl Objects {
    /// Reads the pieces of lists of these lengths.
    pub fn read(
        lengths: &[u32],
        runs: &[u32],
        from: &mut Input<'_>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let elements = lengths.iter().fold(0_usize, |sum, &it| sum.saturating_add(it as usize));
        let count: usize = from.number()?;
        require(count <= elements, MISFIT)?;
        let sizes: Vec<u32> = read_plain(count, from, budget)?;
        let mut pieces = sizes.into_iter().zip(read_plain(count, from, budget)?).peekable();
        let mut objects = Self { lists: lengths.len(), elements, ..Self::default() };
        let mut lengths = lengths.iter().map(|&length| length as usize);
        for &run in runs {
            let mut before = 0..0;
            for length in lengths.by_ref().take(run as usize) {
                let is_all_of_it = |&piece: &(u32, u32)| piece == (0, 1);
                let is_same = length == before.len()
                    && (length == 0 || pieces.next_if(is_all_of_it).is_some());
                match objects.stretches.last_mut() {
                    Some(last) if is_same && last.members == before => last.lists += 1,
                    _ => before = objects.add_stretch(length, before, &mut pieces, budget)?,
                }
            }
        }
        require(pieces.next().is_none(), MISFIT)?;
        objects.count_lives(budget)?;
        Ok(objects)
    }

    /// Returns its members.
    fn add_stretch(
        &mut self,
        length: usize,
        before: Range<usize>,
        pieces: &mut impl Iterator<Item = (u32, u32)>,
        budget: &mut Budget,
    ) -> Result<Range<usize>> {
        let Self { members, lives, stretches, .. } = self;
        budget.reserve(members, length, self.elements)?;
        budget.reserve(stretches, 1, self.lists)?;
        let this = members.len()..members.len() + length;
        let mut position = 0;
        while members.len() < this.end {
            let left = this.end - members.len();
            let (size, source) = pieces.next().ok_or_else(|| FileError::malformed(MISFIT))?;
            let size = if size == 0 { left } else { size as usize };
            require(size <= left, MISFIT)?;
            if let Some(skip) = source.checked_sub(1) {
                let start = position + unzigzag(skip.into());
                position = start + size as i64;
                require(start >= 0 && position <= before.len() as i64, MISFIT)?;
                let start = before.start + start as usize;
                members.extend_from_within(start..start + size);
            } else {
                budget.reserve(lives, size, self.elements)?;
                members.extend((lives.len()..lives.len() + size).map(|object| object as u32));
                lives.resize(lives.len() + size, 0);
            }
        }
        stretches.push(Stretch { members: this.clone(), lists: 1 });
        Ok(this)
    }

    fn count_lives(&mut self, budget: &mut Budget) -> Result<()> {
        // The last stretch that each object was seen in, from 1.
        let mut seen = budget.vec::<u32>(self.lives.len())?;
        for (stretch, number) in self.stretches.iter().zip(1..) {
            for &object in &self.members[stretch.members.clone()] {
                require(core::mem::replace(&mut seen[object as usize], number) != number, MISFIT)?;
                self.lives[object as usize] += stretch.lists;
            }
        }
        Ok(())
    }
}

/// How long each value of some objects lasts.
pub(super) struct Holds {
    lengths: Vec<u32>,
    /// How many values each object has.
    pub runs: Vec<u32>,
}

impl Holds {
    /// `lives` says how often each object is there.
    pub fn read(lives: &[u32], from: &mut Input<'_>, budget: &mut Budget) -> Result<Self> {
        const WRONG: &str = "values are held for too long or not long enough";
        let count: usize = from.number()?;
        require(count as u64 <= lives.iter().map(|&life| u64::from(life)).sum(), WRONG)?;
        let lengths: Vec<u32> = read_plain(count, from, budget)?;
        let mut runs = budget.vec::<u32>(lives.len())?;
        let mut holds = lengths.iter();
        for (run, &life) in runs.iter_mut().zip(lives) {
            let mut left = life;
            while left > 0 {
                let hold = holds.next().copied().unwrap_or(0);
                require((1..=left).contains(&hold), WRONG)?;
                left -= hold;
                *run += 1;
            }
        }
        require(holds.next().is_none(), WRONG)?;
        Ok(Self { lengths, runs })
    }

    /// Of all the values.
    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    /// The value of one object in each of its `count` samples.
    pub fn of_samples(&self, count: usize, budget: &mut Budget) -> Result<Vec<u32>> {
        let mut order = Vec::new();
        budget.reserve(&mut order, count, count)?;
        for (&hold, value) in self.lengths.iter().zip(0..) {
            order.extend(iter::repeat_n(value, hold as usize));
        }
        Ok(order)
    }

    /// Where each list starts among the second result, which has the value of each element.
    pub fn of_elements(
        &self,
        objects: &Objects,
        budget: &mut Budget,
    ) -> Result<(Vec<u32>, Vec<u32>)> {
        // Each object's value, and in how many more lists it has that.
        let mut states = budget.vec::<(u32, u32)>(self.runs.len())?;
        let mut first = 0;
        for (state, run) in states.iter_mut().zip(&self.runs) {
            *state = (first, self.lengths[first as usize]);
            first += run;
        }
        let mut starts = Vec::new();
        let mut order = Vec::new();
        budget.reserve(&mut starts, objects.lists, objects.lists)?;
        budget.reserve(&mut order, self.count(), objects.elements)?;
        for stretch in &objects.stretches {
            let members = &objects.members[stretch.members.clone()];
            let mut left = stretch.lists;
            while left > 0 {
                budget.reserve(&mut order, members.len(), objects.elements)?;
                let start = order.len() as u32;
                let mut same = left;
                order.extend(members.iter().map(|&object| {
                    let (value, hold) = states[object as usize];
                    same = same.min(hold);
                    value
                }));
                for &object in members {
                    let (value, hold) = &mut states[object as usize];
                    *hold -= same;
                    if *hold == 0 {
                        *value += 1;
                        *hold = self.lengths.get(*value as usize).copied().unwrap_or(0);
                    }
                }
                starts.extend(iter::repeat_n(start, same as usize));
                left -= same;
            }
        }
        Ok((starts, order))
    }
}
