//! Tells when a store's tables are far larger than its newest sample needs.

use super::columns::Role;
use super::store::Store;
use super::table::Table;
use super::track::Track;
use crate::state::lanes::ListLanes;
use alloc::vec;

/// A list's room is a power of two, and may have holes, so only a table this many times too large
/// is sure to be smaller in a new store.
const SLACK: usize = 4;

impl Store {
    /// About how much a new store would save, if the first table needs `root_slots`.
    pub(super) fn wasted_bytes(&self, root_slots: u32) -> usize {
        // A table of holes is no list's, and is small.
        let mut needed = vec![None; self.tables.len()];
        needed[0] = Some(root_slots as usize);
        for table in &self.tables {
            for &lane in &table.links {
                let Role::List(child) = table.roles[lane] else { continue };
                let per_slot = self.tables[child as usize].order.per_slot();
                let list =
                    |slot| ListLanes::from_lanes(&table.run(slot..slot + 1)[table.holder(lane)..]);
                let slots = (0..table.slot_count())
                    .map(|slot| (list(slot).len as usize).div_ceil(per_slot));
                *needed[child as usize].get_or_insert(0) += slots.sum::<usize>();
            }
        }
        self.tables
            .iter()
            .zip(needed)
            .filter_map(|(table, slots)| Some(wasted_by(table, slots?)))
            .sum()
    }
}

fn wasted_by(table: &Table, needed_slots: usize) -> usize {
    let size = table.columns.size;
    if table.slot_count() as usize <= needed_slots * SLACK {
        return 0;
    }
    let spare_pages = table.pages().saturating_sub(needed_slots.div_ceil(size.height).max(1));
    spare_pages * (size.words() * size_of::<u32>() + size_of::<Track>())
}
