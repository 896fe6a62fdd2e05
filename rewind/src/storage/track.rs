//! The past of one page, and the step that adds a sample to it.

use super::bits::BitWriter;
use super::blocks::Spares;
use super::columns::Columns;
use super::row::{self, PageSize};
use super::simd::{Kernel, Vector};
use super::stream::{Position, Record, Stream};
use crate::memory::{deque_bytes, push_snug, trim, vec_bytes};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

/// A page whose slots all change has a keyframe after this many rows. A quieter page, whose rows
/// are quicker to apply, goes longer without.
const KEYFRAME_ROWS: usize = 128;
/// What applying any row costs, in slots.
const ROW_WORK: usize = 12;

impl Record {
    /// A keyframe follows the row of its own sample, whereas no two rows share one.
    pub fn is_keyframe(&self) -> bool {
        self.before.sample == self.after.sample
    }
}

#[derive(Debug)]
pub(super) struct Track {
    pub stream: Stream,
    /// Just before each record that has the page's whole state: its codes and then its speeds, each
    /// coded as a row.
    pub keyframes: VecDeque<Position>,
    /// The page's codes and then its speeds, at the newest sample. `None` while it is at rest: the
    /// speeds are then zero, and the codes follow from the table's values.
    pub motion: Option<Box<[u32]>>,
    /// From this sample on, the page has been as it is now.
    pub last_change: u64,
    /// What applying the rows since the last keyframe would cost.
    work: usize,
}

/// Buffers that every track of a store shares.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    errors: Vec<u32>,
    bytes: Vec<u8>,
    pub spares: Spares,
}

impl Workspace {
    pub fn fit(&mut self, size: PageSize) {
        if self.errors.len() < size.padded_words() {
            self.errors = alloc::vec![0; size.padded_words()];
            self.bytes = alloc::vec![0; size.row_bytes() * 2];
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.errors) + vec_bytes(&self.bytes) + self.spares.bytes()
    }
}

fn work_between_keyframes(size: PageSize) -> usize {
    KEYFRAME_ROWS * (ROW_WORK + size.height)
}

impl Track {
    pub fn new(size: PageSize, page: usize) -> Self {
        Self {
            stream: Stream::default(),
            keyframes: VecDeque::new(),
            motion: None,
            last_change: 0,
            // Pages start out of step, so that their keyframes fall on different ticks.
            work: page % KEYFRAME_ROWS * 59 % KEYFRAME_ROWS * (ROW_WORK + size.height),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.stream.bytes()
            + deque_bytes(&self.keyframes)
            + self.motion.as_deref().map_or(0, size_of_val)
    }

    pub fn evict(&mut self, oldest: u64, spares: &mut Spares) {
        self.stream.evict(oldest, spares);
        while self.keyframes.front().is_some_and(|keyframe| keyframe.sample <= oldest) {
            self.keyframes.pop_front();
            trim(&mut self.keyframes);
        }
    }

    /// Copies the records of `source` that come after `first`, up to `end`, where `last` leaves off.
    pub fn fill_from(
        &mut self,
        source: &Self,
        first: u64,
        last: u64,
        end: Position,
        spares: &mut Spares,
    ) {
        let after = |sample| source.keyframes.partition_point(|keyframe| keyframe.sample <= sample);
        let keyframes = source.keyframes.range(after(first)..after(last));
        let known = keyframes.clone().next().copied().unwrap_or(end);
        let earlier = source.stream.records_before(known);
        let start = earlier.take_while(|record| record.after.sample > first).last();
        let mut from = start.map_or(known, |record| record.before);
        for &keyframe in keyframes {
            self.stream.copy(&source.stream, from, keyframe, spares);
            push_snug(&mut self.keyframes, self.stream.end());
            from = keyframe;
        }
        self.stream.copy(&source.stream, from, end, spares);
        self.last_change = source.last_change.min(last);
        self.work = source.work;
    }

    /// Drops the records after `end`, which is where `sample` leaves off.
    pub fn truncate(&mut self, sample: u64, end: Position, size: PageSize) {
        self.stream.truncate(end);
        self.last_change = self.last_change.min(sample);
        while self.keyframes.back().is_some_and(|keyframe| keyframe.sample > sample) {
            self.keyframes.pop_back();
            // Replaced at once, or a game that keeps resuming could go without for ever.
            self.work = work_between_keyframes(size);
        }
    }
}

/// Adds a page's `values` to its track as `sample`, and says whether any lane is still moving.
pub(super) struct Append<'a> {
    pub track: &'a mut Track,
    pub sample: u64,
    pub values: &'a [u32],
    pub columns: &'a Columns,
    pub workspace: &'a mut Workspace,
}

impl Kernel for Append<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let Self { track, sample, values, columns, workspace: Workspace { errors, bytes, spares } } =
            self;
        let motion = track.motion.as_deref_mut().expect("a page is woken before it changes");
        let size = columns.size;
        let (surprised, moving) = columns.advance::<V>(values, motion, errors);
        if surprised || moving {
            track.last_change = sample;
        }
        if !surprised {
            return moving;
        }

        let mut bits = BitWriter::new(bytes);
        track.work += ROW_WORK + row::write::<V>(size, errors, &mut bits);
        track.stream.push(sample, bits.finish(), spares);

        if track.work >= work_between_keyframes(size) {
            track.work = 0;
            let mut bits = BitWriter::new(bytes);
            for half in motion.chunks_exact(size.words()) {
                errors[..half.len()].copy_from_slice(half);
                row::write::<V>(size, errors, &mut bits);
            }
            push_snug(&mut track.keyframes, track.stream.end());
            track.stream.push(sample, bits.finish(), spares);
        }
        moving
    }
}
