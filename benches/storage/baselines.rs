//! The usual ways to keep a past. Each holds as many frames as the histories that it runs beside.

use crate::scenes::{RawBody, TICKS};
use std::collections::{HashMap, VecDeque};

pub trait Baseline: Default {
    const NAME: &str;

    fn record(&mut self, frame: &[RawBody]);
}

/// The oldest entry once the window is full, so that its memory is used again.
fn recycle<T: Default>(window: &mut VecDeque<T>) -> T {
    if window.len() == TICKS { window.pop_front().unwrap_or_default() } else { T::default() }
}

/// The limit: nothing can be quicker than one copy.
#[derive(Default)]
pub struct Ring(pub VecDeque<Vec<RawBody>>);

impl Baseline for Ring {
    const NAME: &str = "frame copy";

    fn record(&mut self, frame: &[RawBody]) {
        let mut copy = recycle(&mut self.0);
        frame.clone_into(&mut copy);
        self.0.push_back(copy);
    }
}

#[derive(Default)]
pub struct Deques(Vec<VecDeque<RawBody>>);

impl Baseline for Deques {
    const NAME: &str = "deque per object";

    fn record(&mut self, frame: &[RawBody]) {
        self.0.resize_with(frame.len(), || VecDeque::with_capacity(TICKS));
        for (past, &body) in self.0.iter_mut().zip(frame) {
            recycle(past);
            past.push_back(body);
        }
    }
}

#[derive(Default)]
pub struct Maps(VecDeque<HashMap<u32, RawBody>>);

impl Baseline for Maps {
    const NAME: &str = "hash map per frame";

    fn record(&mut self, frame: &[RawBody]) {
        let mut map = recycle(&mut self.0);
        map.clear();
        map.extend((0..).zip(frame.iter().copied()));
        self.0.push_back(map);
    }
}

#[derive(Default)]
pub struct XorLz4 {
    last: Vec<u32>,
    difference: Vec<[u8; 4]>,
    packed: Vec<u8>,
    frames: VecDeque<Vec<u8>>,
}

impl Baseline for XorLz4 {
    const NAME: &str = "XOR, then LZ4";

    fn record(&mut self, frame: &[RawBody]) {
        let floats = frame.as_flattened();
        self.last.resize(floats.len(), 0);
        self.difference.clear();
        self.difference.extend(floats.iter().zip(&mut self.last).map(|(value, last)| {
            (value.to_bits() ^ std::mem::replace(last, value.to_bits())).to_le_bytes()
        }));
        let bytes = self.difference.as_flattened();
        self.packed.resize(lz4_flex::block::get_maximum_output_size(bytes.len()), 0);
        let length =
            lz4_flex::block::compress_into(bytes, &mut self.packed).expect("there is room");
        let mut copy = recycle(&mut self.frames);
        self.packed[..length].clone_into(&mut copy);
        self.frames.push_back(copy);
    }
}
