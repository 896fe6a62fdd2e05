//! Pairing two lists that are mostly in the same order, in linear time.

use super::{Pair, odds::Odds};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// How far from where it is expected an element is always looked for.
const REACH: usize = 4;
/// Wider searches may make this many comparisons for each element of the two lists.
const SEARCH_BUDGET: usize = 16;

/// What the rough pass makes of one later element.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// Its place in the earlier list, or the place that it would have had.
    pub at: usize,
    /// Whether the element there is likely to be it.
    pub is_likely: bool,
    /// Whether the element that was expected is plainly another.
    is_surprise: bool,
    /// The odds of the element that was expected, if they leave no room for a neighbour.
    certain: Option<f64>,
}

/// The rough pass, which goes down both lists, and looks around when it loses its place.
pub(super) fn trace(odds: &Odds<'_>) -> Vec<Guess> {
    /// Odds that make a look at the neighbours needless.
    const PLAIN: f64 = 30.0;
    /// Odds that make it needless in the careful pass too.
    const CERTAIN: f64 = 1e5;
    /// How much better than the expected element another must be.
    const HABIT: f64 = 8.0;

    let [earlier, later] = odds.lists.lengths;
    let around = |at: usize, reach: usize| at.saturating_sub(reach)..earlier.min(at + reach + 1);
    let mut guide = Vec::with_capacity(later);
    let mut budget = SEARCH_BUDGET * (earlier + later);
    let mut expected = 0;
    // The elements just before this one that had no likely pair, and how far a search has got.
    let mut lost = 0_usize;
    let mut searched = 0;
    let mut found_so_far = 0;
    while guide.len() < later {
        let index = guide.len();
        let own = if expected < earlier { odds.of(expected, index) } else { 0.0 };
        let (found, score) = if own > PLAIN {
            (expected, own * HABIT)
        } else {
            best(around(expected, REACH), |at| {
                if at == expected { own * HABIT } else { odds.of(at, index) }
            })
        };
        let is_surprise = expected < earlier && own < 0.5;
        let is_likely = score > if found == expected { 2.0 * HABIT } else { HABIT };
        // One likely pair among the lost may be chance, and does not end the search.
        lost = if found == expected && own > 0.9 { lost.saturating_sub(1) / 2 } else { lost + 1 };
        expected = if is_likely { found } else { expected };
        let certain = (own > CERTAIN).then_some(own);
        guide.push(Guess { at: expected.min(earlier), is_likely, is_surprise, certain });
        expected += 1;

        found_so_far += usize::from(is_likely);
        let is_among_the_new = expected > earlier && found_so_far > earlier * 3 / 4;
        // Many have come or gone at once. Three in a row show where the rest went.
        if lost >= 4 && lost.is_power_of_two() && index >= searched && !is_among_the_new {
            searched = index + 1;
            let range = around(expected.min(earlier), lost.saturating_mul(lost * 16).min(earlier));
            let Some(left) = budget.checked_sub(range.len()) else { continue };
            budget = left;
            let run = |at: usize| match at.checked_sub(2).map(|_| odds.of(at, index)) {
                Some(last) if last > 1.0 => {
                    last * odds.of(at - 1, index - 1) * odds.of(at - 2, index - 2)
                }
                _ => 0.0,
            };
            let (found, score) = best(range.clone(), run);
            if score > 4.0 * range.len() as f64 {
                let is_better = |&back: &usize| {
                    let later = index - back;
                    let own = odds.of(found - back, later);
                    let was = guide[later];
                    own > 1.0 && !(was.is_likely && odds.of(was.at, later) >= own) || back < lost
                };
                let most = (found.min(index) + 1).min(budget);
                let back = (0..most).take_while(is_better).count();
                budget -= back;
                guide.truncate(index + 1 - back);
                expected = found + 1 - back;
                lost = 0;
            }
        }
    }
    guide
}

fn best(range: Range<usize>, score: impl Fn(usize) -> f64) -> (usize, f64) {
    range.map(|at| (at, score(at))).fold((0, 0.0), |best, it| if it.1 > best.1 { it } else { best })
}

// How likely each thing is, beside an object going on in its order.
const REMOVED: f64 = 0.05;
/// At least. It is more where the rough pass met more surprises.
const REPLACED: f64 = 0.03;
const INSERTED: f64 = 0.01;
const ADDED_AT_AN_END: f64 = 0.3;
const LEAPT: f64 = 1e-5;
/// How certain a pair must be.
const SURE: f64 = 0.97;

const BAND: usize = 2 * REACH;

/// A weight for each number of earlier elements that have been passed, from `first` on.
#[derive(Clone, Copy)]
struct Weights {
    first: usize,
    each: [f64; BAND + 1],
}

impl Weights {
    fn only(first: usize) -> Self {
        Self { first, each: core::array::from_fn(|step| if step == 0 { 1.0 } else { 0.0 }) }
    }

    /// The same from another `first`, as shares, of which none is quite zero.
    fn from(&self, first: usize) -> Self {
        let scale = 1.0 / self.each.iter().sum::<f64>();
        let at = |step: usize| self.each.get((first + step).wrapping_sub(self.first));
        Self {
            first,
            each: core::array::from_fn(|step| at(step).map_or(0.0, |it| it * scale) + LEAPT),
        }
    }
}

