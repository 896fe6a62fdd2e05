//! The code for one page of mostly small, mostly zero numbers.
//!
//! A row names the slots that have a non-zero lane. Then, for each lane of the type, it has a bit
//! for "zero in all of them", or else their numbers: first every width, then every number without
//! its leading one. Widths are in unary or in five bits, whichever is shorter for that lane. Keeping
//! widths apart from digits lets each be handled in a loop with no long dependency chain.

use super::bits::{BitReader, BitWriter, WINDOW, low_bits, ones};

/// The slots in a full page.
pub(super) const PAGE: usize = 64;
/// The lanes that a vector register holds. Loops run over multiples of it.
pub(super) const VECTOR: usize = 8;

const SLOT_BITS: u32 = PAGE.ilog2();
/// Up to this many slots are cheaper to list than to mark in a bitmap.
const FEW: u32 = 10;
const WIDTH_BITS: u32 = 5;
/// Stands for 31 and 32 bits alike, so these numbers keep their leading one.
const WIDEST: u32 = 31;

/// One lane of every active slot.
type Column = [u32; PAGE];

/// The size of a page: `height` is 1 or [`PAGE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub lanes: usize,
    pub height: usize,
}

impl Shape {
    pub fn words(self) -> usize {
        self.lanes * self.height
    }

    /// Room for the longest row, and for a [`BitWriter`]'s overhang.
    pub fn row_bytes(self) -> usize {
        self.words() * 5 + 24
    }
}

/// The slots of `page` that have a non-zero lane. `page` has [`VECTOR`] words to spare.
#[inline(always)]
pub(super) fn active_slots(shape: Shape, page: &[u32]) -> u64 {
    let whole = shape.lanes / VECTOR * VECTOR;
    let tail: [u32; VECTOR] =
        core::array::from_fn(|lane| if whole + lane < shape.lanes { u32::MAX } else { 0 });
    let mut active = 0;
    for slot in 0..shape.height {
        let (vectors, _) = page[slot * shape.lanes..][..whole + VECTOR].as_chunks::<VECTOR>();
        let (last, rest) = vectors.split_last().expect("there is a tail");
        let mut any: [u32; VECTOR] = core::array::from_fn(|lane| last[lane] & tail[lane]);
        for vector in rest {
            any = core::array::from_fn(|lane| any[lane] | vector[lane]);
        }
        active |= u64::from(any != [0; VECTOR]) << slot;
    }
    active
}

#[inline(always)]
pub(super) fn write(shape: Shape, page: &[u32], active: u64, bits: &mut BitWriter<'_>) {
    write_slots(shape, active, bits);
    let slots = Slots::new(shape, active);
    let (count, padded) = (slots.count, slots.padded());
    if count == 0 {
        return;
    }
    let [mut numbers, mut widths, mut codes, mut lengths] = [[0; PAGE]; 4];
    for lane in 0..shape.lanes {
        slots.gather(&page[lane..], &mut numbers);
        let (mut total, mut widest) = (0, 0);
        for index in 0..padded {
            numbers[index] = zigzag(numbers[index]);
            widths[index] = width(numbers[index]);
            total += widths[index];
            widest = widest.max(widths[index]);
        }
        if widest == 0 {
            bits.put(0, 1);
            continue;
        }
        let unary = total + count as u32 <= WIDTH_BITS * count as u32;
        bits.put(1 | u64::from(unary) << 1, 2);
        for index in 0..padded {
            let (code, length) = if unary {
                (1 << widths[index], widths[index] + 1)
            } else {
                (widths[index], WIDTH_BITS)
            };
            (codes[index], lengths[index]) = if index < count { (code, length) } else { (0, 0) };
        }
        put_all(bits, &codes, &lengths, padded, if unary { widest + 1 } else { WIDTH_BITS });
        for index in 0..padded {
            codes[index] = numbers[index] ^ leading_one(widths[index]);
            lengths[index] = digits(widths[index]);
        }
        put_all(bits, &codes, &lengths, padded, digits(widest));
    }
}

