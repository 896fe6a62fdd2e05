//! Writes a snapshot over the lanes of the one before, so that each element keeps its slot.

use super::buffers::Buffers;
use super::columns::Role;
use super::ring::Ring;
use super::store::Steps;
use super::table::{Order, Table};
use crate::state::lanes::{AnyWhole, Items, ListLanes, NARROW, Sink, Site};
use crate::state::lanes::{Slot, Target, addresses};
use crate::state::{LaneWriter, Rewind};
use alloc::vec::Vec;

/// A store, while a sample is being written.
pub(super) struct Writing<'a> {
    pub tables: &'a mut Vec<Table>,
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
        assert!(items.len() < 1 << 31, "cannot record a list of 2³¹ elements or more");
        if items.len() == 0 && old.len == 0 {
            return old;
        }
        let table = self.tables[site.table].child(site.lane);
        match self.tables[table].order {
            Order::Linked => self.write_linked(table, old, items),
            Order::Ring(_) => self.write_ring(table, old, items),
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
            &mut wide.insert(self.buffers.take(count))[..count]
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

    /// Lets go of the lists and whole values in a slot. Its other lanes are left as they are,
    /// since that costs nothing to record.
    pub fn release(&mut self, table: usize, slot: u32) {
        if !self.tables[table].links.is_empty() {
            let source = &self.tables[table];
            let mut buffer = self.buffers.take(source.roles.len());
            let lanes = &mut buffer[..source.roles.len()];
            source.spread(source.run(slot..slot + 1), lanes);
            self.release_lanes(Site { table, slot, lane: 0 }, lanes);
            self.tables[table].set_elements(slot, lanes, self.buffers);
            self.buffers.give(buffer);
        }
    }

    /// The same for a copy of some of a slot's lanes, from `first` on.
    fn release_lanes(&mut self, first: Site, lanes: &mut [u32]) {
        let Site { table, slot, .. } = first;
        let link_at = |lane| self.tables[table].links.partition_point(|&link| link < lane);
        for link in link_at(first.lane)..link_at(first.lane + lanes.len()) {
            let lane = self.tables[table].links[link];
            let lanes = &mut lanes[lane - first.lane..];
            match self.tables[table].roles[lane] {
                Role::List(child) => {
                    self.release_list(child as usize, ListLanes::from_lanes(lanes));
                    lanes[..ListLanes::COUNT].fill(0);
                }
                Role::Whole(pool) => {
                    let version =
                        self.tables[table].pools[pool as usize].release(slot, self.sample);
                    lanes[0] = version.unwrap_or(lanes[0]);
                }
                Role::Word | Role::Float | Role::RestOfList => {}
            }
        }
    }

    fn release_list(&mut self, table: usize, list: ListLanes) {
        match self.tables[table].order {
            Order::Linked => drop(self.reassign(table, list, &[])),
            order => _ = self.release_ring(table, Ring::new(list, order.per_slot())),
        }
    }
}
