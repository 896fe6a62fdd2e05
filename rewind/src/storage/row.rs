//! The code for one page of mostly small, mostly zero numbers: the slots that have a non-zero lane,
//! and then each lane of those slots in turn.

use super::bits::{BitReader, BitWriter, WORD_ROOM, ones};
use super::lone_row;
use super::numbers::{self, Ends};
use super::simd::{VECTOR, Vector};
use core::ops::Range;

/// The slots in a full page.
pub(super) const PAGE: usize = 64;

pub(super) const SLOT_BITS: usize = PAGE.ilog2() as usize;
/// Up to this many slots are cheaper to list than to mark in a bitmap.
const FEW: u32 = 10;

/// Cuts a run of slots where it passes from one page into the next.
pub(super) fn by_page(mut slots: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    core::iter::from_fn(move || {
        let page_end = (slots.start | (PAGE as u32 - 1)) + 1;
        let piece = slots.start..slots.end.min(page_end);
        slots.start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

/// The size of a page: `height` is 1 or [`PAGE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct PageSize {
    pub lanes: usize,
    pub height: usize,
}

impl PageSize {
    /// Rounded up to whole vectors.
    #[inline]
    pub fn words(self) -> usize {
        (self.lanes * self.height).next_multiple_of(VECTOR)
    }

    /// Rows are coded a vector of lanes at a time, and the last may overhang the page.
    pub fn padded_words(self) -> usize {
        self.words() + VECTOR
    }

    /// Room for the longest row, and for a [`BitWriter`]'s overhang.
    pub fn row_bytes(self) -> usize {
        self.words() * 5 + self.words() / 4 + 24 + if self.height == 1 { 0 } else { WORD_ROOM }
    }
}

/// Writes a padded `page`, and returns how many of its slots are not all zero.
#[inline(always)]
pub(super) fn write<V: Vector>(size: PageSize, page: &[u32], bits: &mut BitWriter<'_>) -> usize {
    if size.height == 1 {
        lone_row::write::<V>(size.lanes, page, bits);
        return 1;
    }
    let active = active_slots::<V>(size, page);
    write_slots(active, bits);
    let (offsets, count) = offsets(size, active);
    let [mut widths, blank] = [[V::all(0); PAGE / VECTOR]; 2];
    let mut lanes = [blank; VECTOR];
    for first in (0..if count == 0 { 0 } else { size.lanes }).step_by(VECTOR) {
        let page = &page[first..];
        let mut any = V::all(0);
        for (index, offsets) in offsets.iter().take(count.div_ceil(VECTOR)).enumerate() {
            let mut slots = blank;
            for (slot, &offset) in slots.iter_mut().zip(offsets) {
                *slot = V::load(&page[offset as usize..offset as usize + VECTOR]);
                any = any.or(*slot);
            }
            for (lane, numbers) in lanes.iter_mut().zip(V::transpose(slots)) {
                lane[index] = numbers;
            }
        }
        for (lane, any) in lanes.iter_mut().zip(any.numbers()).take(size.lanes - first) {
            numbers::write(lane, any != 0, &mut widths, count, bits);
        }
    }
    count
}

/// Takes the numbers of a row.
pub(super) trait Visitor<V> {
    /// The next numbers start at this lane.
    #[inline(always)]
    fn begin(&mut self, _lane: usize) {}

    /// A vector's worth of lanes, for this offset in a padded page. Any that overhang are zero.
    #[inline(always)]
    fn numbers(&mut self, _offset: usize, _numbers: V) {}

    #[inline(always)]
    fn cost(&mut self, _lane: usize, _bits: usize) {}
}

/// Adds the numbers to a padded page.
pub(super) struct AddTo<'a>(pub &'a mut [u32]);

impl<V: Vector> Visitor<V> for AddTo<'_> {
    #[inline(always)]
    fn numbers(&mut self, offset: usize, numbers: V) {
        let words = &mut self.0[offset..offset + VECTOR];
        V::load(words).add(numbers).store(words);
    }
}

