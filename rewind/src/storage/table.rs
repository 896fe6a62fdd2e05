//! The elements of one type: their newest lanes, and a track for each page that has changed.

use super::blocks::Spares;
use super::columns::{Column, Columns, Encode, Role};
use super::page::Page;
use super::pool::Pool;
use super::row::PAGE;
use super::simd;
use super::slots::Slots;
use super::track::{Append, Track, Workspace};
use crate::memory::vec_bytes;
use crate::state::lanes::ListLanes;
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

/// The most memory that is kept from pages at rest for the next ones to wake.
const SPARE_MOTION_BYTES: usize = 64 << 10;

/// How a list lays its elements out in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// In a run of slots, this many to a slot.
    Run { per_slot: usize },
    /// Each in a slot of its own, which it keeps for life. The last two lanes hold the distance to
    /// the next element and a hash of the key.
    Linked,
}

impl Order {
    /// What [`Linked`](Self::Linked) adds to an element's own lanes.
    pub const LINK_LANES: usize = 2;
}

pub(super) struct Table {
    pub columns: Columns,
    pub order: Order,
    /// The lanes whose role is a list or a whole value.
    pub links: Vec<usize>,
    pub pools: Vec<Pool>,
    pub slots: Slots,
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
    pub fn new(columns: Vec<Column>, height: usize, order: Order, pools: Vec<Pool>) -> Self {
        let is_link = |lane: &usize| matches!(columns[*lane].role, Role::List(_) | Role::Whole(_));
        Self {
            links: (0..columns.len()).filter(is_link).collect(),
            columns: Columns::new(columns, height),
            order,
            pools,
            slots: Slots::default(),
            values: Vec::new(),
            tracks: Vec::new(),
            writable: Vec::new(),
            awake: Vec::new(),
            spare_motion: Vec::new(),
            has_sample: false,
        }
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
        let Role::Whole(pool) = self.columns.each[lane].role else {
            unreachable!("the lane was not described as a whole value");
        };
        pool
    }

    /// The table that holds the elements of the list at `lane`.
    #[inline]
    pub fn child(&self, lane: usize) -> usize {
        let Role::List(table) = self.columns.each[lane].role else {
            unreachable!("the lane was not described as a list");
        };
        table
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

    #[inline]
    fn set_lanes(&mut self, slot: u32, lane: usize, lanes: &[u32]) {
        let page = slot as usize / PAGE;
        let start = slot as usize * self.lanes() + lane;
        if !self.writable[page] {
            if self.values[start..][..lanes.len()] == *lanes {
                return;
            }
            self.wake(page);
        }
        self.values[start..][..lanes.len()].copy_from_slice(lanes);
    }

    /// The slot after one of a linked list, and the hash of that one's key.
    #[inline]
    pub fn links_of(&self, slot: u32) -> (u32, u32) {
        let &[distance, hash] = self.run(slot..slot + 1).last_chunk().expect("it has links");
        (slot.wrapping_add(distance), hash)
    }

    /// Changes those. A distance is stored, as it is the same for all the slots of a list in order.
    #[inline]
    pub fn link(&mut self, slot: u32, next: u32, hash: Option<u32>) {
        let links = [next.wrapping_sub(slot), hash.unwrap_or_else(|| self.links_of(slot).1)];
        self.set_lanes(slot, self.lanes() - Order::LINK_LANES, &links);
    }

    /// The slot and the key's hash of each element of a linked list, as last written.
    pub fn chain(&self, list: ListLanes) -> impl Iterator<Item = (u32, u32)> {
        (0..list.len).scan(list.start, |slot, _| {
            let (next, hash) = self.links_of(*slot);
            Some((core::mem::replace(slot, next), hash))
        })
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

    /// A copy for the samples from `first` to `last`. `decode` gives a page as it was at `last`.
    pub fn clip(
        &self,
        first: u64,
        last: u64,
        spares: &mut Spares,
        mut decode: impl FnMut(usize) -> Box<Page>,
    ) -> Self {
        let size = self.columns.size;
        let mut clip = Self::new(self.columns.each.clone(), size.height, self.order, Vec::new());
        clip.has_sample = true;
        clip.reach(self.slot_count());
        clip.values.copy_from_slice(&self.values);
        for (page, track) in self.tracks.iter().enumerate() {
            let Some(track) = track.as_ref().filter(|_| !self.is_unchanged_since(page, first))
            else {
                continue;
            };
            let mut end = track.stream.end();
            if !self.is_unchanged_since(page, last) {
                let then = decode(page);
                clip.load(page, &then);
                end = then.position;
            }
            let copy = clip.tracks[page].get_or_insert_with(|| Box::new(Track::new(size, page)));
            copy.fill_from(track, first, last, end, spares);
        }
        for &lane in &self.links {
            if let Role::Whole(pool) = self.columns.each[lane].role {
                let versions = clip.values.iter().skip(lane).step_by(size.lanes).copied();
                clip.pools.push(self.pools[pool].clip(first, last, versions));
            }
        }
        clip
    }

    pub fn bytes(&self) -> usize {
        self.columns.bytes()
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
