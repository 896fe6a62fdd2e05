//! Runs the code in `docs/avian.md` as doctests.

#[cfg(all(doctest, feature = "avian3d-07"))]
#[doc = include_str!("../../docs/avian.md")]
mod guide {}
