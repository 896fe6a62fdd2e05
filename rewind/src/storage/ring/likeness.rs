//! About how many bits it would take to store a new element over an old one. It changes nothing.

use super::{Ring, Runs};
use crate::state::lanes::{AnyWhole, DENSE_LANES, Dense, Items, ListLanes, NoLinks};
use crate::state::lanes::{Sink, Site, WriteBatch};
use crate::storage::buffers::Buffers;
use crate::storage::store::Steps;
use crate::storage::table::{Order, Table};

/// What another string, or another value that is kept whole, counts for.
const WHOLE_BITS: u32 = 64;
/// Of a list inside an element only the first element is compared, and only this deep.
const DEEPEST: usize = 3;

pub(super) struct Probe<'a> {
    tables: &'a [Table],
    steps: &'a [Steps],
    buffers: &'a mut Buffers,
    depth: usize,
    bits: u32,
}

/// How many elements are compared at once. Few bits would too often be alike by chance.
pub(super) fn window(order: Order) -> usize {
    match order {
        Order::Ring(Some(dense)) => 64 / dense.bits(),
        _ => 1,
    }
}

impl<'a> Probe<'a> {
    pub fn new(tables: &'a [Table], steps: &'a [Steps], buffers: &'a mut Buffers) -> Self {
        Self { tables, steps, buffers, depth: 0, bits: 0 }
    }

    /// For the element at `index`, over those at `addresses`, which are a window's worth at most.
    #[inline]
    pub fn cost(
        &mut self,
        table: usize,
        items: &dyn Items,
        index: usize,
        mut addresses: impl Iterator<Item = usize>,
    ) -> u32 {
        match self.tables[table].order {
            Order::Ring(Some(dense)) => self.dense_cost(table, dense, items, index, addresses),
            _ => {
                addresses.next().map_or(0, |slot| self.slot_cost(table, items, index, slot as u32))
            }
        }
    }

    fn slot_cost(&mut self, table: usize, items: &dyn Items, index: usize, slot: u32) -> u32 {
        let source = &self.tables[table];
        let stride = source.roles.len();
        let mut both = self.buffers.take(stride * 2);
        let (lanes, old) = both[..stride * 2].split_at_mut(stride);
        source.spread(source.get(slot, source.lanes()), lanes);
        source.spread(source.get(slot, source.lanes()), old);
        let outer = core::mem::take(&mut self.bits);
        let steps = &self.steps[table];
        items.write(index, WriteBatch { sink: self, table, steps, slots: &[slot], lanes, stride });
        let change = |(new, old): (&u32, &u32)| (new.wrapping_sub(*old) as i32).unsigned_abs();
        let bits: u32 = lanes.iter().zip(&*old).map(|lanes| width(change(lanes).into())).sum();
        self.buffers.give(both);
        bits + core::mem::replace(&mut self.bits, outer)
    }

    fn dense_cost(
        &self,
        table: usize,
        dense: Dense,
        items: &dyn Items,
        index: usize,
        addresses: impl Iterator<Item = usize>,
    ) -> u32 {
        let mut new = [0; DENSE_LANES];
        let sink = &mut NoLinks;
        let stride = DENSE_LANES;
        items.write(
            index,
            WriteBatch { sink, table, steps: &[], slots: &[], lanes: &mut new, stride },
        );
        let old = self.tables[table].run(0..self.tables[table].slot_count());
        let differing = |(at, address)| dense.element(&new, at) ^ dense.element(old, address);
        addresses.enumerate().map(|pair| width(differing(pair))).sum()
    }
}

fn width(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

impl Sink for Probe<'_> {
    fn whole(&mut self, site: Site, version: u32, value: &dyn AnyWhole) -> u32 {
        // One that cannot be compared is stored again wherever it goes.
        if value.has_equality() && !self.tables[site.table].pool(site.lane).has(site.slot, value) {
            self.bits += WHOLE_BITS;
        }
        version
    }

    fn list(&mut self, site: Site, old: ListLanes, items: &dyn Items) -> ListLanes {
        self.bits += width(items.len().abs_diff(old.len as usize) as u64) * 4;
        let table = self.tables[site.table].child(site.lane);
        let order = self.tables[table].order;
        let shared = items.len().min(old.len as usize).min(window(order));
        if shared == 0 || self.depth == DEEPEST {
            return old;
        }
        self.depth += 1;
        self.bits += if order == Order::Linked {
            self.slot_cost(table, items, 0, old.start)
        } else {
            let ring = Ring { len: shared, ..Ring::new(old, order.per_slot()) };
            let holes = self.tables[table].holes.map(|holes| &self.tables[holes]);
            let first =
                Runs::new(ring, holes.is_some()).next(|lane| super::write::lane_of(holes, lane));
            let places = first.expect("it has an element").places();
            self.cost(table, items, 0, places.map(|place| ring.address(place)))
        };
        self.depth -= 1;
        old
    }
}
