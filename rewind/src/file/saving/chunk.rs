//! The samples of a chunk, as they arrive. What did not change is shared with the sample before, so
//! two values are equal just when they are the same row.

use super::addresses::Addresses;
use super::layout::{Form, Layout, unpacked};
use super::matching::{self, Piece};
use super::sample::Sample;
use crate::file::error::{ErrorKind, FileError, Result};
use crate::file::format::grid::{Grid32, Grid64};
use crate::file::format::records::{ChunkHeader, Stamp};
use crate::file::format::shapes::FileShape;
use crate::state::lanes::ListLanes;
use crate::state::schema::{Element, Number};
use crate::time::Time;
use alloc::{sync::Arc, vec, vec::Vec};
use core::{mem, ops::Range};
use std::collections::HashMap;

/// What has to be done to some of a row's lanes. Most numbers need nothing.
enum Step {
    Round32(Grid32),
    Round64(Grid64),
    String,
    Handle,
    List(Element, usize),
    Behind(Option<Element>, usize),
    /// The lanes and the steps of each variant.
    Enum(Vec<(Range<usize>, Steps)>),
}

/// Each with its lane.
type Steps = Vec<(usize, Step)>;

/// The steps for a row of each node of a layout.
pub(super) struct Plan {
    pub layout: Arc<Layout>,
    rows: Vec<Steps>,
}

impl Plan {
    pub fn new(layout: Arc<Layout>) -> Self {
        let mut rows: Vec<Steps> = layout.nodes.iter().map(|_| Vec::new()).collect();
        let inner = layout.nodes.iter().filter_map(|node| match node.form {
            Form::List(.., inner) | Form::Behind(_, inner) => Some(inner),
            Form::Plain(_) => None,
        });
        for node in inner.chain(layout.roots.iter().copied()) {
            rows[node] = steps(&layout, node, 0);
        }
        Self { layout, rows }
    }
}

fn steps(layout: &Layout, node: usize, lane: usize) -> Steps {
    let step = match &layout.nodes[node].form {
        &Form::List(_, element, inner) => Step::List(element, inner),
        &Form::Behind(element, inner) => Step::Behind(element, inner),
        &Form::Plain(FileShape::Number(Number::F32, Some(step))) => {
            Step::Round32(Grid32::new(step))
        }
        &Form::Plain(FileShape::Number(_, Some(step))) => Step::Round64(Grid64::new(step)),
        Form::Plain(FileShape::Text | FileShape::Cbor) => Step::String,
        Form::Plain(FileShape::Handle) => Step::Handle,
        Form::Plain(shape @ FileShape::Enum { variants, .. }) if variants.len() > 1 => {
            let variant = |(at, part): (usize, usize)| {
                (lane + at..lane + at + layout.nodes[part].lanes, steps(layout, part, lane + at))
            };
            let variants: Vec<_> = layout.parts(shape).into_iter().map(variant).collect();
            if variants.iter().all(|(_, steps)| steps.is_empty()) {
                return Vec::new();
            }
            Step::Enum(variants)
        }
        Form::Plain(shape) => {
            let parts = layout.parts(shape).into_iter();
            return parts.flat_map(|(at, part)| steps(layout, part, lane + at)).collect();
        }
    };
    vec![(lane, step)]
}

/// One value of a list. The ranges are of the chunk's vectors with the same names.
#[derive(Clone, Default)]
pub(super) struct List {
    pub elements: Range<usize>,
    /// How it follows from the list that its place had before.
    pub pieces: Range<usize>,
    hashes: Range<usize>,
}

/// A row is named by where its lanes start. In it, a list's first lane, a string's and that of what
/// lies behind a pointer are each an index. Row 0, list 0 and string 0 stand for none.
pub(super) struct Chunk {
    pub stamps: Vec<Stamp>,
    /// The row of each sample.
    pub samples: Vec<u32>,
    pub lanes: Vec<u32>,
    pub lists: Vec<List>,
    pub elements: Vec<u32>,
    pub pieces: Vec<Piece>,
    hashes: Vec<u32>,
    pub strings: Vec<Arc<[u8]>>,
    string_numbers: HashMap<Arc<[u8]>, u32>,
    string_bytes: usize,
    /// The latest value of each long list of dense elements, as it came, by its number.
    packed: HashMap<u32, Vec<u32>>,
    /// What the first sample took, as it cannot be split.
    first_size: usize,
}

