//! One feature and one module for each outside crate.

mod avian;
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
mod bevy;
mod collections;
mod kira;
mod maths;
mod rapier;

#[cfg(any(
    feature = "avian2d-07",
    feature = "avian2d-08",
    feature = "avian3d-07",
    feature = "avian3d-08"
))]
pub use avian::*;
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub use bevy::*;
#[cfg(feature = "slotmap-1")]
pub use collections::*;
#[cfg(feature = "kira-012")]
pub use kira::*;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub use rapier::*;
