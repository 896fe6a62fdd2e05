//! Reads a snapshot back, decoding only the pages that it lies in.

use super::buffers::Buffers;
use super::page::Page;
use super::row::PAGE;
use super::store::Store;
use super::table::Order;
use crate::memory::vec_bytes;
use crate::state::lanes::{ListLanes, NARROW, ReadBatch, Site, Slot, Source, Version};
use crate::state::{LaneReader, Rewind};
use alloc::{boxed::Box, vec::Vec};
use core::{any::Any, ops::Range};

/// Remembers each page as it was last read, so that a neighbouring sample costs one row a page.
///
/// It borrows nothing, and notices when the samples that it knew are gone.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    epoch: usize,
    tables: Vec<Vec<Option<Box<Page>>>>,
    buffers: Buffers,
    spare_bytes: Vec<u8>,
}

impl Reader {
    pub fn bytes(&self) -> usize {
        let pages = self.tables.iter().flatten().flatten().map(|page| page.bytes());
        vec_bytes(&self.tables)
            + self.tables.iter().map(vec_bytes).chain(pages).sum::<usize>()
            + vec_bytes(&self.spare_bytes)
            + self.buffers.bytes()
    }

    pub(super) fn at<'a>(&'a mut self, store: &'a Store, sample: u64) -> Reading<'a> {
        debug_assert!((store.oldest..store.next).contains(&sample));
        if self.epoch != store.epoch {
            self.epoch = store.epoch;
            self.tables.clear();
        }
        if self.tables.len() < store.tables.len() {
            self.tables.resize_with(store.tables.len(), Vec::new);
        }
        Reading { reader: self, store, sample }
    }

    /// The lanes of every page of a table.
    pub(super) fn pages<'a>(
        &'a mut self,
        store: &'a Store,
        table: usize,
        sample: u64,
    ) -> Vec<&'a [u32]> {
        let source = &store.tables[table];
        let mut reading = self.at(store, sample);
        (0..source.pages()).for_each(|page| _ = reading.page(table, page));
        // One that it did not have to decode is as it is now.
        let decoded =
            |page: usize| self.tables[table].get(page)?.as_deref().filter(|it| it.is_at(sample));
        let lanes = |page| decoded(page).map_or_else(|| source.page_values(page), Page::values);
        (0..source.pages()).map(lanes).collect()
    }

    pub(super) fn take_page(
        &mut self,
        store: &Store,
        table: usize,
        page: usize,
        sample: u64,
    ) -> Box<Page> {
        self.at(store, sample).decode(table, page);
        self.tables[table][page].take().expect("it was just decoded")
    }
}

/// A store at one sample.
pub(super) struct Reading<'a> {
    reader: &'a mut Reader,
    pub store: &'a Store,
    sample: u64,
}

impl Reading<'_> {
    #[inline]
    pub fn buffers(&mut self) -> &mut Buffers {
        &mut self.reader.buffers
    }

    #[inline]
    fn version(&self, site: Site, version: u32) -> Version<'_> {
        self.store.tables[site.table].pool(site.lane).get(site.slot, version)
    }

    #[inline(always)]
    pub fn page(&mut self, table: usize, page: usize) -> &[u32] {
        let source = &self.store.tables[table];
        let known = self.reader.tables[table].get(page).and_then(Option::as_deref);
        if !known.is_some_and(|known| known.is_at(self.sample)) {
            if !source.columns.is_quantized() && source.is_unchanged_since(page, self.sample) {
                return source.page_values(page);
            }
            self.decode(table, page);
        }
        self.reader.tables[table][page].as_ref().expect("it is decoded").values()
    }

    #[inline(never)]
    fn decode(&mut self, table: usize, page: usize) {
        let source = &self.store.tables[table];
        let pages = &mut self.reader.tables[table];
        if pages.len() <= page {
            pages.resize_with(source.pages(), || None);
        }
        let held = (self.store.oldest, self.store.next - 1);
        let known = pages[page].get_or_insert_with(|| Box::new(Page::new(&source.columns)));
        known.seek(source, page, self.sample, held, &mut self.reader.spare_bytes);
    }

    /// The lanes of some slots of one page, each `stride` long.
    #[inline(always)]
    pub fn run(&mut self, table: usize, slots: Range<u32>, stride: usize) -> &[u32] {
        let first = slots.start as usize;
        &self.page(table, first / PAGE)[first % PAGE * stride..][..slots.len() * stride]
    }

    /// Lets `read` have one of the values that containers handed in.
    #[inline(always)]
    pub fn read_root<T: Rewind, R>(
        &mut self,
        table: usize,
        slot: u32,
        read: impl FnOnce(&mut LaneReader<'_>) -> R,
    ) -> R {
        let count = const { T::__LANES.count };
        let mut narrow = [0; NARROW];
        let mut wide = None;
        let lanes = if count <= NARROW {
            &mut narrow[..count]
        } else {
            &mut wide.insert(self.reader.buffers.take(count))[..count]
        };
        lanes.copy_from_slice(self.run(table, slot..slot + 1, count));
        let slot = Slot { table, number: slot, steps: &self.store.steps[table] };
        let result = read(&mut LaneReader::new(self, &slot, lanes));
        if let Some(wide) = wide {
            self.reader.buffers.give(wide);
        }
        result
    }
}

const WRITTEN: &str = "a version is read as it was written";

impl Source for Reading<'_> {
    fn whole(&self, site: Site, version: u32) -> &dyn Any {
        let Version::Value(value) = self.version(site, version) else { unreachable!("{WRITTEN}") };
        value
    }

    fn text(&self, site: Site, version: u32) -> &str {
        let Version::Text(text) = self.version(site, version) else { unreachable!("{WRITTEN}") };
        text
    }

    fn list(&mut self, site: Site, list: ListLanes, read: &mut dyn FnMut(ReadBatch<'_>)) {
        if list.len == 0 {
            return;
        }
        let table = self.store.tables[site.table].child(site.lane);
        match self.store.tables[table].order {
            Order::Linked => self.read_linked(table, list, read),
            Order::Ring(_) => self.read_ring(table, list, read),
        }
    }
}
