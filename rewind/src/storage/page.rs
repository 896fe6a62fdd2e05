//! One page as it was at some sample, and the moves that take it to another.

use super::bits::BitReader;
use super::columns::Columns;
use super::cpu::vectorised;
use super::row;
use super::stream::Position;
use super::table::Table;
use super::track::Track;
use alloc::{boxed::Box, vec};

#[derive(Debug)]
pub(super) struct Page {
    /// Codes, speeds and, in a quantized table, the values that the codes stand for.
    words: Box<[u32]>,
    /// `None` until it has been placed.
    sample: Option<u64>,
    /// Just past every record up to `sample`.
    pub position: Position,
}

impl Page {
    pub fn new(columns: &Columns) -> Self {
        let parts = 2 + usize::from(columns.is_quantized());
        let words = vec![0; columns.shape.words() * parts].into();
        Self { words, sample: None, position: Position::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.words)
    }

    #[inline]
    pub fn is_at(&self, sample: u64) -> bool {
        self.sample == Some(sample)
    }

    pub fn motion(&self, columns: &Columns) -> &[u32] {
        &self.words[..columns.shape.words() * 2]
    }

    #[inline]
    pub fn values(&self, columns: &Columns) -> &[u32] {
        let words = columns.shape.words();
        &self.words[if columns.is_quantized() { words * 2 } else { 0 }..][..words]
    }

    /// Goes to `target`, in a store that holds the samples in `held`.
    pub fn seek(&mut self, table: &Table, page: usize, target: u64, held: (u64, u64)) {
        let (columns, track) = (&table.columns, table.track(page));
        let from = self.sample.filter(|&sample| sample >= held.0);
        self.sample = Some(target);
        let last_change = track.map_or(0, |track| track.last_change);
        if from.is_some_and(|from| last_change <= from.min(target)) {
            return;
        }
        vectorised(
            #[inline(always)]
            || {
                let (motion, values) = self.words.split_at_mut(columns.shape.words() * 2);
                let (codes, speeds) = motion.split_at_mut(columns.shape.words());
                let mut walk =
                    Walk { columns, codes, speeds, sample: from.unwrap_or(0), at: self.position };
                match track.map_or(Start::Newest, |track| start(track, from, walk.at, target)) {
                    Start::Here => {}
                    Start::Keyframe(track, before) => walk.load_keyframe(track, before),
                    Start::Newest => walk.load_newest(table.page_values(page), track, held.1),
                }
                if let Some(track) = track {
                    walk.go_to(track, target);
                }
                self.position = walk.at;
                if columns.is_quantized() {
                    columns.decode(codes, values);
                }
            },
        );
    }
}

enum Start<'a> {
    Here,
    Keyframe(&'a Track, Position),
    Newest,
}

/// The known state from which the fewest bytes lead to `target`.
fn start(track: &Track, from: Option<u64>, at: Position, target: u64) -> Start<'_> {
    if from.is_some_and(|from| from.abs_diff(target) <= 2) {
        return Start::Here;
    }
    let end = track.stream.end();
    let next = track.keyframes.partition_point(|keyframe| keyframe.before.sample <= target);
    let earlier = next.checked_sub(1).map(|index| track.keyframes[index]);
    let later = track.keyframes.get(next).copied();
    let (upper, later_start) =
        later.map_or((end, Start::Newest), |k| (k.before, Start::Keyframe(track, k.before)));

    // Within one stretch between keyframes, samples are a fair measure of bytes.
    let mut best = (upper.sample.saturating_sub(target), later_start);
    if let Some(earlier) = earlier.filter(|k| target - k.before.sample < best.0) {
        best = (target - earlier.before.sample, Start::Keyframe(track, earlier.before));
    }
    let same_stretch = at.offset <= upper.offset + later.map_or(0, |k| k.bytes as u64)
        && earlier.is_none_or(|k| at.offset > k.before.offset);
    match from {
        Some(from) if same_stretch && from.abs_diff(target) <= best.0 => Start::Here,
        _ => best.1,
    }
}

struct Walk<'a> {
    columns: &'a Columns,
    codes: &'a mut [u32],
    speeds: &'a mut [u32],
    sample: u64,
    at: Position,
}

impl Walk<'_> {
    #[inline(always)]
    fn load_newest(&mut self, values: &[u32], track: Option<&Track>, newest: u64) {
        if let Some(motion) = track.and_then(|track| track.motion.as_deref()) {
            let (codes, speeds) = motion.split_at(self.codes.len());
            self.codes.copy_from_slice(codes);
            self.speeds.copy_from_slice(speeds);
        } else {
            self.columns.encode(values, self.codes);
            self.speeds.fill(0);
        }
        self.sample = newest;
        self.at = track.map_or_else(Position::default, |track| track.stream.end());
    }

    #[inline(always)]
    fn load_keyframe(&mut self, track: &Track, before: Position) {
        let record = track.stream.next(before).expect("a keyframe is in its stream");
        let mut bits = BitReader::new(record.payload);
        for half in [&mut *self.codes, &mut *self.speeds] {
            half.fill(0);
            row::read(
                self.columns.shape,
                &mut bits,
                #[inline(always)]
                |lane, slots, numbers, _| slots.scatter(numbers, &mut half[lane..], |_, new| new),
            );
        }
        (self.sample, self.at) = (before.sample, record.after);
    }

    #[inline(always)]
    fn go_to(&mut self, track: &Track, target: u64) {
        let backward = self.at.sample > target;
        loop {
            let record = if backward {
                (self.at.sample > target).then(|| track.stream.previous(self.at))
            } else {
                track.stream.next(self.at).filter(|record| record.after.sample <= target)
            };
            let Some(record) = record else { break };
            self.at = if backward { record.before } else { record.after };
            if !record.is_keyframe() {
                // A row corrects the speeds just before the step to its own sample.
                self.coast(record.after.sample - 1);
                self.correct(record.payload, backward);
            }
        }
        self.coast(target);
    }

    /// Moves to `sample` at the present speeds, in one go however far it is.
    #[inline(always)]
    fn coast(&mut self, sample: u64) {
        let steps = sample.wrapping_sub(self.sample) as u32;
        self.sample = sample;
        if steps != 0 {
            for (code, speed) in self.codes.iter_mut().zip(&*self.speeds) {
                *code = code.wrapping_add(speed.wrapping_mul(steps));
            }
        }
    }

    /// Adds a row's errors, or takes them away. A lane with no speed takes them in its code.
    #[inline(always)]
    fn correct(&mut self, payload: &[u8], undo: bool) {
        row::read(
            self.columns.shape,
            &mut BitReader::new(payload),
            #[inline(always)]
            |lane, slots, errors, _| {
                let predicted = self.columns.each[lane].packing.delta;
                let words =
                    if predicted { &mut self.speeds[lane..] } else { &mut self.codes[lane..] };
                if undo {
                    slots.scatter(errors, words, u32::wrapping_sub);
                } else {
                    slots.scatter(errors, words, u32::wrapping_add);
                }
            },
        );
    }
}
