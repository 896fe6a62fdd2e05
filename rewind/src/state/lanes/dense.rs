//! Elements that are a few small numbers, which lie side by side in a list.

use super::{LaneReader, LaneWriter, NoLinks};
use crate::state::{Lanes, Rewind, for_index};
#[cfg(feature = "file")]
use alloc::{vec, vec::Vec};

/// The lanes of a slot in such a list.
pub(crate) const DENSE_LANES: usize = 8;

const MOST_NUMBERS: usize = 8;
const MOST_BITS: usize = 64;

/// How an element's numbers are packed, lowest bits first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dense {
    /// The bits of each number, and then zeros.
    widths: [u8; MOST_NUMBERS],
    numbers: usize,
    used_bits: usize,
}

impl Dense {
    pub const fn number(bits: usize) -> Self {
        let mut widths = [0; MOST_NUMBERS];
        widths[0] = bits as u8;
        Self { widths, numbers: 1, used_bits: bits }
    }

    /// A number of 32 bits shares with no other, as storage may have to quantize it.
    pub const fn then(mut self, next: Self) -> Option<Self> {
        self.used_bits += next.used_bits;
        if self.widths[0] == 32 || next.widths[0] == 32 || self.used_bits > MOST_BITS {
            return None;
        }
        for_index!(index in next.numbers, {
            self.widths[self.numbers + index] = next.widths[index];
        });
        self.numbers += next.numbers;
        Some(self)
    }

    /// The bits that an element takes: 8, 16, 32 or 64.
    pub const fn bits(self) -> usize {
        self.used_bits.next_power_of_two()
    }

    pub const fn per_slot(self) -> usize {
        DENSE_LANES * 32 / self.bits()
    }

    /// The element at `index` of some packed `lanes`.
    #[inline]
    pub fn element(self, lanes: &[u32], index: usize) -> u64 {
        let bits = self.bits();
        if bits == 64 {
            return u64::from(lanes[index * 2]) | u64::from(lanes[index * 2 + 1]) << 32;
        }
        u64::from(lanes[index * bits / 32]) >> (index * bits % 32) & low_bits(bits)
    }

    /// The own lanes of the element at `index`, and then zeros. A negative number is not extended.
    pub fn lanes_of(self, lanes: &[u32], index: usize) -> [u32; MOST_NUMBERS] {
        self.split(self.element(lanes, index))
    }

    /// The own lanes of `count` elements, one after another.
    #[cfg(feature = "file")]
    pub fn unpack(self, lanes: &[u32], count: usize) -> Vec<u32> {
        let own = |index| self.lanes_of(lanes, index).into_iter().take(self.numbers);
        (0..count).flat_map(own).collect()
    }

    /// The reverse, padded to whole slots.
    #[cfg(feature = "file")]
    pub fn pack(self, own_lanes: &[u32]) -> Vec<u32> {
        let elements = own_lanes.chunks_exact(self.numbers);
        let mut lanes = vec![0; elements.len().div_ceil(self.per_slot()) * DENSE_LANES];
        for (index, own) in elements.enumerate() {
            let element = self.join(own);
            let at = index * self.bits();
            lanes[at / 32] |= (element as u32) << (at % 32);
            if self.bits() == 64 {
                lanes[at / 32 + 1] = (element >> 32) as u32;
            }
        }
        lanes
    }

    #[inline(always)]
    fn join(&self, numbers: &[u32]) -> u64 {
        let mut element = 0;
        let mut shift = 0;
        for_index!(index in self.numbers, {
            element |= (numbers[index] as u64 & low_bits(self.widths[index] as usize)) << shift;
            shift += self.widths[index];
        });
        element
    }

    #[inline(always)]
    fn split(&self, mut element: u64) -> [u32; MOST_NUMBERS] {
        let mut numbers = [0; MOST_NUMBERS];
        for_index!(index in self.numbers, {
            numbers[index] = (element & low_bits(self.widths[index] as usize)) as u32;
            element >>= self.widths[index];
        });
        numbers
    }
}

#[inline(always)]
const fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// For code that is compiled for every type of element, but only runs for those that have one.
const fn dense<T: Rewind + ?Sized>() -> Dense {
    match Lanes::dense::<T>() {
        Some(dense) => dense,
        None => Dense::number(32),
    }
}

/// How many elements go between their type and `lanes` at once.
const CHUNK: usize = 256;

