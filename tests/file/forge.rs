//! Files made by hand, from `docs/format.md`.

use std::ops::Range;

const HEADER: usize = 16;
const FRAME: usize = 13;

/// Where each whole record lies, with its frame.
pub fn records(bytes: &[u8]) -> Vec<Range<usize>> {
    let record = |start: usize| {
        let length = u32::from_le_bytes(*bytes.get(start + 1..)?.first_chunk()?);
        Some(start..start + FRAME + length as usize).filter(|record| record.end <= bytes.len())
    };
    std::iter::successors(record(HEADER), |before| record(before.end)).collect()
}

/// Makes every checksum right.
pub fn repair(bytes: &mut [u8]) {
    if bytes.len() < HEADER {
        return;
    }
    let mut chain = crc32fast::Hasher::new();
    let mut seal = |covered: &mut [u8]| {
        let (covered, checksum) = covered.split_last_chunk_mut().unwrap();
        chain.update(covered);
        *checksum = chain.clone().finalize().to_le_bytes();
    };
    seal(&mut bytes[..HEADER]);
    for record in records(bytes) {
        let (frame, body) = bytes[record].split_at_mut(FRAME);
        frame[5..9].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        seal(frame);
    }
}

pub fn varints(numbers: &[u64]) -> Vec<u8> {
    let digits = |&number: &u64| {
        let rests = std::iter::successors(Some(number), |rest| (*rest >= 128).then_some(rest >> 7));
        rests.map(|rest| rest as u8 & 127 | u8::from(rest >= 128) << 7)
    };
    numbers.iter().flat_map(digits).collect()
}

/// A column of `count` equal numbers.
pub fn constant(number: u64, count: u64) -> Vec<u8> {
    let blocks = varints(&[0, number * 2]).repeat(count.div_ceil(1 << 18) as usize);
    if count == 0 { Vec::new() } else { [vec![0], blocks].concat() }
}

/// A file of these kinds and bodies, and then its end.
pub fn file(records: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = b"\x89REWIND\n\x01\0\0\0....".to_vec();
    for (kind, body) in records.iter().chain([&(6, Vec::new())]) {
        bytes.extend([&[*kind][..], &(body.len() as u32).to_le_bytes(), &[0; 8], body].concat());
    }
    repair(&mut bytes);
    bytes
}

/// A history called `main`, of the first of these shapes.
pub fn track(shapes: &[&[u8]]) -> (u8, Vec<u8>) {
    let sized = |bytes: &[u8]| [&varints(&[bytes.len() as u64]), bytes].concat();
    let count = varints(&[shapes.len() as u64]);
    let shapes: Vec<u8> = shapes.iter().flat_map(|shape| sized(shape)).collect();
    let settings = sized(&varints(&[60, u64::MAX, 1 << 32, 0]));
    (2, [b"\x04main\0".to_vec(), count, shapes, vec![0], settings].concat())
}

/// A chunk that holds one value for `count` ticks, from `first` on.
pub fn chunk(first: u64, count: u64, value: &[u8]) -> (u8, Vec<u8>) {
    let header = varints(&[0, 0, 0, count, first << 32, (first + count - 1) << 32]);
    let times = [constant(1 << 32, count - 1), constant(0, count)].concat();
    (4, [header, times, vec![1], constant(count, 1), value.to_vec()].concat())
}

/// `lists` lists that are new and of this length, up to the column of their elements.
pub fn lists(lists: u64, length: u64) -> Vec<u8> {
    let pieces = [varints(&[lists]), constant(0, lists), constant(0, lists)].concat();
    let holds = [varints(&[lists * length]), constant(1, lists * length)].concat();
    [constant(length, lists), pieces, holds].concat()
}

/// A column of `count` values that are all this text.
pub fn text(bytes: &[u8], count: u64) -> Vec<u8> {
    [&constant(0, count)[..], &[1], &constant(0, 1), &constant(bytes.len() as u64, 1), &[0], bytes]
        .concat()
}
