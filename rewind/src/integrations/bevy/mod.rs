//! The Bevy plugin. Its one source, in `plugin/`, is compiled once for each version of Bevy.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "bevy-019")]
pub mod bevy_019;
#[cfg(feature = "bevy-020")]
pub mod bevy_020;
