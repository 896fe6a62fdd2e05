//! Every table of one container, and the range of samples that they hold.

use super::blocks::Spares;
use super::buffers::Buffers;
use super::columns::Role;
use super::read::Reader;
use super::ring::Ring;
use super::slots::Slots;
use super::table::{Order, Table};
use super::track::Workspace;
use super::write::Writing;
use crate::memory::vec_bytes;
use crate::state::lanes::ListLanes;
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering};

/// What each lane of a table is quantized to, or nothing at all if none is. They are kept apart
/// from the tables, so that they can be read while those are written.
pub(super) type Steps = Box<[Option<f64>]>;

pub(super) struct Store {
    pub tables: Vec<Table>,
    pub steps: Vec<Steps>,
    pub oldest: u64,
    /// The sample that is being written: one more than the newest.
    pub next: u64,
    /// Changes whenever a sample number may come to mean something else.
    pub epoch: usize,
    buffers: Buffers,
    workspace: Workspace,
}

fn new_epoch() -> usize {
    static EPOCHS: AtomicUsize = AtomicUsize::new(1);
    EPOCHS.fetch_add(1, Ordering::Relaxed)
}

impl Store {
    pub fn new(tables: Vec<Table>, steps: Vec<Steps>) -> Self {
        Self {
            steps,
            tables,
            oldest: 0,
            next: 0,
            epoch: new_epoch(),
            buffers: Buffers::default(),
            workspace: Workspace::default(),
        }
    }

    #[inline]
    pub fn writing(&mut self) -> Writing<'_> {
        let Self { tables, steps, buffers, next, .. } = self;
        Writing { tables, steps, buffers, sample: *next }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.tables)
            + self.tables.iter().map(Table::bytes).sum::<usize>()
            + vec_bytes(&self.steps)
            + self.steps.iter().map(|steps| size_of_val(&**steps)).sum::<usize>()
            + self.buffers.bytes()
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

    /// A copy of the samples from `first` to `last`.
    pub fn clip(&self, first: u64, last: u64) -> Self {
        let mut reader = Reader::default();
        let mut spares = Spares::default();
        let clip_table = |(index, table): (usize, &Table)| {
            table.clip(first, last, &mut spares, |page| reader.take_page(self, index, page, last))
        };
        let tables = self.tables.iter().enumerate().map(clip_table).collect();
        let mut clip =
            Self { oldest: first, next: last + 1, ..Self::new(tables, self.steps.clone()) };
        clip.recount_slots();
        clip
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
        self.next = newest + 1;
        self.epoch = new_epoch();
        self.recount_slots();
    }

    /// Drops the whole values that [`truncate`](Self::truncate) left behind. It runs users' code.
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
                let Role::List(child) = table.roles[lane] else { continue };
                let child = child as usize;
                for slot in 0..table.slot_count() {
                    let list =
                        ListLanes::from_lanes(&table.run(slot..slot + 1)[table.holder(lane)..]);
                    if self.tables[child].order == Order::Linked {
                        self.tables[child].chain(list).for_each(|(at, _)| mark(child, at..at + 1));
                    } else {
                        mark(child, Ring::new(list, 1).reserved());
                    }
                }
            }
        }
        for (table, used) in self.tables.iter_mut().zip(&used) {
            table.slots = Slots::around(used);
        }
    }
}
