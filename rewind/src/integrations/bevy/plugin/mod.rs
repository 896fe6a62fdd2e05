//! Every file here takes Bevy's crates from `super`, where Bevy's derives also find them.

pub(crate) mod aliases;
mod app;
mod clock;
mod compare;
mod control;
mod erased;
mod hidden;
mod markers;
pub(crate) mod phase;
mod recorder;
mod remains;
mod roster;
mod settings;
mod stamped;
mod track;
mod types;

use super::{
    bevy_app, bevy_ecs, bevy_reflect, bevy_state, bevy_time, bevy_transform, glam, version,
};

pub use app::{RewindApp, RewindPlugin, RewindSystems};
pub use control::{RewindMessage, Rewinder, is_live};
pub use markers::{DespawnRewindable, RewindExempt, Rewindable};
pub use settings::RewindSettings;
pub use types::QuantizedTransform;

/// All that a game needs, with no name that Bevy's own prelude has.
pub mod prelude {
    pub use super::{
        DespawnRewindable, QuantizedTransform, RewindApp, RewindExempt, RewindMessage,
        RewindPlugin, RewindSettings, RewindSystems, Rewindable, Rewinder, is_live,
    };
    pub use crate::{Rewind, Span};
}
