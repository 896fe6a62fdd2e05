//! Writes a snapshot over the lanes of the one before, so that each element keeps its slot.

use super::buffers::{BATCH, Buffers};
use super::columns::Role;
use super::row::{PAGE, by_page};
use super::store::Steps;
use super::table::{Order, Table};
use crate::state::identity::pairing::match_hashes;
use crate::state::lanes::{AnyWhole, Items, ListLanes, NARROW, NoLinks, Sink, Site, WriteBatch};
use crate::state::lanes::{Slot, Target, addresses};
use crate::state::{LaneWriter, Rewind};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// About the most that are copied out of a run at once.
const COPIED_LANES: usize = 256;

/// A store, while a sample is being written.
pub(super) struct Writing<'a> {
    pub tables: &'a mut [Table],
    pub steps: &'a [Steps],
    pub buffers: &'a mut Buffers,
    pub sample: u64,
}

impl Sink for Writing<'_> {
    fn whole(&mut self, site: Site, version: u32, value: &dyn AnyWhole) -> u32 {
        let pool = self.tables[site.table].pool_mut(site.lane);
        pool.keep(site.slot, self.sample, value).unwrap_or(version)
    }

    fn list(&mut self, site: Site, old: ListLanes, items: &dyn Items) -> ListLanes {
        let len = i32::try_from(items.len()).expect("cannot record a list of 2³¹ elements or more");
        if len == 0 && old.len == 0 {
            return old;
        }
        let table = self.tables[site.table].child(site.lane);
        match self.tables[table].order {
            Order::Linked => self.write_linked(table, old, items),
            Order::Run { per_slot } => {
                let list = self.resize_run(table, old, len as u32, per_slot);
                let mut rest = list.run(per_slot);
                while let Some(slots) = by_page(rest.clone()).next() {
                    let first = (slots.start - list.start) as usize * per_slot;
                    rest.start = self.write_run(table, slots, first, items);
                }
                list
            }
        }
    }

    fn leave_variant(&mut self, site: Site, lanes: &mut [u32]) {
        self.release_lanes(site, lanes);
    }
}

