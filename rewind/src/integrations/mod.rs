//! One feature and one module for each outside crate.

mod kira;
mod maths;
mod rapier;

#[cfg(feature = "kira-012")]
pub use kira::*;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub use rapier::*;
