//! Makes the targets of shared pointers, so that what was shared is shared again.
//!
//! A target is rebuilt from the first contents that the file has for it. Those may point at other
//! targets, in a ring too. So whatever link lies in a cell is left empty, as the first restore fills
//! cells in, and a `Weak` outside one is made along with its target, in `new_cyclic`.

use super::mapping::{EXEMPT_FLAG, Mapper};
use super::relisting::RemovedFields;
use super::tables::{Table, Tables, Whole};
use crate::file::error::{ErrorKind, FileError, Result};
use crate::file::format::columns::Column;
use crate::file::format::shapes::{Collection, FileShape, Part};
use crate::file::limits::Budget;
use crate::state::lanes::ListLanes;
use crate::state::schema::{Handles, ListKind, Made, Shape};
use crate::state::{Schema, ShapeId};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use core::any::{Any, TypeId};

/// How many targets may be in the making, one inside another.
const MOST_NESTED: usize = 64;

#[derive(Default)]
pub(super) struct Targets {
    all: Vec<Target>,
    /// By the type of a target's `Weak`, and its number in the file.
    by_number: BTreeMap<(TypeId, u32), usize>,
    /// The numbers of those whose contents were in a field that the game no longer has.
    passed_over: BTreeSet<u32>,
    /// Those fields.
    removed: RemovedFields,
    /// Those that samples are now [rewritten](super::relisting) without.
    pub left_out: RemovedFields,
    /// How many of them are from earlier chunks.
    made: usize,
    /// Whether each shape has a shared pointer in it, as far as that has been asked.
    linked: BTreeMap<usize, bool>,
}

struct Target {
    handles: Handles,
    /// Whether any handle to it is strong.
    is_owned: bool,
    /// The shape of an entry that lists it, with its table and row. The contents follow its first lane.
    entry: Option<(ShapeId, u32, u32)>,
    strong: Option<Made>,
    weak: Option<Made>,
}

impl Targets {
    fn is_linked(&mut self, schema: &Schema, shape: ShapeId) -> bool {
        let is_targets = || matches!(schema.shape(shape), Shape::List(ListKind::Targets, _));
        *self.linked.entry(shape.0).or_insert_with(|| is_targets() || schema.reaches_a_link(shape))
    }

    /// Whether samples come without this field of this shape.
    pub fn leaves_out(&self, shape: usize, field: usize) -> bool {
        self.left_out.contains(&(shape, field))
    }

    /// Whether contents were passed over that a pointer of the game's leads to.
    pub fn are_any_missed(&self, budget: &mut Budget) -> Result<bool> {
        if self.passed_over.is_empty() {
            return Ok(false);
        }
        budget.work(self.by_number.len() as u64 * 16)?;
        Ok(self.by_number.keys().any(|(_, number)| self.passed_over.contains(number)))
    }

    /// Forgets the last samples that were mapped, which will come again without the removed fields.
    pub fn start_again(&mut self) {
        self.all.truncate(self.made);
        self.by_number.retain(|_, target| *target < self.made);
        self.passed_over.clear();
        self.left_out.clone_from(&self.removed);
    }

    pub fn handle(&self, target: usize, is_weak: bool) -> &dyn Any {
        let Target { strong, weak, .. } = &self.all[target];
        &**if is_weak { weak } else { strong }.as_ref().expect("a target is made before it is used")
    }
}

