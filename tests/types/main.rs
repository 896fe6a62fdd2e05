//! Every supported type, through a real history.

mod cells;
mod copies;
#[path = "../common/counting.rs"]
mod counting;
mod glam;
mod locals;
mod maps;
mod memory;
mod nesting;
mod objects;
mod opting_out;
mod other_collections;
mod other_maths;
#[path = "../common/panics.rs"]
mod panics;
mod plain;
#[path = "../common/random.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod random;
mod rotations;
mod shared;
mod slot_maps;
mod support;
