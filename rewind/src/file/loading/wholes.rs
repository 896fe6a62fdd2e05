//! Makes the values that the game keeps whole: text, keys, `serde` fields and the like.

use super::mapping::{Mapper, Place};
use super::tables::{Table, Weight, Whole};
use crate::file::error::{Result, quoted};
use crate::file::format::bytes;
use crate::file::format::columns::Column;
use crate::file::format::shapes::FileShape;
use crate::file::texts::TextType;
use crate::state::schema::{Keys, Load, Made, Make, Shape};
use crate::state::{Fingerprint, ShapeId};
use alloc::collections::{BTreeMap, btree_map::Entry};
use alloc::{format, vec::Vec};

/// How much larger than its CBOR a value is taken to be.
const CBOR_GROWTH: u64 = 32;

impl Mapper<'_> {
    pub fn whole(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let &Shape::Whole { contents, .. } = self.schema.shape(game) else {
            unreachable!("it is whole")
        };
        let load = self.schema.notes.loads[&game.0];
        let (contents, make) = match load {
            Load::Contents(make) | Load::Key(Keys { make, .. }) => (contents, make),
            Load::ByType(of) if self.schema.notes.stand_in(of).is_some() => {
                let stand_in = self.schema.notes.stand_in(of).expect("it was just found");
                (stand_in.contents, stand_in.make)
            }
            _ => return self.leaf(game, file, column, table, place),
        };
        if self.schema.reaches_a_link(contents) {
            return Err(
                self.mismatch("a file cannot hold a shared pointer inside a key or a timer")
            );
        }
        let mut values = self.new_table(contents, place.count(table), 0)?;
        self.fill(contents, file, column, &mut values, Place::ALL)?;
        let lanes = self.make_each(&values, make, load)?;
        self.set(table, place, lanes)?;
        self.weigh(table, place, &|row| values.weight(row as u32))
    }

    /// Makes a value for each row that differs from those before it. Returns the lane of each.
    #[inline(never)]
    fn make_each(&mut self, values: &Table, make: Make, load: Load) -> Result<Vec<u32>> {
        let mut lanes = self.budget.vec(values.rows)?;
        let mut known = BTreeMap::new();
        let mut by_fingerprint = BTreeMap::new();
        for (row, lane) in (0..).zip(&mut lanes) {
            self.budget.work(values.row_bytes + 64)?;
            *lane = match known.entry(values.row(row)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    // It is read as a snapshot, rebuilt from that, and entered in these maps.
                    self.budget.take_bytes(
                        values.weight(row).bytes.saturating_mul(4).saturating_add(256),
                    )?;
                    let value = self.tables.read_lanes(new.key(), make);
                    let value = value.ok_or_else(|| {
                        self.mismatch("the file has a value that the game's type cannot hold")
                    })?;
                    if let Load::Key(keys) = load {
                        self.find_equal(keys, &value, &mut by_fingerprint)?;
                    }
                    *new.insert(self.tables.add_whole(Whole::Made(value)))
                }
            };
        }
        Ok(lanes)
    }

    /// Notes which earlier key, if any, is `==` to the one that is about to be added.
    fn find_equal(
        &mut self,
        keys: Keys,
        key: &Made,
        known: &mut BTreeMap<Fingerprint, Vec<u32>>,
    ) -> Result<()> {
        let number = self.tables.wholes.len() as u32;
        let candidates = known.entry((keys.fingerprint)(&**key)).or_default();
        self.budget.work(candidates.len() as u64 * 64)?;
        let is_equal = |&other: &u32| matches!(&self.tables.wholes[other as usize], Whole::Made(other) if (keys.are_equal)(&**key, &**other));
        match candidates.iter().copied().find(is_equal) {
            Some(equal) => self.tables.equal_keys.extend([(number, equal)]),
            None => candidates.push(number),
        }
        Ok(())
    }

    /// A value that is one column in a file.
    #[inline(never)]
    fn leaf(
        &mut self,
        game: ShapeId,
        file: usize,
        column: Column,
        table: &mut Table,
        place: Place<'_>,
    ) -> Result<()> {
        let &Shape::Whole { contents, .. } = self.schema.shape(game) else {
            unreachable!("it is whole")
        };
        let load = self.schema.notes.loads[&game.0];
        let text = match (load, self.schema.shape(contents)) {
            (Load::ByType(of), Shape::Text) => TextType::of(of),
            _ => None,
        };
        let (mut choices, strings) = match (load, &self.shapes[file], column) {
            (Load::Handle(handles), FileShape::Handle, Column::Numbers(mut numbers)) => {
                let lanes = self.handles(handles, numbers.0.swap_remove(0))?;
                return self.set(table, place, lanes);
            }
            (Load::Serde(_), FileShape::Cbor, Column::Strings { choices, strings }) => {
                (choices, strings)
            }
            (_, FileShape::Text, Column::Strings { choices, strings }) if text.is_some() => {
                (choices, strings)
            }
            _ => return Err(self.differs(game, file)),
        };
        let first = self.tables.wholes.len() as u32;
        let mut weights = self.budget.vec::<Weight>(strings.len())?;
        for (string, weight) in strings.iter().zip(&mut weights) {
            let length = string.len() as u64;
            let value = if let Load::Serde(codec) = load {
                self.budget.take_bytes(length * CBOR_GROWTH + 128)?;
                *weight =
                    Weight { uncounted: length * CBOR_GROWTH, ..Weight::of(length * CBOR_GROWTH) };
                (codec.decode)(string).map_err(|why| {
                    self.mismatch(&format!("its `Deserialize` failed with {}", quoted(&why)))
                })?
            } else {
                let text = text.expect("it matched as text");
                *weight = Weight::of(if text.is_copied() { length } else { 0 });
                text.make(bytes::text(string)?, self.budget)?
            };
            self.tables.add_whole(Whole::Made(value));
        }
        self.weigh(table, place, &|index| weights[choices[index] as usize])?;
        choices.iter_mut().for_each(|choice| *choice += first);
        self.set(table, place, choices)
    }
}
