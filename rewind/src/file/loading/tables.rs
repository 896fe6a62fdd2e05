//! A chunk as lanes of the game's schema, which snapshots are read from.

use super::shared::Targets;
use crate::file::error::Result;
use crate::file::limits::Budget;
use crate::state::lanes::{
    AnyWhole, DENSE_LANES, Dense, Items, ListLanes, ReadBatch, Sink, Site, Source,
};
use crate::state::schema::{Made, WriteLanes};
use crate::state::{LaneReader, LaneWriter};
use alloc::collections::BTreeMap;
use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::any::Any;

/// How many rows are read at once: a whole number of slots, however densely they are packed.
const BATCH: usize = 256;

/// The distinct values of the elements of one list, or of anything else that lies out of line.
///
/// In a row, a list's `reserved` is its table, and its `start` a place in that table's `order`. A
/// whole value's lane is its index.
#[derive(Default)]
pub(super) struct Table {
    /// Each lane of every row. One that is empty is all zeros.
    pub planes: Vec<Vec<u32>>,
    /// One row after another, once the planes have been [emptied into it](Self::interleave).
    pub interleaved: Vec<u32>,
    pub rows: usize,
    pub order: Vec<u32>,
    pub dense: Option<Dense>,
    /// The long lists of dense elements, as they are read, by their starts.
    pub packed: BTreeMap<u32, Vec<u32>>,
    pub snapshot_bytes: usize,
    /// What a row takes in itself, as a snapshot or as lanes.
    pub row_bytes: u64,
    /// What each owns besides. It is empty if none owns anything.
    pub owned: Vec<Weight>,
}

/// The memory of a snapshot. A few bytes of a file can stand for any amount.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub bytes: u64,
    /// How much of that a container would not count as its own.
    pub uncounted: u64,
    /// How much of it is in packed lists, which are copied and compared in bulk.
    pub packed: u64,
}

impl Weight {
    pub fn of(bytes: u64) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// What it takes to read the snapshot and record it.
    pub fn work(self) -> u64 {
        /// A packed byte takes at most this share of another's time. Any change has been paid for.
        const PACKED_SHARE: u64 = 32;
        self.bytes - self.packed + self.packed / PACKED_SHARE
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.saturating_add(other.bytes),
            uncounted: self.uncounted.saturating_add(other.uncounted),
            packed: self.packed.saturating_add(other.packed),
        }
    }
}

impl Table {
    pub fn new(lanes: usize, rows: usize, snapshot_bytes: usize) -> Self {
        let row_bytes = snapshot_bytes.max(lanes * 4).max(4) as u64;
        Self { planes: vec![Vec::new(); lanes], rows, snapshot_bytes, row_bytes, ..Self::default() }
    }

    /// A list of these elements, whose lanes come one after another.
    pub fn of_rows(lanes: &[u32], stride: usize, rows: usize, dense: Option<Dense>) -> Self {
        let plane = |lane| lanes.iter().skip(lane).step_by(stride).copied().collect();
        Self {
            planes: (0..stride).map(plane).collect(),
            order: (0..rows as u32).collect(),
            dense,
            ..Self::new(0, rows, 0)
        }
    }

    pub fn lane(&self, row: u32, lane: usize) -> u32 {
        let in_row = || self.interleaved.get(row as usize * self.planes.len() + lane);
        self.planes[lane].get(row as usize).or_else(in_row).copied().unwrap_or(0)
    }

    pub fn row(&self, row: u32) -> Vec<u32> {
        (0..self.planes.len()).map(|lane| self.lane(row, lane)).collect()
    }

    pub fn weight(&self, row: u32) -> Weight {
        self.owned.get(row as usize).copied().unwrap_or_default().and(Weight::of(self.row_bytes))
    }

    pub fn weight_of_all(&self, rows: &[u32]) -> Weight {
        if self.owned.is_empty() {
            return Weight::of(self.row_bytes.saturating_mul(rows.len() as u64));
        }
        rows.iter().fold(Weight::default(), |sum, &row| sum.and(self.weight(row)))
    }

    /// Puts the lanes of each row together, in a table that is filled. A sample takes one row from
    /// each object's run, which in large planes misses the cache once for every lane.
    pub fn interleave(&mut self, budget: &mut Budget) -> Result<()> {
        const FITS_IN_CACHE: usize = 1 << 14;
        let stride = self.planes.len();
        let used: usize = self.planes.iter().map(Vec::len).sum();
        if stride < 2 || used < FITS_IN_CACHE || used / self.rows < stride.div_ceil(2) {
            return Ok(());
        }
        budget.take::<u32>(self.rows * stride - used)?;
        budget.has_room_for(used as u64 * 4)?;
        self.interleaved = vec![0; self.rows * stride];
        for (rows, first) in self.interleaved.chunks_mut(BATCH * stride).zip((0..).step_by(BATCH)) {
            for (lane, plane) in self.planes.iter().enumerate() {
                let values = plane.get(first..).unwrap_or_default();
                rows.chunks_exact_mut(stride).zip(values).for_each(|(row, &it)| row[lane] = it);
            }
        }
        self.planes.fill(Vec::new());
        Ok(())
    }

    /// Packs a list once for all the samples that have it, if it is long and dense.
    pub fn pack(&mut self, start: u32, length: u32, budget: &mut Budget) -> Result<Option<Weight>> {
        let Some(dense) = self.dense.filter(|_| length as usize >= BATCH) else { return Ok(None) };
        let rows = &self.order[start as usize..][..length as usize];
        let mut packed = Vec::new();
        budget.reserve(&mut packed, rows.len().div_ceil(dense.per_slot()) * DENSE_LANES, 0)?;
        self.batches(rows, &mut |lanes, _| packed.extend_from_slice(lanes));
        let bytes = u64::from(length) * self.snapshot_bytes.max(dense.bits() / 8) as u64;
        self.packed.insert(start, packed);
        Ok(Some(Weight { bytes, uncounted: 0, packed: bytes }))
    }

