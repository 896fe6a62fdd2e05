//! What version 0.1.0 promised that a comparison of the API cannot see.
//!
//! The files in `values` hold what that version gave. Lines may be added, and none may change:
//! games store checksums, and exchange them with peers that run another build.

#[macro_use]
#[path = "../common/pins.rs"]
mod pins;

mod auto_traits;
mod collections;
mod derived;
mod maths;
mod pairs;
mod physics;
mod plain;
mod shared;
