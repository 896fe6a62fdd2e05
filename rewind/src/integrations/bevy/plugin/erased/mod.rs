//! Saves components whose types are not known here, from inside a despawn hook.
//!
//! Safe code cannot: Bevy knows how to clone every `Clone` component, but only does so between two
//! entities of a world that it may restructure, and a hook may not restructure its world.
#![allow(unsafe_code)]

mod copier;
mod value;

use super::{aliases, bevy_ecs};

pub use copier::Copiers;
pub use value::Erased;
