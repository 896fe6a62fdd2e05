use super::{Lanes, ListLanes, NoLinks, Site, Slot, dense};
use crate::memory;
use crate::state::{Rewind, for_index};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;

/// Gives back what a [`Sink`](super::Sink) took.
pub(crate) trait Source {
    fn whole(&self, site: Site, version: u32) -> &dyn Any;

    /// What a `String` or a `Box<str>` held.
    fn text(&self, site: Site, version: u32) -> &str {
        let value = self.whole(site, version);
        let boxed = || value.downcast_ref::<Box<str>>().map(|text| &**text);
        value.downcast_ref().map(String::as_str).or_else(boxed).expect("it is text")
    }

    /// Lets `read` have all the slots of a list, in order.
    fn list(&mut self, site: Site, list: ListLanes, read: &mut dyn FnMut(ReadBatch<'_>));
}

/// Some slots of one table. The fields are those of a [`WriteBatch`](super::WriteBatch).
pub(crate) struct ReadBatch<'a> {
    pub source: &'a mut dyn Source,
    pub table: usize,
    pub steps: &'a [Option<f64>],
    pub slots: &'a [u32],
    pub lanes: &'a [u32],
    pub stride: usize,
}

impl<'a> ReadBatch<'a> {
    #[inline]
    fn len(&self) -> usize {
        self.lanes.len() / self.stride
    }

    #[inline]
    fn slot(&self, index: usize) -> Slot<'a> {
        Slot::in_batch(self.table, self.steps, self.slots, index)
    }

    #[inline]
    fn reader<'b>(&'b mut self, index: usize, slot: &'b Slot<'b>, lanes: Lanes) -> LaneReader<'b> {
        LaneReader::new(self.source, slot, &self.lanes[index * self.stride..][..lanes.count])
    }
}

/// Gives the lanes of one snapshot, or of one part of it.
pub struct LaneReader<'a> {
    source: &'a mut dyn Source,
    slot: &'a Slot<'a>,
    lanes: &'a [u32],
    /// Where `lanes` start in the slot.
    first: usize,
    at: usize,
}

impl<'a> LaneReader<'a> {
    #[inline]
    pub(crate) fn new(source: &'a mut dyn Source, slot: &'a Slot<'a>, lanes: &'a [u32]) -> Self {
        Self { source, slot, lanes, first: 0, at: 0 }
    }

    /// For lanes that are not in storage, so that none is quantized.
    #[inline(always)]
    pub(crate) fn unstored(source: &'a mut dyn Source, lanes: &'a [u32]) -> Self {
        Self { source, slot: &Slot::DETACHED, lanes, first: 0, at: 0 }
    }

    /// Reads a type that has nothing out of line.
    #[inline(always)]
    pub(crate) fn detached<T: Rewind + ?Sized>(lanes: &[u32]) -> T::Snapshot {
        T::__read(&mut LaneReader::unstored(&mut NoLinks, lanes))
    }

