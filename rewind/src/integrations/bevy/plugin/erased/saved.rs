//! What the rest of the plugin asks for: save a component, and make it fit to insert again.

use super::copier::Copier;
use super::relationships;
use super::value::Erased;
use super::{aliases::Aliases, aliases::Mapper, bevy_ecs, bevy_reflect};
use alloc::{boxed::Box, collections::BTreeMap};
use bevy_ecs::{
    component::ComponentId, prelude::*, reflect::ReflectFromWorld, world::DeferredWorld,
};
use bevy_reflect::PartialReflect;
use core::mem;

/// A [`Copier`] for each type that has needed one.
#[derive(Resource, Default)]
pub struct Copiers(BTreeMap<ComponentId, Copier>);

/// A component that has left the world.
pub enum Saved {
    Value(Erased),
    /// To be applied to a value from `FromWorld`, which a hook cannot make.
    Fields(Box<dyn PartialReflect>, ReflectFromWorld),
}

impl Saved {
    /// Saves a component that is about to be dropped, if it is cloneable, a mere marker or a mere
    /// relationship.
    pub fn of(world: &mut DeferredWorld, entity: Entity, id: ComponentId) -> Option<Self> {
        let copy = Erased::of_marker(world, entity, id)
            .or_else(|| relationships::copy_if_bare(world, entity, id));
        match copy {
            Some(copy) => Some(Self::Value(copy)),
            None => with_copier(world, id, |copier, world| copier.clone_of(world, entity)),
        }
    }

    /// What it owns on the heap is not known.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Value(value) => value.kind().size(),
                Self::Fields(fields, _) => size_of_val(&**fields),
            }
    }

    /// The value, with the fields that Bevy knows to be entities brought up to date.
    pub fn into_value(self, world: &mut World, aliases: &Aliases) -> Erased {
        let map = |id| aliases.resolve(id);
        match self {
            Self::Value(value) if value.kind().size() == 0 => value,
            Self::Value(mut value) => {
                let id = value.kind().id();
                match with_copier(&mut world.into(), id, |it, _| it.mapped(&mut value, map)) {
                    Some(Self::Value(mapped)) => mapped,
                    _ => value,
                }
            }
            Self::Fields(fields, from_world) => {
                let mut value = from_world.from_world(world);
                value.apply(&*fields);
                let registry = world.resource::<AppTypeRegistry>().read();
                let type_id = value.as_any().type_id();
                if let Some(component) = registry.get_type_data::<ReflectComponent>(type_id) {
                    component.map_entities(&mut *value, &mut Mapper(map));
                }
                Erased::from_box(world, value)
            }
        }
    }
}

fn with_copier<R>(
    world: &mut DeferredWorld,
    id: ComponentId,
    work: impl FnOnce(&mut Copier, &mut DeferredWorld) -> R,
) -> R {
    let mut copiers = mem::take(&mut world.resource_mut::<Copiers>().0);
    let result = work(copiers.entry(id).or_insert_with(|| Copier::new(world, id)), world);
    world.resource_mut::<Copiers>().0 = copiers;
    result
}
