//! Tells Bevy's types by their names: those of crates that the plugin must not depend on, such as
//! the renderer's, and generic ones whose parameters it cannot know.

use super::bevy_ecs;
use alloc::vec::Vec;
use bevy_ecs::{component::ComponentId, prelude::*};

/// A type's name in parts, as `path::base<parameters>`.
#[derive(Clone, Copy)]
pub struct TypeName<'a> {
    pub path: &'a str,
    pub base: &'a str,
    pub parameters: &'a str,
}

pub fn with_name<R>(world: &World, id: ComponentId, look: impl FnOnce(TypeName) -> R) -> R {
    let name = world.components().get_name(id);
    let name = name.as_deref().unwrap_or_default();
    let (outer, parameters) = name.split_once('<').unwrap_or((name, ">"));
    let (path, base) = outer.rsplit_once("::").unwrap_or(("", outer));
    look(TypeName { path, base, parameters: parameters.strip_suffix('>').unwrap_or(parameters) })
}

pub fn is_any_of(world: &World, id: ComponentId, bases: &[&str]) -> bool {
    with_name(world, id, |name| bases.contains(&name.base))
}

/// The components of an entity that have one of these names.
pub fn on_entity(world: &World, entity: Entity, bases: &[&str]) -> Vec<ComponentId> {
    let Ok(entity) = world.get_entity(entity) else { return Vec::new() };
    entity.archetype().iter_components().filter(|&id| is_any_of(world, id, bases)).collect()
}

/// The types of one of Bevy's crates that the world knows, and that pass a test.
pub fn in_crate(
    world: &World,
    crate_name: &str,
    mut test: impl FnMut(TypeName) -> bool,
) -> Vec<ComponentId> {
    let ids = (0..world.components().len()).map(ComponentId::new);
    let mut passes =
        |name: TypeName| name.path.split("::").next() == Some(crate_name) && test(name);
    ids.filter(|&id| with_name(world, id, &mut passes)).collect()
}
