//! A snapshot as a fixed run of 32-bit *lanes*.
//!
//! A type's `__write` and `__read` pass over the same lanes, in the order of its shape. What varies
//! in size goes out of line, to a [`Sink`]: the elements of a list, or a value that is kept whole.

mod bulk;
mod comparer;
mod count;
pub(crate) mod dense;
mod items;
mod reader;
mod texts;
mod versions;
mod whole;
mod writer;

pub use bulk::Bulk;
pub(crate) use bulk::{Numbers, bulk_numbers};
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub(crate) use comparer::{Comparer, has_lanes};
pub(crate) use comparer::{are_identical, differ};
pub use count::Lanes;
pub(crate) use count::NARROW;
pub(crate) use dense::{DENSE_LANES, Dense};
pub(crate) use items::{Items, WriteBatch};
pub use reader::LaneReader;
pub(crate) use reader::{ReadBatch, Source};
pub(crate) use texts::Texts;
pub(crate) use versions::{AnyVersions, Version};
pub(crate) use whole::{AnyWhole, AsSnapshot, IfChanged, Inside, Whole};
pub use writer::LaneWriter;
pub(crate) use writer::{Sink, Target, addresses, with_lanes};

use core::any::Any;

/// One lane of one slot of storage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub table: usize,
    pub slot: u32,
    pub lane: usize,
}

/// One slot of storage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<'a> {
    pub table: usize,
    pub number: u32,
    /// The step of each lane, or nothing at all if none is quantized.
    pub steps: &'a [Option<f64>],
}

impl<'a> Slot<'a> {
    /// For lanes that are not stored. None is quantized.
    const DETACHED: Self = Self { table: 0, number: 0, steps: &[] };

    /// A batch gives its slots' numbers only if there are links to need them.
    #[inline]
    fn in_batch(table: usize, steps: &'a [Option<f64>], numbers: &[u32], index: usize) -> Self {
        Self { table, number: numbers.get(index).copied().unwrap_or(0), steps }
    }

    #[inline]
    fn site(&self, lane: usize) -> Site {
        Site { table: self.table, slot: self.number, lane }
    }

    #[inline]
    fn step(&self, lane: usize) -> Option<f64> {
        self.steps.get(lane).copied().flatten()
    }
}

/// What a list keeps in its owner's lanes. All zero is an empty list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ListLanes {
    pub start: u32,
    pub len: u32,
    /// Which slots storage has set aside for it.
    pub reserved: u32,
}

impl ListLanes {
    pub const COUNT: usize = 3;

    #[inline]
    pub fn from_lanes(lanes: &[u32]) -> Self {
        Self { start: lanes[0], len: lanes[1], reserved: lanes[2] }
    }

    #[inline]
    pub fn lanes(self) -> [u32; Self::COUNT] {
        [self.start, self.len, self.reserved]
    }
}

/// The sink and the source for a type that has nothing out of line.
pub(crate) struct NoLinks;

const HAS_NO_LINKS: &str = "a type passes over only the lanes that it described";

impl Sink for NoLinks {
    fn whole(&mut self, _: Site, _: u32, _: &dyn AnyWhole) -> u32 {
        unreachable!("{HAS_NO_LINKS}")
    }

    fn list(&mut self, _: Site, _: ListLanes, _: &dyn Items) -> ListLanes {
        unreachable!("{HAS_NO_LINKS}")
    }
}

impl Source for NoLinks {
    fn whole(&self, _: Site, _: u32) -> &dyn Any {
        unreachable!("{HAS_NO_LINKS}")
    }

    fn text(&self, _: Site, _: u32) -> &str {
        unreachable!("{HAS_NO_LINKS}")
    }

    fn list(&mut self, _: Site, _: ListLanes, _: &mut dyn FnMut(ReadBatch<'_>)) {
        unreachable!("{HAS_NO_LINKS}")
    }
}
