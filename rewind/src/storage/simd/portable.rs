use super::{VECTOR, Vector};
use crate::state::quantize;
use core::array::from_fn;

/// Plain arrays, which the compiler vectorises as far as the target allows.
#[derive(Clone, Copy)]
pub(super) struct Portable([u32; VECTOR]);

macro_rules! each_pair {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline]
        fn $name(self, other: Self) -> Self {
            let result = |$a: u32, $b: u32| $result;
            Self(from_fn(|i| result(self.0[i], other.0[i])))
        }
    )*};
}

impl Vector for Portable {
    each_pair! {
        add: |a, b| a.wrapping_add(b);
        sub: |a, b| a.wrapping_sub(b);
        mul: |a, b| a.wrapping_mul(b);
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        shl: |a, b| a.unbounded_shl(b);
        shr: |a, b| a.unbounded_shr(b);
        min: |a, b| (a as i32).min(b as i32) as u32;
        max: |a, b| (a as i32).max(b as i32) as u32;
        less: |a, b| u32::from((a as i32) < b as i32).wrapping_neg();
    }

    #[inline]
    fn new(numbers: [u32; VECTOR]) -> Self {
        Self(numbers)
    }

    #[inline]
    fn numbers(self) -> [u32; VECTOR] {
        self.0
    }

    #[inline]
    fn from_bytes(bytes: &[u8; VECTOR * 4]) -> Self {
        Self(from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i])))
    }

    #[inline]
    fn bytes(self) -> [u8; VECTOR * 4] {
        from_fn(|i| self.0[i / 4].to_le_bytes()[i % 4])
    }

    #[inline]
    fn widen(bytes: [u8; VECTOR]) -> Self {
        Self(bytes.map(u32::from))
    }

    #[inline]
    fn float_bits(self) -> Self {
        Self(self.0.map(|number| (number as i32 as f32).to_bits()))
    }

    #[inline]
    fn floats_times(self, factors: &[f64; VECTOR]) -> Self {
        Self(from_fn(|i| {
            quantize::nearest(f64::from(f32::from_bits(self.0[i])) * factors[i]) as u32
        }))
    }

    #[inline]
    fn integers_times(self, factors: &[f64; VECTOR]) -> Self {
        Self(from_fn(|i| ((f64::from(self.0[i] as i32) * factors[i]) as f32).to_bits()))
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.0 == [0; VECTOR]
    }

    #[inline]
    fn signs(self) -> u8 {
        self.0.iter().rfold(0, |signs, number| signs << 1 | (number >> 31) as u8)
    }

    #[inline]
    fn running_sum(mut self) -> Self {
        (1..VECTOR).for_each(|i| self.0[i] = self.0[i].wrapping_add(self.0[i - 1]));
        self
    }

    #[inline]
    fn pick(self, indices: Self) -> Self {
        Self(indices.0.map(|index| self.0[index as usize % VECTOR]))
    }

    #[inline]
    fn transpose(rows: [Self; VECTOR]) -> [Self; VECTOR] {
        from_fn(|column| Self(from_fn(|row| rows[row].0[column])))
    }

    #[inline]
    fn join<const N: usize>(self, lengths: Self) -> [[u64; N]; 2] {
        let [mut words, mut totals] = [[0; N]; 2];
        for (index, (code, length)) in self.0.into_iter().zip(lengths.0).enumerate() {
            let word = index / (VECTOR / N);
            words[word] |= u64::from(code) << totals[word];
            totals[word] += u64::from(length);
        }
        [words, totals]
    }
}
