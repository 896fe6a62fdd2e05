//! The code for one lane of up to 64 slots.
//!
//! A bit says whether any number is not zero, and a few more which [`Code`] is shortest for them.
//! Widths are kept apart from digits, so that eight numbers can be packed or unpacked at once.

mod code;
mod interleaved;
mod unary;

pub(super) use unary::Ends;

use super::bits::{BitReader, BitWriter, ones};
use super::row::{PAGE, SLOT_BITS};
use super::simd::{VECTOR, Vector};
use code::{Code, LIST_LENGTH_BITS};

pub(super) const WIDTH_BITS: u32 = 5;
/// Stands for 31 and 32 bits alike, so these numbers keep their leading one.
const WIDEST: u32 = 31;

/// How many widths fit in a word.
const STACKED: usize = 6;
/// The bits that hold any number of this width, with its leading one.
#[inline(always)]
fn whole_bits(width: u32) -> u32 {
    width + u32::from(width == WIDEST)
}

/// All ones for the first `count` numbers of a column, and zero for the rest of its vectors.
#[inline(always)]
fn in_use(count: usize) -> &'static [[u32; VECTOR]] {
    static MASKS: [[u32; PAGE]; 2] = [[u32::MAX; PAGE], [0; PAGE]];
    MASKS.as_flattened()[PAGE - count..][..count.next_multiple_of(VECTOR)].as_chunks().0
}

/// Writes the first `count` of `numbers`, given whether any is not zero. It uses both slices as
/// scratch space.
#[inline(always)]
pub(super) fn write<V: Vector>(
    numbers: &mut [V],
    any: bool,
    widths: &mut [V],
    count: usize,
    bits: &mut BitWriter<'_>,
) {
    if !any {
        return bits.put(0, 1);
    }
    let masks = in_use(count);
    let one = V::all(1);
    let numbers = &mut numbers[..masks.len()];
    let widths = &mut widths[..masks.len()];
    let last = masks.len() - 1;
    numbers[last] = numbers[last].and(V::new(masks[last]));
    // The high half counts the numbers that are not zero.
    let mut totals = V::all(0);
    let mut widest = V::all(0);
    for index in 0..masks.len() {
        numbers[index] = zigzag(numbers[index]);
        widths[index] = width(numbers[index]);
        totals = totals.add(widths[index]).add(widths[index].min(one).shl(V::all(16)));
        widest = widest.max(widths[index]);
    }
    let totals = totals.running_sum().last();
    let widest = widest.greatest();
    let code = Code::shortest(count, totals & 0xffff, widest, totals >> 16);
    code.write(count, bits);
    match code {
        Code::Listed => return write_listed(numbers, widths, bits),
        Code::Even => {
            bits.put(widest.into(), WIDTH_BITS.into());
            let length = whole_bits(widest);
            for (width, &mask) in widths.iter_mut().zip(masks) {
                *width = V::all(length).and(V::new(mask));
            }
            return interleaved::write(
                numbers,
                widths,
                #[inline(always)]
                |number, length| (number, length),
                length,
                bits,
            );
        }
        Code::Unary => {
            for (&width, &mask) in widths.iter().zip(masks) {
                let mask = V::new(mask);
                bits.put_all(one.shl(width).and(mask), width.add(one).and(mask), widest + 1);
            }
        }
        Code::Widths => {
            for (widths, masks) in widths.chunks(STACKED).zip(masks.chunks(STACKED)) {
                let mut stack = V::all(0);
                for &width in widths.iter().rev() {
                    stack = stack.shl(V::all(WIDTH_BITS)).or(width);
                }
                bits.put_all(stack, stack_bits(masks), WIDTH_BITS * widths.len() as u32);
            }
        }
    }
    interleaved::write(
        numbers,
        widths,
        #[inline(always)]
        |number, width| without_leading_one(number, width),
        whole_bits(widest),
        bits,
    );
}

#[inline(always)]
fn without_leading_one<V: Vector>(number: V, width: V) -> (V, V) {
    let digits = digits(width);
    (number.without(V::all(u32::MAX).shl(digits)), digits)
}

/// The bits that the widths of some vectors take, when those at each position share a word.
#[inline(always)]
fn stack_bits<V: Vector>(masks: &[[u32; VECTOR]]) -> V {
    let mut bits = V::all(0);
    for &mask in masks {
        bits = bits.add(V::all(WIDTH_BITS).and(V::new(mask)));
    }
    bits
}

