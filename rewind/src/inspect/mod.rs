//! Looks into a snapshot by its schema, with no code for its type: the checksum, and what differs.

mod checksum;
mod difference;
mod flat;
mod leaves;
mod path;

pub use checksum::{PartialChecksum, checksum, snapshot_checksum};
pub(crate) use difference::{Comparison, Difference};
