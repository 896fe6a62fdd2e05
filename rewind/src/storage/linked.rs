//! Lists with keys. Each element keeps a slot of its own for life, and points to the next.

use super::buffers::BATCH;
use super::read::Reading;
use super::row::PAGE;
use super::table::{Order, Table};
use super::write::Writing;
use crate::state::identity::{UNMATCHED, match_hashes};
use crate::state::lanes::{Items, ListLanes, ReadBatch, WriteBatch};
use alloc::{vec, vec::Vec};

const MOST_COPIED_LANES: usize = 256 << 10;

impl Table {
    /// The slot after one of a linked list, and the hash of that one's key.
    #[inline]
    fn links_of(&self, slot: u32) -> (u32, u32) {
        let &[distance, hash] = self.get(slot, self.lanes()).last_chunk().expect("it has links");
        (slot.wrapping_add(distance), hash)
    }

    /// Changes those. A distance is stored, as it is the same for all the slots of a list in order.
    #[inline]
    fn link(&mut self, slot: u32, next: u32, hash: u32) {
        let links = [next.wrapping_sub(slot), hash];
        self.set_lanes(slot, self.lanes() - Order::LINK_LANES, &links);
    }

    /// Links these slots in this order. Most already are.
    #[inline(never)]
    fn link_all(&mut self, slots: &[u32], hashes: &[u32]) {
        // The last points at the slot after it, where the next to be added is likely to go.
        let mut next = slots.last().map_or(0, |last| last + 1);
        for (&slot, &hash) in slots.iter().zip(hashes).rev() {
            if self.links_of(slot) != (next, hash) {
                self.link(slot, next, hash);
            }
            next = slot;
        }
    }

    /// The slot and the key's hash of each element of a linked list, as last written.
    pub fn chain(&self, list: ListLanes) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let mut slot = list.start;
        (0..list.len).map(move |_| {
            let (next, hash) = self.links_of(slot);
            (core::mem::replace(&mut slot, next), hash)
        })
    }
}

impl Writing<'_> {
    /// The key's hash only chooses a slot. A collision costs a few bytes, never a wrong value.
    pub fn write_linked(&mut self, table: usize, old: ListLanes, items: &dyn Items) -> ListLanes {
        let (done, last, rest) = self.write_unmoved(table, old, items);
        if done == items.len() && rest.len == 0 {
            return old;
        }
        let mut hashes = vec![0; items.len() - done];
        items.hashes(done, &mut hashes);
        let slots = self.reassign(table, rest, &hashes);
        let target = &mut self.tables[table];
        target.link_all(&slots, &hashes);
        if let Some((last, &first)) = last.zip(slots.first()) {
            target.link(last, first, target.links_of(last).1);
        }
        for (slots, first) in slots.chunks(BATCH).zip((done..).step_by(BATCH)) {
            self.write_scattered(table, slots, first, items);
        }
        let start = if last.is_some() { old.start } else { slots.first().copied().unwrap_or(0) };
        ListLanes { start, len: items.len() as u32, reserved: 0 }
    }

    /// Writes the leading elements whose keys are as they were, and whose links therefore are too.
    /// Returns how many, the slot of the last, and the rest of the old list.
    fn write_unmoved(
        &mut self,
        table: usize,
        mut rest: ListLanes,
        items: &dyn Items,
    ) -> (usize, Option<u32>, ListLanes) {
        let mut done = 0;
        let mut last = None;
        let mut hashes = [0; BATCH];
        let mut slots = [0; BATCH];
        loop {
            let hashes = &mut hashes[..BATCH.min(items.len() - done).min(rest.len as usize)];
            items.hashes(done, hashes);
            let mut count = 0;
            for &hash in &*hashes {
                let (next, old_hash) = self.tables[table].links_of(rest.start);
                if old_hash != hash {
                    break;
                }
                slots[count] = rest.start;
                count += 1;
                last = Some(rest.start);
                rest = ListLanes { start: next, len: rest.len - 1, ..rest };
            }
            self.write_scattered(table, &slots[..count], done, items);
            done += count;
            if count < BATCH {
                return (done, last, rest);
            }
        }
    }

    /// Writes the elements from `first` on into these slots.
    fn write_scattered(&mut self, index: usize, slots: &[u32], first: usize, items: &dyn Items) {
        let table = &self.tables[index];
        let stride = table.roles.len();
        let mut buffer = self.buffers.take(slots.len() * stride);
        let lanes = &mut buffer[..slots.len() * stride];
        table.copy_out(slots, lanes);
        let steps = &*self.steps[index];
        items.write(first, WriteBatch { sink: self, table: index, steps, slots, lanes, stride });
        self.tables[index].copy_in(slots, lanes, self.buffers);
        self.buffers.give(buffer);
    }

    /// A slot for each of `hashes`: the one that it had in `old`, or a free one.
    pub fn reassign(&mut self, table: usize, old: ListLanes, hashes: &[u32]) -> Vec<u32> {
        let mut old_slots = vec![0; old.len as usize];
        let chain = self.tables[table].chain(old).zip(&mut old_slots);
        let old_hashes: Vec<u32> = (chain.map(|((slot, hash), to)| {
            *to = slot;
            hash
        }))
        .collect();
        let (mut slots, gone) = match_hashes(&old_hashes, hashes);
        for slot in gone.into_iter().map(|index| old_slots[index]) {
            self.release(table, slot);
            self.tables[table].slots.give(slot, 0);
        }
        let table = &mut self.tables[table];
        for slot in &mut slots {
            if *slot == UNMATCHED {
                *slot = table.slots.take(0);
                table.reach(*slot + 1);
            } else {
                *slot = old_slots[*slot as usize];
            }
        }
        slots
    }
}

