//! Works out the tables that a type needs.

use super::columns::{Column, Role};
use super::opaque::{AnyPool, Pool};
use super::row::PAGE;
use super::simd::VECTOR;
use super::table::{Order, Table};
use crate::state::{LIST_LANES, Layout, Packing, Rewind};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::{TypeId, type_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Honour `quantize`.
    AsMarked,
    /// Treat `quantize` as `delta`.
    Exact,
}

/// How a list of `T`s is laid out.
pub(super) const fn order<T: Rewind + ?Sized>() -> Order {
    match &T::__SCALAR {
        Some(scalar) => Order::Run { per_slot: VECTOR * 32 / scalar.bits },
        None if T::__KEYED => Order::Linked,
        None => Order::Run { per_slot: 1 },
    }
}

/// The lanes of a slot that holds one `T`. There is always one, so that no page is empty.
pub(super) const fn lanes<T: Rewind + ?Sized>(linked: bool) -> usize {
    let lanes = T::__LANES + if linked { 2 } else { 0 };
    if lanes == 0 { 1 } else { lanes }
}

/// Tells element types apart. `T` itself need not be `'static`, so its name has to serve.
#[derive(Clone, Copy, PartialEq)]
struct Element(TypeId, &'static str, Packing);

impl Element {
    fn of<T: Rewind + ?Sized>(packing: Packing) -> Self {
        Self(TypeId::of::<T::Snapshot>(), type_name::<T>(), packing)
    }
}

struct Draft {
    element: Element,
    /// The owning element and the lane there. All lists at one such place share a table, which is
    /// what ends the walk over a recursive type.
    place: Option<(Element, usize)>,
    order: Order,
    columns: Vec<Column>,
    pools: Vec<Box<dyn AnyPool>>,
    names: Vec<String>,
}

pub(super) struct Schema {
    drafts: Vec<Draft>,
    current: usize,
    precision: Precision,
    /// The way to the field being described, if names are wanted.
    path: Option<String>,
}

impl Schema {
    /// The tables for `T`, of which the first holds the roots, `height` to a page.
    pub fn tables<T: Rewind>(precision: Precision, height: usize) -> Vec<Table> {
        let drafts = Self::describe::<T>(precision, None).into_iter().enumerate();
        drafts
            .map(|(index, Draft { mut columns, order, pools, .. })| {
                columns.shrink_to_fit();
                Table::new(columns, if index == 0 { height } else { PAGE }, order, pools)
            })
            .collect()
    }

    /// The field that each lane of each table belongs to.
    pub fn names<T: Rewind>(precision: Precision) -> Vec<Vec<String>> {
        Self::describe::<T>(precision, Some(String::new())).into_iter().map(|d| d.names).collect()
    }

    fn describe<T: Rewind>(precision: Precision, path: Option<String>) -> Vec<Draft> {
        let mut schema = Self { drafts: Vec::new(), current: 0, precision, path };
        schema.add_table::<T>(Packing::PLAIN, None, Order::Run { per_slot: 1 });
        schema.drafts
    }

    fn add_table<T: Rewind + ?Sized>(
        &mut self,
        packing: Packing,
        place: Option<(Element, usize)>,
        order: Order,
    ) {
        let owner = core::mem::replace(&mut self.current, self.drafts.len());
        let (columns, pools, names) = Default::default();
        let element = Element::of::<T>(packing);
        self.drafts.push(Draft { element, place, order, columns, pools, names });
        if matches!(order, Order::Run { per_slot: 2.. }) {
            (0..VECTOR).for_each(|_| T::__describe(self, packing));
        } else {
            T::__describe(self, packing);
            debug_assert_eq!(self.drafts[self.current].columns.len(), T::__LANES);
            (T::__LANES..lanes::<T>(order == Order::Linked))
                .for_each(|_| self.word(Packing::PLAIN));
        }
        self.current = owner;
    }

    fn add_column(&mut self, role: Role, mut packing: Packing) {
        packing.step = packing.step.filter(|_| self.precision == Precision::AsMarked);
        let draft = &mut self.drafts[self.current];
        draft.columns.push(Column { role, packing });
        draft.names.extend(self.path.clone());
    }

    fn within(&mut self, separator: &str, name: &str, describe: impl FnOnce(&mut Self)) {
        let outer = self.path.clone();
        if let Some(path) = &mut self.path {
            path.extend([if path.is_empty() { "" } else { separator }, name]);
        }
        describe(self);
        self.path = outer;
    }
}

impl Layout for Schema {
    fn word(&mut self, packing: Packing) {
        self.add_column(Role::Word, packing);
    }

    fn float(&mut self, packing: Packing) {
        self.add_column(Role::Float, packing);
    }

    fn opaque<V: 'static>(&mut self, heap_bytes: fn(&V) -> usize) {
        let pools = &mut self.drafts[self.current].pools;
        let role = Role::Opaque(pools.len());
        pools.push(Box::new(Pool::new(heap_bytes)));
        // A value that is cloned at every sample counts its versions at a steady speed.
        self.add_column(role, Packing::DELTA);
    }

    fn list<T: Rewind + ?Sized>(&mut self, packing: Packing) {
        let owner = &self.drafts[self.current];
        let place = Some((owner.element, owner.columns.len()));
        let element = Element::of::<T>(packing);
        let known = self.drafts.iter().position(|d| d.place == place && d.element == element);
        self.add_column(Role::List(known.unwrap_or(self.drafts.len())), Packing::PLAIN);
        (1..LIST_LANES).for_each(|_| self.word(Packing::PLAIN));
        if known.is_none() {
            self.within("", "[]", |schema| schema.add_table::<T>(packing, place, order::<T>()));
        }
    }

    fn field(&mut self, name: &'static str, describe: impl FnOnce(&mut Self)) {
        self.within(".", name, describe);
    }
}
