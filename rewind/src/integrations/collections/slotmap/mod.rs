//! Slot maps. Besides its values, one has vacant slots, which decide the keys that it issues next.

mod entries;
mod hidden_slots;
mod keys;
mod layout;
mod occupancy;
mod primary;
mod secondary;
mod versions;

pub use primary::SlotMapSnapshot;
