//! Making the twins that a snapshot lacks, each after those that it points at.
//!
//! A cycle has no such order. If it passes through a cell, the recorded handle stands in there
//! until its twin is made. If not, it was made with `new_cyclic`, and so is its twin.

use super::graph::{Graph, Link};
use super::tape::Tape;
use super::{Key, Twin, point_at_twin};
use crate::state::RestoreRules;
use alloc::{boxed::Box, collections::BTreeMap, vec, vec::Vec};
use core::any::Any;

/// How many `new_cyclic`s may be open at once.
const MAX_DEPTH: usize = 64;

/// Returns a strong handle to each new twin.
pub(super) fn make_missing(
    graph: &Graph,
    tape: &mut Tape,
    twins: &mut BTreeMap<Key, Twin>,
) -> Vec<Box<dyn Any>> {
    let is_missing = |(index, label): (usize, &Link)| {
        let has_twin = twins.get(&label.key).is_some_and(|it| it.family.is_alive(&*it.weak));
        !has_twin && graph.target_of(label) == Some(index)
    };
    let is_missing: Vec<bool> = graph.labels().enumerate().map(is_missing).collect();
    if !is_missing.contains(&true) {
        return Vec::new();
    }
    // Rebuilding a handle restores the targets that it recorded, so here none has any.
    let mut shallow = tape.lanes.clone();
    graph.counts.iter().for_each(|&lane| shallow[lane] = 0);
    let mut making = Making {
        graph,
        tape,
        twins,
        shallow,
        is_missing,
        made: Vec::new(),
        unfinished: Vec::new(),
    };
    making.in_order_of(|_| true);
    making.in_order_of(|link| link.is_fixed);
    making.cycles();
    making.finish();
    making.made
}

struct Making<'a> {
    graph: &'a Graph,
    tape: &'a mut Tape,
    twins: &'a mut BTreeMap<Key, Twin>,
    shallow: Vec<u32>,
    is_missing: Vec<bool>,
    made: Vec<Box<dyn Any>>,
    /// The targets whose twins hold a stand-in.
    unfinished: Vec<usize>,
}

impl<'a> Making<'a> {
    /// The handles in a target, each with the target that it leads to.
    fn links(&self, target: usize) -> impl Iterator<Item = (&'a Link, usize)> + use<'a> {
        let graph = self.graph;
        let links = graph.targets[target].links.iter().map(|&link| &graph.links[link]);
        links.filter_map(|link| Some((link, graph.target_of(link)?)))
    }

    fn missing(&self) -> Vec<usize> {
        (0..self.is_missing.len()).filter(|&target| self.is_missing[target]).collect()
    }

    /// Makes each twin that waits for no other through a link that `counts`, until none is left.
    fn in_order_of(&mut self, counts: fn(&Link) -> bool) {
        let mut awaited = vec![0_usize; self.is_missing.len()];
        let mut waiters = vec![Vec::new(); self.is_missing.len()];
        let mut ready = self.missing();
        for &target in &ready {
            for (link, other) in self.links(target) {
                if counts(link) && self.is_missing[other] && !(other == target && link.is_weak) {
                    awaited[target] += 1;
                    waiters[other].push(target);
                }
            }
        }
        ready.retain(|&target| awaited[target] == 0);
        while let Some(target) = ready.pop() {
            self.make(target, 0);
            for &waiter in &waiters[target] {
                awaited[waiter] -= 1;
                ready.extend((awaited[waiter] == 0).then_some(waiter));
            }
        }
    }

    /// A parent is begun before the children that it owns, so that they can point back at it.
    fn cycles(&mut self) {
        let mut left = self.missing();
        let mut is_child = vec![false; self.is_missing.len()];
        for (link, child) in left.iter().flat_map(|&target| self.links(target)) {
            is_child[child] |= link.is_fixed && !link.is_weak;
        }
        left.sort_by_key(|&target| is_child[target]);
        left.into_iter().for_each(|target| self.make(target, 0));
    }

    fn make(&mut self, index: usize, depth: usize) {
        if !core::mem::take(&mut self.is_missing[index]) {
            return;
        }
        let target = &self.graph.targets[index];
        let family = target.family;
        if depth > MAX_DEPTH {
            refuse_cycle(family.target_name());
        }
        // A hook could write through a stand-in. What lies in a cell has its hooks run later.
        let mut rules =
            if target.is_cell { RestoreRules::Hookless } else { RestoreRules::Everything };
        let made = rules.apply(|_| {
            family.make(&mut |weak, read| {
                weak.inspect(|&weak| self.enter(index, weak));
                self.point_at_twins(index, depth);
                self.tape.read(&self.shallow, target.at, read);
            })
        });
        let made = made.unwrap_or_else(|| refuse_type(family.target_name()));
        self.enter(index, &*made);
        self.made.push(made);
    }

    fn enter(&mut self, index: usize, handle: &dyn Any) {
        let target = &self.graph.targets[index];
        let family = target.family;
        let original = family.weak(&*self.tape.wholes[target.label.whole]);
        let twin = Twin { family, original, weak: family.weak(handle), strong: None };
        self.twins.insert(target.label.key, twin);
    }

    fn point_at_twins(&mut self, index: usize, depth: usize) {
        let mut has_stand_in = false;
        for (link, other) in self.links(index) {
            if link.is_fixed {
                self.make(other, depth + 1);
            }
            let is_done = !self.is_missing[other] && point_at_twin(link, self.tape, self.twins);
            if !is_done && link.is_fixed {
                refuse_cycle(self.graph.targets[index].family.target_name());
            }
            has_stand_in |= !is_done;
        }
        self.unfinished.extend(has_stand_in.then_some(index));
    }

    /// Replaces the stand-ins, before any hook can reach them.
    fn finish(&mut self) {
        for index in core::mem::take(&mut self.unfinished) {
            self.point_at_twins(index, 0);
            let target = &self.graph.targets[index];
            let twin = &*self.twins[&target.label.key].weak;
            RestoreRules::Hookless.apply(|_| {
                self.tape
                    .read(&self.shallow, target.at, &mut |from| target.family.restore(twin, from));
            });
        }
    }
}

#[cold]
fn refuse_type(name: &str) -> ! {
    panic!(
        "cannot play a shared `{name}` into a copy, which needs one of its own: it is not known how \
         to rebuild it; give each skipped field in it a `default`, give a type parameter the bound \
         `Rebuild`, and put a hand-written impl or a map with its own hasher in a derived struct"
    )
}

#[cold]
fn refuse_cycle(name: &str) -> ! {
    panic!(
        "cannot play a shared `{name}` into a copy, which needs one of its own: its `new_cyclic` \
         handles are too tangled to make again; put the `Weak` that points back in a `RefCell`"
    )
}
