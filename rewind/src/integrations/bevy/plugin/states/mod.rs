//! Bevy's states: pending transitions, the states that follow from others, and scoped entities.

mod derived;
mod scoped;
mod switches;

use super::{
    RewindExempt, RewindSystems, Rewindable, Rewinder, aliases, bevy_app, bevy_ecs, bevy_state,
    control, despawned, engine, erased, hidden, moment, registry, roster, warnings,
};
use bevy_app::{App, First};
use bevy_ecs::prelude::*;
use bevy_state::state::{
    FreelyMutableState, NextState, StateTransition, StateTransitionEvent, StateTransitionSystems,
    setup_state_transitions_in_world,
};

pub use derived::SourceStates;
pub use scoped::{StateBound, Transitions, bind_scoped_entities};
pub use switches::Switches;

/// Adds what a recorded state needs besides its resources.
pub fn add<S: FreelyMutableState>(app: &mut App) {
    if !app.world_mut().resource_scope(|world, mut it: Mut<SourceStates>| it.insert::<S>(world)) {
        return;
    }
    // `StatesPlugin` may come later, and would not order a schedule that exists.
    setup_state_transitions_in_world(app.world_mut());
    let hold_back = hold_back_transition::<S>.after(control::play);
    let on_transition = scoped::on_transition
        .run_if(resource_exists_and_changed::<Messages<StateTransitionEvent<S>>>)
        .after(StateTransitionSystems::DependentTransitions)
        .before(StateTransitionSystems::ExitSchedules);
    app.add_systems(First, hold_back.in_set(RewindSystems::Playback))
        .add_systems(StateTransition, on_transition);
}

/// A transition that was pending at the playhead must happen only if the game goes on from there.
fn hold_back_transition<S: FreelyMutableState>(
    rewinder: Res<Rewinder>,
    next: Option<ResMut<NextState<S>>>,
) {
    if let Some(mut next) = next
        && rewinder.is_rewound()
        && !matches!(*next, NextState::Unchanged)
    {
        next.reset();
    }
}
