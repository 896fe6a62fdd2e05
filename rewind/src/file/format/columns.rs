//! The values of a chunk, unpacked, as a tree of columns that follows the file's own shapes.
//!
//! A column holds every value that one place in the state has in the chunk. The values of one object
//! lie together, in order of time, and are called a *run*.

use super::bytes::{self, Input};
use super::grid::{Grid32, Grid64};
use super::numbers::{self, Word};
use super::objects::{Holds, Objects};
use super::shapes::{FileShape, Part};
use crate::file::error::{FileError, Result, require};
use crate::file::limits::{Budget, too_deep};
use crate::state::schema::Number;
use alloc::{boxed::Box, format, vec, vec::Vec};

/// How deep shapes may lie in one another, in a value that a chunk holds.
pub(crate) const MOST_DEPTH: usize = 1280;
/// How many levels of that a list counts as.
pub(crate) const LIST_DEPTH: usize = 2;

#[derive(Debug, Default)]
pub(crate) enum Column {
    /// It has no values, or they are omitted.
    #[default]
    Empty,
    Numbers(Numbers),
    /// Text or CBOR. Each value is the index of one of the strings.
    Strings {
        choices: Vec<u32>,
        strings: Vec<Box<[u8]>>,
    },
    /// Of a struct or a vector.
    Parts(Vec<Column>),
    /// Each variant's column has just the values of that variant, in the same order.
    Enum {
        tags: Vec<u32>,
        variants: Vec<Column>,
    },
    /// Each value is a stretch of `elements.order`. One that did not change shares that of its last.
    List {
        starts: Vec<u32>,
        lengths: Vec<u32>,
        elements: Box<Series>,
    },
}

/// The bits of numbers, 32 to a plane and the lowest first. A narrower one has its sign extended.
#[derive(Debug, PartialEq)]
pub(crate) struct Numbers(pub Vec<Vec<u32>>);

impl Numbers {
    pub fn bits(&self, index: usize) -> u128 {
        self.0.iter().rev().fold(0, |bits, plane| bits << 32 | u128::from(plane[index]))
    }
}

/// Samples, or the elements of lists. One that did not change shares a value with its last.
#[derive(Debug)]
pub(crate) struct Series {
    /// For each, the index of its value.
    pub order: Vec<u32>,
    pub count: usize,
    pub values: Column,
}

pub(crate) struct Unpacker<'a, 'b> {
    pub from: Input<'a>,
    pub shapes: &'a [FileShape],
    /// Floats are not quantized, whatever their shapes say.
    pub is_exact: bool,
    pub budget: &'b mut Budget,
}

// These recurse, so whatever does not is kept out of their frames.
impl Unpacker<'_, '_> {
    pub fn samples(mut self, root: usize, count: usize) -> Result<Series> {
        let (order, runs) = self.holds(count)?;
        let values = self.column(root, &runs, 0)?;
        require(self.from.0.is_empty(), "a chunk has bytes left over")?;
        Ok(Series { order, count: runs[0] as usize, values })
    }

    fn column(&mut self, shape: usize, runs: &[u32], depth: usize) -> Result<Column> {
        // Twice, as a `Vec` of them grows by doubling.
        self.budget.take::<Column>(2)?;
        self.budget.work(runs.len() as u64)?;
        match &self.shapes[shape] {
            _ if runs.is_empty() => Ok(Column::Empty),
            _ if depth >= MOST_DEPTH => Err(too_deep()),
            FileShape::Struct(fields) => {
                self.parts(&mut fields.iter().map(|field| field.shape), runs, depth)
            }
            FileShape::Vector { element, names } => {
                self.parts(&mut names.iter().map(|_| *element), runs, depth)
            }
            FileShape::Enum { variants, .. } => self.variants(variants, runs, depth),
            &FileShape::List(_, element) => self.list(element, runs, depth),
            leaf => self.leaf(leaf, runs),
        }
    }

    fn parts(
        &mut self,
        shapes: &mut dyn Iterator<Item = usize>,
        runs: &[u32],
        depth: usize,
    ) -> Result<Column> {
        let mut columns = Vec::new();
        for shape in shapes {
            columns.push(self.column(shape, runs, depth + 1)?);
        }
        Ok(Column::Parts(columns))
    }

    fn variants(&mut self, parts: &[Part], runs: &[u32], depth: usize) -> Result<Column> {
        let (tags, runs) = self.tags(parts.len(), runs)?;
        let mut variants = Vec::new();
        for (part, runs) in parts.iter().zip(&runs) {
            variants.push(self.column(part.shape, runs, depth + 1)?);
        }
        Ok(Column::Enum { tags, variants })
    }

    fn list(&mut self, element: usize, runs: &[u32], depth: usize) -> Result<Column> {
        let (mut list, runs) = self.list_without_values(runs)?;
        if let Column::List { elements, .. } = &mut list {
            elements.values = self.column(element, &runs, depth + LIST_DEPTH)?;
        }
        Ok(list)
    }
}

impl Unpacker<'_, '_> {
    fn plain(&mut self, count: usize) -> Result<Vec<u32>> {
        numbers::read_plain(count, &mut self.from, self.budget)
    }

    /// The value of each of `count` samples, and the one run of those.
    pub fn holds(&mut self, count: usize) -> Result<(Vec<u32>, Vec<u32>)> {
        let holds = Holds::read(&[count as u32], &mut self.from, self.budget)?;
        Ok((holds.of_samples(count, self.budget)?, holds.runs))
    }

