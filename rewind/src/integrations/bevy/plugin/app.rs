//! Setting up: the plugin, and the registration of types.

use super::clips::{Ghost, play_ghosts};
use super::component_past::{ComponentPast, Presence};
use super::engine::change_ticks::{self, PresentTicks};
use super::engine::delayed::{self, SpentDelays};
use super::engine::scenes::{self, RevivedParents};
use super::erased::Copiers;
#[cfg(feature = "file")]
use super::files::stand_ins;
use super::hidden::{self, OutOfSight};
use super::moment::LatestMoment;
use super::registry::{Registration, Registry};
use super::roster::Roster;
use super::stamped::SnapshotOf;
use super::states::{self, SourceStates, Switches, Transitions};
use super::types::SiblingOrder;
use super::warnings::Warned;
use super::{RewindExempt, RewindMessage, RewindSettings, Rewindable, Rewinder, control, is_live};
use super::{bevy_app, bevy_ecs, bevy_state, bevy_time, bevy_transform};
use crate::state::field::private::{CloneAlways, CloneIfChanged, Direct, RebuildVia, Via, With};
use crate::{Adapter, Rebuild, Rewind};
use alloc::sync::Arc;
use bevy_app::{App, First, FixedFirst, FixedLast, Last, Plugin, PostUpdate};
use bevy_ecs::{message::MessageUpdateSystems, prelude::*};
use bevy_state::state::{FreelyMutableState, NextState, PreviousState, State};
use bevy_time::TimeSystems;
use bevy_transform::{TransformSystems, components::Transform};
use core::{fmt::Debug, num::NonZeroU32, time::Duration};

/// Records the game on the fixed timestep, and lets [`Rewinder`] move it through time.
///
/// `Transform`, the hierarchy and the clocks need no registration.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RewindPlugin {
    settings: RewindSettings,
}

impl RewindPlugin {
    /// Sets [`RewindSettings::length`].
    pub fn length(mut self, length: Duration) -> Self {
        self.settings.length = length;
        self
    }

    /// Sets [`RewindSettings::interval`].
    ///
    /// # Panics
    ///
    /// If `ticks` is zero.
    #[track_caller]
    pub fn interval(mut self, ticks: u32) -> Self {
        self.settings.interval =
            NonZeroU32::new(ticks).expect("`interval` must be at least 1 tick");
        self
    }

    /// Sets [`RewindSettings::memory_budget`].
    pub fn memory_budget(mut self, bytes: usize) -> Self {
        self.settings.memory_budget = Some(bytes);
        self
    }

    /// Sets [`RewindSettings::every_frame`], for a game that moves things in `Update`.
    pub fn every_frame(mut self) -> Self {
        self.settings.every_frame = true;
        self
    }
}

/// Where the plugin's systems run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RewindSystems {
    /// In `First`, once the clocks have advanced: obeys [`Rewinder`] and restores the world.
    Playback,
    /// In `FixedLast`: records the tick. With [`RewindSettings::every_frame`], in `Last`.
    Record,
    /// In `PostUpdate`, before transforms are propagated: moves each [`Ghost`].
    Ghosts,
}

impl Plugin for RewindPlugin {
    fn build(&self, app: &mut App) {
        init_registry(app);
        app.world_mut().register_disabling_component::<OutOfSight>();
        app.insert_resource(self.settings)
            .init_resource::<Rewinder>()
            .init_resource::<LatestMoment>()
            .init_resource::<Roster>()
            .init_resource::<Copiers>()
            .init_resource::<Warned>()
            .init_resource::<Transitions>()
            .init_resource::<Switches>()
            .init_resource::<PresentTicks>()
            .init_resource::<SpentDelays>()
            .init_resource::<RevivedParents>()
            .add_message::<RewindMessage>()
            .register_type::<RewindSettings>()
            .register_type::<Rewindable>()
            .register_type::<RewindExempt>();

        let playback = (control::start.run_if(is_live), control::play, delayed::note_spent).chain();
        let record_tick = control::record_tick.run_if(control::records(false));
        let record_frame = control::record_frame.run_if(control::records(true));
        let after_scenes = (scenes::despawn_replaced, hidden::hide_latecomers).chain();
        let unmask = change_ticks::exchange_back.run_if(change_ticks::has_masks);
        let ghosts = play_ghosts.run_if(any_with_component::<Ghost>).in_set(RewindSystems::Ghosts);
        app.configure_sets(
            First,
            RewindSystems::Playback.after(TimeSystems).before(MessageUpdateSystems),
        )
        .add_systems(First, playback.in_set(RewindSystems::Playback))
        .add_systems(FixedFirst, change_ticks::exchange.run_if(change_ticks::has_masks))
        .add_systems(FixedLast, (unmask, record_tick).chain().in_set(RewindSystems::Record))
        .add_systems(PostUpdate, after_scenes.before(TransformSystems::Propagate))
        .add_systems(PostUpdate, ghosts.before(TransformSystems::Propagate))
        .add_systems(Last, scenes::warn_of_doubled_children.run_if(scenes::any_revived))
        .add_systems(Last, record_frame.in_set(RewindSystems::Record));
    }
}

/// Says which components and resources are recorded. Sealed.
///
/// A component is recorded on [`Rewindable`] entities only. Registering a type again replaces the
/// way that it is recorded, and registering one while the game runs forgets the past.
pub trait RewindApp: Sealed {
    /// Records a component or a resource that derives [`Rewind`], with its insertion and removal.
    fn register_rewind<T>(&mut self) -> &mut Self
    where
        T: Component + Rewind<Snapshot: Send + Sync> + Rebuild;

