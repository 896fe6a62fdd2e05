//! Real headless `App`s. The one suite is compiled for each avian crate whose feature is on.
#![cfg(any(
    feature = "avian2d-07",
    feature = "avian2d-08",
    feature = "avian3d-07",
    feature = "avian3d-08"
))]
#![allow(clippy::duplicate_mod)]

#[path = "../common/random.rs"]
mod random;
#[path = "../bevy/warnings.rs"]
mod warnings;

#[cfg(feature = "avian2d-07")]
mod v2d_07;
#[cfg(feature = "avian2d-08")]
mod v2d_08;
#[cfg(feature = "avian3d-07")]
mod v3d_07;
#[cfg(feature = "avian3d-08")]
mod v3d_08;