impl Mapper<'_> {
    /// Turns the numbers of targets into lanes.
    pub fn handles(&mut self, handles: Handles, mut numbers: Vec<u32>) -> Result<Vec<u32>> {
        let mut lanes = BTreeMap::new();
        for number in &mut numbers {
            self.budget.work(64)?;
            if !lanes.contains_key(number) {
                self.budget.take_bytes(128)?;
                let Targets { all, by_number, .. } = &mut self.tables.targets;
                let target = *by_number.entry((handles.family, *number)).or_insert(all.len());
                if target == all.len() {
                    self.budget.keep(size_of::<Target>() as u64 * 3 + 256)?;
                    all.push(Target {
                        handles,
                        is_owned: false,
                        entry: None,
                        strong: None,
                        weak: None,
                    });
                }
                all[target].is_owned |= !handles.is_weak;
                if !handles.is_weak && all[target].weak.is_some() && all[target].strong.is_none() {
                    return Err(FileError::malformed("a shared pointer's target is gone"));
                }
                lanes.insert(
                    *number,
                    self.tables.add_whole(Whole::Handle { target, is_weak: handles.is_weak }),
                );
            }
            *number = lanes[number];
        }
        Ok(numbers)
    }

    /// Notes the targets that are listed in the fields of a struct which were not loaded.
    #[inline(never)]
    pub fn pass_over(&mut self, owner: usize, fields: &[Part], columns: &[Column]) -> Result<()> {
        for (index, (field, column)) in fields.iter().zip(columns).enumerate() {
            if !matches!(column, Column::Empty) && self.pass_over_field(field.shape, column)? {
                let is_new = self.tables.targets.removed.insert((owner, index));
                self.budget.keep(u64::from(is_new) * 128)?;
            }
        }
        Ok(())
    }

    /// Returns whether it lists any.
    fn pass_over_field(&mut self, shape: usize, column: &Column) -> Result<bool> {
        let mut lists_any = false;
        let mut waiting = vec![(shape, column)];
        while let Some((shape, column)) = waiting.pop() {
            match (&self.shapes[shape], column) {
                (FileShape::Struct(parts), Column::Parts(columns))
                | (
                    FileShape::Enum { variants: parts, .. },
                    Column::Enum { variants: columns, .. },
                ) => {
                    waiting.extend(parts.iter().map(|part| part.shape).zip(columns));
                }
                (&FileShape::Vector { element, .. }, Column::Parts(columns)) => {
                    waiting.extend(columns.iter().map(|column| (element, column)));
                }
                (&FileShape::List(collection, element), Column::List { elements, .. }) => {
                    if let (Collection::Targets, Column::Parts(entry)) =
                        (collection, &elements.values)
                        && let [Column::Numbers(handles), ..] = &entry[..]
                    {
                        lists_any = true;
                        for &number in &handles.0[0] {
                            let is_new = self.tables.targets.passed_over.insert(number);
                            self.budget.keep(u64::from(is_new) * 16)?;
                        }
                    }
                    waiting.push((element, &elements.values));
                }
                _ => {}
            }
        }
        Ok(lists_any)
    }

    /// Notes where the contents are of the targets that a table of entries lists.
    pub fn list_targets(&mut self, entry: ShapeId, table: u32) -> Result<()> {
        let Tables { all, wholes, targets, .. } = &mut *self.tables;
        let entries = &all[table as usize];
        for &row in &entries.order {
            if let Whole::Handle { target, .. } = wholes[entries.lane(row, 0) as usize]
                && target >= targets.made
                && targets.all[target].entry.is_none()
            {
                self.budget.keep(entries.weight(row).bytes)?;
                targets.all[target].entry = Some((entry, table, row));
            }
        }
        Ok(())
    }
}

/// A target that is yet to be made. Others are named by their place among these.
struct Pending {
    /// Its entry, with the links in its cells left empty.
    lanes: Vec<u32>,
    /// Each with whether a `Weak` will do.
    needs: Vec<(usize, bool)>,
}

/// One target to make, and those to make while that is under way.
struct Job(usize, Vec<Job>);

/// Makes those that a chunk is the first to name.
pub(super) fn make_targets(
    schema: &Schema,
    tables: &mut Tables,
    budget: &mut Budget,
) -> Result<()> {
    let first = tables.targets.made;
    let mut pending = Vec::new();
    for number in first..tables.targets.all.len() {
        let target = &mut tables.targets.all[number];
        let Some((shape, table, row)) = target.entry else {
            target.weak = (target.handles.dangling)().filter(|_| !target.is_owned);
            if target.weak.is_none() {
                return Err(FileError::malformed("a shared pointer has no target"));
            }
            pending.push(Pending { lanes: Vec::new(), needs: Vec::new() });
            continue;
        };
        if !(target.handles.can_make)() {
            return Err(cannot_rebuild(
                "each of its skipped fields needs a `Default` or a `default = ...`",
            ));
        }
        let mut lanes = tables.all[table as usize].row(row);
        let Shape::Struct(parts) = schema.shape(shape) else {
            unreachable!("an entry is a struct")
        };
        let mut emptier = Emptier { schema, tables, budget, needs: Vec::new() };
        emptier.empty(parts[1].1, &mut lanes[1..], false)?;
        let needs = emptier
            .needs
            .into_iter()
            .filter_map(|(target, is_weak)| Some((target.checked_sub(first)?, is_weak)));
        pending.push(Pending { lanes, needs: needs.collect() });
    }
    for job in plan(&pending, &tables.targets.all[first..])? {
        run(&job, &pending, first, tables);
    }
    tables.targets.made = tables.targets.all.len();
    fill_exemptable(schema, first, tables, budget)
}

