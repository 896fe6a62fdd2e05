//! Saves components whose types are not known here, from inside a despawn hook.
//!
//! Safe code cannot: Bevy knows how to clone every `Clone` component, but only does so between two
//! entities of a world that it may restructure, and a hook may not restructure its world.

mod cloning;
#[allow(unsafe_code)]
mod copier;
#[allow(unsafe_code)]
pub mod relationships;
mod saved;
#[allow(unsafe_code)]
mod value;

use super::{aliases, bevy_ecs, bevy_reflect, version};

pub use saved::{Copiers, Saved};
pub use value::Erased;