impl Chunk {
    pub fn new() -> Self {
        Self {
            stamps: Vec::new(),
            samples: Vec::new(),
            lanes: vec![0],
            lists: vec![List::default()],
            elements: Vec::new(),
            pieces: Vec::new(),
            hashes: Vec::new(),
            strings: vec![Arc::default()],
            string_numbers: HashMap::new(),
            string_bytes: 0,
            packed: HashMap::new(),
            first_size: 0,
        }
    }

    fn size(&self) -> usize {
        self.lanes.len() * 4
            + self.lists.len() * size_of::<List>()
            + self.string_bytes
            + self.elements.len()
    }

    /// A chunk is unpacked whole, so its size bounds the time and the memory that a jump takes.
    pub fn has_room_for(&self, time: Time) -> bool {
        const MOST_BYTES: usize = 8 << 20;
        const MOST_SAMPLES: usize = 1 << 14;
        let follows =
            self.stamps.last().is_none_or(|last| ChunkHeader::can_follow(last.time, time));
        follows && self.stamps.len() < MOST_SAMPLES && self.size() < self.first_size + MOST_BYTES
    }

    /// Drops the samples from this time on, in its units.
    pub fn truncate(&mut self, from: i128) {
        let count = self.stamps.partition_point(|stamp| stamp.time.units() < from);
        self.stamps.truncate(count);
        self.samples.truncate(count);
        if count == 0 {
            *self = Self::new();
        }
    }

    pub fn push(&mut self, stamp: Stamp, mut sample: Sample, source: Source<'_>) -> Result<()> {
        let mut lanes = sample.blocks.pop().expect("a sample has lanes of its own");
        let before = self.samples.last().copied().unwrap_or(0);
        let root = source.root;
        let mut adding = Adding { chunk: self, sample, source, has_numbers: true };
        let row = adding.row(root, &mut lanes, before);
        if !adding.has_numbers || self.size() > (u32::MAX / 2) as usize {
            let why = "a file cannot hold a sample of over 2 GiB, or over 2³² shared pointers";
            return Err(FileError::new(ErrorKind::CannotStore, why));
        }
        if self.stamps.is_empty() {
            self.first_size = self.size();
        }
        self.stamps.push(stamp);
        self.samples.push(row);
        Ok(())
    }
}

/// What a sample is a sample of.
pub(super) struct Source<'a> {
    pub plan: &'a Plan,
    pub root: usize,
    pub addresses: &'a mut Addresses,
    pub is_exact: bool,
}

struct Adding<'a, 'b> {
    chunk: &'a mut Chunk,
    sample: Sample,
    source: Source<'b>,
    has_numbers: bool,
}

impl Adding<'_, '_> {
    /// Returns `before` if the value is the same as that row's.
    #[inline]
    fn row(&mut self, node: usize, lanes: &mut [u32], before: u32) -> u32 {
        let steps = &self.source.plan.rows[node];
        if !steps.is_empty() {
            self.apply(steps, lanes, before);
        }
        let all = &mut self.chunk.lanes;
        if before != 0 && all[before as usize..].iter().zip(&*lanes).all(|(old, new)| old == new) {
            return before;
        }
        let row = all.len();
        all.extend_from_slice(if lanes.is_empty() { &[0] } else { lanes });
        row as u32
    }