/// Reads a row. `visit` gets each lane that has numbers, and the bits that they took.
#[inline(always)]
pub(super) fn read(
    shape: Shape,
    bits: &mut BitReader<'_>,
    mut visit: impl FnMut(usize, &Slots, &Column, usize),
) {
    let slots = Slots::new(shape, read_slots(shape, bits));
    let (count, padded) = (slots.count, slots.padded());
    if count == 0 {
        return;
    }
    let [mut numbers, mut widths, mut lengths] = [[0; PAGE]; 3];
    let mut ends = [0; PAGE * 2 + 1];
    for lane in 0..shape.lanes {
        let (start, header) = (bits.at, bits.peek());
        bits.at += 1 + (header & 1) as usize;
        match header & 3 {
            3 => take_unary(bits, &mut ends, &mut widths, count, padded),
            1 => take_widths(bits, &mut widths, count, padded),
            _ => continue,
        }
        let mut longest = 0;
        for index in 0..padded {
            lengths[index] = if index < count { digits(widths[index]) } else { 0 };
            longest = longest.max(lengths[index]);
        }
        match longest {
            0..=7 => take_groups::<8>(bits, &lengths, &mut numbers, padded),
            8..=14 => take_groups::<4>(bits, &lengths, &mut numbers, padded),
            15..=28 => take_groups::<2>(bits, &lengths, &mut numbers, padded),
            _ => take_groups::<1>(bits, &lengths, &mut numbers, padded),
        }
        for index in 0..padded {
            numbers[index] = unzigzag(numbers[index] | leading_one(widths[index] & WIDEST));
        }
        visit(lane, &slots, &numbers, bits.at - start);
    }
}

/// Where the active slots start in a page.
#[derive(Debug)]
pub(super) struct Slots {
    offsets: Column,
    count: usize,
}

impl Slots {
    #[inline(always)]
    fn new(shape: Shape, active: u64) -> Self {
        let mut offsets = [0; PAGE];
        for (offset, slot) in offsets.iter_mut().zip(ones(active)) {
            *offset = (slot * shape.lanes) as u32;
        }
        Self { offsets, count: active.count_ones() as usize }
    }

    #[inline(always)]
    fn padded(&self) -> usize {
        self.count.next_multiple_of(VECTOR).min(PAGE)
    }

    #[inline(always)]
    fn gather(&self, lane: &[u32], numbers: &mut Column) {
        for (number, &offset) in numbers.iter_mut().zip(&self.offsets[..self.count]) {
            *number = lane[offset as usize];
        }
    }

    /// Combines each number with the word that it belongs to. `lane` starts at slot 0's word.
    #[inline(always)]
    pub fn scatter(&self, numbers: &Column, lane: &mut [u32], combine: impl Fn(u32, u32) -> u32) {
        for (&number, &offset) in numbers.iter().zip(&self.offsets[..self.count]) {
            lane[offset as usize] = combine(lane[offset as usize], number);
        }
    }
}

#[inline(always)]
fn write_slots(shape: Shape, active: u64, bits: &mut BitWriter<'_>) {
    if shape.height == 1 {
        return bits.put(active, 1);
    }
    let count = active.count_ones();
    bits.put(count.into(), SLOT_BITS + 1);
    if count <= FEW || count >= PAGE as u32 - FEW {
        for slot in ones(if count <= FEW { active } else { !active }) {
            bits.put(slot as u64, SLOT_BITS);
        }
    } else {
        bits.put(low_bits(active, 32), 32);
        bits.put(active >> 32, 32);
    }
}

