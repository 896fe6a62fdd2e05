//! Rapier in two and three dimensions. Each module compiles `shared` against its own engine.

#[cfg(feature = "rapier2d-036")]
#[path = "dim2.rs"]
pub mod rapier2d_036;
#[cfg(feature = "rapier3d-036")]
#[path = "dim3.rs"]
pub mod rapier3d_036;
