//! Reads and writes relationships whose types are not known here, through Bevy's accessors.

use super::bevy_ecs;
use super::value::{Erased, Kind};
use alloc::vec::Vec;
use bevy_ecs::{component::ComponentId, prelude::*, relationship::RelationshipAccessor};

/// A `RelationshipTarget` component, such as `Children`.
pub struct SourceList {
    /// The component that each source has.
    pub relationship: ComponentId,
    pub is_linked_spawn: bool,
    pub sources: Vec<Entity>,
}

fn accessor(world: &World, id: ComponentId) -> Option<RelationshipAccessor> {
    world.components().get_info(id)?.relationship_accessor().copied()
}

fn component_ids(world: &World, entity: Entity) -> impl Iterator<Item = ComponentId> {
    let location = world.get_entity(entity).ok().map(|entity| entity.location());
    location.into_iter().flat_map(|it| world.archetypes()[it.archetype_id].iter_components())
}

/// Whether this is either side of a relationship.
pub fn is_either_side(world: &World, id: ComponentId) -> bool {
    accessor(world, id).is_some()
}

/// Every list of which this entity is the target.
pub fn lists(world: &World, target: Entity) -> impl Iterator<Item = SourceList> {
    component_ids(world, target).filter_map(move |id| list(world, target, id))
}

fn list(world: &World, target: Entity, id: ComponentId) -> Option<SourceList> {
    let RelationshipAccessor::RelationshipTarget { iter, linked_spawn, relationship, .. } =
        accessor(world, id)?
    else {
        return None;
    };
    let value = world.get_entity(target).ok()?.get_by_id(id).ok()?;
    // SAFETY: the value is of the type that this accessor was made for.
    let sources = unsafe { iter(value) }.collect();
    Some(SourceList { relationship, is_linked_spawn: linked_spawn, sources })
}

/// The entities that point at `target` with this relationship, in order.
pub fn sources(world: &World, target: Entity, relationship: ComponentId) -> Vec<Entity> {
    let list =
        accessor(world, relationship).and_then(|it| list(world, target, it.counterpart_id()));
    list.map_or_else(Vec::new, |list| list.sources)
}

fn target_offset(world: &World, id: ComponentId) -> Option<usize> {
    match accessor(world, id)? {
        RelationshipAccessor::Relationship { entity_field_offset, .. } => Some(entity_field_offset),
        RelationshipAccessor::RelationshipTarget { .. } => None,
    }
}

/// Each relationship that this entity has, and its target.
pub fn targets(world: &World, source: Entity) -> impl Iterator<Item = (ComponentId, Entity)> {
    component_ids(world, source).filter_map(move |id| {
        let offset = target_offset(world, id)?;
        let value = world.entity(source).get_by_id(id).ok()?;
        // SAFETY: the accessor promises an `Entity` at this offset.
        Some((id, unsafe { value.as_ptr().add(offset).cast::<Entity>().read_unaligned() }))
    })
}

/// Copies a relationship that holds nothing but its target, whether or not it is `Clone`.
pub(super) fn copy_if_bare(world: &World, source: Entity, id: ComponentId) -> Option<Erased> {
    target_offset(world, id)?;
    let kind = Kind::of(world, id);
    let value = world.get_entity(source).ok()?.get_by_id(id).ok()?;
    // SAFETY: it is of that kind. It owns nothing, and `Relationship::from` lets anyone make the
    // same value, so the original need not be forgotten.
    kind.is_plain_data_of(size_of::<Entity>()).then(|| unsafe { Erased::take(kind, value) })
}

/// Points a saved relationship at `target`.
pub fn retarget(world: &World, relationship: &mut Erased, target: Entity) {
    let kind = relationship.kind();
    assert!(kind.is_of(world), "a component's id means nothing in another world");
    if let Some(offset) = target_offset(world, kind.id()) {
        // SAFETY: the accessor promises an `Entity` at this offset, and the value is ours.
        unsafe { relationship.address().add(offset).cast::<Entity>().write_unaligned(target) };
    }
}
