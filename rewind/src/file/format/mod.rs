//! The bytes of a file, as `docs/format.md` specifies them. Nothing here knows a game's types.

pub(crate) mod bytes;
pub(crate) mod columns;
pub(crate) mod framing;
pub(crate) mod grid;
pub(crate) mod numbers;
mod objects;
mod pco_block;
pub(crate) mod records;
pub(crate) mod shapes;
