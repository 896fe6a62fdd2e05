//! Unpacks a chunk into columns in which any value can be looked up. They lie in one list and are read
//! with no recursion, so a deep file needs no stack.

use super::shape::{Shape, ShapeKind, are_fields};
use crate::file::error::{Result, require};
use crate::file::format::columns::{self, LIST_DEPTH, MOST_DEPTH, Numbers, Unpacker};
use crate::file::format::numbers;
use crate::file::format::shapes::{Collection, FileShape};
use crate::file::limits::too_deep;
use crate::state::schema::Unit;
use crate::time::{Span, Time};
use alloc::{boxed::Box, rc::Rc, string::String, vec, vec::Vec};
use core::{ops::Range, time::Duration};
use std::collections::HashMap;

#[derive(PartialEq)]
pub(in crate::file) struct Column {
    pub shape: usize,
    pub values: Values,
    /// Its fields, its variants or its element.
    pub parts: Range<usize>,
    /// Which of its fields identifies it.
    pub key: Option<usize>,
    pub is_shared: bool,
    /// Whether a list of targets lies in it.
    pub has_targets: bool,
}

/// A value is named by its *row*.
#[derive(PartialEq)]
pub(in crate::file) enum Values {
    /// It has none, or they were not wanted.
    None,
    Numbers(Numbers),
    Strings {
        choices: Vec<u32>,
        strings: Vec<Box<[u8]>>,
    },
    /// Each part has the same rows.
    Parts,
    /// Each value's variant, and its row there.
    Variants {
        tags: Vec<u32>,
        rows: Vec<u32>,
    },
    /// Each value's elements are the `rows` from its start on.
    Lists {
        starts: Vec<u32>,
        lengths: Vec<u32>,
        rows: Vec<u32>,
    },
}

impl Values {
    pub(super) fn leaf_count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.0[0].len(),
            Self::Strings { choices, .. } => choices.len(),
            _ => 0,
        }
    }
}

pub(in crate::file) struct Columns {
    /// The first is the samples' own. A column's parts come after it.
    pub all: Vec<Column>,
    /// The row of each sample.
    pub rows: Vec<u32>,
    pub bytes_by_path: Vec<(String, usize)>,
}

/// A column that has yet to be read.
struct Pending<'a> {
    column: usize,
    runs: Rc<Vec<u32>>,
    depth: usize,
    /// The length of its owner's path, and what it adds to that.
    owner_path: usize,
    name: &'a str,
    is_needed: bool,
}

struct Reading<'a, 'b, 'c> {
    unpacker: Unpacker<'a, 'b>,
    wanted: &'c mut dyn FnMut(&str) -> bool,
    all: Vec<Column>,
    /// The next is last.
    pending: Vec<Pending<'a>>,
    path: String,
}

impl Columns {
    pub fn read(
        mut unpacker: Unpacker<'_, '_>,
        root: usize,
        samples: usize,
        wanted: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Self> {
        let mut left = unpacker.from.0.len();
        let (rows, runs) = unpacker.holds(samples)?;
        let runs = Rc::new(runs);
        let first =
            Pending { column: 0, runs, depth: 0, owner_path: 0, name: "", is_needed: false };
        let all = vec![Column::new(root)];
        let mut reading =
            Reading { unpacker, wanted, all, pending: vec![first], path: String::new() };
        let mut places = HashMap::new();
        let mut bytes_by_path: Vec<(String, usize)> = Vec::new();
        while let Some(next) = reading.pending.pop() {
            reading.column(&next)?;
            let Reading { unpacker, path, .. } = &mut reading;
            let bytes = core::mem::replace(&mut left, unpacker.from.0.len()) - left;
            if bytes > 0 {
                unpacker.budget.take::<[u8; 2]>(path.len() + 128)?;
                let place = *places.entry(path.clone()).or_insert_with(|| {
                    bytes_by_path.push((path.clone(), 0));
                    bytes_by_path.len() - 1
                });
                bytes_by_path[place].1 += bytes;
            }
        }
        require(left == 0, "a chunk has bytes left over")?;
        let mut all = reading.all;
        for index in (0..all.len()).rev() {
            all[index].has_targets |= all[all[index].parts.clone()].iter().any(|it| it.has_targets);
        }
        Ok(Self { all, rows, bytes_by_path })
    }
}

impl Column {
    fn new(shape: usize) -> Self {
        let values = Values::None;
        Self { shape, values, parts: 0..0, key: None, is_shared: false, has_targets: false }
    }
}

impl<'a> Reading<'a, '_, '_> {
    fn column(&mut self, this: &Pending<'a>) -> Result<()> {
        if this.runs.is_empty() {
            return Ok(());
        } else if this.depth >= MOST_DEPTH {
            return Err(too_deep());
        }
        self.enter(this)?;
        let shapes = self.unpacker.shapes;
        let shape = self.all[this.column].shape;
        let first_part = self.all.len();
        let first_pending = self.pending.len();
        let values = match &shapes[shape] {
            FileShape::Struct(fields) => {
                let column = &mut self.all[this.column];
                let key = column.key.or(fields.iter().position(|field| field.is_key));
                column.key = key.filter(|&key| key < fields.len());
                column.is_shared = Shape::new(shapes, shape).kind() == ShapeKind::Shared;
                let is_shared = column.is_shared;
                for (index, field) in fields.iter().enumerate() {
                    let part = self.part(this, &field.name, field.shape, this.runs.clone())?;
                    part.is_needed |= is_shared || key == Some(index);
                }
                Values::Parts
            }
            FileShape::Vector { element, names } => {
                for name in names {
                    let name = if are_fields(names) { name } else { "[]" };
                    self.part(this, name, *element, this.runs.clone())?;
                }
                Values::Parts
            }
            FileShape::Enum { variants, is_wrapper } => {
                let (tags, runs) = self.unpacker.tags(variants.len(), &this.runs)?;
                for (variant, runs) in variants.iter().zip(runs) {
                    let name = if *is_wrapper { "" } else { &variant.name };
                    self.part(this, name, variant.shape, Rc::new(runs))?;
                }
                let mut counts = vec![0; variants.len()];
                let mut rows = self.unpacker.budget.vec(tags.len())?;
                for (row, &tag) in rows.iter_mut().zip(&tags) {
                    *row = counts[tag as usize];
                    counts[tag as usize] += 1;
                }
                Values::Variants { tags, rows }
            }
            &FileShape::List(collection, element) => self.lists(this, collection, element)?,
            leaf => self.leaves(this, leaf)?,
        };
        self.pending[first_pending..].reverse();
        self.all[this.column].parts = first_part..self.all.len();
        self.all[this.column].values = values;
        Ok(())
    }

