//! Works out from a schema the tables that a type needs, and what each of their lanes means.

use super::columns::{Column, Role};
use super::pool::Pool;
use super::row::PAGE;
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
pub(super) fn tables(schema: &Schema, precision: Precision, height: usize) -> Vec<Table> {
    let table = |(index, Draft { mut columns, order, pools, .. })| {
        if precision == Precision::Exact {
            columns.iter_mut().for_each(|column| column.packing.step = None);
        }
        columns.shrink_to_fit();
        Table::new(columns, if index == 0 { height } else { PAGE }, order, pools)
    };
    let mut tables: Vec<_> = Layout::of(schema, false).into_iter().enumerate().map(table).collect();
    tables.shrink_to_fit();
    tables
}

/// The path of the field that each lane of each table belongs to.
pub(super) fn paths(schema: &Schema) -> Vec<Vec<String>> {
    Layout::of(schema, true).into_iter().map(|draft| draft.paths).collect()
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
            pools: Vec::new(),
            paths: Vec::new(),
        }
    }
}

struct Layout<'a> {
    schema: &'a Schema,
    wants_paths: bool,
    drafts: Vec<Draft>,
    /// The draft that is being filled.
    current: usize,
}

impl<'a> Layout<'a> {
    /// It goes breadth first, so a table that many paths share is named by the shortest.
    fn of(schema: &'a Schema, wants_paths: bool) -> Vec<Draft> {
        let root = Draft::new(schema.root(), Order::Run { per_slot: 1 }, 0, String::new());
        let mut layout = Self { schema, wants_paths, drafts: vec![root], current: 0 };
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
            Order::Run { per_slot: 1 } => {
                self.add_words(usize::from(self.schema.lanes(element) == 0), Packing::PLAIN, &path);
            }
            Order::Run { .. } => self.spread_over_slot(&path),
            Order::Linked => self.add_words(Order::LINK_LANES, Packing::PLAIN, &path),
        }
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
                for &(name, variant) in variants {
                    self.add(variant, &self.join(path, if *is_wrapper { "" } else { name }));
                }
            }
            &Shape::Array { element, length, .. } => {
                if schema.lanes(element) > 0 {
                    (0..length).for_each(|_| self.add(element, path));
                }
            }
            &Shape::List(_, element) => {
                let table = self.table_for(element, path);
                self.add_column(Role::List(table), Packing::PLAIN, path);
                self.add_words(ListLanes::COUNT - 1, Packing::PLAIN, path);
            }
            Shape::Whole { new_versions, .. } => {
                let pools = &mut self.drafts[self.current].pools;
                pools.push(Pool::new(*new_versions));
                let role = Role::Whole(pools.len() - 1);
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
            let order = match element.dense {
                Some(dense) => Order::Run { per_slot: dense.per_slot() },
                None if element.keyed => Order::Linked,
                None => Order::Run { per_slot: 1 },
            };
            let path = if self.wants_paths { format!("{path}[]") } else { String::new() };
            self.drafts.push(Draft { field, ..Draft::new(element.shape, order, entry, path) });
            self.drafts.len() - 1
        })
    }

    fn add_words(&mut self, count: usize, packing: Packing, path: &str) {
        (0..count).for_each(|_| self.add_column(Role::Word, packing, path));
    }

    fn add_column(&mut self, role: Role, packing: Packing, path: &str) {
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
