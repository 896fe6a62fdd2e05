//! The vector for x86-64 processors that have AVX2. All of storage's processor-specific `unsafe`
//! is here, and rests on one fact: [`Avx2`] is private to this file, and is named only by
//! `with_avx2`, which runs only after the features were detected.

use super::{Kernel, VECTOR, Vector};
use core::arch::x86_64::*;
use core::mem::transmute;
use std::is_x86_feature_detected as has;

/// Gives the kernel back if this processor cannot run it.
#[inline]
pub(super) fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
        // SAFETY: every feature that `with_avx2` enables was just detected.
        Ok(unsafe { with_avx2(kernel) })
    } else {
        Err(kernel)
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Methods whose bodies may use AVX2.
macro_rules! avx2 {
    ($(fn $name:ident $(<const $n:ident: usize>)? ($($arguments:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $n: usize>)? ($($arguments)*) -> $output {
            // SAFETY: AVX2 is present, as the top of this file explains. No body uses a pointer,
            // and each `transmute` is between plain numbers of one size.
            unsafe { $body }
        }
    )*};
}

macro_rules! each_pair {
    ($($name:ident: $instruction:ident;)*) => {
        avx2! { $(fn $name(self, other: Self) -> Self { Self($instruction(self.0, other.0)) })* }
    };
}

impl Vector for Avx2 {
    each_pair! {
        add: _mm256_add_epi32;
        sub: _mm256_sub_epi32;
        mul: _mm256_mullo_epi32;
        and: _mm256_and_si256;
        or: _mm256_or_si256;
        xor: _mm256_xor_si256;
        shl: _mm256_sllv_epi32;
        shr: _mm256_srlv_epi32;
        min: _mm256_min_epi32;
        max: _mm256_max_epi32;
        pick: _mm256_permutevar8x32_epi32;
    }

    avx2! {
        fn new(numbers: [u32; VECTOR]) -> Self {
            Self(transmute::<[u32; VECTOR], __m256i>(numbers))
        }

        fn numbers(self) -> [u32; VECTOR] {
            transmute::<__m256i, [u32; VECTOR]>(self.0)
        }

        fn from_bytes(bytes: &[u8; VECTOR * 4]) -> Self {
            Self(transmute::<[u8; VECTOR * 4], __m256i>(*bytes))
        }

        fn bytes(self) -> [u8; VECTOR * 4] {
            transmute::<__m256i, [u8; VECTOR * 4]>(self.0)
        }

        fn widen(bytes: [u8; VECTOR]) -> Self {
            Self(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes))))
        }

        fn less(self, other: Self) -> Self {
            Self(_mm256_cmpgt_epi32(other.0, self.0))
        }

        fn float_bits(self) -> Self {
            Self(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0)))
        }

        fn floats_times(self, factors: &[f64; VECTOR]) -> Self {
            let [low, high] = transmute::<__m256i, [__m128; 2]>(self.0);
            let factors = transmute::<[f64; VECTOR], [__m256d; 2]>(*factors);
            let low = _mm256_cvtpd_epi32(_mm256_mul_pd(_mm256_cvtps_pd(low), factors[0]));
            let high = _mm256_cvtpd_epi32(_mm256_mul_pd(_mm256_cvtps_pd(high), factors[1]));
            Self(_mm256_set_m128i(high, low))
        }

        fn integers_times(self, factors: &[f64; VECTOR]) -> Self {
            let [low, high] = transmute::<__m256i, [__m128i; 2]>(self.0);
            let factors = transmute::<[f64; VECTOR], [__m256d; 2]>(*factors);
            let low = _mm256_cvtpd_ps(_mm256_mul_pd(_mm256_cvtepi32_pd(low), factors[0]));
            let high = _mm256_cvtpd_ps(_mm256_mul_pd(_mm256_cvtepi32_pd(high), factors[1]));
            Self(_mm256_castps_si256(_mm256_set_m128(high, low)))
        }

        fn is_zero(self) -> bool {
            _mm256_testz_si256(self.0, self.0) != 0
        }

        fn signs(self) -> u8 {
            _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8
        }

        fn running_sum(self) -> Self {
            let pairs = _mm256_add_epi32(self.0, _mm256_slli_si256::<4>(self.0));
            let halves = _mm256_add_epi32(pairs, _mm256_slli_si256::<8>(pairs));
            let totals = _mm256_shuffle_epi32::<0xff>(halves);
            Self(_mm256_add_epi32(halves, _mm256_permute2x128_si256::<0x08>(totals, totals)))
        }

        fn transpose(rows: [Self; VECTOR]) -> [Self; VECTOR] {
            // Swaps single numbers, then pairs, then halves.
            let [mut singles, mut pairs, mut columns] = [rows; 3];
            for i in [0, 2, 4, 6] {
                singles[i].0 = _mm256_unpacklo_epi32(rows[i].0, rows[i + 1].0);
                singles[i + 1].0 = _mm256_unpackhi_epi32(rows[i].0, rows[i + 1].0);
            }
            for (to, i) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
                pairs[to].0 = _mm256_unpacklo_epi64(singles[i].0, singles[i + 2].0);
                pairs[to + 1].0 = _mm256_unpackhi_epi64(singles[i].0, singles[i + 2].0);
            }
            for i in 0..4 {
                columns[i].0 = _mm256_permute2x128_si256::<0x20>(pairs[i].0, pairs[i + 4].0);
                columns[i + 4].0 = _mm256_permute2x128_si256::<0x31>(pairs[i].0, pairs[i + 4].0);
            }
            columns
        }

        fn join<const N: usize>(self, lengths: Self) -> [[u64; N]; 2] {
            let low = _mm256_set1_epi64x(u32::MAX.into());
            let first = _mm256_and_si256(lengths.0, low);
            let second = _mm256_sllv_epi64(_mm256_srli_epi64::<32>(self.0), first);
            let mut words = _mm256_or_si256(_mm256_and_si256(self.0, low), second);
            let mut totals = _mm256_add_epi64(first, _mm256_srli_epi64::<32>(lengths.0));
            if N == 2 {
                let second = _mm256_sllv_epi64(_mm256_srli_si256::<8>(words), totals);
                words = _mm256_or_si256(words, second);
                totals = _mm256_add_epi64(totals, _mm256_srli_si256::<8>(totals));
            }
            let wide = transmute::<[__m256i; 2], [[u64; 4]; 2]>([words, totals]);
            let mut joined = [[0; N]; 2];
            for i in 0..N {
                (joined[0][i], joined[1][i]) = (wide[0][i * 4 / N], wide[1][i * 4 / N]);
            }
            joined
        }
    }
}
