//! A queue of byte records that can be walked in both directions.
//!
//! A record is its payload's length, its distance in samples from the record before unless that is
//! one, its payload, and the length of all that, backward. The bytes fill a chain of blocks with no gaps, so a record
//! may run from one into the next. Blocks are dropped from the front.

use super::bits::BitReader;
use super::blocks::Spares;
use crate::memory::{deque_bytes, push_snug, trim};
use alloc::{collections::VecDeque, vec::Vec};

/// The place of a byte. It stays valid as blocks are added and evicted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// Counts every block that there has been.
    block: u64,
    /// Always less than the block's capacity.
    byte: usize,
}

/// A place between two records.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    place: Place,
    /// The sample of the record before it.
    pub sample: u64,
}

#[derive(Debug)]
pub(super) struct Record {
    pub before: Position,
    pub after: Position,
    payload: Place,
    pub length: usize,
}

#[derive(Debug)]
struct Block {
    /// The sample of the last record that has a byte here.
    last_sample: u64,
    bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Stream {
    blocks: VecDeque<Block>,
    evicted: u64,
    capacity: usize,
    /// The sample of the last record.
    last_sample: u64,
}

impl Stream {
    pub fn end(&self) -> Position {
        let open = self.blocks.back().filter(|last| last.bytes.len() < last.bytes.capacity());
        let block = self.evicted + self.blocks.len() as u64 - u64::from(open.is_some());
        let place = Place { block, byte: open.map_or(0, |open| open.bytes.len()) };
        Position { place, sample: self.last_sample }
    }

    pub fn bytes(&self) -> usize {
        self.capacity + deque_bytes(&self.blocks)
    }

    pub fn push(&mut self, sample: u64, payload: [&[u8]; 2], spares: &mut Spares) {
        let length = payload[0].len() + payload[1].len();
        let mut header = [0; 20];
        let mut trailer = [0; 10];
        let gap = sample - self.last_sample;
        let mut used = write_varint(&mut header, (length as u64) << 1 | u64::from(gap != 1));
        if gap != 1 {
            used += write_varint(&mut header[used..], gap);
        }
        let trailer_used = write_varint(&mut trailer, (used + length) as u64);
        trailer[..trailer_used].reverse();
        self.last_sample = sample;
        for part in [&header[..used], payload[0], payload[1], &trailer[..trailer_used]] {
            self.append(part, sample, spares);
        }
    }

    /// Adds the records of `source` that lie between two positions, a block at a time.
    pub fn copy(&mut self, source: &Self, from: Position, to: Position, spares: &mut Spares) {
        let mut place = from.place;
        while place < to.place {
            let block = &source.blocks[(place.block - source.evicted) as usize];
            let end = if place.block == to.place.block { to.place.byte } else { block.bytes.len() };
            self.append(&block.bytes[place.byte..end], block.last_sample.min(to.sample), spares);
            place = Place { block: place.block + 1, byte: 0 };
        }
        self.last_sample = to.sample;
    }

    /// Adds bytes of records that are no later than `sample`.
    #[inline]
    fn append(&mut self, mut part: &[u8], sample: u64, spares: &mut Spares) {
        while !part.is_empty() {
            if self.end().place.byte == 0 {
                let bytes = spares.take(self.capacity + part.len());
                self.capacity += bytes.capacity();
                push_snug(&mut self.blocks, Block { last_sample: sample, bytes });
            }
            let block = self.blocks.back_mut().expect("a block has room");
            let (fits, rest) =
                part.split_at(part.len().min(block.bytes.capacity() - block.bytes.len()));
            block.bytes.extend_from_slice(fits);
            block.last_sample = sample;
            part = rest;
        }
    }

    /// The record after `before`, which must not have been evicted.
    pub fn next(&self, before: Position) -> Option<Record> {
        // The end of what was evicted is the start of what is held.
        let mut place = before.place.max(Place { block: self.evicted, byte: 0 });
        (place < self.end().place).then(|| {
            let (length, gap, header) = self.read_header(&mut place);
            let end = self.forward(place, length + varint_len((header + length) as u64));
            let after = Position { place: end, sample: before.sample + gap };
            Record { before, after, payload: place, length }
        })
    }

    /// The record before `after`, unless it was evicted, in whole or in part.
    pub fn previous(&self, after: Position) -> Option<Record> {
        let mut place = after.place;
        let body = read_varint(|| {
            place = self.back(place, 1)?;
            Some(self.block(place)[place.byte])
        })?;
        let start = self.back(place, body as usize)?;
        let mut payload = start;
        let (length, gap, _) = self.read_header(&mut payload);
        Some(Record {
            before: Position { place: start, sample: after.sample - gap },
            after,
            payload,
            length,
        })
    }

