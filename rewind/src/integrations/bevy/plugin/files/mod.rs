//! The plugin's past in files: a black box of every type, and an entity's clip.

mod black_box;
mod clip_file;
mod metadata;
pub mod stand_ins;
mod track_names;

use super::{bevy_ecs, bevy_time, clips, component_past, registry, stamped, types};

pub use black_box::{BlackBox, append_to_black_box};