    /// As [`LaneWriter::part`](super::LaneWriter::part).
    #[inline]
    pub fn part(&mut self, lanes: Lanes) -> LaneReader<'_> {
        let at = self.at;
        self.at += lanes.count;
        LaneReader {
            source: self.source,
            slot: self.slot,
            lanes: &self.lanes[at..at + lanes.count],
            first: self.first + at,
            at: 0,
        }
    }

    /// Several at once take one check of bounds.
    #[inline]
    pub(crate) fn words<const N: usize>(&mut self) -> [u32; N] {
        let words = self.lanes.get(self.at..).and_then(<[u32]>::first_chunk);
        self.at += N;
        *words.expect("a type reads only the lanes that it described")
    }

    /// Reads one lane.
    #[inline(always)]
    pub fn word(&mut self) -> u32 {
        self.at += 1;
        self.lanes[self.at - 1]
    }

    /// The variant of the enum that is this whole [`part`](Self::part).
    #[inline]
    #[must_use]
    pub fn variant(&self) -> u32 {
        self.lanes[0]
    }

    /// Goes to that variant's fields.
    #[inline]
    pub fn enter(&mut self, offset: usize) {
        self.at = offset;
    }

    /// What the next lane was quantized to.
    #[inline]
    pub(crate) fn step(&self) -> Option<f64> {
        self.slot.step(self.first + self.at)
    }

    #[inline]
    pub(crate) fn whole<V: 'static>(&mut self) -> &V {
        let lane = self.first + self.at;
        let version = self.word();
        read_whole(self.source, self.slot, lane, version)
    }

    #[inline]
    pub(crate) fn text(&mut self) -> &str {
        let site = self.slot.site(self.first + self.at);
        let version = self.word();
        self.source.text(site, version)
    }

    #[inline]
    fn next_list(&mut self) -> List<'_> {
        let site = self.slot.site(self.first + self.at);
        let lanes = ListLanes::from_lanes(&self.words::<{ ListLanes::COUNT }>());
        List { source: self.source, site, lanes }
    }

    #[inline]
    pub(crate) fn new_list<T: Rewind + ?Sized>(&mut self) -> Vec<T::Snapshot> {
        self.next_list().read_new::<T>()
    }

    /// Replaces the contents of `items`, reusing what they have allocated.
    #[inline]
    pub(crate) fn list<T: Rewind + ?Sized>(&mut self, items: &mut Vec<T::Snapshot>) {
        self.next_list().read::<T>(items);
    }

    /// Reads a list that is known to be as long as `items`.
    #[inline]
    pub(crate) fn slice<T: Rewind + ?Sized>(&mut self, items: &mut [T::Snapshot]) {
        self.next_list().read_over::<T>(items);
    }
}

#[inline(never)]
fn read_whole<'a, V: 'static>(
    from: &'a dyn Source,
    slot: &Slot<'_>,
    lane: usize,
    version: u32,
) -> &'a V {
    let value = from.whole(slot.site(lane), version);
    value.downcast_ref().expect("a lane is read as it was described")
}

struct List<'a> {
    source: &'a mut dyn Source,
    site: Site,
    lanes: ListLanes,
}

impl List<'_> {
    #[inline(never)]
    fn read_new<T: Rewind + ?Sized>(self) -> Vec<T::Snapshot> {
        let mut items = Vec::with_capacity(self.lanes.len as usize);
        self.read::<T>(&mut items);
        items
    }

    #[inline(never)]
    fn read<T: Rewind + ?Sized>(self, items: &mut Vec<T::Snapshot>) {
        let len = self.lanes.len as usize;
        memory::truncate_copy(items, len);
        let mut done = 0;
        self.source.list(self.site, self.lanes, &mut |mut batch| {
            if const { Lanes::dense::<T>().is_some() } {
                // All are there before any is read, so that the loop is a plain one.
                if items.len() < len {
                    items.resize(len, dense::first::<T>(batch.lanes));
                }
                done += read_dense::<T>(batch.lanes, &mut items[done..]);
            } else {
                for_index!(index in batch.len(), {
                    let slot = batch.slot(index);
                    let from = &mut batch.reader(index, &slot, T::__LANES);
                    if done < items.len() {
                        T::__reread(&mut items[done], from);
                    } else {
                        memory::push(items, T::__read(from));
                    }
                    done += 1;
                });
            }
        });
    }

    #[inline(never)]
    fn read_over<T: Rewind + ?Sized>(self, items: &mut [T::Snapshot]) {
        let mut done = 0;
        self.source.list(self.site, self.lanes, &mut |mut batch| {
            if const { Lanes::dense::<T>().is_some() } {
                done += read_dense::<T>(batch.lanes, &mut items[done..]);
            } else {
                for_index!(index in batch.len(), {
                    let slot = batch.slot(index);
                    T::__reread(&mut items[done], &mut batch.reader(index, &slot, T::__LANES));
                    done += 1;
                });
            }
        });
    }
}

#[inline]
fn read_dense<T: Rewind + ?Sized>(lanes: &[u32], items: &mut [T::Snapshot]) -> usize {
    match T::__bulk() {
        Some(bulk) => bulk.read(lanes, items),
        None => dense::read::<T>(lanes, items),
    }
}
