//! Every file here takes Bevy's crates from `super`, where Bevy's derives also find them.

pub(crate) mod aliases;
pub(crate) mod app;
mod clips;
mod clock;
mod compare;
mod component_past;
mod control;
mod despawned;
mod engine;
mod erased;
mod family;
#[cfg(feature = "file")]
mod files;
pub(crate) mod hidden;
mod links;
mod markers;
mod moment;
pub(crate) mod phase;
mod recorder;
mod registry;
mod roster;
mod settings;
mod stamped;
mod states;
mod turnover;
mod types;
mod warnings;

use super::{
    bevy_app, bevy_ecs, bevy_reflect, bevy_state, bevy_time, bevy_transform, glam, version,
};

pub use app::{RewindApp, RewindPlugin, RewindSystems};
pub use clips::{EntityClip, Ghost};
pub use control::{RewindMessage, Rewinder, is_live};
#[cfg(feature = "file")]
pub use files::BlackBox;
pub use markers::{DespawnRewindable, RewindExempt, Rewindable, SpawnOrder};
pub use settings::RewindSettings;
pub use types::QuantizedTransform;

/// What most games need, with no name that Bevy's own prelude has.
///
/// [`Ghost`] and the like are imported by name, since a game may well have its own.
pub mod prelude {
    pub use super::{
        DespawnRewindable, QuantizedTransform, RewindApp, RewindExempt, RewindMessage,
        RewindPlugin, RewindSettings, RewindSystems, Rewindable, Rewinder, is_live,
    };
    pub use crate::{Rewind, Span};
}
