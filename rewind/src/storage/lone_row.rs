//! The code for a page of one slot, where there are no other slots to choose a code with.
//!
//! A bit says whether each vector of lanes has any number that is not zero, and a bit for each of
//! its lanes which. Each such number is its width, and its digits without the leading one.

use super::bits::{BitReader, BitWriter, ones};
use super::numbers::{WIDTH_BITS, put_digits, take_digits, unzigzag, width, zigzag};
use super::row::Visitor;
use super::simd::{VECTOR, Vector};

/// If most of a row's widths fit in this many bits, they take no more. Zero leads a longer one.
const SHORT_WIDTH_BITS: u32 = 3;
const WIDEST_SHORT: u32 = (1 << SHORT_WIDTH_BITS) - 1;

/// The `lanes` of a padded page from `first` on, zigzagged, with zeros for any that overhang.
#[inline(always)]
fn load<V: Vector>(page: &[u32], lanes: usize, first: usize) -> V {
    let in_use = V::new([0, 1, 2, 3, 4, 5, 6, 7]).less(V::all((lanes - first) as u32));
    zigzag(V::load(&page[first..]).and(in_use))
}

#[inline(always)]
pub(super) fn write<V: Vector>(lanes: usize, page: &[u32], bits: &mut BitWriter<'_>) {
    let mut busy = 0;
    let mut long = 0;
    for first in (0..lanes).step_by(VECTOR) {
        let widths = width(load::<V>(page, lanes, first));
        busy += V::all(0).less(widths).signs().count_ones();
        long += V::all(WIDEST_SHORT).less(widths).signs().count_ones();
    }
    let is_short = busy * SHORT_WIDTH_BITS + long * WIDTH_BITS < busy * WIDTH_BITS;
    bits.put(is_short.into(), 1);
    for first in (0..lanes).step_by(VECTOR) {
        let numbers = load::<V>(page, lanes, first);
        let widths = width(numbers);
        let busy = u64::from(V::all(0).less(widths).signs());
        if busy == 0 {
            bits.put(0, 1);
            continue;
        }
        bits.put(1 | busy << 1, 1 + (lanes - first).min(VECTOR) as u64);
        for lane in ones(busy) {
            let width = widths.numbers()[lane];
            let (code, length) = match is_short {
                true if width <= WIDEST_SHORT => (width, SHORT_WIDTH_BITS),
                true => (width << SHORT_WIDTH_BITS, SHORT_WIDTH_BITS + WIDTH_BITS),
                false => (width, WIDTH_BITS),
            };
            bits.put(code.into(), length.into());
            put_digits(numbers.numbers()[lane], width, bits);
        }
    }
}

#[inline(always)]
pub(super) fn read<V: Vector>(
    lanes: usize,
    bits: &mut BitReader<'_>,
    visitor: &mut impl Visitor<V>,
) {
    let is_short = bits.take(1) == 1;
    for first in (0..lanes).step_by(VECTOR) {
        if bits.take(1) == 0 {
            continue;
        }
        let mut numbers = [0; VECTOR];
        for lane in ones(bits.take((lanes - first).min(VECTOR))) {
            let start = bits.at;
            let short = if is_short { bits.take(SHORT_WIDTH_BITS as usize) } else { 0 };
            let width = if short == 0 { bits.take(WIDTH_BITS as usize) } else { short };
            numbers[lane] = take_digits(width as u32, bits);
            visitor.cost(first + lane, bits.at - start + 1);
        }
        visitor.begin(first);
        visitor.numbers(first, unzigzag(V::new(numbers)));
    }
}
