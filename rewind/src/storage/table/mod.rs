//! The elements of one type: their newest lanes, and a track for each page that has changed.

mod clip;
mod elements;

use super::blocks::Spares;
use super::buffers::copy_lanes;
use super::columns::{Column, Columns, Encode, Role};
use super::overlay::Overlay;
use super::page::Page;
use super::pool::Pool;
use super::ring::SearchMemory;
use super::row::PAGE;
use super::simd;
use super::slots::Slots;
use super::track::{Append, Track, Workspace};
use crate::memory::vec_bytes;
use crate::state::Packing;
use crate::state::lanes::Dense;
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

/// The most memory that is kept from pages at rest for the next ones to wake.
const SPARE_MOTION_BYTES: usize = 64 << 10;

/// How a list lays its elements out in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// In order, in a [ring](super::ring): one to a slot, or side by side.
    Ring(Option<Dense>),
    /// Each in a slot of its own, which it keeps for life. The last two lanes hold the distance to
    /// the next element and a hash of the key.
    Linked,
}

impl Order {
    /// What [`Linked`](Self::Linked) adds to an element's own lanes.
    pub const LINK_LANES: usize = 2;

    #[inline]
    pub fn per_slot(self) -> usize {
        if let Self::Ring(Some(dense)) = self { dense.per_slot() } else { 1 }
    }
}

pub(super) struct Table {
    /// Those of an element's lanes.
    pub roles: Box<[Role]>,
    pub overlay: Option<Overlay>,
    /// Those of a slot, which are the element's own unless there is an overlay.
    pub columns: Columns,
    pub order: Order,
    /// The lanes whose role is a list or a whole value.
    pub links: Vec<usize>,
    pub pools: Vec<Pool>,
    pub slots: Slots,
    /// The table that has a bit for each place in this one's rings, once any has been a hole.
    pub holes: Option<usize>,
    pub searches: SearchMemory,
    /// The lanes as they were last written, not yet quantized.
    values: Vec<u32>,
    tracks: Vec<Option<Box<Track>>>,
    /// Whether each page is free to change. Before the first sample every page is; after it, those
    /// whose track has motion, which are listed in `awake`.
    writable: Vec<bool>,
    awake: Vec<usize>,
    spare_motion: Vec<Box<[u32]>>,
    has_sample: bool,
}

impl Table {
    pub fn new(
        roles: Box<[Role]>,
        overlay: Option<Overlay>,
        columns: Columns,
        order: Order,
        pools: Vec<Pool>,
    ) -> Self {
        let is_link = |lane: &usize| matches!(roles[*lane], Role::List(_) | Role::Whole(_));
        Self {
            links: (0..roles.len()).filter(is_link).collect(),
            roles,
            overlay,
            columns,
            order,
            pools,
            slots: Slots::default(),
            holes: None,
            searches: SearchMemory::default(),
            values: Vec::new(),
            tracks: Vec::new(),
            writable: Vec::new(),
            awake: Vec::new(),
            spare_motion: Vec::new(),
            has_sample: false,
        }
    }

    /// A table whose bits have all been zero so far.
    pub fn of_holes() -> Self {
        let column = Column { role: Role::Word, packing: Packing::PLAIN };
        let columns = Columns::new(&[column], PAGE);
        let table = Self::new([column.role].into(), None, columns, Order::Ring(None), Vec::new());
        Self { has_sample: true, ..table }
    }

    /// The lanes of one slot.
    #[inline]
    pub fn lanes(&self) -> usize {
        self.columns.size.lanes
    }

    pub fn pages(&self) -> usize {
        self.tracks.len()
    }

    pub fn slot_count(&self) -> u32 {
        (self.pages() * self.columns.size.height) as u32
    }

    #[inline]
    pub fn track(&self, page: usize) -> Option<&Track> {
        self.tracks[page].as_deref()
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().flatten().map(|track| &**track)
    }

    #[inline]
    pub fn page_values(&self, page: usize) -> &[u32] {
        let words = self.columns.size.words();
        &self.values[page * words..][..words]
    }

    /// Whether the newest lanes of a page are also its lanes at `sample`.
    #[inline]
    pub fn is_unchanged_since(&self, page: usize, sample: u64) -> bool {
        self.track(page).is_none_or(|track| track.last_change <= sample && track.motion.is_none())
    }

    #[inline]
    pub fn pool(&self, lane: usize) -> &Pool {
        &self.pools[self.pool_index(lane)]
    }

    #[inline]
    pub fn pool_mut(&mut self, lane: usize) -> &mut Pool {
        let index = self.pool_index(lane);
        &mut self.pools[index]
    }

    #[inline]
    fn pool_index(&self, lane: usize) -> usize {
        let Role::Whole(pool) = self.roles[lane] else {
            unreachable!("the lane was not described as a whole value");
        };
        pool as usize
    }

    /// The table that holds the elements of the list at `lane`.
    #[inline]
    pub fn child(&self, lane: usize) -> usize {
        let Role::List(table) = self.roles[lane] else {
            unreachable!("the lane was not described as a list");
        };
        table as usize
    }

    /// Makes room for every slot below `end`.
    #[inline]
    pub fn reach(&mut self, end: u32) {
        if end > self.slot_count() {
            self.grow((end as usize).div_ceil(PAGE));
        }
    }