#[inline(always)]
fn write_listed<V: Vector>(numbers: &[V], widths: &[V], bits: &mut BitWriter<'_>) {
    let mut busy = 0;
    for &width in widths.iter().rev() {
        busy = busy << VECTOR | u64::from(V::all(0).less(width).signs());
    }
    bits.put((busy.count_ones() - 1).into(), LIST_LENGTH_BITS as u64);
    for position in ones(busy) {
        let width = widths[position / VECTOR].numbers()[position % VECTOR];
        bits.put(
            position as u64 | u64::from(width) << SLOT_BITS,
            SLOT_BITS as u64 + u64::from(WIDTH_BITS),
        );
        put_digits(numbers[position / VECTOR].numbers()[position % VECTOR], width, bits);
    }
}

/// Writes one number that is not zero, without the one that its width implies.
#[inline(always)]
pub(super) fn put_digits(number: u32, width: u32, bits: &mut BitWriter<'_>) {
    let length = if width == WIDEST { 32 } else { width - 1 };
    bits.put(u64::from(number) & ((1 << length) - 1), length.into());
}

#[inline(always)]
pub(super) fn take_digits(width: u32, bits: &mut BitReader<'_>) -> u32 {
    if width == WIDEST {
        bits.take(32) as u32
    } else {
        bits.take(width as usize - 1) as u32 | 1 << (width - 1)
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
    let masks = in_use(count);
    let numbers = &mut numbers[..masks.len()];
    match Code::read(count, bits) {
        None => {
            numbers.fill(V::all(0));
            return false;
        }
        Some(Code::Listed) => {
            read_listed(numbers, bits);
            return true;
        }
        Some(Code::Even) => {
            let length = V::all(whole_bits(bits.take(WIDTH_BITS as usize) as u32));
            for (number, &mask) in numbers.iter_mut().zip(masks) {
                *number = length.and(V::new(mask));
            }
            interleaved::read(
                numbers,
                #[inline(always)]
                |length| length,
                #[inline(always)]
                |_, number| unzigzag(number),
                bits,
            );
            return true;
        }
        Some(Code::Widths) => {
            for (widths, masks) in numbers.chunks_mut(STACKED).zip(masks.chunks(STACKED)) {
                let mut stack = bits.take_all(stack_bits::<V>(masks));
                for width in widths {
                    *width = stack.and(V::all(WIDEST));
                    stack = stack.shr(V::all(WIDTH_BITS));
                }
            }
        }
        Some(Code::Unary) => {
            ends.find(*bits, count);
            let mut total = V::all(0);
            for (index, (width, &mask)) in numbers.iter_mut().zip(masks).enumerate() {
                *width = ends.lengths::<V>(index).sub(V::all(1)).and(V::new(mask));
                total = total.add(*width);
            }
            bits.at += total.running_sum().last() as usize + count;
        }
    }
    interleaved::read(
        numbers,
        #[inline(always)]
        |width| digits(width),
        #[inline(always)]
        |width, digits| unzigzag(digits.or(leading_one(width))),
        bits,
    );
    true
}

#[inline(always)]
fn read_listed<V: Vector>(numbers: &mut [V], bits: &mut BitReader<'_>) {
    numbers.fill(V::all(0));
    for _ in 0..=bits.take(LIST_LENGTH_BITS) {
        let head = bits.take(SLOT_BITS + WIDTH_BITS as usize) as usize;
        let position = head % PAGE;
        let number = take_digits((head >> SLOT_BITS) as u32, bits);
        let elsewhere = V::new([0, 1, 2, 3, 4, 5, 6, 7]).xor(V::all((position % VECTOR) as u32));
        let number = unzigzag(V::all(number)).and(elsewhere.less(V::all(1)));
        numbers[position / VECTOR] = numbers[position / VECTOR].or(number);
    }
}

#[inline(always)]
pub(super) fn zigzag<V: Vector>(number: V) -> V {
    number.add(number).xor(number.less(V::all(0)))
}

#[inline(always)]
pub(super) fn unzigzag<V: Vector>(number: V) -> V {
    number.shr(V::all(1)).xor(V::all(0).sub(number.and(V::all(1))))
}

/// The bits in each number, up to [`WIDEST`], read off its exponent as a float.
#[inline(always)]
pub(super) fn width<V: Vector>(number: V) -> V {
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
