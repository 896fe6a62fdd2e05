//! One feature and one module for each outside crate.

#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
mod bevy;
mod kira;
mod maths;
mod rapier;

#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub use bevy::*;
#[cfg(feature = "kira-012")]
pub use kira::*;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub use rapier::*;
