use crate::storage::bits::BitReader;
use crate::storage::row::PAGE;
use crate::storage::simd::{VECTOR, Vector};

/// Where each unary code ends, modulo 64, after a first entry of zero.
pub(in crate::storage) struct Ends([u8; 1 + PAGE * 2]);

impl Ends {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; 1 + PAGE * 2])
    }

    #[inline(always)]
    pub fn find(&mut self, mut bits: BitReader<'_>, count: usize) {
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
    pub fn lengths<V: Vector>(&self, vector: usize) -> V {
        let at = |start: usize| *self.0[start..].first_chunk().expect("there is room");
        V::widen(at(vector * VECTOR + 1)).sub(V::widen(at(vector * VECTOR))).and(V::all(63))
    }
}
