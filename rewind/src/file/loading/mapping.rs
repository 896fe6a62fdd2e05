//! Fits a chunk's columns to the game's schema, by name. It looks only at what the chunk holds, so a
//! variant or an element that the file never had cannot be at fault.

use super::tables::{Table, Tables, Weight};
use crate::file::error::{ErrorKind, FileError, Result, quoted};
use crate::file::format::columns::{Column, Numbers, Series};
use crate::file::format::shapes::{Collection, FileShape, Part, describe_number};
use crate::file::limits::Budget;
use crate::file::paths::Path;
use crate::state::schema::{Number, Shape};
use crate::state::{Schema, ShapeId};
use alloc::{format, string::String, vec, vec::Vec};
use core::mem;

/// The derive's name for what `exempt_if` said, which a file from before it had one lacks.
pub(super) const EXEMPT_FLAG: &str = "exempt_if";

pub(super) struct Mapper<'a> {
    pub schema: &'a Schema,
    pub shapes: &'a [FileShape],
    pub tables: &'a mut Tables,
    pub budget: &'a mut Budget,
    pub path: Path,
    /// How deep boxes and collections nest, counted as a capture would.
    pub depth: usize,
}

/// Where some values go in a table.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub lane: usize,
    /// The row of each, or `None` if there is one for every row.
    pub rows: Option<&'a [u32]>,
}

impl Place<'_> {
    pub const ALL: Self = Self { lane: 0, rows: None };

    pub fn count(self, table: &Table) -> usize {
        self.rows.map_or(table.rows, <[u32]>::len)
    }

    pub fn row(self, index: usize) -> u32 {
        self.rows.map_or(index as u32, |rows| rows[index])
    }

    pub fn after(self, lanes: usize) -> Self {
        Self { lane: self.lane + lanes, ..self }
    }
}

// These recurse, so whatever does not is kept out of their frames.
impl<'a> Mapper<'a> {
    pub fn new(
        schema: &'a Schema,
        shapes: &'a [FileShape],
        tables: &'a mut Tables,
        budget: &'a mut Budget,
    ) -> Self {
        Self { schema, shapes, tables, budget, path: Path::default(), depth: 0 }
    }

    /// Returns their table. If each `is_list` of a container's objects, that is not the game's own.
    pub fn samples(mut self, root: usize, samples: Series, is_list: bool) -> Result<usize> {
        let game = self.schema.root();
        let mut table = self.new_table(game, samples.count, 0)?;
        self.depth = if is_list { Self::ABOVE_THE_GAME } else { 0 };
        self.fill(game, root, samples.values, &mut table, Place::ALL)?;
        table.order = samples.order;
        Ok(self.tables.add(table) as usize)
    }

    pub fn fill(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        match self.schema.shape(game) {
            _ if place.count(table) == 0 => Ok(()),
            &Shape::Cell(inner) | &Shape::Link(inner) => {
                self.fill(inner, file, column, table, place)
            }
            Shape::Number(..) => self.numbers(game, file, column, table, place),
            Shape::Struct(_) => self.fields(game, file, column, table, place),
            Shape::Enum { .. } => self.variants(game, file, column, table, place),
            Shape::Array { .. } => self.vector(game, file, column, table, place),
            Shape::List(..) => self.list(game, file, column, table, place),
            Shape::Whole { .. } => self.whole(game, file, column, table, place),
            Shape::Text | Shape::Opaque(_) => Err(self.differs(game, file)),
        }
    }

    fn fields(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        mut place: Place<'_>,
    ) -> Result<()> {
        let (Shape::Struct(fields), FileShape::Struct(stored), Column::Parts(mut columns)) =
            (self.schema.shape(game), &self.shapes[file], column)
        else {
            return Err(self.differs(game, file));
        };
        let start = place;
        for (index, source) in self.sources(game, fields, file, stored)?.into_iter().enumerate() {
            let (name, field) = fields[index];
            self.path.enter(name);
            match source {
                Some(source) => self.fill(
                    field,
                    stored[source].shape,
                    mem::take(&mut columns[source]),
                    table,
                    place,
                )?,
                None => self.default(game, index, stored, table, place)?,
            }
            self.path.leave();
            place = place.after(self.schema.lanes(field));
        }
        self.pass_over(file, stored, &columns)?;
        self.check_slot_map(fields, table, start)
    }