/// Packs as many elements as `lanes` has room for, and zeros after the last.
#[inline]
pub(crate) fn write<T: Rewind + ?Sized>(items: &[T::Snapshot], lanes: &mut [u32]) {
    match const { dense::<T>().bits() } {
        8 => write_as::<T, 1>(items, lanes),
        16 => write_as::<T, 2>(items, lanes),
        32 => write_as::<T, 4>(items, lanes),
        _ => write_as::<T, 8>(items, lanes),
    }
}

#[inline]
fn write_as<T: Rewind + ?Sized, const BYTES: usize>(items: &[T::Snapshot], lanes: &mut [u32]) {
    let mut numbers = [0; MOST_NUMBERS];
    let mut sink = NoLinks;
    let to = &mut LaneWriter::detached(&mut sink, &mut numbers);
    let mut chunk = [[0; BYTES]; CHUNK];
    let mut rest = items;
    for lanes in lanes.chunks_mut(CHUNK * BYTES / 4) {
        let items;
        (items, rest) = rest.split_at(rest.len().min(lanes.len() * 4 / BYTES));
        let chunk = &mut chunk[..items.len()];
        for_index!(index in items.len(), {
            to.start_again(const { dense::<T>().numbers });
            T::__write(&items[index], to);
            if const { dense::<T>().used_bits == 8 } {
                chunk[index][0] = to.written()[0] as u8;
            } else {
                let bytes = const { &dense::<T>() }.join(to.written()).to_le_bytes();
                for_index!(byte in BYTES, { chunk[index][byte] = bytes[byte]; });
            }
        });
        bytes_to_lanes(chunk.as_flattened(), lanes);
    }
}

/// Reads the elements in `lanes` over `items`, and returns how many there were room for.
#[inline]
pub(crate) fn read<T: Rewind + ?Sized>(lanes: &[u32], items: &mut [T::Snapshot]) -> usize {
    match const { dense::<T>().bits() } {
        8 => read_as::<T, 1>(lanes, items),
        16 => read_as::<T, 2>(lanes, items),
        32 => read_as::<T, 4>(lanes, items),
        _ => read_as::<T, 8>(lanes, items),
    }
}

#[inline]
fn read_as<T: Rewind + ?Sized, const BYTES: usize>(
    lanes: &[u32],
    items: &mut [T::Snapshot],
) -> usize {
    let count = items.len().min(lanes.len() * 4 / BYTES);
    let mut chunk = [[0; BYTES]; CHUNK];
    for (items, lanes) in items[..count].chunks_mut(CHUNK).zip(lanes.chunks(CHUNK * BYTES / 4)) {
        lanes_to_bytes(lanes, chunk.as_flattened_mut());
        let chunk = &chunk[..items.len()];
        for_index!(index in items.len(), {
            items[index] = if const { dense::<T>().used_bits == 8 } {
                LaneReader::detached::<T>(&[chunk[index][0] as u32])
            } else {
                let mut bytes = [0; 8];
                for_index!(byte in BYTES, { bytes[byte] = chunk[index][byte]; });
                unpacked::<T>(u64::from_le_bytes(bytes))
            };
        });
    }
    count
}

/// The first element in `lanes`.
#[inline]
pub(super) fn first<T: Rewind + ?Sized>(lanes: &[u32]) -> T::Snapshot {
    unpacked::<T>(const { dense::<T>() }.element(lanes, 0))
}

#[inline(always)]
fn unpacked<T: Rewind + ?Sized>(element: u64) -> T::Snapshot {
    LaneReader::detached::<T>(&const { &dense::<T>() }.split(element))
}

// These two are compiled once, here, where a debug build can have them optimised.

/// Fills the rest of `lanes` with zeros.
#[inline(never)]
fn bytes_to_lanes(bytes: &[u8], lanes: &mut [u32]) {
    let (words, tail) = bytes.as_chunks();
    let (filled, padding) = lanes.split_at_mut(words.len());
    filled.iter_mut().zip(words).for_each(|(lane, &word)| *lane = u32::from_le_bytes(word));
    if let [last, padding @ ..] = padding {
        *last = tail.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        padding.fill(0);
    }
}

#[inline(never)]
fn lanes_to_bytes(lanes: &[u32], bytes: &mut [u8]) {
    let words = bytes.as_chunks_mut().0.iter_mut();
    words.zip(lanes).for_each(|(word, lane)| *word = lane.to_le_bytes());
}
