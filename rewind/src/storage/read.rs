//! Reads a snapshot back, decoding only the pages that it lies in.

use super::page::Page;
use super::row::PAGE;
use super::schema;
use super::simd::VECTOR;
use super::store::{List, Store};
use super::table::Order;
use super::vec_bytes;
use super::write::NARROW;
use crate::state::{LIST_LANES, Rewind, Scalar, Source};
use alloc::{boxed::Box, vec::Vec};

/// Remembers each page as it was last read, so that a neighbouring sample costs one row a page.
///
/// It borrows nothing, and notices when the samples that it knew are gone.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    epoch: usize,
    tables: Vec<Vec<Option<Box<Page>>>>,
    /// Buffers for slots that are too wide for the stack.
    spare_lanes: Vec<Vec<u32>>,
    spare_bytes: Vec<u8>,
}

impl Reader {
    pub fn bytes(&self) -> usize {
        let pages = self.tables.iter().flatten().flatten().map(|page| page.bytes());
        vec_bytes(&self.tables)
            + self.tables.iter().map(vec_bytes).chain(pages).sum::<usize>()
            + vec_bytes(&self.spare_bytes)
            + vec_bytes(&self.spare_lanes)
            + self.spare_lanes.iter().map(vec_bytes).sum::<usize>()
    }

    pub(super) fn at<'a>(&'a mut self, store: &'a Store, sample: u64) -> Reading<'a> {
        debug_assert!((store.oldest..store.next).contains(&sample));
        if self.epoch != store.epoch {
            self.epoch = store.epoch;
            self.tables.clear();
            self.tables.resize_with(store.tables.len(), Vec::new);
        }
        Reading { reader: self, store, sample }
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
    store: &'a Store,
    sample: u64,
}

impl Reading<'_> {
    #[inline(always)]
    fn page(&mut self, table: usize, page: usize) -> &[u32] {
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
        let (source, pages) = (&self.store.tables[table], &mut self.reader.tables[table]);
        if pages.len() <= page {
            pages.resize_with(source.pages(), || None);
        }
        let held = (self.store.oldest, self.store.next - 1);
        let known = pages[page].get_or_insert_with(|| Box::new(Page::new(&source.columns)));
        known.seek(source, page, self.sample, held, &mut self.reader.spare_bytes);
    }

