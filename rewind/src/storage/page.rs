//! One page as it was at some sample, and the moves that take it to another.

use super::columns::Columns;
use super::row::{self, AddTo, Visitor};
use super::simd::{self, Kernel, VECTOR, Vector};
use super::stream::Position;
use super::table::Table;
use super::track::Track;
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

#[derive(Debug)]
pub(super) struct Page {
    /// Codes, speeds and, in a quantized table, the values that the codes stand for. Each is padded.
    words: Box<[u32]>,
    /// Where the values are in `words`.
    values: Range<usize>,
    /// `None` until it has been placed.
    sample: Option<u64>,
    /// Just past every record up to `sample`.
    pub position: Position,
}

impl Page {
    pub fn new(columns: &Columns) -> Self {
        let part = columns.size.padded_words();
        // With no lane quantized, the codes are the values.
        let (parts, start) = if columns.is_quantized() { (3, part * 2) } else { (2, 0) };
        let values = start..start + columns.size.words();
        Self {
            words: vec![0; part * parts].into(),
            values,
            sample: None,
            position: Position::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.words)
    }

    #[inline]
    pub fn is_at(&self, sample: u64) -> bool {
        self.sample == Some(sample)
    }

    /// Copies its codes and speeds into a track's motion.
    pub fn copy_motion(&self, columns: &Columns, motion: &mut [u32]) {
        let parts = self.words.chunks(columns.size.padded_words());
        for (half, part) in motion.chunks_mut(columns.size.words()).zip(parts) {
            half.copy_from_slice(&part[..half.len()]);
        }
    }

    #[inline]
    pub fn values(&self) -> &[u32] {
        &self.words[self.values.clone()]
    }

    /// Goes to `target`, in a store that holds the samples from `oldest` to `newest`.
    pub fn seek(
        &mut self,
        table: &Table,
        page: usize,
        target: u64,
        (oldest, newest): (u64, u64),
        spare: &mut Vec<u8>,
    ) {
        let columns = &table.columns;
        let track = table.track(page);
        // The rows since an evicted sample may be gone, so that is no place to start from.
        let from = self.sample.replace(target).filter(|&sample| sample >= oldest);
        let last_change = track.map_or(0, |track| track.last_change);
        // A page that was at rest from before both samples is the same in both.
        if from.is_some_and(|from| last_change <= from.min(target)) {
            return;
        }
        let (codes, rest) = self.words.split_at_mut(columns.size.padded_words());
        let (speeds, values) = rest.split_at_mut(codes.len());
        self.position = simd::run(Seek {
            start: track.map_or(Start::Newest, |track| start(track, from, target)),
            walk: Walk { columns, codes, speeds, sample: from.unwrap_or(0), at: self.position },
            newest: (newest, table.page_values(page)),
            track,
            target,
            values,
            spare,
        });
    }
}

struct Seek<'a> {
    start: Start<'a>,
    walk: Walk<'a>,
    newest: (u64, &'a [u32]),
    track: Option<&'a Track>,
    target: u64,
    values: &'a mut [u32],
    spare: &'a mut Vec<u8>,
}

impl Kernel for Seek<'_> {
    type Output = Position;

    #[inline(always)]
    fn run<V: Vector>(self) -> Position {
        let mut walk = self.walk;
        match self.start {
            Start::Here => {}
            Start::Keyframe(track, before) => walk.load_keyframe::<V>(track, before, self.spare),
            Start::Newest => walk.load_newest::<V>(self.track, self.newest),
        }
        if let Some(track) = self.track {
            walk.go_to::<V>(track, self.target, self.spare);
        }
        if walk.columns.is_quantized() {
            walk.columns.convert::<V, true>(walk.codes, self.values);
        }
        walk.at
    }
}

enum Start<'a> {
    Here,
    Keyframe(&'a Track, Position),
    Newest,
}

/// The known state that is nearest to `target`.
fn start(track: &Track, from: Option<u64>, target: u64) -> Start<'_> {
    // Loading a keyframe costs two rows, so a step or two is never worth the search.
    if from.is_some_and(|from| from.abs_diff(target) <= 2) {
        return Start::Here;
    }
    let next = track.keyframes.partition_point(|keyframe| keyframe.sample <= target);
    let keyframe =
        |index| track.keyframes.get(index).map(|&at| (at.sample, Start::Keyframe(track, at)));
    // After the last keyframe, the newest state serves as one. It holds from the last row on.
    let later = keyframe(next).unwrap_or((track.stream.end().sample.max(target), Start::Newest));
    let known = [from.map(|from| (from, Start::Here)), Some(later), keyframe(next.wrapping_sub(1))];
    let nearest = known.into_iter().flatten().min_by_key(|(sample, _)| sample.abs_diff(target));
    nearest.map_or(Start::Newest, |(_, start)| start)
}