    fn enter(&mut self, this: &Pending<'_>) -> Result<()> {
        self.path.truncate(this.owner_path);
        if !self.path.is_empty() && !matches!(this.name, "" | "[]") {
            self.path.push('.');
        }
        self.unpacker.budget.work((this.runs.len() + self.path.len()) as u64)?;
        self.unpacker.budget.take::<[u8; 2]>(this.name.len())?;
        self.path.push_str(this.name);
        Ok(())
    }

    fn part(
        &mut self,
        owner: &Pending<'_>,
        name: &'a str,
        shape: usize,
        runs: Rc<Vec<u32>>,
    ) -> Result<&mut Pending<'a>> {
        // Twice, as their vectors grow by doubling.
        self.unpacker.budget.take::<(Column, Pending<'_>)>(2)?;
        self.pending.push(Pending {
            column: self.all.len(),
            runs,
            depth: owner.depth + 1,
            owner_path: self.path.len(),
            name,
            is_needed: owner.is_needed,
        });
        self.all.push(Column::new(shape));
        Ok(self.pending.last_mut().expect("one was just pushed"))
    }

    fn lists(
        &mut self,
        this: &Pending<'_>,
        collection: Collection,
        element: usize,
    ) -> Result<Values> {
        let (columns::Column::List { starts, lengths, elements }, runs) =
            self.unpacker.list_without_values(&this.runs)?
        else {
            unreachable!("it is a list")
        };
        let runs = Rc::new(runs);
        let are_targets = collection == Collection::Targets;
        let part = self.part(this, if are_targets { "" } else { "[]" }, element, runs)?;
        part.depth = this.depth + LIST_DEPTH;
        let part = part.column;
        self.all[this.column].has_targets = are_targets;
        use Collection::{OrderedMap, Slots, UnorderedMap};
        self.all[part].key = matches!(collection, OrderedMap | UnorderedMap | Slots).then_some(0);
        Ok(Values::Lists { starts, lengths, rows: elements.order })
    }

    fn leaves(&mut self, this: &Pending<'_>, shape: &FileShape) -> Result<Values> {
        if let Some((number, _)) = shape.number()
            && !this.is_needed
            && !(self.wanted)(&self.path)
        {
            for _ in 0..number.lanes().count.div_ceil(2) {
                numbers::skip(&this.runs, &mut self.unpacker.from)?;
            }
            return Ok(Values::None);
        }
        Ok(match self.unpacker.leaf(shape, &this.runs)? {
            columns::Column::Numbers(numbers) => {
                if let &FileShape::Quantity(unit) = shape {
                    let rows = 0..this.runs.iter().map(|&run| run as usize).sum();
                    let fit = rows.into_iter().all(|row| fits(unit, numbers.bits(row)));
                    require(fit, "a value is not of its kind")?;
                }
                Values::Numbers(numbers)
            }
            columns::Column::Strings { choices, strings } => Values::Strings { choices, strings },
            _ => Values::None,
        })
    }
}

fn fits(unit: Unit, bits: u128) -> bool {
    match unit {
        Unit::Duration => bits <= Duration::MAX.as_nanos(),
        Unit::Time => Time::from_units(bits as i128).units() == bits as i128,
        Unit::Span => Span::from_units(bits as i128).units() == bits as i128,
    }
}
