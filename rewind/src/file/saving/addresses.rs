//! Numbers for the targets of shared pointers.
//!
//! A freed address may be used again, and two targets must never share a number. A container pins
//! the address of each target in the samples that it holds, so an address keeps its number only while
//! that is known to be so.

use crate::time::Time;
use std::collections::HashMap;

#[derive(Clone, Default)]
pub(super) struct Addresses {
    known: HashMap<usize, Seen>,
    count: u32,
    now: Time,
    /// The time of the sample before this one, if none was missed.
    before: Option<Time>,
    /// What the container held when it gave this sample.
    oldest: Time,
    /// How many were left by the last sweep.
    swept: usize,
}

/// It was in every sample from `since` to `until`.
#[derive(Clone, Copy)]
struct Seen {
    number: u32,
    since: Time,
    until: Time,
}

impl Addresses {
    pub fn start_sample(&mut self, now: Time, oldest: Time, follows: bool) {
        self.before = follows.then_some(self.now);
        self.now = now;
        self.oldest = oldest;
        if self.known.len() > self.swept * 2 + 64 {
            self.known.retain(|_, seen| seen.until >= oldest || Some(seen.until) == self.before);
            self.swept = self.known.len();
        }
    }

    /// `None` if the numbers have run out.
    pub fn number(&mut self, address: usize) -> Option<u32> {
        let now = self.now;
        match self.known.get_mut(&address) {
            Some(seen) if seen.until == now || Some(seen.until) == self.before => seen.until = now,
            Some(seen) if seen.until >= self.oldest => {
                *seen = Seen { since: now, until: now, ..*seen }
            }
            _ => {
                self.count = self.count.checked_add(1)?;
                self.known.insert(address, Seen { number: self.count, since: now, until: now });
            }
        }
        Some(self.known[&address].number)
    }

    /// Never gives out a number that a copy of this has.
    pub fn skip_numbers_of(&mut self, copy: &Self) {
        self.count = copy.count;
    }

    /// The samples after `kept` are gone, or all are.
    pub fn truncate(&mut self, kept: Option<Time>) {
        self.known.retain(|_, seen| Some(seen.since) <= kept);
        let kept = kept.unwrap_or_default();
        self.known.values_mut().for_each(|seen| seen.until = seen.until.min(kept));
        self.now = self.now.min(kept);
    }
}
