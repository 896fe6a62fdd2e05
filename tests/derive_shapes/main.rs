//! The shapes of types that break derives, in the least friendly crate there can be: no prelude,
//! `rewind` under another name, and lints that an `allow` in the expansion could not turn off.

#![no_implicit_prelude]
#![deny(warnings, unused, clippy::pedantic, clippy::use_self, deprecated, nonstandard_style)]
#![forbid(
    elided_lifetimes_in_paths,
    missing_docs,
    private_bounds,
    private_interfaces,
    trivial_casts,
    trivial_numeric_casts,
    unreachable_code,
    unreachable_patterns,
    unsafe_code,
    unused_lifetimes,
    unused_mut,
    unused_variables
)]

extern crate rewind as library;
// Any `::rewind` that is left in the expansion now finds nothing.
#[expect(unused_extern_crates, reason = "a use would be the fault")]
extern crate core as rewind;

mod generics;
pub mod lints;
mod names;
mod origins;
mod recursion;
mod shapes;
#[path = "../derive/travel.rs"]
mod travel;
