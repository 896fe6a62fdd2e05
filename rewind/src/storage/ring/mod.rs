//! How a list without keys lies in a table.
//!
//! It has a run of slots to itself, which it uses as a ring, so that either end can grow or shrink
//! while the elements stay where they are. One that goes from the middle leaves a *hole*. Holes are
//! bits in a second table, which is made when the first is needed. A list that never shifts starts
//! at its first slot, and has none.

mod likeness;
mod placing;
mod read;
mod shifts;
mod write;

pub(super) use shifts::SearchMemory;

use super::row::by_page;
use crate::state::lanes::ListLanes;
use core::ops::Range;

/// Places for elements are counted from the ring's first slot, and go round it without end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    start: u32,
    /// In slots. It is a power of two, or zero.
    capacity: u32,
    /// The slot that the list starts in, counted from `start`.
    head: u32,
    len: usize,
    per_slot: usize,
}

/// Elements that lie one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    /// That of the first, in the list.
    index: usize,
    place: usize,
    len: usize,
}

impl Run {
    fn places(self) -> Range<usize> {
        self.place..self.place + self.len
    }
}

impl Ring {
    /// The head is less than the capacity, so one lane holds their sum.
    #[inline]
    pub fn new(list: ListLanes, per_slot: usize) -> Self {
        let capacity = list.reserved.checked_ilog2().map_or(0, |order| 1 << order);
        let head = list.reserved - capacity;
        Self { start: list.start, capacity, head, len: list.len as usize, per_slot }
    }

    #[inline]
    fn lanes(self) -> ListLanes {
        ListLanes { start: self.start, len: self.len as u32, reserved: self.capacity + self.head }
    }

    /// The slots that are set aside for it.
    pub fn reserved(self) -> Range<u32> {
        self.start..self.start + self.capacity
    }

    /// The places in one round.
    #[inline]
    fn room(self) -> usize {
        self.capacity as usize * self.per_slot
    }

    #[inline]
    fn head_place(self) -> usize {
        self.head as usize * self.per_slot
    }

    /// The one run of a list that has no holes.
    #[inline]
    fn unbroken(self) -> Run {
        Run { index: 0, place: self.head_place(), len: self.len }
    }

    /// The number of a place among all of the table's.
    #[inline]
    fn address(self, place: usize) -> usize {
        self.start as usize * self.per_slot + (place & (self.room() - 1))
    }

    /// The first slots that hold `places`, as far as the end of the ring or of their page.
    #[inline]
    fn first_slots(self, places: Range<usize>) -> Range<u32> {
        let shift = self.per_slot.trailing_zeros();
        let first = places.start >> shift;
        let count = ((places.end - 1) >> shift) + 1 - first;
        let offset = first as u32 & (self.capacity - 1);
        let end = (offset + count as u32).min(self.capacity);
        by_page(self.start + offset..self.start + end).next().expect("there is a place")
    }

    /// All the slots that hold `places`, in such pieces.
    #[inline]
    fn slots(self, mut places: Range<usize>) -> impl Iterator<Item = Range<u32>> {
        core::iter::from_fn(move || {
            let slots = (!places.is_empty()).then(|| self.first_slots(places.clone()))?;
            places.start = (places.start & !(self.per_slot - 1)) + slots.len() * self.per_slot;
            Some(slots)
        })
    }
}

/// Finds a list's runs one by one. It borrows nothing, so that each can be worked on at once.
struct Runs {
    ring: Ring,
    has_holes: bool,
    index: usize,
    place: usize,
}

impl Runs {
    #[inline]
    fn new(ring: Ring, has_holes: bool) -> Self {
        Self { ring, has_holes, index: 0, place: ring.head_place() }
    }

    /// `holes` gives one lane of the table of holes.
    #[inline]
    fn next(&mut self, mut holes: impl FnMut(u32) -> u32) -> Option<Run> {
        let Self { ring, index, .. } = *self;
        let left = ring.len - index;
        if left == 0 {
            return None;
        }
        let mut len = left;
        if self.has_holes {
            // How many places from `place` on are all holes, or all not.
            let mut alike = |place: usize, flip: u32, most: usize| {
                let mut count = 0;
                loop {
                    let address = ring.address(place + count);
                    let to_end = ring.room() - ((place + count) & (ring.room() - 1));
                    let known = (32 - address % 32).min(to_end);
                    let bits = (holes((address / 32) as u32) ^ flip) >> (address % 32);
                    let found = (bits.trailing_zeros() as usize).min(known);
                    count += found;
                    if found < known || count >= most {
                        return count.min(most);
                    }
                }
            };
            self.place += alike(self.place, u32::MAX, ring.room());
            len = alike(self.place, 0, left);
        }
        let run = Run { index, place: self.place, len };
        self.index += len;
        self.place += len;
        Some(run)
    }
}

/// Copies `count` bits between runs of lanes, each from its own bit on.
fn copy_bits(from: &[u32], from_bit: usize, to: &mut [u32], to_bit: usize, count: usize) {
    let joined =
        |low: u32, high: u32, shift| ((u64::from(high) << 32 | u64::from(low)) >> shift) as u32;
    let mut done = 0;
    while done < count {
        let from_bit = from_bit + done;
        let from = &from[from_bit / 32..];
        let shift = (to_bit + done) % 32;
        let to = &mut to[(to_bit + done) / 32..];
        let whole = ((count - done) / 32).min(from.len() - 1);
        if shift == 0 && whole > 0 {
            for ((to, &low), &high) in to[..whole].iter_mut().zip(from).zip(&from[1..]) {
                *to = joined(low, high, from_bit % 32);
            }
            done += whole * 32;
        } else {
            let bits = (32 - shift).min(count - done);
            let mask = u32::MAX >> (32 - bits) << shift;
            let word = joined(from[0], from.get(1).copied().unwrap_or(0), from_bit % 32);
            to[0] = to[0] & !mask | word << shift & mask;
            done += bits;
        }
    }
}
