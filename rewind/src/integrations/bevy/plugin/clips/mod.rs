//! One entity's past as a clip, and another entity that plays it.

mod component_clip;
mod entity_clip;
mod ghost;

use super::{Rewindable, Rewinder, aliases, bevy_ecs, bevy_time};
use super::{compare, component_past, hidden, recorder, roster, stamped};

pub use component_clip::{AnyComponentClip, ClipRequest, ComponentClip};
pub use entity_clip::EntityClip;
pub use ghost::{Ghost, play_ghosts};
