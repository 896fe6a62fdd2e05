//! Chooses places for a list's elements, so that those which it had keep theirs.

use super::shifts::Match;
use super::{Ring, Run};
use alloc::vec::Vec;
use core::ops::Range;

/// The runs of a list of `len` elements, given its `old` runs. The caller leaves room before those.
pub(super) fn place(old: &[Run], matches: &[Match], len: usize) -> Vec<Run> {
    let mut runs = Vec::with_capacity(old.len() + matches.len() + 1);
    let mut old = old.iter().peekable();
    for found in matches {
        let mut index = found.old;
        while index < found.old + found.len {
            while old.next_if(|run| run.index + run.len <= index).is_some() {}
            let run = old.peek().expect("every old element is in a run");
            let place = run.place + (index - run.index);
            let added = found.new.saturating_sub(placed(&runs));
            let after_others = if runs.is_empty() { place - added } else { 0 };
            append(&mut runs, after_others, added);
            let count = (run.index + run.len).min(found.old + found.len) - index;
            append(&mut runs, place, count);
            index += count;
        }
    }
    let added = len - placed(&runs);
    append(&mut runs, 0, added);
    runs
}

fn placed(runs: &[Run]) -> usize {
    runs.last().map_or(0, |last| last.index + last.len)
}

/// If `place` is taken, the elements go after the last. So one that is inserted displaces the
/// others only as far as the next hole.
#[inline]
fn append(runs: &mut Vec<Run>, place: usize, len: usize) {
    match runs.last_mut() {
        _ if len == 0 => {}
        Some(last) if place <= last.place + last.len => last.len += len,
        _ => runs.push(Run { index: placed(runs), place, len }),
    }
}

/// The places of `runs` that are not among those of `others`.
pub(super) fn without(
    runs: impl Iterator<Item = Range<usize>>,
    others: impl Iterator<Item = Range<usize>>,
    mut visit: impl FnMut(Range<usize>),
) {
    let mut others = others.peekable();
    for mut run in runs {
        while !run.is_empty() {
            while others.next_if(|other| other.end <= run.start).is_some() {}
            let other = others.peek().map_or(run.end..run.end, Clone::clone);
            if run.start < other.start {
                visit(run.start..other.start.min(run.end));
            }
            run.start = other.end;
        }
    }
}

impl Ring {
    /// The places from the start of the first run's slot to the end of the last run.
    pub(super) fn span(self, runs: &[Run]) -> Range<usize> {
        let ends = runs.first().zip(runs.last());
        ends.map_or(0..0, |(first, last)| first.place & !(self.per_slot - 1)..last.places().end)
    }

    /// The rest of that span.
    pub(super) fn holes(self, runs: &[Run]) -> impl Iterator<Item = Range<usize>> {
        let mut end = self.span(runs).start;
        let gaps =
            runs.iter().map(move |run| core::mem::replace(&mut end, run.places().end)..run.place);
        gaps.filter(|gap| !gap.is_empty())
    }
}