    fn apply(&mut self, steps: &Steps, lanes: &mut [u32], before: u32) {
        let old = |chunk: &Chunk, lane: usize| {
            if before == 0 { 0 } else { chunk.lanes[before as usize + lane] }
        };
        for &(lane, ref step) in steps {
            match step {
                Step::Round32(_) | Step::Round64(_) if self.source.is_exact => {}
                Step::Round32(grid) => lanes[lane] = grid.encode(lanes[lane]),
                Step::Round64(grid) => {
                    let code =
                        grid.encode(u64::from(lanes[lane]) | u64::from(lanes[lane + 1]) << 32);
                    lanes[lane] = code as u32;
                    lanes[lane + 1] = (code >> 32) as u32;
                }
                Step::String => lanes[lane] = self.string(lanes[lane], old(self.chunk, lane)),
                Step::Handle => {
                    let number =
                        self.source.addresses.number(self.sample.addresses[lanes[lane] as usize]);
                    self.has_numbers &= number.is_some();
                    lanes[lane] = number.unwrap_or(0);
                }
                &Step::List(element, node) => {
                    let list = self.list(
                        element,
                        node,
                        ListLanes::from_lanes(&lanes[lane..]),
                        old(self.chunk, lane),
                    );
                    lanes[lane..][..ListLanes::COUNT].copy_from_slice(&[list, 0, 0]);
                }
                &Step::Behind(element, node) => {
                    let block = mem::take(&mut self.sample.blocks[lanes[lane] as usize]);
                    let mut block = unpacked(block, element.and_then(|element| element.dense), 1);
                    if element.is_some() {
                        lanes[lane..][..ListLanes::COUNT].fill(0);
                    }
                    lanes[lane] = self.row(node, &mut block, old(self.chunk, lane));
                }
                Step::Enum(variants) => {
                    // The others keep their last values, which those that come later follow from.
                    let (own, steps) = &variants[lanes[lane] as usize];
                    let others =
                        (lane + 1..own.start).chain(own.end..variants[variants.len() - 1].0.end);
                    others.for_each(|other| lanes[other] = old(self.chunk, other));
                    self.apply(steps, lanes, before);
                }
            }
        }
    }

    fn string(&mut self, number: u32, before: u32) -> u32 {
        let chunk = &mut *self.chunk;
        let bytes = self.sample.string(number);
        if before != 0 && *chunk.strings[before as usize] == *bytes {
            return before;
        } else if let Some(&known) = chunk.string_numbers.get(bytes) {
            return known;
        }
        let number = chunk.strings.len() as u32;
        chunk.string_bytes += bytes.len() + 64;
        chunk.strings.push(bytes.into());
        chunk.string_numbers.insert(chunk.strings[number as usize].clone(), number);
        number
    }

    fn list(&mut self, element: Element, node: usize, list: ListLanes, before: u32) -> u32 {
        /// From this length on, a list that is still is worth knowing by one comparison.
        const LONG: u32 = 256;
        let block = mem::take(&mut self.sample.blocks[list.start as usize]);
        let Some(dense) = element.dense.filter(|_| list.len >= LONG) else {
            let block = unpacked(block, element.dense, list.len as usize);
            return self.elements(element, node, list, block, before);
        };
        let is_same = self.chunk.packed.remove(&before).is_some_and(|old| old == block)
            && self.chunk.lists[before as usize].elements.len() == list.len as usize;
        let number = if is_same {
            before
        } else {
            self.elements(element, node, list, dense.unpack(&block, list.len as usize), before)
        };
        self.chunk.packed.insert(number, block);
        number
    }

    /// `block` has the lanes of each. Returns the number of their list.
    fn elements(
        &mut self,
        element: Element,
        node: usize,
        list: ListLanes,
        mut block: Vec<u32>,
        before: u32,
    ) -> u32 {
        let length = list.len as usize;
        let old = self.chunk.lists[before as usize].clone();
        let mut pieces = Vec::new();
        let mut hashes = old.hashes.clone();
        if element.keyed {
            let now = &self.sample.hashes[list.reserved as usize..][..length];
            let all = &mut self.chunk.hashes;
            matching::by_key(&all[hashes.clone()], now, &mut pieces);
            if all[hashes.clone()] != *now {
                hashes = all.len()..all.len() + length;
                all.extend_from_slice(now);
            }
        } else {
            matching::by_position(old.elements.len(), length, &mut pieces);
        }

        let stride = self.source.plan.layout.nodes[node].lanes;
        let mut rows = Vec::with_capacity(length);
        for piece in &pieces {
            for offset in 0..piece.count {
                let source =
                    piece.source.map(|start| old.elements.start + (start + offset) as usize);
                let before = source.map_or(0, |source| self.chunk.elements[source]);
                let lanes = &mut block[rows.len() * stride..][..stride];
                rows.push(self.row(node, lanes, before));
            }
        }

        let chunk = &mut *self.chunk;
        if before != 0 && chunk.elements[old.elements] == rows {
            return before;
        }
        chunk.lists.push(List {
            elements: chunk.elements.len()..chunk.elements.len() + length,
            pieces: chunk.pieces.len()..chunk.pieces.len() + pieces.len(),
            hashes,
        });
        chunk.elements.extend(rows);
        chunk.pieces.extend(pieces);
        chunk.lists.len() as u32 - 1
    }
}
