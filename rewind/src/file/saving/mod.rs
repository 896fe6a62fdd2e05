//! From containers to bytes.
//!
//! The game's thread only copies each new sample out as lanes, in `feed` and `sample`. The `encoder`
//! does the rest, on a thread of its own if there is a [`Writer`](writer::Writer).

mod addresses;
mod chunk;
mod columns;
mod destination;
mod encoder;
pub(super) mod feed;
mod layout;
mod matching;
mod sample;
pub(super) mod whole_file;
mod worker;
pub(super) mod writer;
