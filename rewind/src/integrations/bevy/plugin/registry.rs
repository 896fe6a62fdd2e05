//! The types that a game has named.

use super::bevy_ecs;
use super::component_past::AnyComponentPast;
use crate::Config;
use alloc::{boxed::Box, collections::BTreeSet, sync::Arc, vec::Vec};
use bevy_ecs::{component::ComponentId, prelude::*};
#[cfg(feature = "file")]
use {super::clips::AnyComponentClip, super::files::stand_ins::StandIn, crate::file};

/// One registered type.
#[derive(Clone)]
pub struct Registration {
    pub component: ComponentId,
    /// Whether its past can make one from a snapshot.
    pub rebuilds: bool,
    pub start: Arc<StartRecording>,
    #[cfg(feature = "file")]
    pub type_name: &'static str,
    #[cfg(feature = "file")]
    pub load_clip: LoadClip,
}

#[cfg(feature = "file")]
type LoadClip = fn(&file::Track<'_>) -> file::Result<Arc<dyn AnyComponentClip>>;

type StartRecording = dyn Fn(Config, &mut World) -> Box<dyn AnyComponentPast> + Send + Sync;

#[derive(Resource, Default)]
pub struct Registry {
    pub entries: Vec<Registration>,
    /// Whether a type has been registered since the recorder was started.
    pub is_stale: bool,
    /// The types that a plain `despawn` leaves out.
    pub never_saved: BTreeSet<ComponentId>,
    #[cfg(feature = "file")]
    pub stand_ins: Vec<StandIn>,
}

impl Registry {
    /// Replaces an earlier registration of the same type.
    pub fn insert(&mut self, new: Registration) {
        match self.entries.iter_mut().find(|entry| entry.component == new.component) {
            Some(entry) => *entry = new,
            None => self.entries.push(new),
        }
        self.is_stale = true;
    }

    pub fn records(&self, component: ComponentId) -> bool {
        self.entries.iter().any(|entry| entry.component == component)
    }

    pub fn rebuilds(&self, component: ComponentId) -> bool {
        self.entries.iter().any(|entry| entry.component == component && entry.rebuilds)
    }
}
