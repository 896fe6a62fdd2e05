//! Keys of metadata, which are as permanent as the format.

use alloc::{format, string::String};

pub const TIMESTEP: &str = "rewind.timestep_ns";
pub const IDS: &str = "rewind.entity_ids";

/// Under it is the full name of the track's type.
pub fn type_key(track: &str) -> String {
    format!("rewind.type.{track}")
}
