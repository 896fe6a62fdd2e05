//! Keeps a cancelled playback from the `Changed` and `Added` filters of the fixed schedules.
//!
//! Systems that ran during the playback must hear that the present is back, so restored components
//! stay marked. The fixed schedules saw none of it, and for their next run the marks are taken off.

use super::family::follows_time;
use super::registry::Registry;
use super::{Rewindable, bevy_ecs};
use alloc::vec::Vec;
use bevy_ecs::change_detection::{ComponentTicks, Tick};
use bevy_ecs::{component::ComponentId, prelude::*, resource::IsResource};
use core::mem;

#[derive(Resource, Default)]
pub struct PresentTicks {
    /// Those of every recorded component, during a playback that has left the present.
    noted: Vec<(Entity, ComponentId, ComponentTicks)>,
    /// From a cancel until the end of the next fixed tick.
    masks: Vec<Mask>,
}

struct Mask {
    entity: Entity,
    component: ComponentId,
    /// What the component has. If not, the game has changed it since.
    changed: Tick,
    /// What it will be given in exchange.
    other: ComponentTicks,
}

/// As the playhead leaves the present.
pub fn note(world: &mut World) {
    if !world.resource::<PresentTicks>().noted.is_empty() {
        return;
    }
    // An earlier playback's marks may still be waiting for a fixed tick.
    exchange(world);
    let marker = world.register_component::<Rewindable>();
    let resource = world.register_component::<IsResource>();
    let mut noted = Vec::new();
    let archetypes = world.archetypes().iter();
    for archetype in archetypes.filter(|it| it.contains(marker) || it.contains(resource)) {
        let ids = world.resource::<Registry>().entries.iter().map(|entry| entry.component);
        for id in ids.filter(|&id| archetype.contains(id)) {
            let entities = archetype.entities().iter().map(|it| world.entity(it.id()));
            noted.extend(
                entities.filter_map(|it| Some((it.id(), id, it.get_change_ticks_by_id(id)?))),
            );
        }
    }
    exchange_back(world);
    world.resource_mut::<PresentTicks>().noted = noted;
}

/// As a playback ends.
pub fn end_playback(world: &mut World, is_back_in_the_present: bool) {
    let noted = mem::take(&mut world.resource_mut::<PresentTicks>().noted);
    if !is_back_in_the_present {
        return;
    }
    let mask = |(entity, component, other): (Entity, ComponentId, ComponentTicks)| {
        let changed = world.get_entity(entity).ok()?.get_change_ticks_by_id(component)?.changed;
        let is_restored = follows_time(world, entity) || world.get::<IsResource>(entity).is_some();
        (is_restored && changed != other.changed).then_some(Mask {
            entity,
            component,
            changed,
            other,
        })
    };
    let masks: Vec<_> = noted.into_iter().filter_map(mask).collect();
    world.resource_mut::<PresentTicks>().masks.extend(masks);
}

pub fn has_masks(ticks: Res<PresentTicks>) -> bool {
    !ticks.masks.is_empty()
}

/// Bevy lets nobody set the ticks of an immutable component, which therefore stays marked.
pub fn exchange(world: &mut World) {
    let mut masks = mem::take(&mut world.resource_mut::<PresentTicks>().masks);
    masks.retain_mut(|mask| {
        let component = world.get_mut_by_id(mask.entity, mask.component);
        let Some(mut component) = component.filter(|it| it.last_changed() == mask.changed) else {
            return false;
        };
        let own = ComponentTicks { added: component.added(), changed: mask.changed };
        component.set_last_added(mask.other.added);
        component.set_last_changed(mask.other.changed);
        mask.changed = mem::replace(&mut mask.other, own).changed;
        true
    });
    world.resource_mut::<PresentTicks>().masks = masks;
}

pub fn exchange_back(world: &mut World) {
    exchange(world);
    world.resource_mut::<PresentTicks>().masks = Vec::new();
}
