//! A file for each family of std's types.

pub(crate) mod array;
mod cell;
mod entry;
pub(crate) mod list;
mod macros;
pub(crate) mod map;
mod map_keys;
mod map_snapshot;
mod number;
mod option;
mod pointer;
mod range_inclusive;
mod scalar;
mod shared;
mod shared_loading;
mod text;
mod tuple;
mod unit;

pub(crate) use macros::*;
pub use map_snapshot::{MapSnapshot, SetSnapshot};
pub(crate) use shared::Handle;
pub use shared::SharedSnapshot;
