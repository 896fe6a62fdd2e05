use super::aliases::former_ids;
use super::component_clip::{AnyComponentClip, ClipRequest};
use super::hidden::Hidden;
use super::recorder::Recorder;
use super::roster::Roster;
use super::{Rewindable, Rewinder, bevy_ecs, bevy_time};
use crate::Time;
use crate::containers::SampleTime;
use alloc::{sync::Arc, vec::Vec};
use bevy_ecs::prelude::*;
use bevy_time::Fixed;
use core::{any::TypeId, fmt, ops::RangeBounds, time::Duration};

/// A copy of a stretch of one entity's past, from [`Rewinder::clip`]. A [`Ghost`](super::Ghost)
/// plays it.
///
/// No rewind and no `clear` changes it. Clones share its memory.
#[derive(Clone)]
pub struct EntityClip {
    pub(in super::super) components: Vec<Arc<dyn AnyComponentClip>>,
    /// Every id that the entity had.
    pub(in super::super) ids: Vec<Entity>,
    /// The length of a tick.
    pub(in super::super) timestep: Duration,
}

impl Rewinder {
    /// A clip of an entity's registered components in `range`, but for relationships and immutable
    /// ones. `None` if it had none then, or in a hook or an observer that a move of time has run.
    ///
    /// The entity may have been despawned since. If it has not, a range that reaches the present
    /// ends with the entity as it is now, even between samples or in the middle of a fixed tick.
    #[must_use]
    pub fn clip(
        world: &World,
        entity: Entity,
        range: impl RangeBounds<Time>,
    ) -> Option<EntityClip> {
        let recorder = world.get_resource::<Recorder>()?;
        let rewinder = world.resource::<Self>();
        let saved_ids = world.resource::<Roster>().ids_of_despawned(entity);
        let ids = saved_ids.unwrap_or_else(|| [former_ids(world, entity), &[entity]].concat());

        let now = SampleTime { time: recorder.time_now(world), cut: rewinder.cut, lost: None };
        let live = world.get_entity(entity).ok().filter(|entity| {
            let is_recorded = entity.contains::<Rewindable>() && !entity.contains::<Hidden>();
            is_recorded && rewinder.is_live() && range.contains(&now.time)
        });
        let request = ClipRequest {
            key: ids[0],
            range: (range.start_bound().cloned(), range.end_bound().cloned()),
            live: live.map(|entity| (entity, now)),
        };
        let components: Vec<_> = recorder.types.iter().filter_map(|it| it.clip(&request)).collect();
        let timestep = world.resource::<bevy_time::Time<Fixed>>().timestep();
        (!components.is_empty()).then_some(EntityClip { components, ids, timestep })
    }
}

impl EntityClip {
    /// The time of its first sample, on the clock of the game that it was cut from.
    #[must_use]
    pub fn oldest(&self) -> Time {
        self.components.iter().map(|clip| clip.oldest()).min().unwrap_or_default()
    }

    /// The time of its last sample.
    #[must_use]
    pub fn newest(&self) -> Time {
        self.components.iter().map(|clip| clip.newest()).max().unwrap_or_default()
    }

    /// The same clip with one component left out.
    #[must_use]
    pub fn without<C: Component>(mut self) -> Self {
        self.components.retain(|clip| clip.component() != TypeId::of::<C>());
        self
    }
}

impl fmt::Debug for EntityClip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntityClip")
            .field("oldest", &self.oldest())
            .field("newest", &self.newest())
            .finish_non_exhaustive()
    }
}
