//! Undoes what a transition does to `DespawnOnExit` entities and their like, marked or not.

use super::engine::names::{self, TypeName};
use super::hidden::{Hidden, edit};
use super::registry::Registry;
use super::{RewindExempt, Rewindable, SourceStates, Switches, bevy_ecs, despawned, roster};
use alloc::{string::String, vec::Vec};
use bevy_ecs::{component::ComponentId, prelude::*};

/// On an unmarked entity that comes and goes with a recorded state. Its spawn and its despawn are
/// undone, and its components are not recorded.
#[derive(Component)]
#[component(on_despawn = despawned::on_despawn)]
pub struct StateBound;

/// How many transitions of recorded states lie before the present.
#[derive(Resource, Default)]
pub struct Transitions(pub u32);

/// Runs when a recorded state has changed, before Bevy acts on that.
pub fn on_transition(world: &mut World) {
    if world.resource::<SourceStates>().is_deriving || !world.contains_resource::<Switches>() {
        return;
    }
    let transitions = &mut world.resource_mut::<Transitions>().0;
    *transitions = transitions.wrapping_add(1);
    bind_scoped_entities(world);
    let switches = of_rewound_states(world, |base| !base.starts_with("Despawn"));
    Switches::watch_trees(world, entities_with(world, &switches));
}

/// Binding waits for a transition, or a rewind across one, so that it costs nothing otherwise.
pub fn bind_scoped_entities(world: &mut World) {
    let despawners = of_rewound_states(world, |base| base.starts_with("Despawn"));
    for entity in entities_with(world, &despawners) {
        let is_free = |it: EntityRef| {
            !(it.contains::<Rewindable>()
                || it.contains::<StateBound>()
                || it.contains::<RewindExempt>())
        };
        if world.get_entity(entity).is_ok_and(is_free) {
            roster::enroll_unmarked(world, entity);
            edit(world, entity, |entity| _ = entity.insert(StateBound));
        }
    }
}

/// The types that tie an entity to a state, and that pass a test.
pub fn components(world: &World, mut test: impl FnMut(TypeName) -> bool) -> Vec<ComponentId> {
    names::in_crate(world, "bevy_state", |name| name.path.ends_with("state_scoped") && test(name))
}

/// The names of the states and sub-states that a game sets, and has not registered.
pub fn unrecorded_states(world: &World) -> Vec<String> {
    let mut ids = names::in_crate(world, "bevy_state", |name| name.base == "NextState");
    ids.retain(|&id| !world.resource::<Registry>().records(id));
    ids.into_iter().map(|id| names::with_name(world, id, |name| name.parameters.into())).collect()
}

/// Any other state is recorded or computed.
fn of_rewound_states(world: &World, test: impl Fn(&str) -> bool) -> Vec<ComponentId> {
    let left_alone = unrecorded_states(world);
    components(world, |name| test(name.base) && !left_alone.iter().any(|it| it == name.parameters))
}

/// The entities in the game that have any of these components.
pub fn entities_with(world: &World, ids: &[ComponentId]) -> Vec<Entity> {
    let archetypes = world.archetypes().iter();
    let archetypes = archetypes.filter(|archetype| ids.iter().any(|&id| archetype.contains(id)));
    let entities = archetypes.flat_map(|archetype| archetype.entities()).map(|it| it.id());
    entities.filter(|&entity| world.get::<Hidden>(entity).is_none()).collect()
}
