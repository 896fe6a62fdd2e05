//! Every table of one container, and the range of samples that they hold.

use super::columns::Role;
use super::read::Reader;
use super::slots::Slots;
use super::table::{Order, Table};
use super::track::Workspace;
use super::vec_bytes;
use crate::state::LIST_LANES;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

/// What a list keeps in its owner's lanes. All zero is an empty list with no slots.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List {
    pub start: u32,
    pub len: u32,
    /// The slots that a run has reserved: zero or a power of two.
    pub reserved: u32,
}

impl List {
    #[inline]
    pub fn from_lanes(lanes: &[u32]) -> Self {
        Self { start: lanes[0], len: lanes[1], reserved: lanes[2] }
    }

    #[inline]
    pub fn lanes(self) -> [u32; LIST_LANES] {
        [self.start, self.len, self.reserved]
    }

    /// The slots that a run uses.
    #[inline]
    pub fn run(self, per_slot: usize) -> Range<u32> {
        self.start..self.start + self.len.div_ceil(per_slot as u32)
    }

    /// The slot and the key's hash of each element of a linked list, as last written.
    #[inline]
    pub fn chain(self, table: &Table) -> impl Iterator<Item = (u32, u32)> {
        let lanes = table.columns.shape.lanes;
        (0..self.len).scan(self.start, move |next, _| {
            let (slot, links) = (*next, &table.get(*next, lanes)[lanes - 2..]);
            *next = slot.wrapping_add(links[0]);
            Some((slot, links[1]))
        })
    }
}

pub(super) struct Store {
    pub tables: Vec<Table>,
    pub oldest: u64,
    /// The sample that is being written: one more than the newest.
    pub next: u64,
    /// Changes whenever a sample number may come to mean something else.
    pub epoch: usize,
    /// Buffers for slots that are too wide for the stack.
    pub spare_lanes: Vec<Vec<u32>>,
    workspace: Workspace,
}

fn new_epoch() -> usize {
    static EPOCHS: AtomicUsize = AtomicUsize::new(1);
    EPOCHS.fetch_add(1, Ordering::Relaxed)
}

impl Store {
    pub fn new(tables: Vec<Table>) -> Self {
        let (spare_lanes, workspace) = Default::default();
        Self { tables, oldest: 0, next: 0, epoch: new_epoch(), spare_lanes, workspace }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.tables)
            + self.tables.iter().map(Table::bytes).sum::<usize>()
            + vec_bytes(&self.spare_lanes)
            + self.spare_lanes.iter().map(vec_bytes).sum::<usize>()
            + self.workspace.bytes()
    }

    pub fn commit(&mut self) {
        for table in &mut self.tables {
            table.commit(self.next, &mut self.workspace);
        }
        self.next += 1;
    }

    pub fn evict(&mut self, oldest: u64) {
        self.oldest = oldest;
        let spares = &mut self.workspace.spares;
        for table in &mut self.tables {
            table.evict(oldest, spares);
            table.pools.iter_mut().for_each(|pool| pool.evict(oldest));
        }
        spares.trim();
    }

    /// Drops every sample after `newest`, and whatever was written but not committed.
    pub fn truncate(&mut self, newest: u64, mut reader: Reader) {
        for table in 0..self.tables.len() {
            for page in 0..self.tables[table].pages() {
                if !self.tables[table].is_unchanged_since(page, newest) {
                    let then = reader.take_page(self, table, page, newest);
                    self.tables[table].truncate(page, newest, &then);
                }
            }
        }
        (self.next, self.epoch) = (newest + 1, new_epoch());
        self.recount_slots();
    }

    /// Drops the opaque values that [`truncate`](Self::truncate) left behind. It runs users' code.
    pub fn truncate_pools(&mut self) {
        let pools = self.tables.iter_mut().flat_map(|table| &mut table.pools);
        pools.for_each(|pool| pool.truncate(self.next - 1));
    }

    /// Works out the free slots from the lists. An unused slot holds none, so no walk is needed.
    fn recount_slots(&mut self) {
        let mut used = vec![Vec::new(); self.tables.len()];
        let mut mark = |table: usize, slots: Range<u32>| {
            let used = &mut used[table];
            used.resize(used.len().max(slots.end as usize), false);
            used[slots.start as usize..slots.end as usize].fill(true);
        };
        for table in &self.tables {
            for &lane in &table.links {
                let Role::List(child) = table.columns.each[lane].role else { continue };
                for slot in 0..table.slot_count() {
                    let list =
                        List::from_lanes(&table.get(slot, table.columns.shape.lanes)[lane..]);
                    if self.tables[child].order == Order::Linked {
                        list.chain(&self.tables[child]).for_each(|(at, _)| mark(child, at..at + 1));
                    } else {
                        mark(child, list.start..list.start + list.reserved);
                    }
                }
            }
        }
        for (table, used) in self.tables.iter_mut().zip(&used) {
            table.slots = Slots::around(used);
        }
    }
}
