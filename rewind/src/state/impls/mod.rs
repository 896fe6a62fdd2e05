//! A file for each family of std's types.

mod array;
mod list;
mod macros;
mod number;
mod option;
mod pointer;
mod text;
mod tuple;
mod unit;

pub(crate) use macros::*;
