//! Fits lists, arrays and boxes to the game's, and checks what its collections take for granted.

use super::mapping::{Mapper, Place};
use super::tables::{Table, Weight};
use crate::file::error::{Result, require};
use crate::file::format::columns::Column;
use crate::file::format::shapes::{Collection, FileShape};
use crate::file::limits::too_deep;
use crate::state::lanes::ListLanes;
use crate::state::schema::{Element, ListKind, Shape};
use crate::state::{Capture, ShapeId};
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::mem;

/// Lists whose elements are in a table. Each is a stretch of the table's order.
struct Lists {
    table: Table,
    starts: Vec<u32>,
    lengths: Vec<u32>,
}

// These recurse, so whatever does not is kept out of their frames.
impl Mapper<'_> {
    /// A vector, or an array that lies in its owner's lanes.
    pub fn vector(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let &Shape::Array { element, length, .. } = self.schema.shape(game) else {
            unreachable!("it is an array")
        };
        match (&self.shapes[file], column) {
            (&FileShape::Vector { element: stored, .. }, Column::Parts(columns))
                if columns.len() == length =>
            {
                for (index, column) in columns.into_iter().enumerate() {
                    self.fill(
                        element,
                        stored,
                        column,
                        table,
                        place.after(index * self.schema.lanes(element)),
                    )?;
                }
                Ok(())
            }
            (FileShape::List(Collection::Sequence | Collection::Array, _), column) => {
                let element = Element { shape: element, keyed: false, size: 0, dense: None };
                let lists = self.elements(&element, file, column, place.count(table))?;
                self.inline(&lists, length, table, place)
            }
            _ => Err(self.differs(game, file)),
        }
    }

    pub fn list(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let Shape::List(kind, element) = self.schema.shape(game) else {
            unreachable!("it is a list")
        };
        let outer = self.enter(game, file)?;
        let count = place.count(table);
        let lists = if *kind == ListKind::Box {
            self.boxes(element, file, column, count)
        } else {
            self.elements(element, file, column, count)
        };
        self.path.leave();
        self.depth = outer;
        self.link(game, lists?, table, place)
    }

    fn boxes(
        &mut self,
        element: &Element,
        file: usize,
        column: Column,
        count: usize,
    ) -> Result<Box<Lists>> {
        let mut lists = self.in_turn(element, count, 1)?;
        self.fill(element.shape, file, column, &mut lists.table, Place::ALL)?;
        Ok(lists)
    }

    /// Those of `count` lists or vectors in the file.
    fn elements(
        &mut self,
        element: &Element,
        file: usize,
        column: Column,
        count: usize,
    ) -> Result<Box<Lists>> {
        match (&self.shapes[file], column) {
            (&FileShape::List(_, stored), Column::List { starts, lengths, mut elements }) => {
                let mut lists = self.new_lists(element, elements.count, starts, lengths)?;
                lists.table.order = mem::take(&mut elements.order);
                self.fill(element.shape, stored, elements.values, &mut lists.table, Place::ALL)?;
                Ok(lists)
            }
            (&FileShape::Vector { element: stored, .. }, Column::Parts(columns)) => {
                self.spread(element, stored, columns, count)
            }
            _ => unreachable!("its kind was checked"),
        }
    }

    #[inline(never)]
    fn spread(
        &mut self,
        element: &Element,
        stored: usize,
        columns: Vec<Column>,
        count: usize,
    ) -> Result<Box<Lists>> {
        let length = columns.len();
        let mut lists = self.in_turn(element, count, length)?;
        for (index, column) in columns.into_iter().enumerate() {
            let rows: Vec<u32> = (0..count).map(|list| (list * length + index) as u32).collect();
            self.fill(
                element.shape,
                stored,
                column,
                &mut lists.table,
                Place { lane: 0, rows: Some(&rows) },
            )?;
        }
        Ok(lists)
    }
}

