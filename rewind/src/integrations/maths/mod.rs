//! Maths crates. Each value is its own snapshot, and is stored as its coordinates.

#![cfg(any(
    feature = "glam-027",
    feature = "glam-032",
    feature = "glam-033",
    feature = "glam-034",
    feature = "mint-05",
    feature = "nalgebra-035"
))]

#[cfg(any(feature = "glam-027", feature = "glam-032", feature = "glam-033", feature = "glam-034"))]
mod glam;
mod macros;
mod matrix;
#[cfg(feature = "mint-05")]
mod mint;
#[cfg(feature = "nalgebra-035")]
mod nalgebra;
mod real;
mod rotation;