#[inline(always)]
pub(super) fn read<V: Vector>(
    size: PageSize,
    bits: &mut BitReader<'_>,
    visitor: &mut impl Visitor<V>,
) {
    if size.height == 1 {
        return lone_row::read(size.lanes, bits, visitor);
    }
    let (offsets, count) = offsets(size, read_slots(bits));
    let blank = [V::all(0); PAGE / VECTOR];
    let (mut lanes, mut ends) = ([blank; VECTOR], Ends::new());
    for first in (0..if count == 0 { 0 } else { size.lanes }).step_by(VECTOR) {
        let mut any = false;
        for (lane, numbers) in (first..).zip(&mut lanes) {
            let left = bits.left();
            if lane >= size.lanes {
                *numbers = blank;
            } else if numbers::read(numbers, count, &mut ends, bits) {
                visitor.cost(lane, left - bits.left());
                any = true;
            }
        }
        visitor.begin(first);
        for (index, offsets) in
            offsets.iter().take(if any { count.div_ceil(VECTOR) } else { 0 }).enumerate()
        {
            let mut numbers = blank;
            let mut any_here = V::all(0);
            for (numbers, lane) in numbers.iter_mut().zip(&lanes) {
                *numbers = lane[index];
                any_here = any_here.or(*numbers);
            }
            if any_here.is_zero() {
                continue;
            }
            for (numbers, &offset) in V::transpose(numbers).into_iter().zip(offsets) {
                visitor.numbers(first + offset as usize, numbers);
            }
        }
    }
}

#[inline(always)]
fn active_slots<V: Vector>(size: PageSize, page: &[u32]) -> u64 {
    let whole = (size.lanes - 1) / VECTOR * VECTOR;
    let tail = V::new([0, 1, 2, 3, 4, 5, 6, 7]).less(V::all((size.lanes - whole) as u32));
    let mut active = 0;
    for slot in (0..PAGE).rev() {
        let lanes = &page[slot * size.lanes..][..whole + VECTOR];
        let (mut any, mut lane) = (V::load(&lanes[whole..]).and(tail), 0);
        while lane < whole {
            any = any.or(V::load(&lanes[lane..]));
            lane += VECTOR;
        }
        active = active << 1 | u64::from(!any.is_zero());
    }
    active
}

/// Where the active slots start in a page, and how many they are. The rest repeat the first.
#[inline(always)]
fn offsets(size: PageSize, active: u64) -> ([[u32; VECTOR]; PAGE / VECTOR], usize) {
    let first = active.trailing_zeros() % PAGE as u32;
    let mut offsets = [[first * size.lanes as u32; VECTOR]; PAGE / VECTOR];
    for (offset, slot) in offsets.as_flattened_mut().iter_mut().zip(ones(active)) {
        *offset = (slot * size.lanes) as u32;
    }
    (offsets, active.count_ones() as usize)
}

#[inline(always)]
fn write_slots(active: u64, bits: &mut BitWriter<'_>) {
    let count = active.count_ones();
    bits.put(count.into(), SLOT_BITS as u64 + 1);
    if count <= FEW || count >= PAGE as u32 - FEW {
        for slot in ones(if count <= FEW { active } else { !active }) {
            bits.put(slot as u64, SLOT_BITS as u64);
        }
    } else {
        bits.put(active, 64);
    }
}

#[inline(always)]
fn read_slots(bits: &mut BitReader<'_>) -> u64 {
    let count = bits.take(SLOT_BITS + 1) as u32;
    let mut listed = |count| (0..count).fold(0_u64, |set, _| set | 1 << bits.take(SLOT_BITS));
    if count <= FEW {
        listed(count)
    } else if count >= PAGE as u32 - FEW {
        !listed(PAGE as u32 - count)
    } else {
        bits.take(32) | bits.take(32) << 32
    }
}
