//! The part of a clip that holds one component.

use super::aliases::{self, Mapper};
use super::bevy_ecs;
use super::compare::Comparer;
use super::component_past::get_mut;
use super::stamped::{SnapshotOf, Stamped};
use crate::containers::SampleTime;
#[cfg(feature = "file")]
use crate::file::{Result, Track, Writer};
use crate::state::field::private::Via;
use crate::state::{Capture, Restore};
use crate::{History, HistoryCursor, Rewind, Time, Timeline};
use alloc::{boxed::Box, sync::Arc};
use bevy_ecs::prelude::*;
use core::any::TypeId;
use core::marker::PhantomData;
use core::ops::Bound;

/// What to clip of each type's past.
pub struct ClipRequest<'a> {
    pub key: Entity,
    pub range: (Bound<Time>, Bound<Time>),
    /// The entity as it is now and the time that this stands for, if the range reaches it.
    pub live: Option<(EntityRef<'a>, SampleTime)>,
}

/// A [`ComponentClip`] of any type.
pub trait AnyComponentClip: Send + Sync {
    fn component(&self) -> TypeId;

    fn oldest(&self) -> Time;

    fn newest(&self) -> Time;

    #[cfg(feature = "file")]
    fn type_name(&self) -> &'static str;

    #[cfg(feature = "file")]
    fn append(&self, track: &str, writer: &mut Writer) -> Result<()>;

    /// Something that plays it.
    fn player(self: Arc<Self>) -> Player;
}

/// Puts an entity's component, if it has one, as it was at a time. It needs aliases in force.
pub type Player = Box<dyn FnMut(&mut EntityWorldMut<'_>, Time) + Send + Sync>;

pub struct ComponentClip<C, V: Via<C>> {
    history: History<V::State>,
    of: PhantomData<fn() -> (C, V)>,
}

impl<C: Component, V: Via<C, State: Rewind<Snapshot: Send + Sync>> + 'static> ComponentClip<C, V> {
    fn erased(history: History<V::State>) -> Arc<dyn AnyComponentClip> {
        Arc::new(Self { history, of: PhantomData })
    }

    #[cfg(feature = "file")]
    pub fn load(track: &Track<'_>) -> Result<Arc<dyn AnyComponentClip>> {
        track.load().map(Self::erased)
    }

    pub fn cut_from(
        past: &Timeline<Entity, Stamped<'static, C, V>>,
        request: &ClipRequest<'_>,
    ) -> Option<Arc<dyn AnyComponentClip>> {
        let stamped = past.clip_object(&request.key, request.range);
        let mut history = stamped.map(|it| it.project::<V::State>(.., |(_, state)| state.clone()));
        // The interval may have skipped this tick, and an entity that dies in it is never sampled.
        if let Some((entity, time)) = request.live
            && let Some(component) = entity.get::<C>()
            && history.as_ref().is_none_or(|history| history.newest() < time.time)
        {
            let state = V::__capture(component, &mut Capture::new());
            match &mut history {
                Some(history) => history.push_paused(time, state),
                None => {
                    history = Some(History::paused(past.config().settings().ok()?, time, state))
                }
            }
        }
        history.map(Self::erased)
    }
}

impl<C: Component, V: Via<C, State: Rewind<Snapshot: Send + Sync>> + 'static> AnyComponentClip
    for ComponentClip<C, V>
{
    fn component(&self) -> TypeId {
        TypeId::of::<C>()
    }

    fn oldest(&self) -> Time {
        self.history.oldest()
    }

    fn newest(&self) -> Time {
        self.history.newest()
    }

    #[cfg(feature = "file")]
    fn type_name(&self) -> &'static str {
        core::any::type_name::<C>()
    }

    #[cfg(feature = "file")]
    fn append(&self, track: &str, writer: &mut Writer) -> Result<()> {
        writer.append(track, &self.history)
    }

    fn player(self: Arc<Self>) -> Player {
        let mut cursor = HistoryCursor::new();
        Box::new(move |entity, time| {
            let Some(mut component) = get_mut::<C>(entity) else { return };
            let show = |component: &mut C| {
                cursor.seek(&self.history, time, &mut Through::<C, V>(component, PhantomData));
                C::map_entities(component, &mut Mapper(aliases::resolve));
            };
            if Comparer::default().changes::<C, V>(component.bypass_change_detection(), false, show)
            {
                component.set_changed();
            }
        })
    }
}

/// A component as a value that a cursor can restore.
struct Through<'a, C, V>(&'a mut C, PhantomData<V>);

impl<C, V: Via<C>> Rewind for Through<'_, C, V> {
    type Snapshot = SnapshotOf<C, V>;

    fn capture(&self) -> Self::Snapshot {
        V::__capture(self.0, &mut Capture::new())
    }

    fn restore(&mut self, snapshot: &Self::Snapshot) {
        V::__restore(self.0, snapshot, Restore::new());
    }

    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
        V::State::interpolate(from, to, t)
    }
}
