//! One snapshot taken apart, so that it can be put together again with other handles.

use super::family::Read;
use crate::state::lanes::{AnyWhole, DENSE_LANES, Items, ListLanes, ReadBatch, Sink, Site};
use crate::state::lanes::{Slot, Source, Target, addresses};
use crate::state::{LaneReader, LaneWriter, Rewind};
use alloc::{boxed::Box, vec, vec::Vec};
use core::any::Any;

const NO_SLOT: Slot<'static> = Slot { table: 0, number: 0, steps: &[] };

/// The lane of a whole value is its index in `wholes`. A list's `start` is where its elements lie
/// in `lanes`, and its `reserved` is its index in `lists`.
pub(super) struct Tape {
    pub lanes: Vec<u32>,
    /// Where the snapshot's own lanes start.
    pub root: usize,
    pub wholes: Vec<Box<dyn Any>>,
    /// The lanes of one slot of each list, and of all of them.
    lists: Vec<(usize, usize)>,
}

impl Tape {
    pub fn of<T: Rewind>(snapshot: &T::Snapshot) -> Self {
        let mut tape = Self { lanes: Vec::new(), root: 0, wholes: Vec::new(), lists: Vec::new() };
        let mut own = vec![0; T::__LANES.count];
        let target = Target { slot: NO_SLOT, owner: addresses(snapshot) };
        T::__write(snapshot, &mut LaneWriter::new(&mut tape, &target, &mut own));
        tape.root = tape.lanes.len();
        tape.lanes.extend(own);
        tape
    }

    pub fn read_root<T: Rewind>(&self) -> T::Snapshot {
        let mut source = Reading { tape: self, lanes: &self.lanes };
        T::__read(&mut LaneReader::new(&mut source, &NO_SLOT, &self.lanes[self.root..]))
    }

    /// Reads from `at` in `lanes`, which stand in for its own.
    pub fn read(&self, lanes: &[u32], at: usize, read: Read<'_>) {
        read(&mut LaneReader::new(&mut Reading { tape: self, lanes }, &NO_SLOT, &lanes[at..]));
    }
}

fn narrow(index: usize) -> u32 {
    index.try_into().expect("cannot copy a state of 2³² numbers or more")
}

impl Sink for Tape {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        self.wholes.push(value.boxed());
        narrow(self.wholes.len() - 1)
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let mut lanes = items.write_range(0..items.len(), self);
        let stride = match items.layout() {
            (_, Some(_)) => DENSE_LANES,
            // A reader counts the elements by their lanes.
            (0, None) => {
                lanes.resize(items.len(), 0);
                1
            }
            (stride, None) => stride,
        };
        let list = ListLanes {
            start: narrow(self.lanes.len()),
            len: narrow(items.len()),
            reserved: narrow(self.lists.len()),
        };
        self.lists.push((stride, lanes.len()));
        self.lanes.extend(lanes);
        list
    }
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    tape: &'a Tape,
    lanes: &'a [u32],
}

impl Source for Reading<'_> {
    fn whole(&self, _: Site, version: u32) -> &dyn Any {
        &*self.tape.wholes[version as usize]
    }

    fn list(&mut self, _: Site, list: ListLanes, read: &mut dyn FnMut(ReadBatch<'_>)) {
        if list.len > 0 {
            let (stride, count) = self.tape.lists[list.reserved as usize];
            let lanes = &self.lanes[list.start as usize..][..count];
            read(ReadBatch { source: self, table: 0, steps: &[], slots: &[], lanes, stride });
        }
    }
}
