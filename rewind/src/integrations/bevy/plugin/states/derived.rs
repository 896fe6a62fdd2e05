//! Makes computed states and sub-states follow a recorded state.
//!
//! Their types are not known here, and only Bevy's transition schedule can work them out. So that
//! runs once more, with nothing else for it to act on.

use super::aliases::Aliases;
use super::engine::names;
use super::erased::{Erased, Saved};
use super::hidden::{OutOfSight, edit};
use super::registry::Registry;
use super::warnings::warn_once;
use super::{bevy_ecs, bevy_state, scoped};
use alloc::{vec, vec::Vec};
use bevy_ecs::{change_detection::Tick, component::ComponentId, prelude::*};
use bevy_state::state::{State, StateTransition, StateTransitionEvent, States};
use core::mem;

/// The states that were registered.
#[derive(Resource, Default)]
pub struct SourceStates {
    sources: Vec<SourceState>,
    /// Whether the transition schedule is running only for the derived states.
    pub(super) is_deriving: bool,
}

#[derive(Clone, Copy)]
struct SourceState {
    resource: ComponentId,
    announce: fn(&mut World),
    retract: fn(&mut World),
}

impl SourceStates {
    /// Returns whether it is new.
    pub(super) fn insert<S: States>(&mut self, world: &mut World) -> bool {
        let resource = world.register_component::<State<S>>();
        let is_new = self.sources.iter().all(|source| source.resource != resource);
        if is_new {
            self.sources.push(SourceState {
                resource,
                announce: announce::<S>,
                retract: retract::<S>,
            });
        }
        is_new
    }

    /// Runs `restore`, and then updates the states that depend on one that it changed.
    pub fn follow<R>(world: &mut World, restore: impl FnOnce(&mut World) -> R) -> R {
        let before = Self::last_changes(world);
        let result = restore(world);
        let sources = world.resource::<Self>().sources.iter().copied();
        let changes = before.into_iter().zip(Self::last_changes(world));
        let changed = sources.zip(changes).filter(|(_, (before, after))| before != after);
        let changed: Vec<_> = changed.map(|(source, _)| source).collect();
        if !changed.is_empty() && may_have_derived_states(world) {
            changed.iter().for_each(|source| (source.announce)(world));
            warn_of_sub_states(world, derive);
            changed.iter().for_each(|source| (source.retract)(world));
        }
        result
    }

    fn last_changes(world: &World) -> Vec<Option<Tick>> {
        let sources = world.resource::<Self>().sources.iter();
        sources
            .map(|it| Some(world.get_resource_change_ticks_by_id(it.resource)?.changed))
            .collect()
    }
}

/// A transition to the same state, which Bevy passes on to the dependent states and to nothing else.
fn announce<S: States>(world: &mut World) {
    let state = world.get_resource::<State<S>>().map(|state| state.get().clone());
    let exited = state.clone();
    let event =
        StateTransitionEvent { exited, entered: state, allow_same_state_transitions: false };
    world.write_message(event);
}

fn retract<S: States>(world: &mut World) {
    if let Some(mut events) = world.get_resource_mut::<Messages<StateTransitionEvent<S>>>() {
        events.bypass_change_detection().clear();
    }
}

fn may_have_derived_states(world: &World) -> bool {
    let states = names::in_crate(world, "bevy_state", |name| name.base == "State");
    states.into_iter().any(|id| !world.resource::<Registry>().records(id))
}

/// One that `derive` inserts or removes has lost its value and its scoped entities.
fn warn_of_sub_states(world: &mut World, derive: fn(&mut World)) {
    let unrecorded = scoped::unrecorded_states(world);
    let ids = names::in_crate(world, "bevy_state", |name| {
        name.base == "State" && unrecorded.iter().any(|it| it == name.parameters)
    });
    let existed: Vec<_> = ids.iter().map(|&id| world.contains_resource_by_id(id)).collect();
    derive(world);
    for (id, existed) in ids.into_iter().zip(existed) {
        if world.contains_resource_by_id(id) != existed {
            let problem = "follows a rewound state, but without its value or its scoped entities: \
                register it with `register_rewind_state`";
            warn_once(&mut world.into(), id, problem);
        }
    }
}

fn derive(world: &mut World) {
    let set_aside = set_transitions_aside(world);
    let scoped = scoped::entities_with(world, &scoped::components(world, |_| true));
    scoped.iter().for_each(|&entity| edit(world, entity, |it| _ = it.insert(OutOfSight)));
    world.resource_mut::<SourceStates>().is_deriving = true;

    _ = world.try_schedule_scope(StateTransition, |world, schedule| {
        // Among them are `OnEnter` and `OnExit`.
        let others = mem::take(&mut *world.resource_mut::<Schedules>());
        schedule.run(world);
        *world.resource_mut::<Schedules>() = others;
    });

    world.resource_mut::<SourceStates>().is_deriving = false;
    scoped.iter().for_each(|&entity| edit(world, entity, |it| _ = it.remove::<OutOfSight>()));
    for (entity, resource) in set_aside {
        let resource = resource.into_value(world, &Aliases::default());
        edit(world, entity, |entity| Erased::insert_all(vec![resource], entity));
    }
}

/// Takes out every `NextState`, which must stay pending, and `PreviousState`, which must stay true.
fn set_transitions_aside(world: &mut World) -> Vec<(Entity, Saved)> {
    let is_transition = |name: names::TypeName| ["NextState", "PreviousState"].contains(&name.base);
    let ids = names::in_crate(world, "bevy_state", is_transition);
    let take = |id| {
        let entity = world.resource_entities().get(id)?;
        let saved = Saved::of(&mut (&mut *world).into(), entity, id)?;
        world.entity_mut(entity).remove_by_id(id);
        Some((entity, saved))
    };
    ids.into_iter().filter_map(take).collect()
}
