//! The typed face of storage, which is all that containers see.

use super::layout::{self, Precision};
use super::read::Reader;
use super::report::MemoryReport;
use super::root_lanes::RootLanes;
use super::row::PAGE;
use super::store::Store;
use crate::state::{Rewind, Schema};
use core::{any::type_name, marker::PhantomData};

/// The table that holds the values which containers hand in.
const ROOT: usize = 0;

/// A run of numbered samples, each with a `T` in every slot that is in use.
///
/// A slot that is not written in a sample keeps its value.
pub(crate) struct Samples<T> {
    store: Store,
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
            has_shared_cell: schema.has_shared_cell(),
            has_exemption: schema.has_exemption(),
            unsettled: false,
            of: PhantomData,
        }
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
        assert!(
            !self.has_shared_cell,
            "cannot play the past of a `{}` into a copy: it has a cell or lock behind an `Rc` or \
             `Arc`, which the copy would share with the live game; move the game itself with `seek` \
             and `cancel`, or mark that handle `#[rewind(clone)]` to leave its contents out",
            type_name::<T>()
        );
    }

    /// Whether any type in a `T` has an `exempt_if`.
    pub fn has_exemption(&self) -> bool {
        self.has_exemption
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Divides up `total`, which is the container's whole memory.
    pub fn report(&self, total: usize) -> MemoryReport {
        MemoryReport::new(&self.store, &Schema::of::<T>(), total)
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
        self.store.writing().write_root::<T>(ROOT, slot, snapshot);
    }

    /// Stops using a slot, from the sample that is being written.
    pub fn release(&mut self, slot: u32) {
        self.store.writing().release(ROOT, slot);
    }

    pub fn commit(&mut self) {
        self.store.commit();
        self.unsettled = false;
    }

    #[inline]
    pub fn read_slot(&self, reader: &mut Reader, sample: u64, slot: u32) -> T::Snapshot {
        reader.at(&self.store, sample).read_root::<T, _>(ROOT, slot, T::__read)
    }

    /// Decodes every slot, for a walk over them all.
    pub fn root_lanes<'a>(&'a self, reader: &'a mut Reader, sample: u64) -> RootLanes<'a, T> {
        let pages = reader.pages(&self.store, ROOT, sample);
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
            .at(&self.store, sample)
            .read_root::<T, _>(ROOT, slot, |from| T::__reread(snapshot, from));
    }

    /// A copy of the samples from `first` to `last`, under the same numbers. Only `last` is decoded.
    pub fn clip(&self, first: u64, last: u64) -> Self {
        Self { store: self.store.clip(first, last), unsettled: false, ..*self }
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