/// The odds of a later element with each earlier one from `first` on. Where several look like it,
/// as near a nozzle, so would a new one, and a likeness counts for less.
fn odds_in_band(odds: &Odds<'_>, first: usize, later: usize) -> [f64; BAND] {
    let [earlier, _] = odds.lists.lengths;
    let each: [f64; BAND] = core::array::from_fn(|step| {
        if first + step < earlier { odds.of(first + step, later) } else { 0.0 }
    });
    let [_, _, third_best] = each
        .iter()
        .fold([0.0_f64; 3], |[a, b, c], &it| [a.max(it), b.max(a.min(it)), c.max(b.min(it))]);
    let crowding = (third_best / 2.0).max(1.0);
    each.map(|odds| odds / crowding)
}

/// Weighs every way to get from one list to the other that keeps near the `guide`, and returns the
/// pairs that nearly all of that weight agrees on. It is the forward-backward algorithm.
pub(super) fn sure_pairs(odds: &Odds<'_>, guide: &[Guess]) -> Vec<Pair> {
    let [earlier, _] = odds.lists.lengths;
    let inserted = |at: usize| match at {
        _ if at > earlier => 0.0,
        _ if at == 0 || at == earlier => ADDED_AT_AN_END,
        _ => INSERTED,
    };
    let surprises = guide.iter().filter(|guess| guess.is_surprise).count();
    let replaced = REPLACED.max(surprises as f64 / (guide.len() - surprises + 3) as f64);
    let replaced = |at: usize| if at < earlier { replaced } else { 0.0 };

    // For each later element, the ways to come to it, and its odds with each earlier one.
    let mut rows = Vec::with_capacity(guide.len());
    let mut ways = Weights::only(0);
    for (index, guess) in guide.iter().enumerate() {
        let first = guess.at.saturating_sub(REACH);
        let mut before = ways.from(first);
        let same = match guess.certain {
            Some(own) => {
                core::array::from_fn(|step| if first + step == guess.at { own } else { 0.0 })
            }
            None => odds_in_band(odds, first, index),
        };
        ways = Weights { first, each: [0.0; BAND + 1] };
        for (step, at) in (first..first + BAND).enumerate() {
            before.each[step + 1] += before.each[step] * REMOVED;
            ways.each[step] += before.each[step] * inserted(at);
            ways.each[step + 1] += before.each[step] * (same[step] + replaced(at));
        }
        rows.push((before, same));
    }

    let mut pairs = Vec::with_capacity(guide.len());
    let mut is_taken = vec![false; earlier];
    let mut ways = Weights { first: earlier.saturating_sub(BAND), each: [0.0; BAND + 1] };
    (0..=earlier - ways.first).rev().fold(1.0, |weight, step| {
        ways.each[step] = weight;
        weight * REMOVED
    });
    for (index, (before, same)) in rows.iter().enumerate().rev() {
        let first = before.first;
        let after = ways.from(first).each;
        let mut total = 0.0;
        ways = Weights { first, each: [0.0; BAND + 1] };
        for (step, at) in (first..first + BAND).enumerate().rev() {
            let onward = after[step] * inserted(at) + after[step + 1] * (same[step] + replaced(at));
            total += before.each[step] * onward;
            ways.each[step] = onward + ways.each[step + 1] * REMOVED;
        }
        let (step, weight) = best(0..BAND, |step| before.each[step] * same[step] * after[step + 1]);
        if weight > SURE * total && !core::mem::replace(&mut is_taken[first + step], true) {
            pairs.push((first + step, index));
        }
    }
    pairs
}

/// Adds the elements that are out of order, as after a `swap_remove`, if their features leave no
/// doubt.
pub(super) fn add_moved(odds: &Odds<'_>, pairs: &mut Vec<Pair>) {
    /// How much likelier a pair must be than all other explanations together.
    const MARGIN: f64 = 100.0;
    /// The odds that an object which seems new is any of those that seem gone.
    const MOVED: f64 = 0.1;
    /// Comparisons for each element of the two lists.
    const BUDGET: usize = 2;

    let [earlier, later] = odds.lists.lengths;
    let mut is_paired = [vec![false; earlier], vec![false; later]];
    for &(a, b) in &*pairs {
        is_paired[0][a] = true;
        is_paired[1][b] = true;
    }
    let [mut gone, new] = is_paired.map(|it| Vec::from_iter((0..it.len()).filter(|&at| !it[at])));
    let is_new = gone.len() as f64 / MOVED;
    let affordable = BUDGET * (earlier + later) / gone.len().max(1);
    for index in new.into_iter().take(affordable.max(BAND)) {
        let mut total = is_new;
        let mut found = (0, 0.0);
        for (place, &at) in gone.iter().enumerate() {
            let odds = odds.of(at, index);
            total += odds;
            found = if odds > found.1 { (place, odds) } else { found };
        }
        if found.1 > MARGIN * (total - found.1).max(is_new) {
            pairs.push((gone.swap_remove(found.0), index));
        }
    }
}
