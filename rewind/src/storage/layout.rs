//! Works out from a schema the tables that a type needs, and what each of their lanes means.

use super::columns::{Column, Columns, Role};
use super::overlay::{Overlay, Planner};
use super::pool::Pool;
use super::row::PAGE;
use super::store::Steps;
use super::table::{Order, Table};
use crate::state::lanes::{DENSE_LANES, ListLanes};
use crate::state::schema::{Element, Number, Shape};
use crate::state::{Packing, Schema, ShapeId};
use alloc::{format, string::String, vec, vec::Vec};

/// Each path to a list has its own table, so that the memory report can tell them apart. A type can
/// have exponentially many paths, so beyond this many tables those to one field share theirs.
const MOST_TABLES_BY_PATH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Honour `quantize`.
    AsMarked,
    /// Treat `quantize` as `delta`.
    Exact,
}

/// The tables for a schema, of which the first holds the roots, `height` to a page.
pub(super) fn tables(
    schema: &Schema,
    precision: Precision,
    height: usize,
) -> (Vec<Table>, Vec<Steps>) {
    let drafts = Layout::of(schema, precision, false);
    let steps = drafts.iter().map(Draft::steps).collect();
    let mut tables = Vec::with_capacity(drafts.len());
    for Draft { columns, overlay, order, pools, .. } in drafts {
        let roles = columns.iter().map(|column| column.role).collect();
        let height = if tables.is_empty() { height } else { PAGE };
        let (overlay, shared) = overlay.unzip();
        let columns = Columns::new(&shared.unwrap_or(columns), height);
        tables.push(Table::new(roles, overlay, columns, order, pools));
    }
    (tables, steps)
}

/// The path of the field that each lane of each table's elements belongs to.
pub(super) fn paths(schema: &Schema) -> Vec<Vec<String>> {
    Layout::of(schema, Precision::AsMarked, true).into_iter().map(|draft| draft.paths).collect()
}

struct Draft {
    element: ShapeId,
    order: Order,
    /// The owner's element, and the list's lane in it.
    field: Option<(ShapeId, usize)>,
    /// The table at which the walk entered this one's cycle of types, or else this one.
    entry: usize,
    path: String,
    columns: Vec<Column>,
    overlay: Option<(Overlay, Vec<Column>)>,
    pools: Vec<Pool>,
    paths: Vec<String>,
}

impl Draft {
    fn new(element: ShapeId, order: Order, entry: usize, path: String) -> Self {
        Self {
            element,
            order,
            field: None,
            entry,
            path,
            columns: Vec::new(),
            overlay: None,
            pools: Vec::new(),
            paths: Vec::new(),
        }
    }

    fn steps(&self) -> Steps {
        let steps = self.columns.iter().map(|column| column.packing.step);
        if steps.clone().any(|step| step.is_some()) { steps.collect() } else { Steps::default() }
    }
}

struct Layout<'a> {
    schema: &'a Schema,
    precision: Precision,
    wants_paths: bool,
    drafts: Vec<Draft>,
    /// The draft that is being filled.
    current: usize,
    planner: Planner,
}

impl<'a> Layout<'a> {
    /// It goes breadth first, so a table that many paths share is named by the shortest.
    fn of(schema: &'a Schema, precision: Precision, wants_paths: bool) -> Vec<Draft> {
        let root = Draft::new(schema.root(), Order::Ring(None), 0, String::new());
        let mut layout = Self {
            schema,
            precision,
            wants_paths,
            drafts: vec![root],
            current: 0,
            planner: Planner::default(),
        };
        while layout.current < layout.drafts.len() {
            layout.fill_table();
            layout.current += 1;
        }
        layout.drafts
    }

    fn fill_table(&mut self) {
        let Draft { element, order, path, .. } = &mut self.drafts[self.current];
        let (element, order) = (*element, *order);
        let path = core::mem::take(path);
        self.add(element, &path);
        match order {
            // A slot always has a lane, so that no page is empty.
            Order::Ring(None) => {
                self.add_words(usize::from(self.schema.lanes(element) == 0), Packing::PLAIN, &path);
            }
            Order::Ring(Some(_)) => self.spread_over_slot(&path),
            Order::Linked => self.add_words(Order::LINK_LANES, Packing::PLAIN, &path),
        }
        // The roots are copied at a length that is known when they are compiled.
        let can_overlay = self.current > 0 && order.per_slot() == 1;
        let overlay = core::mem::take(&mut self.planner).finish();
        self.drafts[self.current].overlay = overlay.filter(|_| can_overlay);
    }

