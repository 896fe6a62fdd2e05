//! Finds which old elements a list's new ones continue, if they have shifted.
//!
//! It asks only what it would cost to store some new element over some old one. A shift moves long
//! stretches as one, so a few dozen such probes do for a long list. A wrong answer costs bytes, and
//! never a wrong value.

use alloc::vec::Vec;

/// How many elements are looked at to judge whether following a shift would pay.
const WITNESSES: usize = 8;
/// A shift by more than this many elements takes long to find.
const NEAR: usize = 8;
/// How many windows ahead a near shift is looked for. The first may be strangers, or too few
/// between two gaps to be sure of.
const AHEAD: [usize; 6] = [0, 1, 2, 4, 8, 16];
/// The same for a far one.
const FAR_AHEAD: [usize; 2] = [2, 40];
/// The probes that a search may make while a little is owed.
const FREE_PROBES: usize = 48;

/// What one table's searches remember of those before.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::storage) struct SearchMemory {
    /// The probes that were made in vain. Each sample pays a few off, so noise stays quick.
    owed: usize,
    /// How many elements came and went at the last long shift. A map scrolls by one width.
    last_far: (usize, usize),
}

/// New elements that continue as many old ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    pub new: usize,
    pub old: usize,
    pub len: usize,
}

pub(super) struct Lists<'a> {
    pub new_len: usize,
    pub old_len: usize,
    /// The elements that one probe compares.
    pub window: usize,
    pub per_slot: usize,
    /// Given a new index and an old one.
    pub cost: &'a mut dyn FnMut(usize, usize) -> u32,
}

/// In order, in both lists. There are none unless they are better than going by index.
pub(super) fn find(lists: Lists<'_>, memory: &mut SearchMemory) -> Option<Vec<Match>> {
    let Lists { new_len, old_len, window, per_slot, cost } = lists;
    let slots = new_len.min(old_len) / per_slot;
    // A search in vain must not make a hitch. A map's rows are many more elements than slots.
    let most = if per_slot > 1 { 512 + slots } else { 256 + slots / 2 };
    memory.owed = memory.owed.saturating_sub(2 + slots / 16);
    let budget = match memory.owed {
        0 => most,
        owed if owed <= most => FREE_PROBES,
        _ => return None,
    };
    let mut search =
        Search { new_len, old_len, window, cost, memory, budget, spent: 0, dearest_match: 0 };
    if search.is_in_step() {
        return None;
    }
    let matches = search.run(per_slot);
    if matches.is_some() {
        search.memory.owed /= 2;
    } else {
        search.memory.owed += search.spent;
    }
    matches
}

struct Search<'a> {
    new_len: usize,
    old_len: usize,
    window: usize,
    cost: &'a mut dyn FnMut(usize, usize) -> u32,
    memory: &'a mut SearchMemory,
    /// The probes that it may make. A shift that it follows earns it more.
    budget: usize,
    spent: usize,
    /// The most that an element has cost over what seems to be itself.
    dearest_match: u32,
}

