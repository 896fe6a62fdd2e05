//! Every supported type, through a real history.

mod cells;
#[path = "../common/counting.rs"]
mod counting;
mod glam;
mod locals;
mod maps;
mod memory;
mod nesting;
mod opting_out;
mod other_maths;
#[path = "../common/panics.rs"]
mod panics;
mod plain;
mod rotations;
mod shared;
mod support;