impl Mapper<'_> {
    /// Checks the kind of a list and how deep it lies. Returns the depth to go back to.
    #[inline(never)]
    fn enter(&mut self, game: ShapeId, file: usize) -> Result<usize> {
        let &Shape::List(kind, element) = self.schema.shape(game) else {
            unreachable!("it is a list")
        };
        let stored = match self.shapes[file] {
            FileShape::List(collection, _) => Some(collection),
            FileShape::Vector { .. } => Some(Collection::Array),
            _ => None,
        };
        if kind != ListKind::Box
            && stored.map(Collection::describe) != Some(Collection::of(kind, false).describe())
        {
            return Err(self.differs(game, file));
        }
        if kind == ListKind::Box {
            self.path.enter("");
        } else {
            self.path.enter_list(Collection::of(kind, false));
        }
        let outer = self.depth;
        self.depth = match kind {
            _ if outer == Self::ABOVE_THE_GAME => 0,
            ListKind::Array(_) => outer,
            _ => Capture::deeper(outer, element.size).ok_or_else(too_deep)?,
        };
        Ok(outer)
    }

    #[inline(never)]
    fn new_lists(
        &mut self,
        element: &Element,
        rows: usize,
        starts: Vec<u32>,
        lengths: Vec<u32>,
    ) -> Result<Box<Lists>> {
        let table = self.new_table(element.shape, rows, element.size)?;
        Ok(Box::new(Lists { table: Table { dense: element.dense, ..table }, starts, lengths }))
    }

    /// `count` lists of one length, each with elements of its own.
    #[inline(never)]
    fn in_turn(&mut self, element: &Element, count: usize, length: usize) -> Result<Box<Lists>> {
        self.budget.take::<u32>(count.saturating_mul(length + 3))?;
        let rows = count * length;
        let starts = (0..count).map(|list| (list * length) as u32).collect();
        let mut lists = self.new_lists(element, rows, starts, vec![length as u32; count])?;
        lists.table.order = (0..rows as u32).collect();
        Ok(lists)
    }

    fn check_lengths(&self, lists: &Lists, length: usize) -> Result<()> {
        let wrong = lists.lengths.iter().find(|&&stored| stored as usize != length);
        wrong.map_or(Ok(()), |stored| {
            Err(self.mismatch(&format!(
                "the file has {stored} elements, and the game has an array of {length}"
            )))
        })
    }

    #[inline(never)]
    fn inline(
        &mut self,
        lists: &Lists,
        length: usize,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        self.check_lengths(lists, length)?;
        let Lists { table: elements, starts, .. } = lists;
        let rows = |list: usize| &elements.order[starts[list] as usize..][..length];
        let stride = elements.planes.len();
        for lane in 0..length * stride {
            let value = |list: usize| elements.lane(rows(list)[lane / stride], lane % stride);
            self.set_each(table, place.after(lane), &value)?;
        }
        self.weigh(table, place, &|list| elements.weight_of_all(rows(list)))
    }

    /// Points their owners' lanes at some lists.
    #[inline(never)]
    fn link(
        &mut self,
        game: ShapeId,
        lists: Box<Lists>,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let &Shape::List(kind, element) = self.schema.shape(game) else {
            unreachable!("it is a list")
        };
        if let Some(&length) = self.schema.notes.lengths.get(&game.0) {
            self.check_lengths(&lists, length)?;
        }
        let Lists { table: mut elements, mut starts, lengths } = *lists;
        elements.interleave(self.budget)?;
        let mut weights = self.budget.vec::<Weight>(lengths.len())?;
        let mut before = None;
        for (index, (start, &length)) in starts.iter_mut().zip(&lengths).enumerate() {
            // Equal lists get equal lanes, so that a whole value that holds them is made once.
            if length == 0 {
                *start = 0;
            } else if before.replace(*start) == Some(*start) && lengths[index - 1] == length {
                weights[index] = weights[index - 1];
            } else if let Some(weight) = elements.pack(*start, length, self.budget)? {
                weights[index] = weight;
            } else {
                let rows = &elements.order[*start as usize..][..length as usize];
                weights[index] =
                    elements.weight_of_all(rows).and(self.check_entries(kind, &elements, rows)?);
            }
        }
        let number = self.tables.add(elements);
        if kind == ListKind::Targets {
            self.list_targets(element.shape, number)?;
        }
        self.set(table, place, starts)?;
        self.set(table, place.after(1), lengths)?;
        self.set_each(table, place.after(2), &|_| number)?;
        self.weigh(table, place, &|index| weights[index])
    }

    /// No two entries may have one key. Returns what the game's collection takes beyond its entries.
    fn check_entries(&mut self, kind: ListKind, entries: &Table, rows: &[u32]) -> Result<Weight> {
        if !matches!(kind, ListKind::OrderedMap | ListKind::HashMap | ListKind::Arena) {
            return Ok(Weight::default());
        }
        self.budget.work(rows.len() as u64 * 16)?;
        let key = |&row: &u32| match entries.lane(row, 0) {
            slot if kind == ListKind::Arena => slot,
            whole => self.tables.equal_keys.get(&whole).copied().unwrap_or(whole),
        };
        let mut keys: Vec<u32> = rows.iter().map(key).collect();
        keys.sort_unstable();
        if keys.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(self.mismatch("the file has two entries with one key"));
        }
        // A slot map has room for every slot up to its last.
        let slots =
            keys.last().filter(|_| kind == ListKind::Arena).map_or(0, |&last| u64::from(last));
        Ok(Weight::of(slots.saturating_sub(keys.len() as u64).saturating_mul(entries.row_bytes)))
    }

    /// A slot map is a struct of its entries and its vacant slots, which must number them from one.
    #[inline(never)]
    pub fn check_slot_map(
        &mut self,
        fields: &[(&str, ShapeId)],
        table: &Table,
        place: Place<'_>,
    ) -> Result<()> {
        let &[("", entries), ("free", _), ("detached", _)] = fields else { return Ok(()) };
        if !matches!(self.schema.shape(entries), Shape::List(ListKind::Arena, _)) {
            return Ok(());
        }
        for row in (0..place.count(table)).map(|index| place.row(index)) {
            let mut slots = Vec::new();
            for lane in (place.lane..).step_by(ListLanes::COUNT).take(fields.len()) {
                let list =
                    ListLanes::from_lanes(&[0, 1, 2].map(|part| table.lane(row, lane + part)));
                let (keys, rows) = self.tables.elements(list);
                slots.extend(rows.iter().map(|&key| keys.lane(key, 0)));
            }
            self.budget.work(slots.len() as u64 * 16)?;
            slots.sort_unstable();
            require(
                slots.iter().zip(1..).all(|(&slot, number)| slot == number),
                "a slot map lacks a slot, or has one twice",
            )?;
        }
        Ok(())
    }
}