    /// Every record before `end` that is still held, newest first.
    pub fn records_before(&self, end: Position) -> impl Iterator<Item = Record> {
        core::iter::successors(self.previous(end), |record| self.previous(record.before))
    }

    /// A record's payload, and then any bytes at all: a reader is quicker for not having to stop
    /// short. One that lies in several blocks is put together in `spare`.
    pub fn payload<'a>(&'a self, record: &Record, spare: &'a mut Vec<u8>) -> &'a [u8] {
        let mut place = record.payload;
        let first = &self.block(place)[place.byte..];
        if first.len() >= record.length {
            return first;
        }
        spare.clear();
        while spare.len() < record.length {
            let rest = &self.block(place)[place.byte..];
            spare.extend_from_slice(&rest[..rest.len().min(record.length + 40 - spare.len())]);
            place = Place { block: place.block + 1, byte: 0 };
        }
        spare
    }

    #[inline]
    pub fn bits<'a>(&'a self, record: &Record, spare: &'a mut Vec<u8>) -> BitReader<'a> {
        BitReader::new(self.payload(record, spare), record.length)
    }

    /// The payload's length, the distance in samples, and the header's own length.
    fn read_header(&self, place: &mut Place) -> (usize, u64, usize) {
        let mut next = || {
            let byte = self.block(*place)[place.byte];
            *place = self.forward(*place, 1);
            Some(byte)
        };
        let mut next_number = || read_varint(&mut next).expect("it is whole");
        let first = next_number();
        let gap = (first & 1 == 1).then(next_number);
        ((first >> 1) as usize, gap.unwrap_or(1), varint_len(first) + gap.map_or(0, varint_len))
    }

    #[inline]
    fn block(&self, place: Place) -> &Vec<u8> {
        &self.blocks[(place.block - self.evicted) as usize].bytes
    }

    #[inline]
    fn forward(&self, mut place: Place, bytes: usize) -> Place {
        place.byte += bytes;
        while place.byte > 0 && place.byte >= self.block(place).capacity() {
            place =
                Place { block: place.block + 1, byte: place.byte - self.block(place).capacity() };
        }
        place
    }

    #[inline]
    fn back(&self, mut place: Place, bytes: usize) -> Option<Place> {
        while place.byte < bytes {
            place.block = place.block.checked_sub(1).filter(|&block| block >= self.evicted)?;
            place.byte += self.block(place).len();
        }
        Some(Place { byte: place.byte - bytes, ..place })
    }

    /// Drops the blocks that hold nothing later than `oldest`.
    #[inline]
    pub fn evict(&mut self, oldest: u64, spares: &mut Spares) {
        while self.blocks.front().is_some_and(|block| block.last_sample <= oldest) {
            let block = self.blocks.pop_front().expect("just seen");
            self.evicted += 1;
            self.capacity -= block.bytes.capacity();
            spares.give(block.bytes);
            trim(&mut self.blocks);
        }
    }

    pub fn truncate(&mut self, end: Position) {
        let place = end.place.max(Place { block: self.evicted, byte: 0 });
        let kept = (place.block - self.evicted) as usize + usize::from(place.byte > 0);
        self.capacity -=
            self.blocks.drain(kept..).map(|block| block.bytes.capacity()).sum::<usize>();
        if let Some(last) = self.blocks.back_mut().filter(|_| place.byte > 0) {
            last.bytes.truncate(place.byte);
            last.last_sample = end.sample;
        }
        self.last_sample = end.sample;
    }
}

fn varint_len(value: u64) -> usize {
    (value | 1).ilog2() as usize / 7 + 1
}

/// Seven bits to a byte, lowest first, with the top bit set in all but the last.
fn write_varint(bytes: &mut [u8], value: u64) -> usize {
    let length = varint_len(value);
    for (index, byte) in bytes[..length].iter_mut().enumerate() {
        *byte = (value >> (7 * index)) as u8 & 0x7f | u8::from(index + 1 < length) << 7;
    }
    length
}

#[inline]
fn read_varint(mut next: impl FnMut() -> Option<u8>) -> Option<u64> {
    let mut value = 0;
    let mut shift = 0;
    loop {
        let byte = next()?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
        shift += 7;
    }
}