impl Search<'_> {
    /// Whether the list is plainly as it was, but for its length. Whatever comes or goes before the
    /// end shifts that, unless the two cancel out.
    fn is_in_step(&mut self) -> bool {
        let last = self.new_len.min(self.old_len) - self.window;
        let mut holds = |index| {
            let cost = self.probe(index, index);
            cost == 0 || self.stands_out(index, index, cost).is_some()
        };
        holds(last) && (last < 32 || holds(last / 2))
    }

    fn run(&mut self, per_slot: usize) -> Option<Vec<Match>> {
        let mut matches = Vec::new();
        let mut new = 0;
        let mut old = 0;
        while let Some(found) = self.next_match(new, old) {
            if found.new != found.old {
                self.budget += found.len * 4 / per_slot;
            } else if found.len / per_slot >= 16 {
                self.budget += FREE_PROBES / 2;
            }
            new = found.new + found.len;
            old = found.old + found.len;
            matches.push(found);
        }
        let first_shifted = matches.iter().find(|it| it.new != it.old)?.new;
        self.close_gaps(&mut matches);
        self.pays(&matches, first_shifted).then_some(matches)
    }

    fn probe(&mut self, new: usize, old: usize) -> u32 {
        self.spent += 1;
        (self.cost)(new, old)
    }

    /// Small numbers are often nearly alike by chance, and seldom change as they shift.
    fn is_clearly_less(&self, cost: u32, other: u32) -> bool {
        cost <= if self.window > 2 { other / 4 } else { other - other.div_ceil(4) }
    }

    /// If `old` is clearly more like `new` than its neighbours are, a cost between the two.
    fn stands_out(&mut self, new: usize, old: usize, cost: u32) -> Option<u32> {
        let mut nearest = u32::MAX;
        for neighbour in [old + 1, old.wrapping_sub(1)] {
            if neighbour <= self.old_len - self.window {
                nearest = nearest.min(self.probe(new, neighbour));
                if !self.is_clearly_less(cost, nearest) {
                    return None;
                }
            }
        }
        Some(cost.midpoint(nearest))
    }

    /// The nearest match that starts at or after these indices.
    fn next_match(&mut self, new: usize, old: usize) -> Option<Match> {
        let last_new = self.new_len.checked_sub(new + self.window)?;
        let last_old = self.old_len.checked_sub(old + self.window)?;
        let window = self.window;
        let mut dearest = 0;
        let mut attempt = |search: &mut Self, came: usize, went: usize| {
            if came > last_new || went > last_old || search.spent >= search.budget {
                return None;
            }
            let cost = search.probe(new + came, old + went);
            let is_promising = dearest == 0 || search.is_clearly_less(cost, dearest);
            dearest = dearest.max(cost);
            is_promising.then(|| search.match_at(new + came, old + went, cost))?
        };
        let (came, went) = self.memory.last_far;
        for effort in 0..NEAR + AHEAD.len() {
            for (tried, ahead) in AHEAD.iter().enumerate().take(effort + 1) {
                let ahead = ahead * window;
                let found = match effort - tried {
                    0 => attempt(self, ahead, ahead),
                    far @ ..=NEAR => attempt(self, ahead, ahead + far)
                        .or_else(|| attempt(self, ahead + far, ahead)),
                    _ => None,
                };
                if found.is_some() {
                    return found;
                }
            }
            if effort == 1
                && came != went
                && let Some(found) = attempt(self, came, went)
            {
                return Some(found);
            }
        }
        for far in 1..=last_new.max(last_old) {
            let [close, distant] = FAR_AHEAD.map(|ahead| ahead * window);
            let changed = far * window;
            for (came, went) in [
                (close, close + far),
                (close + far, close),
                (distant, distant + far),
                (distant + far, distant),
                (changed, changed),
            ] {
                // So many are tried that a short match may be chance.
                if let Some(found) = attempt(self, came, went).filter(|it| it.len >= window * 4) {
                    if came.abs_diff(went) > NEAR {
                        self.memory.last_far = (came, went);
                    }
                    return Some(found);
                }
            }
            if self.spent >= self.budget {
                break;
            }
        }
        None
    }

    fn match_at(&mut self, new: usize, old: usize, cost: u32) -> Option<Match> {
        let limit = self.stands_out(new, old, cost)?;
        let mut dearest = self.dearest_match.max(cost);
        let window = self.window;
        let last = (self.new_len - new).min(self.old_len - old) - window;
        // One may be alike by chance, unless a second is too.
        let mut good = window.min(last);
        if good > 0 {
            let second = self.probe(new + good, old + good);
            if second > 0 {
                self.stands_out(new + good, old + good, second)?;
            }
            dearest = dearest.max(second);
        }
        self.dearest_match = dearest;
        // The neighbours may be of other variants, and so less alike than many a stranger is.
        let limit = limit.min(dearest + dearest / 2 + 4);
        let mut holds = |ahead| self.probe(new + ahead, old + ahead) <= limit;
        let mut bad = last + 1;
        while good + 1 < bad {
            let ahead = if bad > last { (good * 4).min(last) } else { good.midpoint(bad) };
            if holds(ahead) { good = ahead } else { bad = ahead }
        }
        Some(Match { new, old, len: good + window })
    }

    /// Lets an element that matches none take the place of another such, beside a match.
    fn close_gaps(&self, matches: &mut [Match]) {
        let lead = matches[0].new.min(matches[0].old);
        matches[0].new -= lead;
        matches[0].old -= lead;
        let mut next = Match { new: self.new_len, old: self.old_len, len: 0 };
        for it in matches.iter_mut().rev() {
            it.len = (next.new - it.new).min(next.old - it.old);
            next = *it;
        }
    }

    fn pays(&mut self, matches: &[Match], first_shifted: usize) -> bool {
        let span = self.new_len.min(self.old_len).saturating_sub(first_shifted + self.window - 1);
        let last_old = self.old_len - self.window;
        let mut by_index = 0;
        let mut shifted = 0;
        for witness in 0..WITNESSES.min(span) {
            let new = first_shifted + (witness * 2 + 1) * span / (WITNESSES.min(span) * 2);
            let before = matches[..matches.partition_point(|it| it.new <= new)].last();
            // One that is not matched will lie over some stranger.
            let old = before
                .filter(|it| new < it.new + it.len)
                .map_or((new + last_old / 2) % (last_old + 1), |it| it.old + (new - it.new));
            by_index += u64::from(self.probe(new, new));
            shifted += u64::from(self.probe(new, old.min(last_old)));
        }
        // Elements that share lanes are slower to read once they have shifted, so must gain more.
        shifted * 8 < by_index * if self.window > 1 { 3 } else { 7 }
    }
}