    /// With the runs of its elements.
    #[inline(never)]
    pub fn list_without_values(&mut self, runs: &[u32]) -> Result<(Column, Vec<u32>)> {
        let lengths = numbers::read(runs, &mut self.from, self.budget)?;
        let objects = Objects::read(&lengths, runs, &mut self.from, self.budget)?;
        let holds = Holds::read(&objects.lives, &mut self.from, self.budget)?;
        let (starts, order) = holds.of_elements(&objects, self.budget)?;
        let elements = Box::new(Series { order, count: holds.count(), values: Column::Empty });
        Ok((Column::List { starts, lengths, elements }, holds.runs))
    }

    /// With the runs of each variant.
    #[inline(never)]
    pub fn tags(&mut self, variants: usize, runs: &[u32]) -> Result<(Vec<u32>, Vec<Vec<u32>>)> {
        let tags: Vec<u32> = numbers::read(runs, &mut self.from, self.budget)?;
        require(
            tags.iter().all(|&tag| (tag as usize) < variants),
            "an enum has a variant that its shape lacks",
        )?;
        self.budget.take::<[u32; 2]>(tags.len())?;
        self.budget.take::<(Vec<u32>, usize)>(variants)?;
        let runs = runs_by_variant(&tags, runs, variants);
        Ok((tags, runs))
    }

    #[inline(never)]
    pub fn leaf(&mut self, shape: &FileShape, runs: &[u32]) -> Result<Column> {
        Ok(match *shape {
            FileShape::Number(number, step) => {
                Column::Numbers(self.numbers(number, step.filter(|_| !self.is_exact), runs)?)
            }
            FileShape::Quantity(_) => {
                Column::Numbers(self.numbers(Number::Signed(128), None, runs)?)
            }
            FileShape::Handle => Column::Numbers(self.numbers(Number::Unsigned(32), None, runs)?),
            FileShape::Text | FileShape::Cbor => self.strings(*shape == FileShape::Text, runs)?,
            _ => Column::Empty,
        })
    }

    fn numbers(&mut self, number: Number, step: Option<f64>, runs: &[u32]) -> Result<Numbers> {
        let lanes = number.lanes().count;
        let mut planes = Vec::new();
        for _ in 0..lanes / 2 {
            let mut words: Vec<u64> = numbers::read(runs, &mut self.from, self.budget)?;
            match (number, step.map(Grid64::new)) {
                (Number::F64, Some(grid)) => {
                    words.iter_mut().for_each(|word| *word = grid.decode(*word))
                }
                (Number::F64, None) => words.iter_mut().for_each(|word| *word = word.ordered()),
                _ => {}
            }
            self.budget.take::<u64>(words.len())?;
            planes.extend(
                [0, 32].map(|shift| words.iter().map(|word| (word >> shift) as u32).collect()),
            );
        }
        if lanes == 1 {
            let mut words: Vec<u32> = numbers::read(runs, &mut self.from, self.budget)?;
            match (number, step.map(Grid32::new)) {
                (Number::F32, Some(grid)) => {
                    words.iter_mut().for_each(|word| *word = grid.decode(*word))
                }
                (Number::F32, None) => words.iter_mut().for_each(|word| *word = word.ordered()),
                _ => require(
                    words.iter().all(|&word| is_valid(number, word)),
                    "a value is not of its kind",
                )?,
            }
            planes.push(words);
        }
        Ok(Numbers(planes))
    }

    fn strings(&mut self, is_text: bool, runs: &[u32]) -> Result<Column> {
        let choices: Vec<u32> = numbers::read(runs, &mut self.from, self.budget)?;
        let count: usize = self.from.number()?;
        require(
            count <= choices.len() && choices.iter().all(|&it| (it as usize) < count),
            "a string is missing",
        )?;
        let shared = self.plain(count)?;
        let added = self.plain(count)?;
        let method: u64 = self.from.number()?;
        if method != 0 {
            return Err(FileError::newer(format!("strings of method {method}")));
        }
        let mut strings: Vec<Box<[u8]>> = self.budget.vec(count)?;
        for index in 0..count {
            let before = index.checked_sub(1).map_or(&[][..], |before| &strings[before]);
            let start = before.get(..shared[index] as usize);
            let start =
                start.ok_or_else(|| FileError::malformed("a string shares more than there is"))?;
            let end = self.from.take(added[index] as usize)?;
            self.budget.take::<u8>(start.len() + end.len())?;
            strings[index] = [start, end].concat().into();
            if is_text {
                bytes::text(&strings[index])?;
            }
        }
        Ok(Column::Strings { choices, strings })
    }
}

fn is_valid(number: Number, word: u32) -> bool {
    match number {
        Number::Bool => word <= 1,
        Number::Char => char::from_u32(word).is_some(),
        Number::Unsigned(bits) => u64::from(word) >> bits == 0,
        Number::Signed(bits) => extend_sign(word, bits) == word,
        Number::F32 | Number::F64 => true,
    }
}

/// For a number of at most 32 `bits`.
pub(crate) fn extend_sign(word: u32, bits: usize) -> u32 {
    ((word << (32 - bits)) as i32 >> (32 - bits)) as u32
}

/// A run of a variant is those of its values that lie in one run of the enum.
pub(crate) fn runs_by_variant(tags: &[u32], runs: &[u32], variants: usize) -> Vec<Vec<u32>> {
    let mut by_variant = vec![Vec::new(); variants];
    let mut last_run = vec![usize::MAX; variants];
    let mut tags = tags.iter().map(|&tag| tag as usize);
    for (run, &length) in runs.iter().enumerate() {
        for tag in tags.by_ref().take(length as usize) {
            match by_variant[tag].last_mut() {
                Some(length) if last_run[tag] == run => *length += 1,
                _ => by_variant[tag].push(1),
            }
            last_run[tag] = run;
        }
    }
    by_variant
}
