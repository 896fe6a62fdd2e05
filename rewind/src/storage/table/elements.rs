//! Copies of elements' lanes, which differ from their slots' where there is an overlay.

use super::Table;
use crate::storage::buffers::{Buffers, copy_lanes};

impl Table {
    /// The lane of a slot that holds one of an element's.
    pub fn holder(&self, lane: usize) -> usize {
        self.overlay.as_ref().map_or(lane, |overlay| overlay.holder(lane))
    }

    /// Gives the lanes of the elements that some of this table's slots hold.
    #[inline(always)]
    pub fn spread(&self, slots: &[u32], elements: &mut [u32]) {
        match &self.overlay {
            None => copy_lanes(slots, elements),
            Some(overlay) => overlay.spread(slots, self.lanes(), elements),
        }
    }

    /// Whether elements can be read and written where they lie.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.links.is_empty() && self.overlay.is_none()
    }

    /// Takes back elements that were [spread](Self::spread) from the slots from `first` on, which lie
    /// in one page.
    #[inline(always)]
    pub fn set_elements(&mut self, first: u32, elements: &[u32], buffers: &mut Buffers) {
        if self.overlay.is_some() {
            self.gather(first, elements, buffers);
        } else {
            self.set_lanes(first, 0, elements);
        }
    }

    /// Gives the lanes of the elements in some scattered slots.
    #[inline(never)]
    pub fn copy_out(&self, slots: &[u32], elements: &mut [u32]) {
        for (&slot, element) in slots.iter().zip(elements.chunks_exact_mut(self.roles.len())) {
            self.spread(self.get(slot, self.lanes()), element);
        }
    }

    /// Takes those back.
    #[inline(never)]
    pub fn copy_in(&mut self, slots: &[u32], elements: &[u32], buffers: &mut Buffers) {
        let stride = self.roles.len();
        let pairs = slots.iter().zip(elements.chunks_exact(stride));
        if self.overlay.is_none() && self.awake.len() == self.pages() {
            let values = &mut self.values[..];
            for (&slot, element) in pairs {
                copy_lanes(element, &mut values[slot as usize * stride..][..stride]);
            }
        } else {
            pairs.for_each(|(&slot, element)| self.set_elements(slot, element, buffers));
        }
    }

    fn gather(&mut self, first: u32, elements: &[u32], buffers: &mut Buffers) {
        let Some(overlay) = &self.overlay else { return };
        let elements = elements.chunks_exact(self.roles.len());
        let old = self.run(first..first + elements.len() as u32);
        let mut buffer = buffers.take(old.len());
        let new = &mut buffer[..old.len()];
        new.copy_from_slice(old);
        let slots = old.chunks_exact(self.lanes()).zip(new.chunks_exact_mut(self.lanes()));
        elements.zip(slots).for_each(|(element, (old, new))| overlay.gather(element, old, new));
        self.set_run(first, new);
        buffers.give(buffer);
    }
}