impl Writing<'_> {
    /// Writes one of the values that containers hand in. A `Timeline` does that for each of its
    /// objects, so this is compiled for their type.
    #[inline]
    pub fn write_root<T: Rewind>(&mut self, table: usize, slot: u32, snapshot: &T::Snapshot) {
        let count = const { T::__LANES.count };
        let mut narrow = [0; NARROW];
        let mut wide = None;
        let lanes = if count <= NARROW {
            &mut narrow[..count]
        } else {
            let wide = wide.insert(self.buffers.take());
            wide.resize(count, 0);
            wide
        };
        lanes.copy_from_slice(self.tables[table].get(slot, count));
        let target = Slot { table, number: slot, steps: &self.steps[table] };
        let target = Target { slot: target, owner: addresses(snapshot) };
        T::__write(snapshot, &mut LaneWriter::new(self, &target, lanes));
        self.tables[table].set(slot, lanes);
        if let Some(wide) = wide {
            self.buffers.give(wide);
        }
    }

    /// Writes the elements from `first` on into the first of some slots of one page. Returns the
    /// slot after the last that it wrote.
    fn write_run(
        &mut self,
        index: usize,
        slots: Range<u32>,
        first: usize,
        items: &dyn Items,
    ) -> u32 {
        let steps = &*self.steps[index];
        let table = &mut self.tables[index];
        let stride = table.lanes();
        if table.links.is_empty()
            && let Some(lanes) = table.awake_run(slots.clone())
        {
            let sink = &mut NoLinks;
            items.write(first, WriteBatch { sink, table: index, steps, slots: &[], lanes, stride });
            return slots.end;
        }
        // A copy shows whether a page at rest has to wake, and leaves the tables free for links.
        let slots = slots.start..slots.end.min(slots.start + (COPIED_LANES / stride).max(1) as u32);
        let mut buffer = self.buffers.take();
        buffer.reserve_exact(slots.len() * (stride + 1));
        buffer.extend_from_slice(table.run(slots.clone()));
        if !table.links.is_empty() {
            buffer.extend(slots.clone());
        }
        let (lanes, numbers) = buffer.split_at_mut(slots.len() * stride);
        items.write(
            first,
            WriteBatch { sink: self, table: index, steps, slots: numbers, lanes, stride },
        );
        self.tables[index].set_run(slots.start, lanes);
        self.buffers.give(buffer);
        slots.end
    }

    fn resize_run(&mut self, table: usize, old: ListLanes, len: u32, per_slot: usize) -> ListLanes {
        let mut list = ListLanes { len, ..old };
        let needed = len.div_ceil(per_slot as u32);
        if needed > old.reserved {
            list.reserved = needed.next_power_of_two();
            let order = list.reserved.ilog2();
            let slots = &mut self.tables[table].slots;
            if old.reserved == 0 || !slots.grow(old.start, old.reserved.ilog2(), order) {
                self.release_list(table, old);
                list.start = self.tables[table].slots.take(order);
            }
        } else if len < old.len && !self.tables[table].links.is_empty() {
            (list.run(per_slot).end..old.run(per_slot).end)
                .for_each(|slot| self.release(table, slot));
        }
        self.tables[table].reach(list.run(per_slot).end);
        list
    }

    /// The key's hash only chooses a slot. A collision costs a few bytes, never a wrong value.
    fn write_linked(&mut self, table: usize, old: ListLanes, items: &dyn Items) -> ListLanes {
        let (done, last, rest) = self.write_unmoved(table, old, items);
        if done == items.len() && rest.len == 0 {
            return old;
        }
        let mut hashes = vec![0; items.len() - done];
        items.hashes(done, &mut hashes);
        let slots = self.reassign(table, rest, &hashes);
        let target = &mut self.tables[table];
        for (index, (&slot, &hash)) in slots.iter().zip(&hashes).enumerate() {
            // The last points at the slot after it, where the next to be added is likely to go.
            let next = slots.get(index + 1).copied().unwrap_or(slot + 1);
            target.link(slot, next, Some(hash));
        }
        if let Some((last, &first)) = last.zip(slots.first()) {
            target.link(last, first, None);
        }
        for (slots, first) in slots.chunks(BATCH).zip((done..).step_by(BATCH)) {
            self.write_scattered(table, slots, first, items);
        }
        let start = if last.is_some() { old.start } else { slots.first().copied().unwrap_or(0) };
        ListLanes { start, len: items.len() as u32, reserved: 0 }
    }

    /// Writes the leading elements whose keys are as they were, and whose links therefore are too.
    /// Returns how many, the slot of the last, and the rest of the old list.
    fn write_unmoved(
        &mut self,
        table: usize,
        mut rest: ListLanes,
        items: &dyn Items,
    ) -> (usize, Option<u32>, ListLanes) {
        let mut done = 0;
        let mut last = None;
        let mut hashes = [0; BATCH];
        let mut slots = [0; BATCH];
        loop {
            let hashes = &mut hashes[..BATCH.min(items.len() - done).min(rest.len as usize)];
            items.hashes(done, hashes);
            let mut count = 0;
            for &hash in &*hashes {
                let (next, old_hash) = self.tables[table].links_of(rest.start);
                if old_hash != hash {
                    break;
                }
                slots[count] = rest.start;
                count += 1;
                last = Some(rest.start);
                rest = ListLanes { start: next, len: rest.len - 1, ..rest };
            }
            self.write_scattered(table, &slots[..count], done, items);
            done += count;
            if count < BATCH {
                return (done, last, rest);
            }
        }
    }

    /// Writes the elements from `first` on into these slots.
    fn write_scattered(&mut self, index: usize, slots: &[u32], first: usize, items: &dyn Items) {
        let runs = || {
            let is_next = |&a: &u32, &b: &u32| b == a + 1 && !(b as usize).is_multiple_of(PAGE);
            slots.chunk_by(is_next).map(|run| run[0]..run[0] + run.len() as u32)
        };
        let stride = self.tables[index].lanes();
        let mut buffer = self.buffers.take();
        buffer.reserve_exact(slots.len() * stride);
        runs().for_each(|run| buffer.extend_from_slice(self.tables[index].run(run)));
        let steps = &*self.steps[index];
        let lanes = &mut buffer[..];
        items.write(first, WriteBatch { sink: self, table: index, steps, slots, lanes, stride });
        let mut written = &buffer[..];
        for run in runs() {
            let lanes = written.split_off(..run.len() * stride).expect("it was copied out");
            self.tables[index].set_run(run.start, lanes);
        }
        self.buffers.give(buffer);
    }

    /// A slot for each of `hashes`: the one that it had in `old`, or a free one.
    fn reassign(&mut self, table: usize, old: ListLanes, hashes: &[u32]) -> Vec<u32> {
        let (old_slots, old_hashes): (Vec<u32>, Vec<u32>) = self.tables[table].chain(old).unzip();
        let matches = match_hashes(&old_hashes, hashes);
        let mut kept = vec![false; old_slots.len()];
        matches.iter().flatten().for_each(|&index| kept[index] = true);
        for (&slot, _) in old_slots.iter().zip(kept).filter(|(_, kept)| !kept) {
            self.release(table, slot);
            self.tables[table].slots.give(slot, 0);
        }
        let table = &mut self.tables[table];
        let mut take = || {
            let slot = table.slots.take(0);
            table.reach(slot + 1);
            slot
        };
        matches.into_iter().map(|index| index.map_or_else(&mut take, |i| old_slots[i])).collect()
    }

    /// Lets go of the lists and whole values in a slot. Its other lanes are left as they are,
    /// since that costs nothing to record.
    pub fn release(&mut self, table: usize, slot: u32) {
        if !self.tables[table].links.is_empty() {
            let mut lanes = self.buffers.take();
            lanes.extend_from_slice(self.tables[table].run(slot..slot + 1));
            self.release_lanes(Site { table, slot, lane: 0 }, &mut lanes);
            self.tables[table].set_run(slot, &lanes);
            self.buffers.give(lanes);
        }
    }

    /// The same for a copy of some of a slot's lanes, from `first` on.
    fn release_lanes(&mut self, first: Site, lanes: &mut [u32]) {
        let Site { table, slot, .. } = first;
        let link_at = |lane| self.tables[table].links.partition_point(|&link| link < lane);
        for link in link_at(first.lane)..link_at(first.lane + lanes.len()) {
            let lane = self.tables[table].links[link];
            let lanes = &mut lanes[lane - first.lane..];
            match self.tables[table].columns.each[lane].role {
                Role::List(child) => {
                    self.release_list(child, ListLanes::from_lanes(lanes));
                    lanes[..ListLanes::COUNT].fill(0);
                }
                Role::Whole(pool) => {
                    let version = self.tables[table].pools[pool].release(slot, self.sample);
                    lanes[0] = version.unwrap_or(lanes[0]);
                }
                Role::Word | Role::Float => {}
            }
        }
    }

    fn release_list(&mut self, table: usize, list: ListLanes) {
        match self.tables[table].order {
            Order::Linked => drop(self.reassign(table, list, &[])),
            Order::Run { .. } if list.reserved == 0 => {}
            Order::Run { per_slot } => {
                list.run(per_slot).for_each(|slot| self.release(table, slot));
                self.tables[table].slots.give(list.start, list.reserved.ilog2());
            }
        }
    }
}
