//! The typed face of storage, which is all that containers see.

use super::layout::{self, Precision};
use super::read::Reader;
use super::report::MemoryReport;
use super::root_lanes::RootLanes;
use super::row::PAGE;
use super::store::Store;
use crate::state::{Rewind, Schema};
use alloc::boxed::Box;
use core::{marker::PhantomData, mem};

/// The table that holds the values which containers hand in.
const ROOT: usize = 0;

/// A run of numbered samples, each with a `T` in every slot that is in use.
///
/// A slot that is not written in a sample keeps its value.
pub(crate) struct Samples<T> {
    store: Store,
    /// Holds the samples before those of `store`, until they are evicted. Tables never shrink, so
    /// this is how the room that a spike took is given back, with nothing copied and nothing lost.
    older: Option<Box<Store>>,
    /// Whether the next sample is to start a new store.
    is_wasteful: bool,
    precision: Precision,
    height: usize,
    has_shared_cell: bool,
    has_exemption: bool,
    /// Set while users' code runs in the middle of a change, so that a panic there can be undone.
    unsettled: bool,
    of: PhantomData<fn() -> T>,
}

#[allow(unsafe_code)]
// SAFETY: all that is not `Send` in a store is its type-erased pools, and they hold only clones of
// parts of a `T::Snapshot`. Every value reaches them through `LaneWriter`, which checks that.
unsafe impl<T: Rewind<Snapshot: Send>> Send for Samples<T> {}

#[allow(unsafe_code)]
// SAFETY: as for `Send`. A shared store changes nothing, and only lends those values out.
unsafe impl<T: Rewind<Snapshot: Sync>> Sync for Samples<T> {}

/// For a single value, in slot 0.
impl<T: Rewind> Samples<T> {
    pub fn new(precision: Precision, first: &T::Snapshot) -> Self {
        let mut samples = Self::empty(precision, 1);
        samples.push(first);
        samples
    }

    pub fn push(&mut self, snapshot: &T::Snapshot) {
        self.begin();
        self.write(0, snapshot);
        self.commit();
    }

    pub fn read(&self, reader: &mut Reader, sample: u64) -> T::Snapshot {
        self.read_slot(reader, sample, 0)
    }
}

impl<T: Rewind> Samples<T> {
    /// Storage for any number of slots. It must be given a sample before anything else.
    pub fn for_many() -> Self {
        Self::empty(Precision::AsMarked, PAGE)
    }

    fn empty(precision: Precision, height: usize) -> Self {
        let schema = Schema::of::<T>();
        let (tables, steps) = layout::tables(&schema, precision, height);
        Self {
            store: Store::new(tables, steps),
            older: None,
            is_wasteful: false,
            precision,
            height,
            has_shared_cell: schema.has_shared_cell(),
            has_exemption: schema.has_exemption(),
            unsettled: false,
            of: PhantomData,
        }
    }

    pub fn oldest(&self) -> u64 {
        self.older.as_deref().unwrap_or(&self.store).oldest
    }

    #[inline]
    fn store_of(&self, sample: u64) -> &Store {
        self.older.as_deref().filter(|older| sample < older.next).unwrap_or(&self.store)
    }

    pub fn newest(&self) -> u64 {
        self.store.next - 1
    }

    /// The number that the next sample will have.
    pub fn next(&self) -> u64 {
        self.store.next
    }

    /// While this is unchanged, a sample number means the same sample. No two stores share one.
    pub fn epoch(&self) -> usize {
        self.store.epoch
    }

    /// Whether restoring a second value from these samples would change the first.
    pub fn has_shared_cell(&self) -> bool {
        self.has_shared_cell
    }

    /// Whether any type in a `T` has an `exempt_if`.
    pub fn has_exemption(&self) -> bool {
        self.has_exemption
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.older.as_ref().map_or(0, |it| size_of::<Store>() + it.bytes())
    }

    /// Sees to it that room which the newest sample does not need is given back in time, if it
    /// matters to this budget. That sample is in the first `slots`. It costs less than a record.
    pub fn shrink(&mut self, slots: u32, budget: usize) {
        self.is_wasteful = self.older.is_none() && self.store.wasted_bytes(slots) > budget / 64;
    }

