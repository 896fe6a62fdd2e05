//! `Rewind` for Bevy's own types.

mod entity;
mod state;
mod timer;
mod transform;

use super::{aliases, bevy_ecs, bevy_state, bevy_time, bevy_transform, glam};

pub use entity::SiblingOrder;
#[cfg(feature = "file")]
pub use entity::from_another_run;
pub use transform::QuantizedTransform;
