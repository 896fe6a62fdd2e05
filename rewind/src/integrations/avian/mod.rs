//! Avian physics. The one source in `shared/` is compiled for each dimension and release, and takes
//! what differs between them from `dim2.rs` or `dim3.rs`, and `release_07.rs` or `release_08.rs`.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "avian2d-07")]
pub mod avian2d_07;
#[cfg(feature = "avian2d-08")]
pub mod avian2d_08;
#[cfg(feature = "avian3d-07")]
pub mod avian3d_07;
#[cfg(feature = "avian3d-08")]
pub mod avian3d_08;