/// A restore passes over what is exempt, and so might never fill in the links that were left empty.
fn fill_exemptable(
    schema: &Schema,
    first: usize,
    tables: &Tables,
    budget: &mut Budget,
) -> Result<()> {
    let has_flag = |part| match schema.shape(part) {
        Shape::Struct(fields) => fields.iter().any(|&(name, _)| name == EXEMPT_FLAG),
        _ => false,
    };
    let mut is_exemptable = BTreeMap::new();
    for (number, target) in tables.targets.all.iter().enumerate().skip(first) {
        let Some((shape, table, row)) = target.entry else { continue };
        if *is_exemptable.entry(shape.0).or_insert_with(|| schema.reaches(shape, has_flag)) {
            let table = &tables.all[table as usize];
            budget.take_bytes(table.weight(row).bytes.saturating_mul(2))?;
            let weak = tables.targets.handle(number, true);
            tables.read_lanes(&table.row(row)[1..], |from| (target.handles.fill)(weak, from));
        }
    }
    Ok(())
}

fn cannot_rebuild(why: &str) -> FileError {
    FileError::new(
        ErrorKind::Mismatch,
        alloc::format!("cannot rebuild the target of a shared pointer: {why}"),
    )
}

fn run(Job(number, inside): &Job, pending: &[Pending], first: usize, tables: &mut Tables) {
    let target = &tables.targets.all[first + number];
    if target.entry.is_none() {
        return;
    }
    let (strong, weak) = (target.handles.make)(&mut |weak, read| {
        tables.targets.all[first + number].weak = weak;
        inside.iter().for_each(|job| run(job, pending, first, tables));
        tables.read_lanes(&pending[*number].lanes[1..], read);
    });
    let target = &mut tables.targets.all[first + number];
    target.strong = Some(strong);
    target.weak = Some(weak);
}

/// Nothing can fail inside `new_cyclic`, so the whole order is worked out first.
fn plan(pending: &[Pending], targets: &[Target]) -> Result<Vec<Job>> {
    let mut planner = Planner { pending, targets, states: vec![State::Waiting; pending.len()] };
    let mut users = vec![Vec::new(); pending.len()];
    let mut is_part = vec![false; pending.len()];
    for (user, Pending { needs, .. }) in pending.iter().enumerate() {
        for &(needed, is_weak) in needs {
            users[needed].push(user);
            is_part[needed] |= !is_weak;
        }
    }
    // A chain of any length is made from its far end, with no nesting.
    let mut lacking: Vec<usize> = pending.iter().map(|it| it.needs.len()).collect();
    let mut ready: Vec<usize> = (0..pending.len()).filter(|&it| lacking[it] == 0).collect();
    let mut jobs = Vec::new();
    while let Some(number) = ready.pop() {
        jobs.push(planner.job(number, 0)?);
        for &user in &users[number] {
            lacking[user] -= 1;
            ready.extend((lacking[user] == 0).then_some(user));
        }
    }
    // What is left leads to a ring, which is made from its owner down.
    for number in (0..pending.len()).filter(|&it| !is_part[it]).chain(0..pending.len()) {
        if planner.states[number] == State::Waiting {
            jobs.push(planner.job(number, 0)?);
        }
    }
    Ok(jobs)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    UnderWay,
    Made,
}

struct Planner<'a> {
    pending: &'a [Pending],
    targets: &'a [Target],
    states: Vec<State>,
}

