use super::aliases::Mapper;
use super::bevy_ecs;
use super::value::{Erased, Kind};
use alloc::collections::BTreeMap;
use bevy_ecs::bundle::{BundleFromComponents, DynamicBundle};
use bevy_ecs::component::{ComponentId, Components, ComponentsRegistrator, StorageType};
use bevy_ecs::ptr::{MovingPtr, OwningPtr, PtrMut};
use bevy_ecs::{entity::EntityCloner, prelude::*, world::DeferredWorld};
use core::mem::MaybeUninit;

/// A [`Copier`] for each type that has needed one. They hold nothing between calls.
#[derive(Default)]
pub struct Copiers(BTreeMap<ComponentId, Copier>);

impl Copiers {
    /// Saves a component of an entity that is being despawned, if it is cloneable or a mere marker.
    pub fn save(
        &mut self,
        world: &mut DeferredWorld,
        entity: Entity,
        id: ComponentId,
    ) -> Option<Erased> {
        let kind = Kind::of(world.components(), id)?;
        if kind.layout.size() == 0 && kind.drop.is_none() {
            let value = world.entity(entity).get_by_id(id).ok()?;
            // SAFETY: it is of that type. Despawning a value with no drop is forgetting it, and
            // with no bytes it cannot be swapped out first.
            return Some(unsafe { Erased::take(kind, value) });
        }
        let copier = self.of(world, kind);
        let world = world.as_unsafe_world_cell();
        // SAFETY: the whole world is borrowed, and the value is only moved out and back.
        let mut value = unsafe { world.get_entity(entity).ok()?.get_mut_assume_mutable_by_id(id) };
        let value = value.as_mut().ok()?.bypass_change_detection().reborrow();
        // SAFETY: the copier and the value are of the same kind.
        unsafe { copier.clone(value, |id| id) }
    }

    /// Maps the fields that Bevy knows to be entities, which it only does while cloning.
    pub fn map_entities(
        &mut self,
        world: &World,
        component: &mut Erased,
        map: impl FnMut(Entity) -> Entity,
    ) {
        if component.kind.layout.size() == 0 {
            return;
        }
        let copier = self.of(world, component.kind);
        // SAFETY: the copier and the value are of the same kind.
        if let Some(mapped) = unsafe { copier.clone(component.as_mut(), map) } {
            *component = mapped;
        }
    }

    fn of(&mut self, world: &World, kind: Kind) -> &mut Copier {
        self.0.entry(kind.id).or_insert_with(|| Copier::new(world, kind))
    }
}

/// A world that knows one component type, without its hooks and requirements. A value is moved into
/// it, cloned there by Bevy, and moved back.
struct Copier {
    kind: Kind,
    world: World,
    /// The type's id in that world.
    id: ComponentId,
}

impl Copier {
    fn new(game: &World, kind: Kind) -> Self {
        let mut world = World::new();
        // A type that is not `Clone` may still be cloned through reflection.
        if let Some(registry) = game.get_resource::<AppTypeRegistry>() {
            world.insert_resource(registry.clone());
        }
        let descriptor = game.components().get_descriptor(kind.id).expect("an entity had it");
        let id = world.register_component_with_descriptor(descriptor.into_owned());
        assert_eq!(world.register_bundle::<Forgotten>().explicit_components(), [id]);
        Self { kind, world, id }
    }

    /// # Safety
    ///
    /// `value` must be of this copier's kind.
    unsafe fn clone(
        &mut self,
        value: PtrMut<'_>,
        mut map: impl FnMut(Entity) -> Entity,
    ) -> Option<Erased> {
        let home = value.as_ptr();
        let [source, target] = [(); 2].map(|()| self.world.spawn_empty().id());
        // SAFETY: the type is right, and the loan gives the value back before `value` expires.
        unsafe { self.world.entity_mut(source).insert_by_id(self.id, value.promote()) };
        let loan = Loan { copier: self, holder: source, home };

        // The cloner first asks where the source goes. Every later id is one of the game's.
        let mut first = Some(target);
        let mut mapper = Mapper(|id| first.take().unwrap_or_else(|| map(id)));
        let world = &mut loan.copier.world;
        EntityCloner::default().clone_entity_mapped(world, source, &mut mapper);
        drop(loan);

        let clone = self.world.entity(target).get_by_id(self.id).ok();
        // SAFETY: the type is right, and the world forgets the clone next.
        let clone = clone.map(|clone| unsafe { Erased::take(self.kind, clone) });
        self.forget(target);
        // Or its log of removals would grow for ever.
        self.world.clear_trackers();
        clone
    }

    fn forget(&mut self, holder: Entity) {
        let mut holder = self.world.entity_mut(holder);
        _ = holder.take::<Forgotten>();
        holder.despawn();
    }
}

/// Moves a value back to where it came from, even if cloning it panics.
struct Loan<'a> {
    copier: &'a mut Copier,
    holder: Entity,
    home: *mut u8,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Ok(value) = self.copier.world.entity(self.holder).get_by_id(self.copier.id) {
            let size = self.copier.kind.layout.size();
            // SAFETY: `home` is the place that this value was moved out of, and is still borrowed.
            unsafe { self.home.copy_from_nonoverlapping(value.as_ptr(), size) };
        }
        self.copier.forget(self.holder);
    }
}

/// Stands for a copier's type, the last that its world registered. Taking it from an entity is the
/// one way to remove a component of unknown type without dropping it.
struct Forgotten;

fn last_registered(components: &Components) -> Option<ComponentId> {
    components.num_registered().checked_sub(1).map(ComponentId::new)
}

// SAFETY: it is never inserted, and `Copier::new` checks the id that its world keeps for it.
unsafe impl Bundle for Forgotten {
    fn component_ids(
        components: &mut ComponentsRegistrator,
    ) -> impl Iterator<Item = ComponentId> + use<> {
        last_registered(components).into_iter()
    }

    fn get_component_ids(components: &Components) -> impl Iterator<Item = Option<ComponentId>> {
        core::iter::once(last_registered(components))
    }
}

// SAFETY: it asks for one value, as it has one id.
unsafe impl BundleFromComponents for Forgotten {
    unsafe fn from_components<T, F>(context: &mut T, next: &mut F) -> Self
    where
        F: for<'a> FnMut(&'a mut T) -> OwningPtr<'a>,
    {
        next(context);
        Self
    }
}

impl DynamicBundle for Forgotten {
    type Effect = ();

    unsafe fn get_components(_: MovingPtr<'_, Self>, _: &mut impl FnMut(StorageType, OwningPtr)) {
        unreachable!("it is never inserted");
    }

    unsafe fn apply_effect(_: MovingPtr<'_, MaybeUninit<Self>>, _: &mut EntityWorldMut) {}
}
