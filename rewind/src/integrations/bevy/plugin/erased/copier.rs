//! Clones a component by lending it to a scratch world, where Bevy's cloner may run.

use super::bevy_ecs;
use super::cloning::{Outcome, ScratchWorlds};
use super::saved::Saved;
use super::value::{Erased, Kind};
use bevy_ecs::bundle::{BundleFromComponents, DynamicBundle};
use bevy_ecs::component::{ComponentId, Components, ComponentsRegistrator, StorageType};
use bevy_ecs::ptr::{MovingPtr, OwningPtr};
use bevy_ecs::{prelude::*, world::DeferredWorld};
use core::{mem::MaybeUninit, ptr::NonNull};

/// Clones values of one type. It holds none between calls.
pub struct Copier {
    kind: Kind,
    worlds: ScratchWorlds,
    /// Its clone function has panicked for want of the game's world, and is not tried again.
    has_failed: bool,
}

impl Copier {
    pub fn new(game: &World, id: ComponentId) -> Self {
        let mut worlds = ScratchWorlds::new(game, id);
        let forgotten = worlds.private.register_bundle::<Forgotten>();
        assert_eq!(forgotten.explicit_components(), [worlds.component]);
        Self { kind: Kind::of(game, id), worlds, has_failed: false }
    }

    /// Clones an entity's component. The borrow is exclusive so that nobody sees it gone.
    pub fn clone_of(&mut self, world: &mut DeferredWorld, entity: Entity) -> Option<Saved> {
        assert!(self.kind.is_of(world), "a copier serves one world");
        let home: *const u8 =
            world.get_entity(entity).ok()?.get_by_id(self.kind.id()).ok()?.as_ptr();
        // SAFETY: it is of this kind, it points into the world's own storage, and the whole world
        // is borrowed. The clone function gets only a shared reference, so even an immutable
        // component comes back with no change but those that Bevy's own cloner would allow.
        unsafe { self.clone_at(NonNull::new(home.cast_mut())?, |id| id) }
    }

    /// Maps the fields that Bevy knows to be entities, which it only does while cloning.
    pub fn mapped(
        &mut self,
        value: &mut Erased,
        map: impl FnMut(Entity) -> Entity,
    ) -> Option<Saved> {
        assert!(self.kind == value.kind(), "a copier serves one type");
        // SAFETY: it is of this kind, and borrowed exclusively.
        unsafe { self.clone_at(value.address(), map) }
    }

    /// # Safety
    ///
    /// `home` must hold a value of this copier's kind, be writable, and have no other user.
    unsafe fn clone_at(
        &mut self,
        home: NonNull<u8>,
        map: impl FnMut(Entity) -> Entity,
    ) -> Option<Saved> {
        if self.has_failed {
            return None;
        }
        let ScratchWorlds { component, source, target, .. } = self.worlds;
        let mut holder = self.worlds.private.entity_mut(source);
        // SAFETY: the type is right, and the loan gives the value back before this returns.
        unsafe { holder.insert_by_id(component, OwningPtr::new(home)) };
        let loan = Loan { copier: self, home };
        let outcome = loan.copier.worlds.clone_source(map);
        drop(loan);

        match outcome {
            Outcome::Finished => {
                let mut holder = self.worlds.private.entity_mut(target);
                // SAFETY: the type is right, and the world forgets the clone next.
                let clone = unsafe { Erased::take(self.kind, holder.get_by_id(component).ok()?) };
                _ = holder.take::<Forgotten>();
                Some(Saved::Value(clone))
            }
            Outcome::Fields(fields, from_world) => Some(Saved::Fields(fields, from_world)),
            Outcome::NeedsTheGame => {
                self.has_failed = true;
                None
            }
        }
    }
}

/// Moves a value back to where it came from, even if cloning it panics.
struct Loan<'a> {
    copier: &'a mut Copier,
    home: NonNull<u8>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Copier { kind, worlds, .. } = self.copier;
        let mut holder = worlds.private.entity_mut(worlds.source);
        let value = holder.get_by_id(worlds.component).expect("nobody else has had this world");
        // SAFETY: `home` is the place that this value was moved out of, and is still borrowed.
        unsafe { self.home.as_ptr().copy_from_nonoverlapping(value.as_ptr(), kind.size()) };
        _ = holder.take::<Forgotten>();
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