impl Planner<'_> {
    fn job(&mut self, number: usize, depth: usize) -> Result<Job> {
        self.states[number] = State::UnderWay;
        let mut inside = Vec::new();
        for &(needed, is_weak) in &self.pending[number].needs {
            match self.states[needed] {
                State::Made => {}
                State::UnderWay
                    if is_weak && (self.targets[needed].handles.dangling)().is_some() => {}
                State::Waiting if depth < MOST_NESTED => inside.push(self.job(needed, depth + 1)?),
                _ => {
                    return Err(cannot_rebuild(
                        "it is in a ring that has no `Option`, list or `Weak` inside a cell",
                    ));
                }
            }
        }
        self.states[number] = State::Made;
        Ok(Job(number, inside))
    }
}

/// Takes out of a target's contents the links that a restore can put back, and lists the others.
struct Emptier<'a> {
    schema: &'a Schema,
    tables: &'a mut Tables,
    budget: &'a mut Budget,
    needs: Vec<(usize, bool)>,
}

impl Emptier<'_> {
    /// `lanes` start with the value's own.
    fn empty(&mut self, shape: ShapeId, lanes: &mut [u32], in_cell: bool) -> Result<()> {
        let schema = self.schema;
        self.budget.work(64)?;
        match schema.shape(shape) {
            _ if !self.tables.targets.is_linked(schema, shape) => {}
            &Shape::Cell(inner) => self.empty(inner, lanes, true)?,
            Shape::Link(_) => self.link(&mut lanes[0], in_cell)?,
            Shape::Struct(fields) => {
                let mut lane = 0;
                for &(_, field) in fields {
                    self.empty(field, &mut lanes[lane..], in_cell)?;
                    lane += schema.lanes(field);
                }
            }
            &Shape::Array { element, length, .. } => {
                for index in 0..length {
                    self.empty(element, &mut lanes[index * schema.lanes(element)..], in_cell)?;
                }
            }
            Shape::Enum { variants, .. } => {
                let has_tag = variants.len() > 1;
                let bare = variants.iter().position(|&(_, variant)| schema.lanes(variant) == 0);
                if let Some(bare) = bare.filter(|_| in_cell && has_tag) {
                    lanes[0] = bare as u32;
                } else {
                    let tag = if has_tag { lanes[0] as usize } else { 0 };
                    let before: usize =
                        variants[..tag].iter().map(|&(_, other)| schema.lanes(other)).sum();
                    self.empty(
                        variants[tag].1,
                        &mut lanes[usize::from(has_tag) + before..],
                        in_cell,
                    )?;
                }
            }
            &Shape::List(kind, element) => {
                let can_grow =
                    matches!(kind, ListKind::Sequence | ListKind::OrderedMap | ListKind::HashMap)
                        && !schema.notes.lengths.contains_key(&shape.0);
                let is_emptied = kind == ListKind::Targets || in_cell && can_grow;
                let list = if is_emptied {
                    ListLanes::default()
                } else {
                    self.list(element.shape, lanes, in_cell)?
                };
                lanes[..ListLanes::COUNT].copy_from_slice(&list.lanes());
            }
            _ => {}
        }
        Ok(())
    }

    fn list(&mut self, element: ShapeId, lanes: &[u32], in_cell: bool) -> Result<ListLanes> {
        let list = ListLanes::from_lanes(lanes);
        let stride = self.schema.lanes(element);
        self.budget.take::<u32>((list.len as usize).saturating_mul(stride * 3 + 1))?;
        self.budget.take::<Table>(stride + 3)?;
        let (table, rows) = self.tables.elements(list);
        let mut elements: Vec<u32> = rows.iter().flat_map(|&row| table.row(row)).collect();
        for lanes in elements.chunks_exact_mut(stride) {
            self.empty(element, lanes, in_cell)?;
        }
        let reserved = self.tables.add(Table::of_rows(&elements, stride, list.len as usize, None));
        Ok(ListLanes { start: 0, reserved, ..list })
    }

    #[inline(never)]
    fn link(&mut self, lane: &mut u32, in_cell: bool) -> Result<()> {
        self.budget.take_bytes(128)?;
        // A handle that a `default` gave has its target already.
        let Whole::Handle { target, is_weak } = self.tables.wholes[*lane as usize] else {
            return Ok(());
        };
        match (self.tables.targets.all[target].handles.dangling)().filter(|_| is_weak && in_cell) {
            Some(dangling) => *lane = self.tables.add_whole(Whole::Made(dangling)),
            None => self.needs.push((target, is_weak)),
        }
        Ok(())
    }
}
