use super::{Ring, Runs, copy_bits};
use crate::state::lanes::{DENSE_LANES, ListLanes, NoLinks, ReadBatch};
use crate::storage::read::Reading;
use alloc::{vec, vec::Vec};
use core::ops::Range;

impl Reading<'_> {
    pub fn read_ring(
        &mut self,
        table: usize,
        list: ListLanes,
        read: &mut dyn FnMut(ReadBatch<'_>),
    ) {
        let source = &self.store.tables[table];
        let ring = Ring::new(list, source.order.per_slot());
        let holes = source.holes;
        let mut runs = Runs::new(ring, holes.is_some());
        // Elements that share lanes are read from a copy that has no holes.
        let mut packed = Vec::new();
        while let Some(run) = runs.next(|lane| self.lane_of(holes, lane)) {
            if ring.per_slot == 1 || run == ring.unbroken() {
                ring.slots(run.places()).for_each(|slots| self.read_slots(table, slots, read));
                continue;
            }
            if packed.is_empty() {
                packed = vec![0; ring.len.div_ceil(ring.per_slot) * DENSE_LANES];
            }
            let bits = DENSE_LANES * 32 / ring.per_slot;
            let mut done = 0;
            for slots in ring.slots(run.places()) {
                let skipped = (run.place + done) % ring.per_slot;
                let count = (slots.len() * ring.per_slot - skipped).min(run.len - done);
                let lanes = self.run(table, slots, DENSE_LANES);
                copy_bits(
                    lanes,
                    skipped * bits,
                    &mut packed,
                    (run.index + done) * bits,
                    count * bits,
                );
                done += count;
            }
        }
        if !packed.is_empty() {
            let source = &mut NoLinks;
            let lanes = &packed;
            read(ReadBatch { source, table, steps: &[], slots: &[], lanes, stride: DENSE_LANES });
        }
    }

    #[inline]
    fn lane_of(&mut self, holes: Option<usize>, lane: u32) -> u32 {
        let holes = holes.filter(|&holes| lane < self.store.tables[holes].slot_count());
        holes.map_or(0, |holes| self.run(holes, lane..lane + 1, 1)[0])
    }

    /// Lets `read` have `slots`, which lie in one page.
    fn read_slots(&mut self, table: usize, slots: Range<u32>, read: &mut dyn FnMut(ReadBatch<'_>)) {
        let source = &self.store.tables[table];
        let stride = source.roles.len();
        let steps = &*self.store.steps[table];
        if source.is_plain() {
            // Plain data needs no other page, so it is read where it lies.
            let lanes = self.run(table, slots, stride);
            return read(ReadBatch {
                source: &mut NoLinks,
                table,
                steps,
                slots: &[],
                lanes,
                stride,
            });
        }
        let mut buffer = self.buffers().take(slots.len() * (stride + 1));
        let (lanes, numbers) = buffer.split_at_mut(slots.len() * stride);
        source.spread(self.run(table, slots.clone(), source.lanes()), lanes);
        numbers.iter_mut().zip(slots.clone()).for_each(|(number, slot)| *number = slot);
        let slots = &numbers[..slots.len()];
        read(ReadBatch { source: self, table, steps, slots, lanes, stride });
        self.buffers().give(buffer);
    }
}
