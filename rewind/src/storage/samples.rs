//! The typed face of storage, which is all that containers see.

use super::read::Reader;
use super::report::MemoryReport;
use super::row::PAGE;
use super::schema::{self, Precision, Schema};
use super::store::Store;
use crate::state::{Rewind, Sharing};
use core::marker::PhantomData;

/// The table that holds the values which containers hand in.
const ROOT: usize = 0;

/// A run of numbered samples, each with a `T` in every slot that is in use.
///
/// A slot that is not written in a sample keeps its value.
pub(crate) struct Samples<T> {
    store: Store,
    precision: Precision,
    sharing: Sharing,
    /// Set while users' code runs in the middle of a change, so that a panic there can be undone.
    unsettled: bool,
    of: PhantomData<fn() -> T>,
}

#[allow(unsafe_code)]
// SAFETY: all that is not `Send` in a store is its type-erased pools, and they hold only clones of
// `T::Snapshot` or of its parts, as `Sink::opaque` requires. Only this crate and its derive may
// write the hidden items that call it.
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
        let store = Store::new(Schema::tables::<T>(precision, height));
        Self { store, precision, sharing: Sharing::of::<T>(), unsettled: false, of: PhantomData }
    }

    pub fn oldest(&self) -> u64 {
        self.store.oldest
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

    /// Panics if restoring a second value from these samples would change the first.
    #[track_caller]
    pub fn refuse_shared_copy(&self) {
        self.sharing.refuse_copy::<T>();
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Divides up `total`, which is the container's whole memory.
    pub fn report(&self, total: usize) -> MemoryReport {
        MemoryReport::new(&self.store, Schema::names::<T>(self.precision), total)
    }

    /// Starts a sample. One that was begun and never committed is thrown away, and then this
    /// returns `true`.
    pub fn begin(&mut self) -> bool {
        let abandoned = self.unsettled;
        if abandoned {
            self.truncate(self.newest());
        }
        self.unsettled = true;
        abandoned
    }

    #[inline]
    pub fn write(&mut self, slot: u32, snapshot: &T::Snapshot) {
        self.store.tables[ROOT].reach(slot + 1);
        self.store.write::<T>(ROOT, slot, snapshot, None);
    }

    /// Stops using a slot, from the sample that is being written.
    pub fn release(&mut self, slot: u32) {
        self.store.release(ROOT, slot);
    }

    pub fn commit(&mut self) {
        self.store.commit();
        self.unsettled = false;
    }

    #[inline]
    pub fn read_slot(&self, reader: &mut Reader, sample: u64, slot: u32) -> T::Snapshot {
        let lanes = schema::lanes::<T>(false);
        reader.at(&self.store, sample).element(ROOT, slot, lanes, |source| T::__read(source))
    }

    #[inline]
    pub fn reread_slot(
        &self,
        reader: &mut Reader,
        sample: u64,
        slot: u32,
        snapshot: &mut T::Snapshot,
    ) {
        let lanes = schema::lanes::<T>(false);
        reader
            .at(&self.store, sample)
            .element(ROOT, slot, lanes, |from| T::__reread(snapshot, from));
    }

    /// Gives up the samples before `oldest`.
    pub fn evict(&mut self, oldest: u64) {
        if oldest > self.oldest() {
            self.store.evict(oldest);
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
            self.store.truncate(newest, reader);
            self.store.truncate_pools();
            self.unsettled = false;
        }
    }
}