#[inline(always)]
fn read_slots(shape: Shape, bits: &mut BitReader<'_>) -> u64 {
    if shape.height == 1 {
        return bits.take(1);
    }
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

/// Writes codes of at most `longest` bits, as many at a time as are sure to fit a window.
#[inline(always)]
fn put_all(bits: &mut BitWriter<'_>, codes: &Column, lengths: &Column, count: usize, longest: u32) {
    match longest {
        0 => {}
        1..=7 => put_groups::<8>(bits, codes, lengths, count),
        8..=14 => put_groups::<4>(bits, codes, lengths, count),
        15..=28 => put_groups::<2>(bits, codes, lengths, count),
        _ => put_groups::<1>(bits, codes, lengths, count),
    }
}

#[inline(always)]
fn put_groups<const N: usize>(
    bits: &mut BitWriter<'_>,
    codes: &Column,
    lengths: &Column,
    count: usize,
) {
    for (codes, lengths) in codes[..count].as_chunks::<N>().0.iter().zip(lengths.as_chunks::<N>().0)
    {
        let (mut group, mut length) = (0, 0);
        for index in 0..N {
            group |= u64::from(codes[index]) << length;
            length += lengths[index];
        }
        bits.put(group, length);
    }
}

#[inline(always)]
fn take_groups<const N: usize>(
    bits: &mut BitReader<'_>,
    lengths: &Column,
    numbers: &mut Column,
    count: usize,
) {
    let groups = numbers[..count].as_chunks_mut::<N>().0;
    for (numbers, lengths) in groups.iter_mut().zip(lengths.as_chunks::<N>().0) {
        let mut window = bits.peek();
        for index in 0..N {
            numbers[index] = low_bits(window, lengths[index]) as u32;
            window >>= lengths[index];
            bits.at += lengths[index] as usize;
        }
    }
}

#[inline(always)]
fn take_widths(bits: &mut BitReader<'_>, widths: &mut Column, count: usize, padded: usize) {
    let end = bits.at + count * WIDTH_BITS as usize;
    for widths in widths[..padded].as_chunks_mut::<VECTOR>().0 {
        let window = bits.take(VECTOR as u32 * WIDTH_BITS);
        let halves = [window as u32, (window >> (4 * WIDTH_BITS)) as u32];
        *widths = core::array::from_fn(|i| halves[i / 4] >> (i as u32 % 4 * WIDTH_BITS) & WIDEST);
    }
    bits.at = end;
}

/// Finds where each unary code ends, a window at a time. `ends[0]` stays zero.
#[inline(always)]
fn take_unary(
    bits: &mut BitReader<'_>,
    ends: &mut [u32; PAGE * 2 + 1],
    widths: &mut Column,
    count: usize,
    padded: usize,
) {
    let (mut ahead, mut found) = (*bits, 0);
    while found < count {
        let base = (ahead.at - bits.at) as u32 + 1;
        let mut window = ahead.take(WINDOW);
        let here = (window.count_ones() as usize).min(count - found);
        assert!(here > 0, "a unary code is shorter than a window");
        for ends in ends[found + 1..][..here.next_multiple_of(VECTOR)].as_chunks_mut::<VECTOR>().0 {
            for end in ends {
                *end = base + window.trailing_zeros();
                window &= window.wrapping_sub(1);
            }
        }
        found += here;
    }
    for index in 0..padded {
        widths[index] = ends[index + 1].wrapping_sub(ends[index]).wrapping_sub(1);
    }
    bits.at += ends[count] as usize;
}

#[inline(always)]
fn zigzag(number: u32) -> u32 {
    number << 1 ^ (number as i32 >> 31) as u32
}

#[inline(always)]
fn unzigzag(number: u32) -> u32 {
    number >> 1 ^ (number & 1).wrapping_neg()
}

/// The bits in `number`, up to [`WIDEST`]. AVX2 cannot count zeros, but it can convert to floats.
#[inline(always)]
fn width(number: u32) -> u32 {
    // Clearing the bit below the top one stops the conversion from rounding up to a power of two.
    let exponent = ((number & !(number >> 1)) as i32 as f32).to_bits() >> 23;
    exponent.saturating_sub(126).min(WIDEST)
}

/// The bits that are stored of a number of this width.
#[inline(always)]
fn digits(width: u32) -> u32 {
    if width == WIDEST { 32 } else { width.saturating_sub(1) }
}

/// The bit that a width implies.
#[inline(always)]
fn leading_one(width: u32) -> u32 {
    if width == WIDEST { 0 } else { 1 << width >> 1 }
}