    /// Turns the columns of one element into those of a slot in which many lie side by side.
    fn spread_over_slot(&mut self, path: &str) {
        let Draft { columns, paths, .. } = &mut self.drafts[self.current];
        if columns.len() > 1 {
            // Several fields share each lane, so it goes by the name of the whole element.
            paths.iter_mut().for_each(|field| *field = path.into());
        }
        *columns = vec![columns[columns.len() - 1]; DENSE_LANES];
        *paths = paths.first().map_or_else(Vec::new, |path| vec![path.clone(); DENSE_LANES]);
    }

    fn add(&mut self, shape: ShapeId, path: &str) {
        let schema = self.schema;
        match schema.shape(shape) {
            &Shape::Number(Number::F32, packing) => self.add_column(Role::Float, packing, path),
            &Shape::Number(_, packing) => self.add_words(schema.lanes(shape), packing, path),
            Shape::Struct(fields) => {
                for &(name, field) in fields {
                    self.add(field, &self.join(path, name));
                }
            }
            Shape::Enum { variants, is_wrapper } => {
                self.add_words(usize::from(variants.len() > 1), Packing::PLAIN, path);
                let start = self.planner.start_enum();
                for &(name, variant) in variants {
                    self.planner.start_variant(&start);
                    self.add(variant, &self.join(path, if *is_wrapper { "" } else { name }));
                }
                self.planner.end_enum(start);
            }
            &Shape::Array { element, length, .. } => {
                if schema.lanes(element) > 0 {
                    (0..length).for_each(|_| self.add(element, path));
                }
            }
            &Shape::List(_, element) => {
                let table = self.table_for(element, path);
                self.add_column(Role::List(table as u32), Packing::PLAIN, path);
                (1..ListLanes::COUNT)
                    .for_each(|_| self.add_column(Role::RestOfList, Packing::PLAIN, path));
            }
            Shape::Whole { new_versions, .. } => {
                let pools = &mut self.drafts[self.current].pools;
                pools.push(Pool::new(*new_versions));
                let role = Role::Whole(pools.len() as u32 - 1);
                // A value that is cloned at every sample counts its versions at a steady speed.
                self.add_column(role, Packing::DELTA, path);
            }
            &Shape::Cell(inner) | &Shape::Link(inner) => self.add(inner, path),
            Shape::Text | Shape::Opaque(_) => {}
        }
    }

    /// The table for a list at the next lane. Within a cycle of types, all the lists at one field
    /// share theirs, which is what ends the walk.
    fn table_for(&mut self, element: Element, path: &str) -> usize {
        let owner = &self.drafts[self.current];
        let field = Some((owner.element, owner.columns.len()));
        let is_cycle = self.schema.reaches(element.shape, |shape| shape == owner.element);
        let entry = if is_cycle { owner.entry } else { self.drafts.len() };
        let is_full = self.drafts.len() >= MOST_TABLES_BY_PATH;
        let shares = |draft: &Draft| draft.field == field && (draft.entry == entry || is_full);
        self.drafts.iter().position(shares).unwrap_or_else(|| {
            let order = if element.keyed { Order::Linked } else { Order::Ring(element.dense) };
            let path = if self.wants_paths { format!("{path}[]") } else { String::new() };
            self.drafts.push(Draft { field, ..Draft::new(element.shape, order, entry, path) });
            self.drafts.len() - 1
        })
    }

    fn add_words(&mut self, count: usize, packing: Packing, path: &str) {
        (0..count).for_each(|_| self.add_column(Role::Word, packing, path));
    }

    fn add_column(&mut self, role: Role, mut packing: Packing, path: &str) {
        packing.step = packing.step.filter(|_| self.precision == Precision::AsMarked);
        self.planner.add(Column { role, packing });
        let draft = &mut self.drafts[self.current];
        draft.columns.push(Column { role, packing });
        if self.wants_paths {
            draft.paths.push(path.into());
        }
    }

    fn join(&self, path: &str, name: &str) -> String {
        match (path, name) {
            _ if !self.wants_paths => String::new(),
            ("", only) | (only, "") => only.into(),
            _ => format!("{path}.{name}"),
        }
    }
}
