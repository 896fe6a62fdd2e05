//! The code for one lane of up to 64 slots.
//!
//! A bit says whether any number is not zero. Then come all the widths, in unary or in five bits,
//! whichever is shorter, and then all the numbers without their leading ones. With the widths kept
//! apart, eight numbers can be packed or unpacked at once.

use super::bits::{BitReader, BitWriter};
use super::row::PAGE;
use super::simd::{VECTOR, Vector};

const WIDTH_BITS: u32 = 5;
/// Stands for 31 and 32 bits alike, so these numbers keep their leading one.
const WIDEST: u32 = 31;

/// All ones for the first `count` numbers of a column, and zero for the rest of its vectors.
#[inline(always)]
fn in_use(count: usize) -> &'static [[u32; VECTOR]] {
    static MASKS: [[u32; PAGE]; 2] = [[u32::MAX; PAGE], [0; PAGE]];
    MASKS.as_flattened()[PAGE - count..][..count.next_multiple_of(VECTOR)].as_chunks().0
}

/// Writes the first `count` of `numbers`, and uses both slices as scratch space.
#[inline(always)]
pub(super) fn write<V: Vector>(
    numbers: &mut [V],
    widths: &mut [V],
    count: usize,
    bits: &mut BitWriter<'_>,
) {
    let (masks, one) = (in_use(count), V::all(1));
    let (numbers, widths) = (&mut numbers[..masks.len()], &mut widths[..masks.len()]);
    let (mut total, mut widest) = (V::all(0), V::all(0));
    for index in 0..masks.len() {
        numbers[index] = zigzag(numbers[index]).and(V::new(masks[index]));
        widths[index] = width(numbers[index]);
        (total, widest) = (total.add(widths[index]), widest.max(widths[index]));
    }
    if widest.is_zero() {
        return bits.put(0, 1);
    }
    let unary = total.running_sum().last() <= (WIDTH_BITS - 1) * count as u32;
    // A bound is enough to choose how many codes are joined, and is quicker than the maximum.
    let mut bound = 32;
    for limit in [16, 8] {
        bound = if V::all(limit - 1).less(widest).is_zero() { limit } else { bound };
    }
    bits.put(1 | u64::from(unary) << 1, 2);
    for (&width, &mask) in widths.iter().zip(masks) {
        let mask = V::new(mask);
        if unary {
            bits.put_all(one.shl(width).and(mask), width.add(one).and(mask), bound);
        } else {
            bits.put_all(width, V::all(WIDTH_BITS).and(mask), WIDTH_BITS);
        }
    }
    for (&number, &width) in numbers.iter().zip(&*widths) {
        bits.put_all(number.xor(leading_one(width)), digits(width), bound);
    }
}

/// Reads `count` numbers, and zeros to fill the last vector. Says whether any is not zero.
#[inline(always)]
pub(super) fn read<V: Vector>(
    numbers: &mut [V],
    count: usize,
    ends: &mut Ends,
    bits: &mut BitReader<'_>,
) -> bool {
    let (masks, one) = (in_use(count), V::all(1));
    let numbers = &mut numbers[..masks.len()];
    let header = bits.take(2);
    if header & 1 == 0 {
        bits.at -= 1;
        numbers.fill(V::all(0));
        return false;
    }
    if header & 2 == 0 {
        for (width, &mask) in numbers.iter_mut().zip(masks) {
            *width = bits.take_all(V::all(WIDTH_BITS).and(V::new(mask)));
        }
    } else {
        ends.find(*bits, count);
        let mut total = V::all(0);
        for (index, (width, &mask)) in numbers.iter_mut().zip(masks).enumerate() {
            *width = ends.lengths::<V>(index).sub(one).and(V::new(mask));
            total = total.add(*width);
        }
        bits.at += total.running_sum().last() as usize + count;
    }
    for number in numbers {
        let width = *number;
        *number = unzigzag(bits.take_all(digits(width)).or(leading_one(width)));
    }
    true
}

/// Where each unary code ends, modulo 64, after a first entry of zero.
pub(super) struct Ends([u8; 1 + PAGE * 2]);

impl Ends {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; 1 + PAGE * 2])
    }

    #[inline(always)]
    fn find(&mut self, mut bits: BitReader<'_>, count: usize) {
        /// For each byte, the positions just past its ones.
        static PAST_ONES: [u64; 256] = {
            let mut table = [0; 256];
            let mut byte = 1_usize;
            while byte < 256 {
                table[byte] = table[byte & (byte - 1)] << 8 | (byte.trailing_zeros() as u64 + 1);
                byte += 1;
            }
            table
        };
        const EACH_BYTE: u64 = u64::MAX / 0xff;

        let (mut found, mut base) = (0, 0);
        while found < count {
            let window = bits.take(56);
            assert!(window != 0, "a unary code is shorter than a window");
            for &byte in &window.to_le_bytes()[..7] {
                let ends = PAST_ONES[usize::from(byte)] + base;
                self.0[1 + found % (PAGE * 2)..][..8].copy_from_slice(&ends.to_le_bytes());
                found += byte.count_ones() as usize;
                base += 8 * EACH_BYTE;
            }
            base &= 63 * EACH_BYTE;
        }
    }

    #[inline(always)]
    fn lengths<V: Vector>(&self, vector: usize) -> V {
        let at = |start: usize| *self.0[start..].first_chunk().expect("there is room");
        V::widen(at(vector * VECTOR + 1)).sub(V::widen(at(vector * VECTOR))).and(V::all(63))
    }
}

#[inline(always)]
fn zigzag<V: Vector>(number: V) -> V {
    number.add(number).xor(number.less(V::all(0)))
}

#[inline(always)]
fn unzigzag<V: Vector>(number: V) -> V {
    number.shr(V::all(1)).xor(V::all(0).sub(number.and(V::all(1))))
}

/// The bits in each number, up to [`WIDEST`], read off its exponent as a float.
#[inline(always)]
fn width<V: Vector>(number: V) -> V {
    // Clearing the bit below the top one stops the conversion from rounding up to a power of two.
    let exponent = number.without(number.shr(V::all(1))).float_bits().shr(V::all(23));
    exponent.sub(V::all(126)).max(V::all(0)).min(V::all(WIDEST))
}

/// The bits that are stored of a number of this width.
#[inline(always)]
fn digits<V: Vector>(width: V) -> V {
    let extra = V::all(WIDEST - 1).less(width).and(V::all(2));
    width.sub(V::all(1)).max(V::all(0)).add(extra)
}

/// The bit that a width implies. There is none at a width of zero, or above 32 digits.
#[inline(always)]
fn leading_one<V: Vector>(width: V) -> V {
    width.min(V::all(1)).shl(digits(width))
}
