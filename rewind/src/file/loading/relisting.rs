//! Rewrites a sample whose shared targets are listed under a field that the game no longer has.
//!
//! A file lists a target under the first pointer that leads to it. Here that is worked out again
//! without the removed fields. A pointer that did not change may then list contents that did, so the
//! samples can share no values, and are taken one at a time.

use crate::file::error::{FileError, Result};
use crate::file::format::columns::{Column, LIST_DEPTH, MOST_DEPTH, Numbers, Series};
use crate::file::format::shapes::{Collection, FileShape};
use crate::file::limits::{Budget, too_deep};
use crate::file::untyped::{Place, Sample, Values};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{boxed::Box, vec, vec::Vec};

/// By the file's shape of a struct, and the index of the field.
pub(super) type RemovedFields = BTreeSet<(usize, usize)>;

/// What each step over a value is taken to cost.
const WORK_A_VALUE: u64 = 32;

/// The targets under one pointer.
struct Listing<'a> {
    entry_shape: usize,
    /// The listing that the pointer itself lies in.
    outer: Option<usize>,
    entries: Vec<(u32, Place<'a>)>,
}

struct Relister<'a, 'b> {
    shapes: &'a [FileShape],
    removed: &'b RemovedFields,
    budget: &'b mut Budget,
    listings: Vec<Listing<'a>>,
    /// By the column and the row of a pointer's list.
    listing_at: BTreeMap<(usize, usize), usize>,
}

/// The sample as a chunk of its own, in which the removed fields are empty.
pub(super) fn relist(
    sample: &Sample<'_>,
    shapes: &[FileShape],
    removed: &RemovedFields,
    budget: &mut Budget,
) -> Result<Series> {
    let root = sample.root();
    let mut relister =
        Relister { shapes, removed, budget, listings: Vec::new(), listing_at: BTreeMap::new() };
    relister.assign_targets(root)?;
    let values = relister.copy(root.column().shape, &[root], 0)?;
    Ok(Series { order: vec![0], count: 1, values })
}