    /// Divides up `total`, which is the container's whole memory.
    pub fn report(&self, total: usize) -> MemoryReport {
        let schema = Schema::of::<T>();
        let older = self.older.iter().map(|older| MemoryReport::new(older, &schema, total));
        older.fold(MemoryReport::new(&self.store, &schema, total), MemoryReport::plus)
    }

    /// Starts a sample. One that was begun and never committed is thrown away.
    ///
    /// Returns `true` if every slot that is in use must be written, changed or not.
    pub fn begin(&mut self) -> bool {
        let abandoned = self.unsettled;
        if abandoned {
            self.truncate(self.newest());
        }
        let starts_afresh = mem::take(&mut self.is_wasteful) && self.older.is_none();
        if starts_afresh {
            let mut fresh = Self::empty(self.precision, self.height).store;
            fresh.oldest = self.next();
            fresh.next = self.next();
            self.older = Some(Box::new(mem::replace(&mut self.store, fresh)));
        }
        self.unsettled = true;
        abandoned || starts_afresh
    }

    #[inline]
    pub fn write(&mut self, slot: u32, snapshot: &T::Snapshot) {
        self.store.tables[ROOT].reach(slot + 1);
        self.store.writing().write_root::<T>(ROOT, slot, snapshot);
    }

    /// Stops using a slot, from the sample that is being written.
    pub fn release(&mut self, slot: u32) {
        // It may have been used only in the older store.
        if slot < self.store.tables[ROOT].slot_count() {
            self.store.writing().release(ROOT, slot);
        }
    }

    pub fn commit(&mut self) {
        self.store.commit();
        self.unsettled = false;
    }

    #[inline]
    pub fn read_slot(&self, reader: &mut Reader, sample: u64, slot: u32) -> T::Snapshot {
        reader.at(self.store_of(sample), sample).read_root::<T, _>(ROOT, slot, T::__read)
    }

    /// Decodes every slot, for a walk over them all.
    pub fn root_lanes<'a>(&'a self, reader: &'a mut Reader, sample: u64) -> RootLanes<'a, T> {
        let pages = reader.pages(self.store_of(sample), ROOT, sample);
        RootLanes { pages, steps: &self.store.steps[ROOT], of: PhantomData }
    }

    #[inline]
    pub fn reread_slot(
        &self,
        reader: &mut Reader,
        sample: u64,
        slot: u32,
        snapshot: &mut T::Snapshot,
    ) {
        reader
            .at(self.store_of(sample), sample)
            .read_root::<T, _>(ROOT, slot, |from| T::__reread(snapshot, from));
    }

    /// A copy of the samples from `first` to `last`, under the same numbers. Only `last` is decoded.
    pub fn clip(&self, first: u64, last: u64) -> Self {
        let store = self.store_of(last);
        let older = self.older.as_ref().filter(|older| first < older.next && older.next <= last);
        Self {
            store: store.clip(first.max(store.oldest), last),
            older: older.map(|older| Box::new(older.clip(first, older.next - 1))),
            is_wasteful: false,
            unsettled: false,
            ..*self
        }
    }

    /// Gives up the samples before `oldest`.
    pub fn evict(&mut self, oldest: u64) {
        drop(self.older.take_if(|older| older.next <= oldest));
        let store = self.older.as_deref_mut().unwrap_or(&mut self.store);
        if oldest > store.oldest {
            store.evict(oldest);
        }
    }

    /// Gives up the samples after `newest`.
    pub fn truncate(&mut self, newest: u64) {
        self.truncate_with(newest, Reader::default());
    }

    /// The same, and quicker if `reader` is already there.
    pub fn truncate_with(&mut self, newest: u64, reader: Reader) {
        if newest < self.newest() || self.unsettled {
            self.unsettled = true;
            let older = self.older.take_if(|older| newest < older.next);
            // Dropped last, since that runs users' code.
            let _later = older.map(|older| mem::replace(&mut self.store, *older));
            self.store.truncate(newest, reader);
            self.store.truncate_pools();
            self.unsettled = false;
        }
    }
}