impl Reading<'_> {
    pub fn read_linked(
        &mut self,
        table: usize,
        list: ListLanes,
        read: &mut dyn FnMut(ReadBatch<'_>),
    ) {
        let source = &self.store.tables[table];
        let stride = source.roles.len();
        let steps = &*self.store.steps[table];
        let mut buffer = self.buffers().take(BATCH.min(list.len as usize) * stride);
        let whole_table = self.copy_if_small(table, list);
        let mut slots = [0; BATCH];
        let mut next = list.start;
        for first in (0..list.len as usize).step_by(BATCH) {
            let slots = &mut slots[..BATCH.min(list.len as usize - first)];
            let lanes = &mut buffer[..slots.len() * stride];
            let mut done = 0;
            while done < slots.len() {
                let (start, stored) = match &whole_table {
                    Some(copy) => (0, &copy[..]),
                    None => (next & !(PAGE as u32 - 1), self.page(table, next as usize / PAGE)),
                };
                let elements = &mut lanes[done * stride..];
                done += follow(source, stored, start, &mut next, &mut slots[done..], elements);
            }
            read(ReadBatch { source: self, table, steps, slots, lanes, stride });
        }
        whole_table.into_iter().chain([buffer]).for_each(|it| self.buffers().give(it));
    }

    /// A list that has seen many elements come and go leaps from page to page. If it fills much of
    /// a small table, copying all of that is quicker than finding a page for each leap.
    fn copy_if_small(&mut self, index: usize, list: ListLanes) -> Option<Vec<u32>> {
        let table = &self.store.tables[index];
        let words = PAGE * table.lanes();
        let is_worth_it = table.pages() > 1 && list.len >= table.slot_count() / 4;
        (is_worth_it && table.pages() * words <= MOST_COPIED_LANES).then(|| {
            let mut copy = self.buffers().take(table.pages() * words);
            for (page, lanes) in copy.chunks_exact_mut(words).take(table.pages()).enumerate() {
                lanes.copy_from_slice(self.page(index, page));
            }
            copy
        })
    }
}

/// Copies elements out from the slot `next` on, for as long as they lie in `stored`, which holds the
/// slots from `start` on. Returns how many.
#[inline(never)]
fn follow(
    table: &Table,
    stored: &[u32],
    start: u32,
    next: &mut u32,
    slots: &mut [u32],
    elements: &mut [u32],
) -> usize {
    let stride = table.lanes();
    let mut slot = *next;
    let mut count = 0;
    for (number, element) in slots.iter_mut().zip(elements.chunks_exact_mut(table.roles.len())) {
        let Some(index) = slot.checked_sub(start) else { break };
        let Some(lanes) = stored.get(index as usize * stride..(index as usize + 1) * stride) else {
            break;
        };
        *number = slot;
        slot = slot.wrapping_add(lanes[stride - Order::LINK_LANES]);
        table.spread(lanes, element);
        count += 1;
    }
    *next = slot;
    count
}