    /// Gives the lanes of some rows as a list is read, and their stride.
    fn batches(&self, rows: &[u32], take: &mut dyn FnMut(&[u32], usize)) {
        let stride = self.planes.len().max(1);
        let mut batch = vec![0; stride * rows.len().min(BATCH)];
        for rows in rows.chunks(BATCH) {
            let lanes = &mut batch[..rows.len() * stride];
            self.gather(rows, stride, lanes);
            match self.dense {
                Some(dense) => take(&dense.pack(lanes), DENSE_LANES),
                None => take(lanes, stride),
            }
        }
    }

    fn gather(&self, rows: &[u32], stride: usize, lanes: &mut [u32]) {
        if !self.interleaved.is_empty() {
            for (to, &row) in lanes.chunks_exact_mut(stride).zip(rows) {
                to.copy_from_slice(&self.interleaved[row as usize * stride..][..stride]);
            }
        }
        for (lane, plane) in self.planes.iter().enumerate().filter(|(_, plane)| !plane.is_empty()) {
            for (to, &row) in lanes.chunks_exact_mut(stride).zip(rows) {
                to[lane] = plane[row as usize];
            }
        }
    }
}

pub(super) enum Whole {
    Made(Made),
    /// A handle to one of the [`Targets`].
    Handle {
        target: usize,
        is_weak: bool,
    },
}

#[derive(Default)]
pub(super) struct Tables {
    pub all: Vec<Table>,
    pub wholes: Vec<Whole>,
    /// For a key that is `==` to an earlier one among the wholes, that one.
    pub equal_keys: BTreeMap<u32, u32>,
    /// These two outlast a chunk.
    pub targets: Targets,
    /// By the shape and the index of a field.
    pub defaults: BTreeMap<(usize, usize), WriteLanes>,
}

impl Tables {
    pub fn clear(&mut self) {
        self.all.clear();
        self.wholes.clear();
        self.equal_keys.clear();
    }

    /// Returns its number.
    pub fn add(&mut self, table: Table) -> u32 {
        self.all.push(table);
        self.all.len() as u32 - 1
    }

    /// Returns the lane that stands for it.
    pub fn add_whole(&mut self, whole: Whole) -> u32 {
        self.wholes.push(whole);
        self.wholes.len() as u32 - 1
    }

    /// The table of a list, and its elements' rows there.
    pub fn elements(&self, list: ListLanes) -> (&Table, &[u32]) {
        let table = &self.all[list.reserved as usize];
        (table, &table.order[list.start as usize..][..list.len as usize])
    }

    #[inline]
    pub fn read<R>(
        &self,
        table: usize,
        row: u32,
        read: impl FnOnce(&mut LaneReader<'_>) -> R,
    ) -> R {
        self.read_lanes(&self.all[table].row(row), read)
    }

    #[inline]
    pub fn read_lanes<R>(&self, lanes: &[u32], read: impl FnOnce(&mut LaneReader<'_>) -> R) -> R {
        read(&mut LaneReader::unstored(&mut &*self, lanes))
    }

    /// Takes in a value of the game's own. Returns its lanes, and about what it owns.
    pub fn write(&mut self, lanes: usize, write: &WriteLanes) -> (Vec<u32>, Weight) {
        let mut written = vec![0; lanes];
        let mut sink = Adding { tables: self, bytes: 0 };
        write(&mut LaneWriter::detached(&mut sink, &mut written));
        (written, Weight::of(sink.bytes))
    }
}

fn text_of(value: &dyn Any) -> Option<&str> {
    let boxed = || value.downcast_ref::<Box<str>>().map(|text| &**text);
    value.downcast_ref().map(String::as_str).or_else(boxed)
}

impl Source for &Tables {
    fn whole(&self, _: Site, index: u32) -> &dyn Any {
        match &self.wholes[index as usize] {
            Whole::Made(value) => &**value,
            &Whole::Handle { target, is_weak } => self.targets.handle(target, is_weak),
        }
    }

    fn text(&self, site: Site, index: u32) -> &str {
        text_of(self.whole(site, index)).expect("a lane is read as it was described")
    }

    fn list(&mut self, _: Site, list: ListLanes, read: &mut dyn FnMut(ReadBatch<'_>)) {
        if list.len == 0 {
            return;
        }
        let (table, rows) = Tables::elements(self, list);
        let mut take = |lanes: &[u32], stride| {
            read(ReadBatch { source: self, table: 0, steps: &[], slots: &[], lanes, stride });
        };
        match table.packed.get(&list.start) {
            Some(lanes) => take(lanes, DENSE_LANES),
            None => table.batches(rows, &mut take),
        }
    }
}

struct Adding<'a> {
    tables: &'a mut Tables,
    bytes: u64,
}

impl Sink for Adding<'_> {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        self.bytes +=
            (size_of_val(value.value()) + text_of(value.value()).map_or(0, str::len)) as u64;
        self.tables.add_whole(Whole::Made(value.boxed()))
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let (stride, dense) = items.layout();
        let lanes = items.write_range(0..items.len(), self);
        let lanes = dense.map(|dense| dense.unpack(&lanes, items.len())).unwrap_or(lanes);
        self.bytes += lanes.len() as u64 * 4;
        let reserved = self.tables.add(Table::of_rows(&lanes, stride, items.len(), dense));
        ListLanes { start: 0, len: items.len() as u32, reserved }
    }
}
