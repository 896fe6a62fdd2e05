//! How much likelier two elements are to be one object than two, by their features alone.
//!
//! Only the size of a change counts, as a power of two, so no unit or speed has to be given.

use super::{Pair, features::Lists};
use crate::state::identity::mix;
use alloc::{vec, vec::Vec};

/// No change, then powers of two from `2^SMALLEST` up.
const SIZES: usize = 64;
const SMALLEST: i64 = -24;
/// How many pairs are enough to learn from.
const MOST_PAIRS: usize = 384;
/// Before anything is learnt, half of an object's changes are taken to be smaller than all but
/// this share of the differences between strangers.
const NEAR: f32 = 0.05;
/// That guess counts for as much as this many pairs.
const WEIGHT_OF_GUESS: f32 = 2.0;
/// With fewer pairs than this, a change that they share may be chance.
const FEWEST_FOR_DRIFT: usize = 8;

type BySize = [f32; SIZES];

#[inline]
fn size(change: f64) -> usize {
    let exponent = (change.to_bits() >> 52 & 0x7ff) as i64 - 1023;
    if change == 0.0 { 0 } else { (exponent - SMALLEST + 1).clamp(1, SIZES as i64 - 1) as usize }
}

pub(super) struct Odds<'a> {
    pub lists: &'a Lists,
    /// For each column, the change that most objects share: gravity, a countdown, a scrolling level.
    drifts: Vec<f64>,
    ratios: Vec<BySize>,
}

impl<'a> Odds<'a> {
    #[inline]
    pub fn of(&self, earlier: usize, later: usize) -> f64 {
        let mut odds = 1.0;
        for (column, change) in self.lists.changes(earlier, later) {
            odds *= f64::from(self.ratios[column][size(change - self.drifts[column])]);
        }
        odds
    }

    /// From nothing but the idea that an object differs little from itself.
    pub fn rough(lists: &'a Lists) -> Self {
        let mut odds = Self { lists, drifts: vec![0.0; lists.columns], ratios: Vec::new() };
        let [earlier, later] = lists.lengths.map(|length| length as u64);
        let strangers = (0..(earlier * later).min(MOST_PAIRS as u64)).map(|draw| {
            let number = if earlier * later > MOST_PAIRS as u64 { mix(draw) } else { draw };
            ((number % earlier) as usize, (number / earlier % later) as usize)
        });
        let same_by_chance = 1.0 / earlier.max(later) as f32;
        odds.ratios = odds.of_strangers(strangers, same_by_chance).iter().map(guess).collect();
        odds
    }

    /// From pairs that are mostly right, against their neighbours, which they must be told from.
    pub fn learn(&mut self, pairs: &[Pair]) {
        let pairs = pairs.iter().copied().step_by(pairs.len() / MOST_PAIRS + 1);
        let mut changes = vec![Vec::new(); self.lists.columns];
        for (column, change) in pairs.clone().flat_map(|(a, b)| self.lists.changes(a, b)) {
            changes[column].push(change);
        }
        for (drift, changes) in self.drifts.iter_mut().zip(&mut changes) {
            let count = changes.len();
            if count >= FEWEST_FOR_DRIFT {
                *drift = *changes.select_nth_unstable_by(count / 2, f64::total_cmp).1;
            }
        }

        let neighbours = pairs.flat_map(|(a, b)| [(a.wrapping_sub(1), b), (a + 1, b)]);
        let strangers =
            self.of_strangers(neighbours.filter(|&(a, _)| a < self.lists.lengths[0]), 0.0);
        for (column, (changes, strangers)) in changes.iter().zip(&strangers).enumerate() {
            let mut own = [0.0; SIZES];
            changes.iter().for_each(|change| own[size(change - self.drifts[column])] += 1.0);
            let seen = falling_ratios(&own, strangers);
            let guessed = guess(strangers);
            let weight = changes.len() as f32 + WEIGHT_OF_GUESS;
            self.ratios[column] = core::array::from_fn(|size| {
                (seen[size] + WEIGHT_OF_GUESS * guessed[size]) / weight
            });
        }
    }

    /// For each column, the share of such pairs that differ by each size. The share that are
    /// `not_strangers` are taken to be those that differ least.
    fn of_strangers(&self, pairs: impl Iterator<Item = Pair>, not_strangers: f32) -> Vec<BySize> {
        let mut counts = vec![[0.0; SIZES]; self.lists.columns];
        for (column, change) in pairs.flat_map(|(a, b)| self.lists.changes(a, b)) {
            counts[column][size(change - self.drifts[column])] += 1.0;
        }
        // A short list has few strangers to show. One more differs by as much as the value itself,
        // and there is always some chance that one does not differ.
        let mut largest = vec![0; self.lists.columns];
        for feature in
            (0..self.lists.lengths[0].min(MOST_PAIRS)).flat_map(|it| self.lists.features(it))
        {
            largest[feature.column] = largest[feature.column].max(size(feature.value));
        }
        for (counts, largest) in counts.iter_mut().zip(largest) {
            let mut left_out = counts.iter().sum::<f32>() * not_strangers;
            for count in counts.iter_mut() {
                let taken = count.min(left_out);
                *count -= taken;
                left_out -= taken;
            }
            counts[0] += 0.1;
            counts[largest] += 1.0;
            let total: f32 = counts.iter().sum();
            counts.iter_mut().for_each(|count| *count /= total);
        }
        counts
    }
}

/// The ratios if a share `u * (1 + NEAR) / (u + NEAR)` of an object's changes are among the smallest
/// `u` of the strangers'. A column that is the same in all of them then counts for nothing.
fn guess(strangers: &BySize) -> BySize {
    let mut smaller = 0.0;
    strangers.map(|share| {
        let before = smaller;
        smaller += share;
        NEAR * (1.0 + NEAR) / ((before + NEAR) * (smaller + NEAR))
    })
}

/// `own / strangers`, with neighbouring sizes pooled until a larger change is never better evidence.
fn falling_ratios(own: &BySize, strangers: &BySize) -> BySize {
    struct Pool {
        first: usize,
        own: f32,
        strangers: f32,
    }

    let mut pools = Vec::<Pool>::new();
    for (first, (&own, &strangers)) in own.iter().zip(strangers).enumerate() {
        let mut pool = Pool { first, own, strangers };
        while let Some(last) =
            pools.pop_if(|last| last.own * pool.strangers <= pool.own * last.strangers)
        {
            pool = Pool {
                own: last.own + pool.own,
                strangers: last.strangers + pool.strangers,
                ..last
            };
        }
        pools.push(pool);
    }
    let mut ratios = [0.0; SIZES];
    for pool in pools {
        // One less, so that no pair is evidence for itself.
        ratios[pool.first..].fill((pool.own - 1.0).max(0.0) / pool.strangers);
    }
    ratios
}