    #[cold]
    fn grow(&mut self, pages: usize) {
        let words = pages * self.columns.size.words();
        if words > self.values.capacity() {
            self.values.reserve_exact((words - self.values.len()).max(self.values.len() / 8));
        }
        self.values.resize(words, 0);
        self.tracks.resize_with(pages, || None);
        self.writable.resize(pages, !self.has_sample);
    }

    /// A slot's newest lanes. The caller passes their number, so that it can be a constant.
    #[inline(always)]
    pub fn get(&self, slot: u32, lanes: usize) -> &[u32] {
        &self.values[slot as usize * lanes..][..lanes]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: u32, lanes: &[u32]) {
        let page = slot as usize / PAGE;
        if !self.writable[page] {
            let old = self.get(slot, lanes.len());
            if old.iter().zip(lanes).fold(0, |changed, (old, new)| changed | old ^ new) == 0 {
                return;
            }
            self.wake(page);
        }
        self.values[slot as usize * lanes.len()..][..lanes.len()].copy_from_slice(lanes);
    }

    /// The newest lanes of some slots.
    #[inline]
    pub fn run(&self, slots: Range<u32>) -> &[u32] {
        &self.values[slots.start as usize * self.lanes()..slots.end as usize * self.lanes()]
    }

    /// The same to write into, if their page is free to change.
    #[inline]
    pub fn awake_run(&mut self, slots: Range<u32>) -> Option<&mut [u32]> {
        let lanes = slots.start as usize * self.lanes()..slots.end as usize * self.lanes();
        self.writable[slots.start as usize / PAGE].then(|| &mut self.values[lanes])
    }

    /// Writes the slots from `first` on, which lie in one page.
    #[inline]
    pub fn set_run(&mut self, first: u32, lanes: &[u32]) {
        self.set_lanes(first, 0, lanes);
    }

    #[inline(always)]
    pub fn set_lanes(&mut self, slot: u32, lane: usize, lanes: &[u32]) {
        let page = slot as usize / PAGE;
        let start = slot as usize * self.lanes() + lane;
        if !self.writable[page] {
            if self.values[start..][..lanes.len()] == *lanes {
                return;
            }
            self.wake(page);
        }
        copy_lanes(lanes, &mut self.values[start..][..lanes.len()]);
    }

    /// Saves a resting page's codes, which the next row will be measured from.
    #[cold]
    fn wake(&mut self, page: usize) {
        let size = self.columns.size;
        let mut motion =
            self.spare_motion.pop().unwrap_or_else(|| vec![0; size.words() * 2].into());
        let (codes, speeds) = motion.split_at_mut(size.words());
        simd::run(Encode { columns: &self.columns, values: self.page_values(page), codes });
        speeds.fill(0);
        self.tracks[page].get_or_insert_with(|| Box::new(Track::new(size, page))).motion =
            Some(motion);
        self.writable[page] = true;
        self.awake.push(page);
    }

    /// Records what was written as `sample`.
    pub fn commit(&mut self, sample: u64, workspace: &mut Workspace) {
        if !self.has_sample {
            self.has_sample = true;
            return self.writable.fill(false);
        }
        let columns = &self.columns;
        let words = columns.size.words();
        if !self.awake.is_empty() {
            workspace.fit(columns.size);
        }
        self.awake.retain(|&page| {
            let track = self.tracks[page].as_mut().expect("a woken page has a track");
            let values = &self.values[page * words..][..words];
            let moving = simd::run(Append { track, sample, values, columns, workspace });
            if moving || track.last_change == sample {
                return true;
            }
            self.writable[page] = false;
            let motion = track.motion.take();
            if (self.spare_motion.len() + 1) * words * 8 <= SPARE_MOTION_BYTES {
                self.spare_motion.extend(motion);
            }
            false
        });
    }

    pub fn evict(&mut self, oldest: u64, spares: &mut Spares) {
        self.tracks.iter_mut().flatten().for_each(|track| track.evict(oldest, spares));
    }

    /// Makes `sample` the newest for one page, given the page as it was then.
    pub fn truncate(&mut self, page: usize, sample: u64, then: &Page) {
        let size = self.columns.size;
        self.load(page, then).truncate(sample, then.position, size);
    }

    /// Makes a decoded page the newest.
    fn load(&mut self, page: usize, then: &Page) -> &mut Track {
        if !self.writable[page] {
            self.wake(page);
        }
        let words = self.columns.size.words();
        self.values[page * words..][..words].copy_from_slice(then.values());
        let track = self.tracks[page].as_mut().expect("a woken page has a track");
        then.copy_motion(&self.columns, track.motion.as_mut().expect("it is awake"));
        track
    }

    pub fn bytes(&self) -> usize {
        self.columns.bytes()
            + size_of_val(&*self.roles)
            + self.overlay.as_ref().map_or(0, |_| self.roles.len() * size_of::<u32>())
            + vec_bytes(&self.links)
            + vec_bytes(&self.pools)
            + self.pools.iter().map(Pool::bytes).sum::<usize>()
            + self.slots.bytes()
            + vec_bytes(&self.values)
            + vec_bytes(&self.tracks)
            + self.tracks().map(Track::bytes).sum::<usize>()
            + vec_bytes(&self.writable)
            + vec_bytes(&self.awake)
            + vec_bytes(&self.spare_motion)
            + self.spare_motion.len() * self.columns.size.words() * 8
    }
}