    /// Lets `read` have the lanes of one slot.
    #[inline(always)]
    pub fn element<R>(
        &mut self,
        table: usize,
        slot: u32,
        lanes: usize,
        read: impl FnOnce(&mut Lanes<'_>) -> R,
    ) -> R {
        let (mut narrow, mut wide) = ([0; NARROW], None);
        let copy = if lanes <= NARROW {
            &mut narrow[..lanes]
        } else {
            let wide = wide.insert(self.reader.spare_lanes.pop().unwrap_or_default());
            wide.resize(lanes, 0);
            wide
        };
        let page = self.page(table, slot as usize / PAGE);
        copy.copy_from_slice(&page[slot as usize % PAGE * lanes..][..lanes]);
        let (store, sample) = (self.store, self.sample);
        let reader = Some(&mut *self.reader);
        let result = read(&mut Lanes { reader, store, sample, table, slot, lanes: copy, at: 0 });
        if let Some(wide) = wide {
            self.reader.spare_lanes.push(wide);
        }
        result
    }

    /// Lets `read` have each slot of a list in turn, with its index.
    #[inline]
    fn each<T: Rewind + ?Sized>(
        &mut self,
        table: usize,
        list: List,
        mut read: impl FnMut(usize, &mut Lanes<'_>),
    ) {
        let Order::Run { per_slot } = (const { schema::order::<T>() }) else {
            let (lanes, mut slot) = (schema::lanes::<T>(true), list.start);
            for index in 0..list.len as usize {
                slot = self.element(table, slot, lanes, |source| {
                    read(index, source);
                    slot.wrapping_add(source.word())
                });
            }
            return;
        };
        let lanes = if per_slot > 1 { VECTOR } else { schema::lanes::<T>(false) };
        let (store, sample, run) = (self.store, self.sample, list.run(per_slot));
        if !store.tables[table].links.is_empty() {
            for (index, slot) in run.enumerate() {
                self.element(table, slot, lanes, |source| read(index, source));
            }
            return;
        }
        // Plain data needs no other page, so it is read where it lies.
        let mut slot = run.start;
        while slot < run.end {
            let page = &self.page(table, slot as usize / PAGE)[slot as usize % PAGE * lanes..];
            for lanes in page.chunks_exact(lanes).take((run.end - slot) as usize) {
                let source = &mut Lanes { reader: None, store, sample, table, slot, lanes, at: 0 };
                read((slot - run.start) as usize, source);
                slot += 1;
            }
        }
    }

    /// Reads a list over `items`, and hands the elements beyond them to `more`.
    fn list<T: Rewind + ?Sized>(
        &mut self,
        table: usize,
        list: List,
        items: &mut [T::Snapshot],
        mut more: impl FnMut(T::Snapshot),
    ) {
        self.each::<T>(
            table,
            list,
            #[inline(always)]
            |index, source| match (&T::__SCALAR, items.get_mut(index)) {
                (Some(scalar), _) => {
                    unpack(scalar, source.lanes, index, list.len as usize, items, &mut more)
                }
                (None, Some(item)) => T::__reread(item, source),
                (None, None) => more(T::__read(source)),
            },
        );
    }
}

/// Reads the numbers in a list's `slot`th slot over `items`, and hands those beyond them to `more`.
#[inline(always)]
fn unpack<S>(
    scalar: &Scalar<S>,
    lanes: &[u32],
    slot: usize,
    len: usize,
    items: &mut [S],
    more: &mut impl FnMut(S),
) {
    let number = |at: usize| {
        let bits = lanes[at * scalar.bits / 32] >> (at * scalar.bits % 32);
        (scalar.from_bits)(bits & u32::MAX >> (32 - scalar.bits))
    };
    let per_slot = VECTOR * 32 / scalar.bits;
    let first = slot * per_slot;
    if let Some(items) = items.get_mut(first..first + per_slot) {
        return items.iter_mut().enumerate().for_each(|(at, item)| *item = number(at));
    }
    for at in 0..per_slot.min(len - first) {
        match items.get_mut(first + at) {
            Some(item) => *item = number(at),
            None => more(number(at)),
        }
    }
}

/// The lanes of one slot.
pub(super) struct Lanes<'a> {
    /// `None` for plain data, which has no lists to read.
    reader: Option<&'a mut Reader>,
    store: &'a Store,
    sample: u64,
    table: usize,
    slot: u32,
    lanes: &'a [u32],
    at: usize,
}

impl Lanes<'_> {
    #[inline]
    fn next_list(&mut self) -> (Reading<'_>, usize, List) {
        let table = self.store.tables[self.table].child(self.at);
        let list = List::from_lanes(&self.lanes[self.at..]);
        self.at += LIST_LANES;
        let reader = self.reader.as_deref_mut().expect("plain data has no lists");
        (Reading { reader, store: self.store, sample: self.sample }, table, list)
    }
}

impl Source for Lanes<'_> {
    #[inline]
    fn words<const N: usize>(&mut self) -> [u32; N] {
        let words = self.lanes.get(self.at..).and_then(<[u32]>::first_chunk);
        self.at += N;
        *words.expect("a type reads only the lanes that it described")
    }

    #[inline]
    fn step(&self) -> Option<f64> {
        self.store.tables[self.table].columns.each[self.at].packing.step
    }

    #[inline]
    fn opaque<V: 'static>(&mut self) -> &V {
        let pool = self.store.tables[self.table].pool::<V>(self.at);
        pool.get(self.slot, self.word())
    }

    #[inline]
    fn list<T: Rewind + ?Sized>(&mut self, items: &mut Vec<T::Snapshot>) {
        let (mut reading, table, list) = self.next_list();
        items.truncate(list.len as usize);
        let mut more = Vec::with_capacity(list.len as usize - items.len());
        reading.list::<T>(table, list, items, |item| more.push(item));
        if items.capacity() == 0 {
            *items = more;
        } else {
            items.append(&mut more);
        }
    }

    #[inline]
    fn slice<T: Rewind + ?Sized>(&mut self, items: &mut [T::Snapshot]) {
        let (mut reading, table, list) = self.next_list();
        reading.list::<T>(table, list, items, |_| unreachable!("the length is known"));
    }

    #[inline]
    fn only<T: Rewind + ?Sized>(&mut self) -> T::Snapshot {
        let (mut reading, table, list) = self.next_list();
        let mut only = None;
        reading.list::<T>(table, list, &mut [], |item| only = Some(item));
        only.expect("the list has one element")
    }

    #[inline]
    fn skip(&mut self, lanes: usize) {
        self.at += lanes;
    }
}
