use super::journal::Journal;
use super::life::LifeId;
use crate::memory::vec_bytes;
use alloc::vec::Vec;

/// A life of fewer samples than this is short. Each class of longer ones holds lives that are
/// [`GROWTH`] times as long as the last.
const SHORT: u64 = 64;
const GROWTH: u64 = 4;

/// The deaths of long lives, filed once more by how long they were.
///
/// A life that was in some sample died no later than its class allows. So finding those lives reads
/// a few entries for each of them, and not every death since.
#[derive(Debug, Default)]
pub struct LongLives(Vec<Journal>);

impl LongLives {
    pub fn push(&mut self, born: u64, died: u64, life: LifeId) {
        let Some(class) = ((died - born) / SHORT).checked_ilog(GROWTH) else { return };
        self.0.resize_with(self.0.len().max(class as usize + 1), Journal::default);
        self.0[class as usize].push(died, life);
    }

    /// Each life that was in `sample` and has died, once, among some others.
    pub fn near(&self, deaths: &Journal, sample: u64) -> impl Iterator<Item = LifeId> {
        let soon = sample.saturating_add(SHORT);
        let later = self.0.iter().zip(1..).flat_map(move |(class, power)| {
            class.between(
                soon,
                sample.saturating_add(GROWTH.saturating_pow(power).saturating_mul(SHORT)),
            )
        });
        deaths.between(sample, soon).chain(later)
    }

    pub fn journals(&mut self) -> impl Iterator<Item = &mut Journal> {
        self.0.iter_mut()
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.0) + self.0.iter().map(Journal::bytes).sum::<usize>()
    }
}
