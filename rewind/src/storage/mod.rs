//! Packs a run of samples and reads them back. It sees types as schemas and lanes.
//!
//! A sample is flattened into *tables*: one for the root, and one for each place where a type holds
//! a collection. An element has a *slot* of 32-bit *lanes*, and keeps it from sample to sample.
//! Each *page* of 64 slots has its own *track*: a stream with one *row* of prediction errors for
//! each sample that surprised it. Rows apply in both directions, so the newest state serves as the
//! anchor, the oldest rows can simply be dropped, and an idle page costs nothing.

mod bits;
mod blocks;
mod buffers;
mod columns;
mod layout;
mod linked;
mod lone_row;
mod numbers;
mod overlay;
mod page;
mod pool;
mod read;
mod report;
mod ring;
mod root_lanes;
mod row;
mod samples;
mod simd;
mod slots;
mod store;
mod stream;
mod table;
mod track;
mod waste;
mod write;

pub(crate) use layout::Precision;
pub(crate) use read::Reader;
pub use report::MemoryReport;
pub(crate) use root_lanes::RootLanes;
pub(crate) use samples::Samples;
