//! Writes a list over what it was, and follows its elements if they have shifted.

use super::likeness::{self, Probe};
use super::placing::{place, without};
use super::shifts::{self, Lists, Match};
use super::{Ring, Run, Runs, copy_bits};
use crate::state::lanes::{DENSE_LANES, Items, ListLanes, NoLinks, WriteBatch};
use crate::storage::table::Table;
use crate::storage::write::Writing;
use alloc::vec::Vec;
use core::ops::Range;

/// A ring of more slots than this is given up once it is mostly empty.
const ALWAYS_KEPT: u32 = 4;

/// About the most that are copied out of a page at once.
const COPIED_LANES: usize = 256;

/// One lane of a table of holes. There are none beyond its end.
#[inline]
pub(super) fn lane_of(holes: Option<&Table>, lane: u32) -> u32 {
    holes.filter(|holes| lane < holes.slot_count()).map_or(0, |holes| holes.get(lane, 1)[0])
}

impl Writing<'_> {
    pub fn write_ring(&mut self, table: usize, old: ListLanes, items: &dyn Items) -> ListLanes {
        let len = items.len();
        let mut ring = Ring::new(old, self.tables[table].order.per_slot());
        if ring.capacity > ALWAYS_KEPT && len < ring.room() / 8 {
            ring = self.release_ring(table, ring);
        }
        let unbroken = [ring.unbroken()];
        let broken = self.broken_runs(table, ring);
        let matches = self.find_shifts(table, ring, broken.as_deref().unwrap_or(&unbroken), items);
        if broken.is_some() || matches.is_some() {
            let runs = broken.unwrap_or_else(|| unbroken.into());
            let by_index = [Match { new: 0, old: 0, len: len.min(ring.len) }];
            return self.write_shifted(
                table,
                ring,
                runs,
                matches.as_deref().unwrap_or(&by_index),
                items,
            );
        }
        if len > ring.room() {
            ring = self.enlarge(table, ring, len);
        } else if len < ring.len {
            self.release_places(table, ring, ring.head_place() + len..ring.unbroken().places().end);
        }
        ring.len = len;
        self.write_places(table, ring, ring.unbroken(), items);
        ring.lanes()
    }

    /// The runs of a list that has holes.
    #[inline]
    fn broken_runs(&self, table: usize, ring: Ring) -> Option<Vec<Run>> {
        let holes = &self.tables[self.tables[table].holes?];
        let mut runs = Runs::new(ring, true);
        let mut runs = core::iter::from_fn(|| runs.next(|lane| lane_of(Some(holes), lane)));
        let first = runs.next().filter(|&first| first != ring.unbroken())?;
        let mut all = Vec::with_capacity(ring.len.min(512) / 2 + 1);
        all.push(first);
        all.extend(runs);
        Some(all)
    }

    #[inline]
    fn find_shifts(
        &mut self,
        index: usize,
        ring: Ring,
        runs: &[Run],
        items: &dyn Items,
    ) -> Option<Vec<Match>> {
        let table = &self.tables[index];
        let slots = ring.len.min(items.len()) >> ring.per_slot.trailing_zeros();
        // Rewriting a few numbers costs less than looking for where they went.
        let is_plain = table.links.is_empty() && ring.per_slot == 1;
        if slots < if is_plain { 8 } else { 3 } {
            return None;
        }
        let mut memory = table.searches;
        let window = likeness::window(table.order);
        let mut probe = Probe::new(self.tables, self.steps, self.buffers);
        let address = |old: usize| {
            let run = runs[runs.partition_point(|run| run.index <= old) - 1];
            ring.address(run.place + (old - run.index))
        };
        let lists = Lists {
            new_len: items.len(),
            old_len: ring.len,
            window,
            per_slot: ring.per_slot,
            cost: &mut |new, old| probe.cost(index, items, new, (old..old + window).map(address)),
        };
        let matches = shifts::find(lists, &mut memory);
        self.tables[index].searches = memory;
        matches
    }

    fn write_shifted(
        &mut self,
        table: usize,
        mut ring: Ring,
        mut old: Vec<Run>,
        matches: &[Match],
        items: &dyn Items,
    ) -> ListLanes {
        let len = items.len();
        // A round later, there is room to count back from them.
        old.iter_mut().for_each(|run| run.place += ring.room());
        let mut new = if len <= ring.room() { place(&old, matches, len) } else { Vec::new() };
        if len > ring.room() || ring.span(&new).len() > ring.room() {
            // Closing the holes rewrites the elements, so it has to leave room for as many again.
            if len > ring.room() / 2 {
                let released = self.release_ring(table, ring);
                ring = self.enlarge(table, released, len * 2);
                old.clear();
            }
            new = [Run { index: 0, place: ring.span(&old).start, len }].into();
        }
        if new != old {
            if !self.tables[table].links.is_empty() {
                let [old, new] = [&old, &new].map(|runs| runs.iter().map(|run| run.places()));
                without(old, new, |places| self.release_places(table, ring, places));
            }
            // A place may be in both, a round apart, so the old holes go first.
            without(ring.holes(&old), ring.holes(&new), |it| self.mark(table, ring, it, false));
            without(ring.holes(&new), ring.holes(&old), |it| self.mark(table, ring, it, true));
        }
        ring.head = (ring.span(&new).start / ring.per_slot) as u32 & (ring.capacity - 1);
        ring.len = len;
        if ring.per_slot == 1 || ring.holes(&new).next().is_none() {
            new.iter().for_each(|&run| self.write_places(table, ring, run, items));
        } else {
            self.write_dense_runs(table, ring, &new, items);
        }
        ring.lanes()
    }

    /// Writes a run that starts at the start of a slot.
    #[inline]
    fn write_places(&mut self, table: usize, ring: Ring, run: Run, items: &dyn Items) {
        let mut done = 0;
        while done < run.len {
            let slots = ring.first_slots(run.place + done..run.place + run.len);
            self.tables[table].reach(slots.end);
            let end = self.write_slots(table, slots.clone(), run.index + done, items);
            done += (end - slots.start) as usize * ring.per_slot;
        }
    }

    /// Writes the elements from `first` on into `slots`, which lie in one page. It may stop early,
    /// and returns the slot after the last that it wrote.
    #[inline]
    fn write_slots(
        &mut self,
        index: usize,
        slots: Range<u32>,
        first: usize,
        items: &dyn Items,
    ) -> u32 {
        let steps = &*self.steps[index];
        let table = &mut self.tables[index];
        let stride = table.roles.len();
        if table.is_plain()
            && let Some(lanes) = table.awake_run(slots.clone())
        {
            let sink = &mut NoLinks;
            items.write(first, WriteBatch { sink, table: index, steps, slots: &[], lanes, stride });
            return slots.end;
        }
        // A copy shows whether a page at rest has to wake, and leaves the tables free for links.
        let slots = slots.start..slots.end.min(slots.start + (COPIED_LANES / stride).max(1) as u32);
        let mut buffer = self.buffers.take(slots.len() * (stride + 1));
        let (lanes, numbers) = buffer.split_at_mut(slots.len() * stride);
        table.spread(table.run(slots.clone()), lanes);
        let numbers = &mut numbers[..if table.links.is_empty() { 0 } else { slots.len() }];
        numbers.iter_mut().zip(slots.clone()).for_each(|(number, slot)| *number = slot);
        items.write(
            first,
            WriteBatch { sink: self, table: index, steps, slots: numbers, lanes, stride },
        );
        self.tables[index].set_elements(slots.start, lanes, self.buffers);
        self.buffers.give(buffer);
        slots.end
    }

    /// Elements that share lanes are packed with no holes, and then spread out.
    fn write_dense_runs(&mut self, index: usize, ring: Ring, runs: &[Run], items: &dyn Items) {
        let packed = items.write_range(0..items.len(), self);
        let table = &mut self.tables[index];
        let span = ring.span(runs);
        let mut spread = Vec::with_capacity(span.len().div_ceil(ring.per_slot) * DENSE_LANES);
        for slots in ring.slots(span.clone()) {
            table.reach(slots.end);
            spread.extend_from_slice(table.run(slots));
        }
        let bits = DENSE_LANES * 32 / ring.per_slot;
        for run in runs {
            let to_bit = (run.place - span.start) * bits;
            copy_bits(&packed, run.index * bits, &mut spread, to_bit, run.len * bits);
        }
        let mut rest = &spread[..];
        for slots in ring.slots(span) {
            let lanes = rest.split_off(..slots.len() * DENSE_LANES).expect("it was copied out");
            table.set_run(slots.start, lanes);
        }
    }

    /// Says whether some places are holes.
    fn mark(&mut self, table: usize, ring: Ring, places: Range<usize>, are_holes: bool) {
        let next = self.tables.len();
        let holes = *self.tables[table].holes.get_or_insert(next);
        if holes == next {
            self.tables.reserve_exact(1);
            self.tables.push(Table::of_holes());
        }
        let holes = &mut self.tables[holes];
        for address in places.map(|place| ring.address(place)) {
            let lane = (address / 32) as u32;
            holes.reach(lane + 1);
            let others = holes.get(lane, 1)[0] & !(1 << (address % 32));
            holes.set(lane, &[others | u32::from(are_holes) << (address % 32)]);
        }
    }

    /// Makes room for `len` elements in a ring that has no holes. Its elements may be lost.
    fn enlarge(&mut self, table: usize, ring: Ring, len: usize) -> Ring {
        let order = len.div_ceil(ring.per_slot).next_power_of_two().ilog2().min(31);
        let slots = &mut self.tables[table].slots;
        let can_stay = ring.capacity > 0 && ring.head == 0;
        if can_stay && slots.grow(ring.start, ring.capacity.ilog2(), order) {
            return Ring { capacity: 1 << order, ..ring };
        }
        let released = self.release_ring(table, ring);
        Ring { start: self.tables[table].slots.take(order), capacity: 1 << order, ..released }
    }

    fn release_places(&mut self, table: usize, ring: Ring, places: Range<usize>) {
        if !self.tables[table].links.is_empty() {
            places.for_each(|place| self.release(table, ring.address(place) as u32));
        }
    }

    /// Lets go of a list and its slots, and returns an empty one.
    pub fn release_ring(&mut self, table: usize, ring: Ring) -> Ring {
        if let Some(runs) = self.broken_runs(table, ring) {
            runs.iter().for_each(|run| self.release_places(table, ring, run.places()));
            ring.holes(&runs).for_each(|places| self.mark(table, ring, places, false));
        } else {
            self.release_places(table, ring, ring.unbroken().places());
        }
        if ring.capacity > 0 {
            self.tables[table].slots.give(ring.start, ring.capacity.ilog2());
        }
        Ring::new(ListLanes::default(), ring.per_slot)
    }
}