    /// Records a component or a resource by cloning it whenever Bevy has seen it change. It is not
    /// blended. Its `Entity` fields follow a revived entity if they are marked `#[entities]`.
    fn register_rewind_cloned<T: Component + Clone>(&mut self) -> &mut Self;

    /// As [`register_rewind`](Self::register_rewind), for a type that is not [`Rebuild`]. It cannot
    /// come back once the game has removed it.
    fn register_rewind_in_place<T>(&mut self) -> &mut Self
    where
        T: Component + Rewind<Snapshot: Send + Sync>;

    /// Records another crate's component or resource through an [`Adapter`], such as
    /// [`QuantizedTransform`](super::QuantizedTransform).
    fn register_rewind_with<A>(&mut self) -> &mut Self
    where
        A: Adapter<Value: Component + Default, State: Rewind<Snapshot: Send + Sync>> + 'static;

    /// Records a state, and any transition that is pending.
    ///
    /// A rewind sets the state without running `OnExit` or `OnEnter`, because it also undoes what
    /// they did. The states that are computed from it follow it. Entities that are scoped to it,
    /// as by `DespawnOnExit`, come and go with it even if they are not marked.
    fn register_rewind_state<S: FreelyMutableState>(&mut self) -> &mut Self;

    /// Leaves a type out of what a plain `despawn` saves, with no warning. It is for another
    /// crate's bookkeeping, such as an index into a table, which that crate makes again when the
    /// entity comes back. A type that is also registered still comes back from its record.
    fn never_save_on_despawn<T: Component>(&mut self) -> &mut Self;
}

pub trait Sealed {}

impl Sealed for App {}

impl RewindApp for App {
    fn register_rewind<T>(&mut self) -> &mut Self
    where
        T: Component + Rewind<Snapshot: Send + Sync> + Rebuild,
    {
        register_rebuilt::<T, Direct>(self)
    }

    fn register_rewind_cloned<T: Component + Clone>(&mut self) -> &mut Self {
        register_rebuilt::<T, CloneAlways>(self)
    }

    fn register_rewind_in_place<T>(&mut self) -> &mut Self
    where
        T: Component + Rewind<Snapshot: Send + Sync>,
    {
        register::<T, Direct>(self, || Presence::Kept)
    }

    fn register_rewind_with<A>(&mut self) -> &mut Self
    where
        A: Adapter<Value: Component + Default, State: Rewind<Snapshot: Send + Sync>> + 'static,
    {
        register_rebuilt::<A::Value, With<A>>(self)
    }

    fn register_rewind_state<S: FreelyMutableState>(&mut self) -> &mut Self {
        init_registry(self);
        states::add::<S>(self);
        register_as_text::<State<S>, Direct>(self);
        register_as_text::<PreviousState<S>, CloneAlways>(self);
        register_as_text::<NextState<S>, CloneAlways>(self)
    }

    fn never_save_on_despawn<T: Component>(&mut self) -> &mut Self {
        init_registry(self);
        let id = self.world_mut().register_component::<T>();
        self.world_mut().resource_mut::<Registry>().never_saved.insert(id);
        self
    }
}

/// Types may be registered before the plugin is added, and must still replace the built-in ones.
fn init_registry(app: &mut App) {
    if !app.world().contains_resource::<Registry>() {
        app.init_resource::<Registry>()
            .init_resource::<SourceStates>()
            .register_rewind::<Transform>();
        register_rebuilt::<ChildOf, CloneIfChanged>(app);
        #[cfg(feature = "file")]
        app.world_mut().resource_mut::<Registry>().stand_ins.push(stand_ins::parent_ids);
        register::<Children, SiblingOrder>(app, || Presence::Derived);
    }
}

/// For a type that cannot be seen into, of which the black box keeps the `Debug` text.
pub(crate) fn register_as_text<C, V>(app: &mut App) -> &mut App
where
    C: Component,
    V: Via<C, State: Rewind<Snapshot: Send + Sync + Debug>> + RebuildVia<C> + 'static,
{
    register_rebuilt::<C, V>(app);
    #[cfg(feature = "file")]
    app.world_mut().resource_mut::<Registry>().stand_ins.push(stand_ins::debug_text::<C, V>);
    app
}

fn register_rebuilt<C, V>(app: &mut App) -> &mut App
where
    C: Component,
    V: Via<C, State: Rewind<Snapshot: Send + Sync>> + RebuildVia<C> + 'static,
{
    register::<C, V>(app, || Presence::Rebuilt(V::rebuild))
}

fn register<C, V>(app: &mut App, presence: fn() -> Presence<C, SnapshotOf<C, V>>) -> &mut App
where
    C: Component,
    V: Via<C, State: Rewind<Snapshot: Send + Sync>> + 'static,
{
    init_registry(app);
    let registration = Registration {
        component: app.world_mut().register_component::<C>(),
        #[cfg(feature = "file")]
        type_name: core::any::type_name::<C>(),
        #[cfg(feature = "file")]
        load_clip: super::clips::ComponentClip::<C, V>::load,
        rebuilds: matches!(presence(), Presence::Rebuilt(_)),
        start: Arc::new(move |config, world| {
            ComponentPast::<C, V>::start(config, world, presence())
        }),
    };
    app.world_mut().resource_mut::<Registry>().insert(registration);
    app
}
