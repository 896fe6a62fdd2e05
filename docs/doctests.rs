//! Runs the code in the README and in every page of the manual as doctests.

#![cfg(doctest)]

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
