//! Writes a snapshot over the lanes of the one before, so that each element keeps its slot.

use super::columns::Role;
use super::schema;
use super::simd::VECTOR;
use super::store::{List, Store};
use super::table::Order;
use crate::state::{LIST_LANES, Rewind, Scalar, Sink, match_keys};
use alloc::{vec, vec::Vec};
use core::hash::Hasher;
use core::ops::Range;

/// Slots up to this wide are handled on the stack, where they melt into registers.
pub(super) const NARROW: usize = 32;

/// Fills a copy of one slot's lanes.
struct Writer<'a> {
    store: &'a mut Store,
    table: usize,
    slot: u32,
    lanes: &'a mut [u32],
    at: usize,
}

impl Sink for Writer<'_> {
    #[inline]
    fn word(&mut self, bits: u32) {
        self.lanes[self.at] = bits;
        self.at += 1;
    }

    #[inline]
    fn step(&self) -> Option<f64> {
        self.store.tables[self.table].columns.each[self.at].packing.step
    }

    #[inline]
    fn opaque<V: Clone + 'static>(&mut self, value: &V, same: impl FnOnce(&V) -> bool) {
        let pool = self.store.tables[self.table].pool_mut::<V>(self.at);
        if !pool.latest(self.slot).is_some_and(same) {
            self.lanes[self.at] = pool.push(self.slot, self.store.next, Some(value.clone()));
        }
        self.at += 1;
    }

    #[inline]
    fn list<T: Rewind + ?Sized>(&mut self, items: &[T::Snapshot]) {
        let table = self.store.tables[self.table].child(self.at);
        let old = List::from_lanes(&self.lanes[self.at..]);
        let list = self.store.write_list::<T>(table, old, items);
        list.lanes().into_iter().for_each(|lane| self.word(lane));
    }

    #[inline]
    fn variant(&mut self, index: u32, lanes: usize) {
        if self.lanes[self.at] != index {
            let fields = self.at + 1..self.at + 1 + lanes;
            self.store.release_lanes(self.table, self.slot, self.lanes, fields);
        }
        self.word(index);
    }

    #[inline]
    fn skip(&mut self, lanes: usize) {
        self.at += lanes;
    }
}

impl Store {
    /// Writes one element. A linked one also has the distance to the next, and its key's hash.
    #[inline]
    pub fn write<T: Rewind + ?Sized>(
        &mut self,
        table: usize,
        slot: u32,
        snapshot: &T::Snapshot,
        links: Option<[u32; 2]>,
    ) {
        self.edit(table, slot, schema::lanes::<T>(links.is_some()), |store, lanes| {
            let mut writer = Writer { store, table, slot, lanes, at: 0 };
            T::__write(snapshot, &mut writer);
            if let Some([next, key]) = links {
                writer.word(next);
                writer.word(key);
            }
        });
    }

    #[inline]
    fn edit(
        &mut self,
        table: usize,
        slot: u32,
        lanes: usize,
        edit: impl FnOnce(&mut Self, &mut [u32]),
    ) {
        let (mut narrow, mut wide) = ([0; NARROW], None);
        let copy = if lanes <= NARROW {
            &mut narrow[..lanes]
        } else {
            let wide = wide.insert(self.spare_lanes.pop().unwrap_or_default());
            wide.resize(lanes, 0);
            wide
        };
        copy.copy_from_slice(self.tables[table].get(slot, lanes));
        edit(self, copy);
        self.tables[table].set(slot, copy);
        if let Some(wide) = wide {
            self.spare_lanes.push(wide);
        }
    }

    fn write_list<T: Rewind + ?Sized>(
        &mut self,
        table: usize,
        old: List,
        items: &[T::Snapshot],
    ) -> List {
        assert!(items.len() <= i32::MAX as usize, "cannot record a list of 2³¹ elements or more");
        let Order::Run { per_slot } = (const { schema::order::<T>() }) else {
            return self.write_linked::<T>(table, old, items);
        };
        let list = self.resize_run(table, old, items.len() as u32, per_slot);
        if let Some(scalar) = &T::__SCALAR {
            let whole = items.chunks_exact(per_slot);
            let (rest, mut slot) = (whole.remainder(), list.start);
            for items in whole {
                self.tables[table].set(slot, &pack(scalar, items));
                slot += 1;
            }
            if !rest.is_empty() {
                self.tables[table].set(slot, &pack(scalar, rest));
            }
        } else {
            for (item, slot) in items.iter().zip(list.start..) {
                self.write::<T>(table, slot, item, None);
            }
        }
        list
    }

    fn resize_run(&mut self, table: usize, old: List, len: u32, per_slot: usize) -> List {
        let mut list = List { len, ..old };
        let needed = len.div_ceil(per_slot as u32);
        if needed > old.reserved {
            list.reserved = needed.next_power_of_two();
            let (slots, order) = (&mut self.tables[table].slots, list.reserved.ilog2());
            if old.reserved == 0 || !slots.grow(old.start, old.reserved.ilog2(), order) {
                self.release_list(table, old);
                list.start = self.tables[table].slots.take(order);
            }
        } else if !self.tables[table].links.is_empty() {
            (list.run(per_slot).end..old.run(per_slot).end)
                .for_each(|slot| self.release(table, slot));
        }
        self.tables[table].reach(list.run(per_slot).end);
        list
    }

