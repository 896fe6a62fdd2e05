//! Run-time choice of vector instructions.

/// Runs `work` compiled for AVX2 where the processor has it.
///
/// Both paths come from the same source, so they store the same bits. Only code that is inlined
/// into `work` gains, which is why the codec is marked `inline(always)`.
#[inline(always)]
pub(super) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        use std::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            #[allow(unsafe_code)]
            // SAFETY: every feature that `with_avx2` enables was just detected.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