// A value goes with the shape that it is to have. Its own may differ, as in how it was quantized.
impl<'a> Relister<'a, '_> {
    fn assign_targets(&mut self, root: Place<'a>) -> Result<()> {
        let (mut unlisted, steps) = root.sample.find_targets();
        self.budget.take_bytes(steps as u64 * WORK_A_VALUE * 4)?;
        let mut waiting = vec![(root.column().shape, root, None)];
        while let Some((shape, place, outer)) = waiting.pop() {
            self.budget.take_bytes(WORK_A_VALUE * (1 + place.count() as u64))?;
            self.check(shape, place)?;
            if let Some(entry_shape) = self.entry_shape(shape).filter(|_| place.column().is_shared)
            {
                let handle = place.part(0).part(0).handle().ok_or_else(unlike)?;
                let Some((column, row)) = unlisted.remove(&handle) else { continue };
                let contents = Place { column, row, ..place };
                let listing = self.listing_for(place.part(1), entry_shape, outer)?;
                self.listings[listing].entries.push((handle, contents));
                waiting.push((self.contents_shape(entry_shape)?, contents, Some(listing)));
                continue;
            }
            let mut add = |shape, part: Place<'a>| {
                waiting.extend(part.column().has_targets.then_some((shape, part, outer)));
            };
            match &self.shapes[shape] {
                FileShape::Struct(fields) => {
                    for (index, field) in fields.iter().enumerate().rev() {
                        if !self.removed.contains(&(shape, index)) {
                            add(field.shape, place.part(index));
                        }
                    }
                }
                FileShape::Enum { variants, .. } => {
                    let (tag, contents) = place.variant();
                    add(variants[tag].shape, contents);
                }
                &FileShape::Vector { element, .. } | &FileShape::List(_, element) => {
                    (0..place.count()).rev().for_each(|index| add(element, place.part(index)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The links of a chain share the first one's, so that it is no deeper for being long.
    fn listing_for(
        &mut self,
        list: Place<'a>,
        entry_shape: usize,
        outer: Option<usize>,
    ) -> Result<usize> {
        for listing in core::iter::successors(outer, |&it| self.listings[it].outer) {
            self.budget.work(WORK_A_VALUE)?;
            if self.listings[listing].entry_shape == entry_shape {
                return Ok(listing);
            }
        }
        self.budget.take::<Listing<'_>>(8)?;
        self.listing_at.insert((list.column, list.row), self.listings.len());
        self.listings.push(Listing { entry_shape, outer, entries: Vec::new() });
        Ok(self.listings.len() - 1)
    }

    /// That of the targets' entries, if `shape` is a pointer's.
    fn entry_shape(&self, shape: usize) -> Option<usize> {
        let FileShape::Struct(fields) = &self.shapes[shape] else { return None };
        let &FileShape::List(Collection::Targets, entry) = &self.shapes[fields.get(1)?.shape]
        else {
            return None;
        };
        Some(entry)
    }

    fn contents_shape(&self, entry_shape: usize) -> Result<usize> {
        match &self.shapes[entry_shape] {
            FileShape::Struct(fields)
                if fields.len() == 2 && self.shapes[fields[0].shape] == FileShape::Handle =>
            {
                Ok(fields[1].shape)
            }
            _ => Err(unlike()),
        }
    }

    fn check(&self, shape: usize, place: Place<'_>) -> Result<()> {
        use FileShape::{Enum, List, Number, Struct, Vector};
        let is_alike = match (&self.shapes[shape], place.shape()) {
            (Number(own, _), Number(other, _)) => own == other,
            (Struct(own), Struct(other))
            | (Enum { variants: own, .. }, Enum { variants: other, .. }) => {
                own.len() == other.len()
            }
            (Vector { names: own, .. }, Vector { names: other, .. }) => own.len() == other.len(),
            (List(own, _), List(other, _)) => own == other,
            (FileShape::Omitted(_), FileShape::Omitted(_)) => true,
            (own, other) => own == other,
        };
        if is_alike { Ok(()) } else { Err(unlike()) }
    }
}

// These recurse, so whatever does not is kept out of their frames.
impl<'a> Relister<'a, '_> {
    fn copy(&mut self, shape: usize, places: &[Place<'a>], depth: usize) -> Result<Column> {
        self.pay_and_check(shape, places)?;
        match self.shapes[shape] {
            _ if places.is_empty() => Ok(Column::Empty),
            _ if depth >= MOST_DEPTH => Err(too_deep()),
            FileShape::Struct(_) | FileShape::Vector { .. } => self.parts(shape, places, depth + 1),
            FileShape::Enum { .. } => self.variants(shape, places, depth + 1),
            FileShape::List(Collection::Targets, entry) => self.targets(entry, places, depth),
            FileShape::List(_, element) => self.elements(element, places, depth + LIST_DEPTH),
            _ => self.leaves(places),
        }
    }

    fn parts(&mut self, shape: usize, places: &[Place<'a>], depth: usize) -> Result<Column> {
        let mut columns = Vec::new();
        for index in 0..places[0].count() {
            let part = match &self.shapes[shape] {
                FileShape::Struct(fields) => fields[index].shape,
                &FileShape::Vector { element, .. } => element,
                _ => unreachable!("nothing else has parts"),
            };
            let kept = if self.removed.contains(&(shape, index)) { &[] } else { places };
            let parts: Vec<_> = kept.iter().map(|place| place.part(index)).collect();
            columns.push(self.copy(part, &parts, depth)?);
        }
        Ok(Column::Parts(columns))
    }

    fn variants(&mut self, shape: usize, places: &[Place<'a>], depth: usize) -> Result<Column> {
        let FileShape::Enum { variants: parts, .. } = &self.shapes[shape] else {
            unreachable!("it is an enum")
        };
        let tags = places.iter().map(|place| place.variant().0 as u32).collect();
        self.budget.take::<Vec<Place<'_>>>(parts.len())?;
        let mut by_tag = vec![Vec::new(); parts.len()];
        places.iter().map(|place| place.variant()).for_each(|(tag, it)| by_tag[tag].push(it));
        let mut variants = Vec::new();
        for (part, contents) in parts.iter().zip(&by_tag) {
            variants.push(self.copy(part.shape, contents, depth)?);
        }
        Ok(Column::Enum { tags, variants })
    }

    fn elements(&mut self, shape: usize, lists: &[Place<'a>], depth: usize) -> Result<Column> {
        let lengths: Vec<_> = lists.iter().map(|list| list.count() as u32).collect();
        self.budget.take::<[Place<'_>; 2]>(lengths.iter().map(|&it| it as usize).sum())?;
        let elements: Vec<_> =
            lists.iter().flat_map(|list| (0..list.count()).map(|it| list.part(it))).collect();
        Ok(list_column(lengths, self.copy(shape, &elements, depth)?))
    }

    fn targets(&mut self, entry: usize, lists: &[Place<'a>], depth: usize) -> Result<Column> {
        let (lengths, handles, contents) = self.listed(lists)?;
        if contents.is_empty() {
            return Ok(list_column(lengths, Column::Empty));
        }
        let contents = self.copy(self.contents_shape(entry)?, &contents, depth + LIST_DEPTH + 1)?;
        let handles = Column::Numbers(Numbers(vec![handles]));
        Ok(list_column(lengths, Column::Parts(vec![handles, contents])))
    }
}

impl<'a> Relister<'a, '_> {
    #[inline(never)]
    fn pay_and_check(&mut self, shape: usize, places: &[Place<'a>]) -> Result<()> {
        self.budget.take::<Column>(2)?;
        self.budget.take::<[Place<'_>; 3]>(places.len())?;
        // Neighbours nearly always lie in one column.
        let mut runs = places.chunk_by(|one, next| one.column == next.column);
        runs.try_for_each(|run| self.check(shape, run[0]))
    }

    /// The length of each list, and all their handles and contents.
    #[inline(never)]
    fn listed(&mut self, lists: &[Place<'a>]) -> Result<(Vec<u32>, Vec<u32>, Vec<Place<'a>>)> {
        let mut lengths = Vec::new();
        let mut entries = Vec::new();
        for list in lists {
            let listing = self.listing_at.get(&(list.column, list.row));
            let own = listing.map_or(&[][..], |&listing| &self.listings[listing].entries);
            self.budget.take::<[Place<'_>; 4]>(own.len())?;
            lengths.push(own.len() as u32);
            entries.extend_from_slice(own);
        }
        let (handles, contents) = entries.into_iter().unzip();
        Ok((lengths, handles, contents))
    }

    #[inline(never)]
    fn leaves(&mut self, places: &[Place<'a>]) -> Result<Column> {
        let mut planes = Vec::new();
        let mut strings: Vec<Box<[u8]>> = Vec::new();
        for place in places {
            match &place.column().values {
                Values::Numbers(Numbers(own)) => {
                    planes.resize(own.len(), Vec::new());
                    planes.iter_mut().zip(own).for_each(|(to, from)| to.push(from[place.row]));
                }
                Values::Strings { choices, strings: own } => {
                    let string = &own[choices[place.row] as usize];
                    self.budget.take::<u8>(string.len())?;
                    strings.push(string.clone());
                }
                _ => return Ok(Column::Empty),
            }
        }
        Ok(match strings.len() as u32 {
            0 => Column::Numbers(Numbers(planes)),
            count => Column::Strings { choices: (0..count).collect(), strings },
        })
    }
}

#[inline(never)]
fn list_column(lengths: Vec<u32>, values: Column) -> Column {
    let mut count = 0;
    let mut starts = Vec::new();
    for length in &lengths {
        starts.push(count);
        count += length;
    }
    let elements = Box::new(Series { order: (0..count).collect(), count: count as usize, values });
    Column::List { starts, lengths, elements }
}

#[cold]
fn unlike() -> FileError {
    FileError::malformed("a shared pointer's target is of another shape")
}
