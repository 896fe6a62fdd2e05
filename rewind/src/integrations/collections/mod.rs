//! Other crates' collections. `IndexMap` goes the way of std's maps, and is beside them.

#[cfg(feature = "slotmap-1")]
mod slotmap;
#[cfg(feature = "smallvec-1")]
mod smallvec;

#[cfg(feature = "slotmap-1")]
pub use slotmap::SlotMapSnapshot;