    fn variants(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let (
            Shape::Enum { variants, is_wrapper },
            FileShape::Enum { variants: stored, .. },
            Column::Enum { tags, variants: mut columns },
        ) = (self.schema.shape(game), &self.shapes[file], column)
        else {
            return Err(self.differs(game, file));
        };
        for (source, variant, lane, rows) in self.tags(game, stored, tags, table, place)? {
            let (name, shape) = variants[variant];
            self.path.enter(if *is_wrapper { "" } else { name });
            let place = Place { lane, rows: Some(&rows) };
            self.fill(shape, stored[source].shape, mem::take(&mut columns[source]), table, place)?;
            self.path.leave();
        }
        Ok(())
    }
}

/// A variant's index in the file and in the game, its first lane, and its rows.
type Variant = (usize, usize, usize, Vec<u32>);

impl Mapper<'_> {
    /// Stands for the depth outside a container's own list.
    pub const ABOVE_THE_GAME: usize = usize::MAX;

    pub fn new_table(
        &mut self,
        shape: ShapeId,
        rows: usize,
        snapshot_bytes: usize,
    ) -> Result<Table> {
        let lanes = self.schema.lanes(shape);
        self.budget.take::<Table>(3)?;
        self.budget.take::<Vec<u32>>(lanes)?;
        Ok(Table::new(lanes, rows, snapshot_bytes))
    }

    /// Puts one lane's values in place. They have been paid for.
    pub fn set(&mut self, table: &mut Table, place: Place<'_>, values: Vec<u32>) -> Result<()> {
        let plane = &mut table.planes[place.lane];
        let Some(rows) = place.rows else {
            *plane = values;
            return Ok(());
        };
        if plane.is_empty() {
            *plane = self.budget.vec(table.rows)?;
        }
        rows.iter().zip(values).for_each(|(&row, value)| plane[row as usize] = value);
        Ok(())
    }

    /// Works out one lane's value for each index.
    pub fn set_each(
        &mut self,
        table: &mut Table,
        place: Place<'_>,
        value: &dyn Fn(usize) -> u32,
    ) -> Result<()> {
        let count = place.count(table);
        self.budget.take::<u32>(count)?;
        self.set(table, place, (0..count).map(value).collect())
    }

    /// Adds to what each row owns.
    pub fn weigh(
        &mut self,
        table: &mut Table,
        place: Place<'_>,
        weight: &dyn Fn(usize) -> Weight,
    ) -> Result<()> {
        if table.owned.is_empty() {
            table.owned = self.budget.vec(table.rows)?;
        }
        for index in 0..place.count(table) {
            let owned = &mut table.owned[place.row(index) as usize];
            *owned = owned.and(weight(index));
        }
        Ok(())
    }

    #[cold]
    pub fn mismatch(&self, why: &str) -> FileError {
        FileError::new(ErrorKind::Mismatch, format!("cannot load `{}`: {why}", self.path))
    }

    #[cold]
    #[inline(never)]
    pub fn differs(&self, game: ShapeId, file: usize) -> FileError {
        self.mismatch(&format!(
            "the file has {}, and the game has {}. To drop a field's old values, rename it and give it a \
             `#[rewind(default = ...)]`",
            self.shapes[file].describe(),
            self.describe(game)
        ))
    }

    fn describe(&self, game: ShapeId) -> String {
        match *self.schema.shape(game) {
            Shape::Number(number, _) => match self.schema.notes.units.get(&game.0) {
                Some(&unit) => FileShape::Quantity(unit).describe(),
                None => describe_number(number),
            },
            Shape::Struct(_) => "a struct".into(),
            Shape::Enum { is_wrapper, .. } => {
                FileShape::Enum { variants: Vec::new(), is_wrapper }.describe()
            }
            Shape::Array { length, .. } => format!("an array of {length}"),
            Shape::List(kind, _) => Collection::of(kind, false).describe().into(),
            Shape::Whole { contents: inner, .. } | Shape::Cell(inner) | Shape::Link(inner) => {
                self.describe(inner)
            }
            Shape::Text => "text".into(),
            Shape::Opaque(name) => format!("a `{name}`, which cannot be seen into"),
        }
    }

    fn aliases(&self, owner: ShapeId, index: usize) -> &[&'static str] {
        self.schema.notes.parts.get(&(owner.0, index)).map_or(&[], |notes| &notes.aliases)
    }

    /// For each of the game's fields, the file's that it is loaded from.
    #[inline(never)]
    fn sources(
        &mut self,
        game: ShapeId,
        fields: &[(&'static str, ShapeId)],
        file: usize,
        stored: &[Part],
    ) -> Result<Vec<Option<usize>>> {
        self.budget.work(fields.len() as u64 * stored.len() as u64)?;
        let find = |is_taken: &[bool], name: &str| {
            (0..stored.len()).find(|&it| !is_taken[it] && stored[it].name == name)
        };
        let mut is_taken = vec![false; stored.len()];
        let mut sources = vec![None; fields.len()];
        // Aliases go first, as another field may have the name that a renamed one gave up.
        while let Some((index, source)) =
            (0..fields.len()).filter(|&index| sources[index].is_none()).find_map(|index| {
                let source =
                    self.aliases(game, index).iter().find_map(|alias| find(&is_taken, alias))?;
                find(&is_taken, fields[index].0).is_none().then_some((index, source))
            })
        {
            sources[index] = Some(source);
            is_taken[source] = true;
        }
        for (index, source) in sources.iter_mut().enumerate() {
            let notes = self.schema.notes.parts.get(&(game.0, index));
            let has_default = notes.is_some_and(|notes| notes.default.is_some());
            let is_omitted = |source: &usize| {
                matches!(self.shapes[stored[*source].shape], FileShape::Omitted(_))
            };
            let is_left_out = notes.is_some_and(|notes| notes.is_left_out);
            *source = source.or_else(|| find(&is_taken, fields[index].0));
            source.iter().for_each(|&source| is_taken[source] = true);
            source.take_if(|source| is_left_out || has_default && is_omitted(source));
        }
        if sources.iter().flatten().any(|&source| self.tables.targets.leaves_out(file, source)) {
            return Err(self.mismatch(
                "its type was split in two, and only one kept a field with a shared pointer",
            ));
        }
        Ok(sources)
    }

    #[cold]
    fn lacks_field(&self, stored: &[Part]) -> FileError {
        const MOST_NAMED: usize = 20;
        let mut names: Vec<_> = stored.iter().take(MOST_NAMED).map(|it| quoted(&it.name)).collect();
        names.extend((stored.len() > MOST_NAMED).then(|| "…".into()));
        self.mismatch(&format!(
            "the file has no such field, but only {{{}}}. If it is new, give it `#[rewind(default = ...)]`; \
             if it was renamed, `#[rewind(alias = \"old_name\")]`",
            names.join(", ")
        ))
    }

    /// Gives a field that the file lacks its `default`.
    #[inline(never)]
    fn default(
        &mut self,
        owner: ShapeId,
        index: usize,
        stored: &[Part],
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let Shape::Struct(fields) = self.schema.shape(owner) else { unreachable!("it has fields") };
        let (name, field) = fields[index];
        let key = (owner.0, index);
        let Some(fallback) =
            self.schema.notes.parts.get(&key).and_then(|notes| notes.default.as_ref())
        else {
            return if name == EXEMPT_FLAG { Ok(()) } else { Err(self.lacks_field(stored)) };
        };
        // The expression may be costly, as a texture is. But objects must not share a new `Rc`.
        let lanes = self.schema.lanes(field);
        let is_shared = self.schema.reaches_a_link(field);
        let mut values = Vec::new();
        for _ in 0..if is_shared { place.count(table) } else { 1 } {
            let write = self
                .tables
                .defaults
                .remove(&key)
                .filter(|_| !is_shared)
                .unwrap_or_else(&fallback.0);
            let (lanes, weight) = self.tables.write(lanes, &write);
            self.tables.defaults.insert(key, write);
            self.budget.take_bytes(weight.bytes + lanes.len() as u64 * 4 + 1024)?;
            values.push((lanes, weight));
        }
        let value = |index: usize| &values[index.min(values.len() - 1)];
        for lane in 0..lanes {
            self.set_each(table, place.after(lane), &|index| value(index).0[lane])?;
        }
        self.weigh(table, place, &|index| value(index).1)
    }

    /// Sets the tags, and returns each variant that is used.
    #[inline(never)]
    fn tags(
        &mut self,
        game: ShapeId,
        stored: &[Part],
        mut tags: Vec<u32>,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<Vec<Variant>> {
        let Shape::Enum { variants, .. } = self.schema.shape(game) else {
            unreachable!("it has variants")
        };
        self.budget.take::<[u32; 2]>(tags.len())?;
        self.budget.take::<Variant>(stored.len() * 2)?;
        let mut rows = vec![Vec::new(); stored.len()];
        tags.iter().enumerate().for_each(|(index, &tag)| rows[tag as usize].push(place.row(index)));
        let has_tag = variants.len() > 1;
        let mut own_tags = vec![0; stored.len()];
        let mut used = Vec::new();
        for (source, rows) in rows.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            self.budget.work(variants.len() as u64)?;
            let name = &stored[source].name;
            // As for fields, a new variant may have the name that a renamed one gave up.
            let was_renamed = |index: &usize| {
                self.aliases(game, *index).contains(&&**name)
                    && stored.iter().all(|part| part.name != variants[*index].0)
            };
            let by_name = || variants.iter().position(|(own, _)| own == name);
            let by_alias =
                || (0..variants.len()).find(|&index| self.aliases(game, index).contains(&&**name));
            let Some(variant) =
                (0..variants.len()).find(was_renamed).or_else(by_name).or_else(by_alias)
            else {
                let own: Vec<_> = variants.iter().map(|(name, _)| quoted(name)).collect();
                return Err(self.mismatch(&format!(
                    "the file uses the variant {}, and the game has only {}. If it was renamed, give it `#[rewind(alias = ...)]`",
                    quoted(name),
                    own.join(", ")
                )));
            };
            let before: usize =
                variants[..variant].iter().map(|&(_, other)| self.schema.lanes(other)).sum();
            own_tags[source] = variant as u32;
            used.push((source, variant, place.lane + usize::from(has_tag) + before, rows));
        }
        if has_tag {
            tags.iter_mut().for_each(|tag| *tag = own_tags[*tag as usize]);
            self.set(table, place, tags)?;
        }
        Ok(used)
    }

    #[inline(never)]
    fn numbers(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let (&Shape::Number(own, _), Some((stored, unit)), Column::Numbers(mut numbers)) =
            (self.schema.shape(game), self.shapes[file].number(), column)
        else {
            return Err(self.differs(game, file));
        };
        let count = place.count(table);
        if unit != self.schema.notes.units.get(&game.0).copied() {
            return Err(self.differs(game, file));
        } else if own != stored {
            if !widens(stored, own) {
                return Err(self.differs(game, file));
            }
            self.budget.take::<u32>(count * own.lanes().count)?;
            let plane = |lane| {
                (0..count)
                    .map(|index| (widened(stored, &numbers, index) >> (32 * lane)) as u32)
                    .collect()
            };
            numbers = Numbers((0..own.lanes().count).map(plane).collect());
        }
        if let Some(is_valid) = self.schema.notes.checks.get(&game.0)
            && let Some(bits) =
                (0..count).map(|index| widened(own, &numbers, index)).find(|&bits| !is_valid(bits))
        {
            let value = if matches!(own, Number::Signed(_)) {
                format!("{}", bits as i128)
            } else {
                format!("{bits}")
            };
            return Err(
                self.mismatch(&format!("the file has {value}, which the game's type cannot hold"))
            );
        }
        numbers
            .0
            .into_iter()
            .enumerate()
            .try_for_each(|(lane, plane)| self.set(table, place.after(lane), plane))
    }
}

/// Whether every value of one kind is a value of the other.
fn widens(from: Number, to: Number) -> bool {
    match (from, to) {
        (Number::Unsigned(from), Number::Unsigned(to) | Number::Signed(to))
        | (Number::Signed(from), Number::Signed(to)) => from < to,
        _ => (from, to) == (Number::F32, Number::F64),
    }
}

/// A number's bits as one of the widest kind of its sort.
fn widened(kind: Number, numbers: &Numbers, index: usize) -> u128 {
    let bits = numbers.bits(index);
    match kind {
        Number::Signed(width) => ((bits << (128 - width)) as i128 >> (128 - width)) as u128,
        Number::F32 => f64::from(f32::from_bits(bits as u32)).to_bits().into(),
        _ => bits,
    }
}
