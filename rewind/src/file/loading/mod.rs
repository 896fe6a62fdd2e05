//! From bytes to containers.
//!
//! The `index` says where each track's chunks lie. A chunk is unpacked into columns, with none of the
//! game's types. `mapping` then fits those to the game's schema by name, as `tables` of lanes, from
//! which snapshots are read as they are from storage.

pub(super) mod bytes;
mod collections;
pub(super) mod index;
mod mapping;
pub(super) mod reader;
mod relisting;
pub(super) mod samples;
mod shared;
mod tables;
pub(super) mod track;
pub(super) mod under_way;
mod wholes;
