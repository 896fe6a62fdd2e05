//! Real headless `App`s. The one suite is compiled for each version of Bevy.
#![allow(clippy::duplicate_mod)]

#[path = "../common/counting.rs"]
mod counting;
#[path = "../common/random.rs"]
#[allow(dead_code)]
mod random;
mod v019;
mod v020;
mod warnings;
