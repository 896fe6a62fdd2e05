//! Eight 32-bit numbers at a time, with instructions that are chosen at run time.
//!
//! The codec is written once against [`Vector`], so every processor stores the same bits. It is
//! marked `inline(always)` throughout, because only inlined code is compiled for the chosen
//! instructions.

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

/// The numbers in a [`Vector`].
pub(super) const VECTOR: usize = 8;

/// Work that can be done with any kind of [`Vector`].
pub(super) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    let kernel = match avx2::try_run(kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    kernel.run::<portable::Portable>()
}

/// Arithmetic wraps, comparisons are signed, and a shift by 32 or more gives zero.
pub(super) trait Vector: Copy {
    fn new(numbers: [u32; VECTOR]) -> Self;
    fn numbers(self) -> [u32; VECTOR];
    fn from_bytes(bytes: &[u8; VECTOR * 4]) -> Self;
    fn bytes(self) -> [u8; VECTOR * 4];
    fn widen(bytes: [u8; VECTOR]) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, by: Self) -> Self;
    fn shr(self, by: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// All ones where `self` is less, and zero elsewhere.
    fn less(self, other: Self) -> Self;

    /// The bits of each signed number as an `f32`.
    fn float_bits(self) -> Self;
    /// Takes the bits of `f32`s, and rounds their products to integers, which are meaningful below 2³¹.
    fn floats_times(self, factors: &[f64; VECTOR]) -> Self;
    /// Takes signed numbers, and gives the bits of their products as `f32`s.
    fn integers_times(self, factors: &[f64; VECTOR]) -> Self;

    fn is_zero(self) -> bool;
    /// The top bit of each number.
    fn signs(self) -> u8;
    /// Each number plus all before it.
    fn running_sum(self) -> Self;
    /// The number at each of `indices`, modulo eight.
    fn pick(self, indices: Self) -> Self;
    fn transpose(rows: [Self; VECTOR]) -> [Self; VECTOR];
    /// Joins codes of these `lengths` into `N` words, which is 2 or 4, and gives the words' lengths
    /// too. Each word's codes must fit it.
    fn join<const N: usize>(self, lengths: Self) -> [[u64; N]; 2];

    #[inline(always)]
    fn all(number: u32) -> Self {
        Self::new([number; VECTOR])
    }

    #[inline(always)]
    fn load(numbers: &[u32]) -> Self {
        Self::new(*numbers.first_chunk().expect("there is room for a vector"))
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u32]) {
        *numbers.first_chunk_mut().expect("there is room for a vector") = self.numbers();
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        self.and(mask.xor(Self::all(u32::MAX)))
    }

    /// `yes` where `self` is all ones, and `no` where it is zero.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        yes.and(self).or(no.without(self))
    }

    #[inline(always)]
    fn greatest(mut self) -> u32 {
        for others in [[4, 5, 6, 7, 0, 1, 2, 3], [2, 3, 0, 1, 6, 7, 4, 5], [1, 0, 3, 2, 5, 4, 7, 6]]
        {
            self = self.max(self.pick(Self::new(others)));
        }
        self.numbers()[0]
    }

    #[inline(always)]
    fn last(self) -> u32 {
        self.numbers()[VECTOR - 1]
    }
}
