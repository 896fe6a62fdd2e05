//! A queue of byte records that can be walked in both directions.
//!
//! A record is its length, its distance in samples from the record before, its payload, and its
//! length again, backward. Records lie whole in blocks, which are dropped from the front.

use super::{deque_bytes, push_snug, trim, vec_bytes};
use alloc::{collections::VecDeque, vec::Vec};

/// A place between two records. It stays valid as records are added and evicted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    /// The bytes ever written before it.
    pub offset: u64,
    /// The sample of the record before it.
    pub sample: u64,
}

#[derive(Debug)]
pub(super) struct Record<'a> {
    /// Runs on past the payload's end, so that a reader seldom has to stop short of a word.
    pub payload: &'a [u8],
    pub before: Position,
    pub after: Position,
}

#[derive(Debug)]
struct Block {
    offset: u64,
    last_sample: u64,
    bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Stream {
    blocks: VecDeque<Block>,
    capacity: usize,
    end: Position,
}

impl Stream {
    pub fn end(&self) -> Position {
        self.end
    }

    pub fn bytes(&self) -> usize {
        self.capacity + deque_bytes(&self.blocks)
    }

    pub fn push(&mut self, sample: u64, payload: &[u8], spares: &mut Spares) {
        let gap = sample - self.end.sample;
        let body = varint_len(gap) + payload.len();
        let total = body + 2 * varint_len(body as u64);
        if self.blocks.back().is_none_or(|b| b.bytes.capacity() - b.bytes.len() < total) {
            // The two end blocks are partly unused, so each is a small share of the whole.
            let size = (self.capacity / 64).clamp(64, 32 << 10).max(total * 4);
            let bytes = spares.take(size.next_power_of_two());
            self.capacity += bytes.capacity();
            push_snug(&mut self.blocks, Block { offset: self.end.offset, last_sample: 0, bytes });
        }
        let block = self.blocks.back_mut().expect("a block has room");
        block.last_sample = sample;
        push_varint(&mut block.bytes, body as u64);
        push_varint(&mut block.bytes, gap);
        block.bytes.extend_from_slice(payload);
        let trailer = block.bytes.len();
        push_varint(&mut block.bytes, body as u64);
        block.bytes[trailer..].reverse();
        self.end = Position { offset: self.end.offset + total as u64, sample };
    }

    /// The record after `before`, which must not have been evicted.
    pub fn next(&self, before: Position) -> Option<Record<'_>> {
        (before.offset < self.end.offset).then(|| {
            let (bytes, start) = self.locate(before.offset);
            let (payload, gap, total) = parse(&bytes[start..]);
            let after = Position { offset: before.offset + total, sample: before.sample + gap };
            Record { payload, before, after }
        })
    }

    /// The record before `after`, which must not have been evicted.
    pub fn previous(&self, after: Position) -> Record<'_> {
        let (bytes, last) = self.locate(after.offset - 1);
        let body = read_varint(bytes[..=last].iter().rev());
        let (payload, gap, total) =
            parse(&bytes[last + 1 - body as usize - 2 * varint_len(body)..]);
        let before = Position { offset: after.offset - total, sample: after.sample - gap };
        Record { payload, before, after }
    }

    /// Every record that is still held, newest first.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let start = self.blocks.front().map_or(self.end.offset, |block| block.offset);
        let previous = move |after: Position| (after.offset > start).then(|| self.previous(after));
        core::iter::successors(previous(self.end), move |record| previous(record.before))
    }

    fn locate(&self, offset: u64) -> (&[u8], usize) {
        let block = &self.blocks[self.blocks.partition_point(|block| block.offset <= offset) - 1];
        (&block.bytes, (offset - block.offset) as usize)
    }

    /// Drops the blocks that hold nothing later than `oldest`.
    pub fn evict(&mut self, oldest: u64, spares: &mut Spares) {
        while self.blocks.front().is_some_and(|block| block.last_sample <= oldest) {
            let block = self.blocks.pop_front().expect("just seen");
            self.capacity -= block.bytes.capacity();
            spares.give(block.bytes);
            trim(&mut self.blocks);
        }
    }

    pub fn truncate(&mut self, end: Position) {
        self.end = end;
        while let Some(block) = self.blocks.back_mut() {
            if block.offset < end.offset {
                block.bytes.truncate((end.offset - block.offset) as usize);
                block.last_sample = end.sample;
                break;
            }
            self.capacity -= block.bytes.capacity();
            self.blocks.pop_back();
        }
    }
}

/// A record's payload, its gap and its whole length.
fn parse(record: &[u8]) -> (&[u8], u64, u64) {
    let body = read_varint(record.iter());
    let rest = &record[varint_len(body)..];
    let gap = read_varint(rest.iter());
    (&rest[varint_len(gap)..], gap, body + 2 * varint_len(body) as u64)
}

fn varint_len(value: u64) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

fn push_varint(bytes: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

fn read_varint<'a>(bytes: impl Iterator<Item = &'a u8>) -> u64 {
    let mut value = 0;
    for (index, &byte) in bytes.enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            break;
        }
    }
    value
}

/// A few evicted blocks, kept so that a steady state seldom allocates.
#[derive(Debug, Default)]
pub(super) struct Spares {
    blocks: VecDeque<Vec<u8>>,
    pub limit: usize,
}

impl Spares {
    fn take(&mut self, capacity: usize) -> Vec<u8> {
        let index = self.blocks.iter().position(|block| block.capacity() == capacity);
        index.and_then(|i| self.blocks.remove(i)).unwrap_or_else(|| Vec::with_capacity(capacity))
    }

    fn give(&mut self, mut block: Vec<u8>) {
        block.clear();
        self.blocks.push_front(block);
        self.blocks.truncate(self.limit);
    }

    pub fn bytes(&self) -> usize {
        deque_bytes(&self.blocks) + self.blocks.iter().map(vec_bytes).sum::<usize>()
    }
}
