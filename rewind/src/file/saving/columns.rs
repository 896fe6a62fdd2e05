//! Writes a chunk's rows as columns. It is the reverse of `format::columns`.

use super::chunk::Chunk;
use super::layout::{Form, Layout};
use super::matching::Piece;
use crate::file::error::{ErrorKind, FileError, Result};
use crate::file::format::bytes::{Output, zigzag};
use crate::file::format::columns::{LIST_DEPTH, MOST_DEPTH, extend_sign, runs_by_variant};
use crate::file::format::numbers::{self, Word};
use crate::file::format::shapes::FileShape;
use crate::state::schema::Number;
use alloc::{vec, vec::Vec};
use core::iter;
use std::collections::HashMap;

pub(super) struct Packer<'a> {
    pub chunk: &'a Chunk,
    pub layout: &'a Layout,
    pub is_exact: bool,
    pub to: &'a mut Vec<u8>,
}

/// Some values of one place: each at `lane` of one of `rows`.
#[derive(Clone, Copy)]
struct Values<'a> {
    rows: &'a [u32],
    lane: usize,
    runs: &'a [u32],
    depth: usize,
}

/// The values of some objects, gathered in order of time.
#[derive(Default)]
struct Held {
    /// An object, a row, and how long it held that.
    values: Vec<[u32; 3]>,
    /// For each object, its latest value, and how many it has had.
    objects: Vec<(usize, u32)>,
}

impl Held {
    /// An object's number is one more than the last, when it first appears.
    #[inline]
    fn push(&mut self, object: u32, row: u32, hold: u32) {
        match self.objects.get_mut(object as usize) {
            Some(&mut (latest, _)) if self.values[latest][1] == row => {
                return self.values[latest][2] += hold;
            }
            Some((latest, count)) => {
                *latest = self.values.len();
                *count += 1;
            }
            None => self.objects.push((self.values.len(), 1)),
        }
        self.values.push([object, row, hold]);
    }

    /// Writes the holds, and returns the rows and runs of one object after another.
    #[inline(never)]
    fn write(self, to: &mut Vec<u8>) -> (Vec<u32>, Vec<u32>) {
        let runs: Vec<u32> = self.objects.iter().map(|&(_, count)| count).collect();
        let starts =
            runs.iter().scan(0, |end, &count| Some(core::mem::replace(end, *end + count as usize)));
        let mut next: Vec<usize> = starts.collect();
        let mut rows = vec![0; self.values.len()];
        let mut holds = vec![0; self.values.len()];
        for [object, row, hold] in self.values {
            let place = &mut next[object as usize];
            rows[*place] = row;
            holds[*place] = hold;
            *place += 1;
        }
        to.put_count(holds.len());
        numbers::write_plain(holds, to);
        (rows, runs)
    }
}

