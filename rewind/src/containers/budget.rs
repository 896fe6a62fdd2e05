//! What containers share in keeping to a memory budget.

/// A container looks for working memory to give back once in this many samples.
pub(super) const SAMPLES_BETWEEN_SHRINKS: u64 = 16;

/// How many samples to give up before measuring again, with some `given_up` already and some `left`.
///
/// Measuring visits every page, and a quiet minute is thousands of samples that free next to nothing.
/// So the steps grow, but never so far as to cost over a sixteenth of the past.
pub(super) fn eviction_step(given_up: u64, left: u64) -> u64 {
    (given_up / 4).min(left / 16) + 1
}