/// A page on its way along a track.
///
/// `at` is just past the last row that its speeds include, and `sample` is where its codes are.
/// Between two rows the speeds are constant, so the codes can be brought up to date at any time.
struct Walk<'a> {
    columns: &'a Columns,
    codes: &'a mut [u32],
    speeds: &'a mut [u32],
    sample: u64,
    at: Position,
}

impl Walk<'_> {
    #[inline(always)]
    fn load_newest<V: Vector>(&mut self, track: Option<&Track>, (newest, values): (u64, &[u32])) {
        if let Some(motion) = track.and_then(|track| track.motion.as_deref()) {
            let (codes, speeds) = motion.split_at(values.len());
            self.codes[..codes.len()].copy_from_slice(codes);
            self.speeds[..speeds.len()].copy_from_slice(speeds);
        } else {
            self.columns.convert::<V, false>(values, self.codes);
            self.speeds.fill(0);
        }
        self.sample = newest;
        self.at = track.map_or_else(Position::default, |track| track.stream.end());
    }

    #[inline(always)]
    fn load_keyframe<V: Vector>(&mut self, track: &Track, before: Position, spare: &mut Vec<u8>) {
        let record = track.stream.next(before).expect("a keyframe is in its stream");
        let mut bits = track.stream.bits(&record, spare);
        for half in [&mut *self.codes, &mut *self.speeds] {
            half.fill(0);
            row::read::<V>(self.columns.size, &mut bits, &mut AddTo(half));
        }
        self.sample = before.sample;
        self.at = record.after;
    }

    #[inline(always)]
    fn go_to<V: Vector>(&mut self, track: &Track, target: u64, spare: &mut Vec<u8>) {
        let backward = self.at.sample > target;
        loop {
            let record = if backward {
                (self.at.sample > target)
                    .then(|| track.stream.previous(self.at).expect("a later sample is held"))
            } else {
                track.stream.next(self.at).filter(|record| record.after.sample <= target)
            };
            let Some(record) = record else { break };
            self.at = if backward { record.before } else { record.after };
            // A keyframe only repeats what the rows have said.
            if !record.is_keyframe() {
                // A row corrects the speeds just before the step to its own sample.
                self.coast::<V>(record.after.sample - 1);
                let size = self.columns.size;
                let undo = V::all(u32::from(backward).wrapping_neg());
                let mut correct =
                    Correct { walk: self, undo, predicted: undo, all_predicted: false };
                row::read(size, &mut track.stream.bits(&record, spare), &mut correct);
            }
        }
        self.coast::<V>(target);
    }

    /// Moves to `sample` at the present speeds, in one go however far it is.
    #[inline(always)]
    fn coast<V: Vector>(&mut self, sample: u64) {
        // Going back is a negative number of steps, and the codes wrap, so 32 bits of it will do.
        let steps = sample.wrapping_sub(self.sample) as u32;
        self.sample = sample;
        if steps != 0 {
            let speeds = self.speeds.as_chunks::<VECTOR>().0;
            for (code, &speed) in self.codes.as_chunks_mut().0.iter_mut().zip(speeds) {
                *code = V::new(*code).add(V::new(speed).mul(V::all(steps))).numbers();
            }
        }
    }
}

/// Adds a row's errors to the speeds, or takes them away. A lane that has no speed takes them in its
/// code.
struct Correct<'a, 'b, V> {
    walk: &'a mut Walk<'b>,
    /// All ones to take them away.
    undo: V,
    predicted: V,
    all_predicted: bool,
}

impl<V: Vector> Visitor<V> for Correct<'_, '_, V> {
    #[inline(always)]
    fn begin(&mut self, lane: usize) {
        self.predicted = self.walk.columns.predicted(lane);
        self.all_predicted = V::all(u32::MAX).without(self.predicted).is_zero();
    }

    #[inline(always)]
    fn numbers(&mut self, offset: usize, errors: V) {
        let errors = errors.xor(self.undo).sub(self.undo);
        AddTo(self.walk.speeds).numbers(offset, errors.and(self.predicted));
        if !self.all_predicted {
            AddTo(self.walk.codes).numbers(offset, errors.without(self.predicted));
        }
    }
}
