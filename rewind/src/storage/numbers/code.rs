//! Which way a lane's numbers are written.

use super::{WIDTH_BITS, whole_bits};
use crate::storage::bits::{BitReader, BitWriter};
use crate::storage::row::SLOT_BITS;

/// With fewer numbers than this, the bits that tell four codes apart would not pay.
const MANY: usize = 5;
pub(super) const LIST_LENGTH_BITS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Code {
    /// All the widths in unary, and then all the numbers without their leading ones.
    Unary,
    /// The same, with widths of five bits.
    Widths,
    /// One width, and all the numbers whole. It is for noise, and for counters that run together.
    Even,
    /// How many are not zero, and the position, width and digits of each.
    Listed,
}

impl Code {
    /// Given the sum and the greatest of the widths, and how many are not zero.
    #[inline(always)]
    pub fn shortest(count: usize, total: u32, widest: u32, busy: u32) -> Self {
        // Each size is without the digits of the first two codes.
        let unary = total + count as u32;
        let widths = WIDTH_BITS * count as u32;
        let (code, size) =
            if unary <= widths { (Self::Unary, unary) } else { (Self::Widths, widths) };
        if count < MANY {
            return code;
        }
        let listed = 2 + LIST_LENGTH_BITS as u32 + busy * (SLOT_BITS as u32 + WIDTH_BITS);
        let even = 2 + WIDTH_BITS + count as u32 * whole_bits(widest) - (total - busy);
        if busy <= 1 << LIST_LENGTH_BITS && listed < size.min(even) {
            Self::Listed
        } else if even < size {
            Self::Even
        } else {
            code
        }
    }

    #[inline(always)]
    pub fn write(self, count: usize, bits: &mut BitWriter<'_>) {
        match self {
            Self::Unary => bits.put(0b11, 2),
            Self::Widths => bits.put(0b001, if count < MANY { 2 } else { 3 }),
            Self::Even => bits.put(0b0101, 4),
            Self::Listed => bits.put(0b1101, 4),
        }
    }

    /// `None` if all the numbers are zero.
    #[inline(always)]
    pub fn read(count: usize, bits: &mut BitReader<'_>) -> Option<Self> {
        let header = bits.take(4);
        let (code, length) = match header {
            _ if header & 1 == 0 => (None, 1),
            _ if header & 2 != 0 => (Some(Self::Unary), 2),
            _ if count < MANY => (Some(Self::Widths), 2),
            0b0101 => (Some(Self::Even), 4),
            0b1101 => (Some(Self::Listed), 4),
            _ => (Some(Self::Widths), 3),
        };
        bits.at -= 4 - length;
        code
    }
}