impl Packer<'_> {
    pub fn samples(mut self, root: usize) -> Result<()> {
        let mut held = Held::default();
        self.chunk.samples.iter().for_each(|&row| held.push(0, row, 1));
        self.series(root, held, 0)
    }

    fn series(&mut self, node: usize, held: Held, depth: usize) -> Result<()> {
        let (rows, runs) = held.write(self.to);
        self.column(node, &Values { rows: &rows, lane: 0, runs: &runs, depth })
    }

    // These recurse, so whatever does not is kept out of their frames.

    fn column(&mut self, node: usize, values: &Values<'_>) -> Result<()> {
        match &self.layout.nodes[node].form {
            _ if values.rows.is_empty() => Ok(()),
            &Form::Behind(_, inner) => {
                self.column(inner, &Values { rows: &self.lane(*values, 0), lane: 0, ..*values })
            }
            _ if values.depth >= MOST_DEPTH => Err(too_deep()),
            &Form::List(.., element) => {
                let held = self.lists(*values);
                self.series(element, held, values.depth + LIST_DEPTH)
            }
            Form::Plain(shape @ FileShape::Enum { .. }) => self.variants(shape, values),
            Form::Plain(shape @ (FileShape::Struct(_) | FileShape::Vector { .. })) => {
                self.parts(shape, values)
            }
            Form::Plain(shape) => {
                self.leaf(shape, *values);
                Ok(())
            }
        }
    }

    fn parts(&mut self, shape: &FileShape, values: &Values<'_>) -> Result<()> {
        for &(at, part) in &self.layout.parts(shape) {
            self.column(
                part,
                &Values { lane: values.lane + at, depth: values.depth + 1, ..*values },
            )?;
        }
        Ok(())
    }

    fn variants(&mut self, shape: &FileShape, values: &Values<'_>) -> Result<()> {
        let parts = self.layout.parts(shape);
        for (&(at, part), (rows, runs)) in parts.iter().zip(&self.tags(*values, parts.len())) {
            self.column(
                part,
                &Values { rows, lane: values.lane + at, runs, depth: values.depth + 1 },
            )?;
        }
        Ok(())
    }

    #[inline(never)]
    fn leaf(&mut self, shape: &FileShape, values: Values<'_>) {
        match *shape {
            FileShape::Number(number, step) => {
                self.numbers(number, step.is_some() && !self.is_exact, values)
            }
            FileShape::Quantity(_) => self.numbers(Number::Signed(128), false, values),
            FileShape::Handle => self.numbers(Number::Unsigned(32), false, values),
            FileShape::Text | FileShape::Cbor => self.strings(values),
            _ => {}
        }
    }

    fn lane(&self, values: Values<'_>, offset: usize) -> Vec<u32> {
        let lanes = &self.chunk.lanes[values.lane + offset..];
        values.rows.iter().map(|&row| lanes[row as usize]).collect()
    }

    #[inline(never)]
    fn numbers(&mut self, number: Number, is_rounded: bool, values: Values<'_>) {
        let are_floats = matches!(number, Number::F32 | Number::F64) && !is_rounded;
        let lanes = number.lanes().count;
        for pair in 0..lanes / 2 {
            let halves =
                self.lane(values, pair * 2).into_iter().zip(self.lane(values, pair * 2 + 1));
            let words = halves.map(|(low, high)| u64::from(low) | u64::from(high) << 32);
            let words = words.map(|word| if are_floats { word.ordered() } else { word });
            numbers::write(words.collect(), values.runs, are_floats, self.to);
        }
        if lanes == 1 {
            let mut words = self.lane(values, 0);
            if let Number::Signed(bits) = number {
                words.iter_mut().for_each(|word| *word = extend_sign(*word, bits));
            } else if are_floats {
                words.iter_mut().for_each(|word| *word = word.ordered());
            }
            numbers::write(words, values.runs, are_floats, self.to);
        }
    }

    /// Returns the rows and the runs of each variant.
    #[inline(never)]
    fn tags(&mut self, values: Values<'_>, variants: usize) -> Vec<(Vec<u32>, Vec<u32>)> {
        let tags = if variants > 1 { self.lane(values, 0) } else { vec![0; values.rows.len()] };
        let mut rows = vec![Vec::new(); variants];
        tags.iter().zip(values.rows).for_each(|(&tag, &row)| rows[tag as usize].push(row));
        let runs = runs_by_variant(&tags, values.runs, variants);
        numbers::write(tags, values.runs, false, self.to);
        rows.into_iter().zip(runs).collect()
    }

    #[inline(never)]
    fn strings(&mut self, values: Values<'_>) {
        let mut strings: Vec<&[u8]> = Vec::new();
        let mut numbers = HashMap::new();
        let mut choices = self.lane(values, 0);
        for choice in &mut choices {
            *choice = *numbers.entry(*choice).or_insert_with(|| {
                strings.push(&self.chunk.strings[*choice as usize]);
                strings.len() as u32 - 1
            });
        }
        numbers::write(choices, values.runs, false, self.to);
        let earlier = [&[][..]].into_iter().chain(strings.iter().copied());
        let common = |(earlier, this): (&[u8], &&[u8])| {
            earlier.iter().zip(*this).take_while(|(a, b)| a == b).count()
        };
        let shared: Vec<usize> = earlier.zip(&strings).map(common).collect();
        let added = strings.iter().zip(&shared).map(|(string, &shared)| &string[shared..]);
        self.to.put_count(strings.len());
        numbers::write_plain(shared.iter().map(|&count| count as u32).collect(), self.to);
        numbers::write_plain(added.clone().map(|bytes| bytes.len() as u32).collect(), self.to);
        self.to.push(0);
        added.for_each(|bytes| self.to.extend_from_slice(bytes));
    }

    /// Writes the lengths and the pieces, and returns the elements.
    #[inline(never)]
    fn lists(&mut self, values: Values<'_>) -> Held {
        let chunk = self.chunk;
        let lists = self.lane(values, 0);
        let lengths = lists.iter().map(|&list| chunk.lists[list as usize].elements.len() as u32);
        numbers::write(lengths.collect(), values.runs, false, self.to);
        let mut held = Held::default();
        let mut sizes = Vec::new();
        let mut sources = Vec::new();
        let mut objects = Vec::new();
        let mut objects_before = Vec::new();
        let mut lists = &lists[..];
        for &run in values.runs {
            let run = lists.split_off(..run as usize).expect("the runs add up");
            for same in run.chunk_by(|earlier, later| earlier == later) {
                let list = &chunk.lists[same[0] as usize];
                let rows = &chunk.elements[list.elements.clone()];
                let mut position = 0;
                let mut next_object = held.objects.len() as u32;
                objects.clear();
                for &Piece { count, source } in &chunk.pieces[list.pieces.clone()] {
                    if let Some(start) = source {
                        objects
                            .extend_from_slice(&objects_before[start as usize..][..count as usize]);
                        sources.push(zigzag(i64::from(start) - position) as u32 + 1);
                        position = i64::from(start + count);
                    } else {
                        objects.extend(next_object..next_object + count);
                        next_object += count;
                        sources.push(0);
                    }
                    sizes.push(if objects.len() == rows.len() { 0 } else { count });
                }
                // Each of the others is one piece: all of the list before.
                let unchanged = if rows.is_empty() { 0 } else { same.len() - 1 };
                sizes.extend(iter::repeat_n(0, unchanged));
                sources.extend(iter::repeat_n(1, unchanged));
                for (&object, &row) in objects.iter().zip(rows) {
                    held.push(object, row, same.len() as u32);
                }
                core::mem::swap(&mut objects, &mut objects_before);
            }
        }
        self.to.put_count(sizes.len());
        numbers::write_plain(sizes, self.to);
        numbers::write_plain(sources, self.to);
        held
    }
}

#[cold]
fn too_deep() -> FileError {
    FileError::new(ErrorKind::CannotStore, "the state is nested too deep for a file")
}