    /// The key's hash only chooses a slot. A collision costs a few bytes, never a wrong value.
    fn write_linked<T: Rewind + ?Sized>(
        &mut self,
        table: usize,
        old: List,
        items: &[T::Snapshot],
    ) -> List {
        let hash = |item| T::__snapshot_key(item).finish() as u32;
        let lanes = schema::lanes::<T>(true);
        // While the keys are as they were, so are the links.
        let (mut slot, mut last, mut done) = (old.start, None, 0);
        for item in items.iter().take(old.len as usize) {
            let links = &self.tables[table].get(slot, lanes)[lanes - 2..];
            let links = [links[0], links[1]];
            if links[1] != hash(item) {
                break;
            }
            self.write::<T>(table, slot, item, Some(links));
            (last, slot, done) = (Some(slot), slot.wrapping_add(links[0]), done + 1);
        }
        if done == items.len() && done == old.len as usize {
            return old;
        }

        let (rest, items) =
            (List { start: slot, len: old.len - done as u32, ..old }, &items[done..]);
        let keys: Vec<u32> = items.iter().map(hash).collect();
        let slots = self.reassign(table, rest, &keys);
        for (index, (item, &slot)) in items.iter().zip(&slots).enumerate() {
            let next = slots.get(index + 1).map_or(1, |next| next.wrapping_sub(slot));
            self.write::<T>(table, slot, item, Some([next, keys[index]]));
        }
        let first = slots.first().copied();
        if let Some((last, first)) = last.zip(first) {
            self.edit(table, last, lanes, |_, copy| copy[lanes - 2] = first.wrapping_sub(last));
        }
        let start = if last.is_some() { old.start } else { first.unwrap_or(0) };
        List { start, len: (done + items.len()) as u32, reserved: 0 }
    }

    /// A slot for each of `keys`: the one that it had in `old`, or a free one.
    fn reassign(&mut self, table: usize, old: List, keys: &[u32]) -> Vec<u32> {
        let (old_slots, old_keys): (Vec<u32>, Vec<u32>) = old.chain(&self.tables[table]).unzip();
        let matches = match_keys(&old_keys, keys.iter().copied(), u64::from);
        let mut kept = vec![false; old_slots.len()];
        matches.iter().flatten().for_each(|&index| kept[index] = true);
        for (&slot, _) in old_slots.iter().zip(kept).filter(|(_, kept)| !kept) {
            self.release(table, slot);
            self.tables[table].slots.give(slot, 0);
        }
        let table = &mut self.tables[table];
        let mut take = || {
            let slot = table.slots.take(0);
            table.reach(slot + 1);
            slot
        };
        matches.into_iter().map(|index| index.map_or_else(&mut take, |i| old_slots[i])).collect()
    }

    /// Lets go of the lists and opaque values in a slot. Its other lanes are left as they are,
    /// since that costs nothing to record.
    pub fn release(&mut self, table: usize, slot: u32) {
        if !self.tables[table].links.is_empty() {
            let lanes = self.tables[table].columns.shape.lanes;
            self.edit(table, slot, lanes, |store, copy| {
                store.release_lanes(table, slot, copy, 0..lanes);
            });
        }
    }

    fn release_lanes(&mut self, table: usize, slot: u32, lanes: &mut [u32], range: Range<usize>) {
        let link_at = |lane| self.tables[table].links.partition_point(|&link| link < lane);
        for link in link_at(range.start)..link_at(range.end) {
            let lane = self.tables[table].links[link];
            match self.tables[table].columns.each[lane].role {
                Role::List(child) => {
                    self.release_list(child, List::from_lanes(&lanes[lane..]));
                    lanes[lane..][..LIST_LANES].fill(0);
                }
                Role::Opaque(pool) => {
                    let version = self.tables[table].pools[pool].release(slot, self.next);
                    lanes[lane] = version.unwrap_or(lanes[lane]);
                }
                Role::Word | Role::Float => {}
            }
        }
    }

    fn release_list(&mut self, table: usize, list: List) {
        match self.tables[table].order {
            Order::Linked => drop(self.reassign(table, list, &[])),
            Order::Run { .. } if list.reserved == 0 => {}
            Order::Run { per_slot } => {
                list.run(per_slot).for_each(|slot| self.release(table, slot));
                self.tables[table].slots.give(list.start, list.reserved.ilog2());
            }
        }
    }
}

/// Up to a slot's worth of numbers, side by side.
#[inline(always)]
fn pack<S>(scalar: &Scalar<S>, items: &[S]) -> [u32; VECTOR] {
    let mut lanes = [0; VECTOR];
    for (index, item) in items.iter().enumerate() {
        let bits = (scalar.to_bits)(item) & u32::MAX >> (32 - scalar.bits);
        lanes[index * scalar.bits / 32] |= bits << (index * scalar.bits % 32);
    }
    lanes
}
