//! An owned component of a type that is known only at run time.

use super::{bevy_ecs, bevy_reflect};
use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use alloc::{boxed::Box, vec::Vec};
use bevy_ecs::ptr::{OwningPtr, Ptr};
use bevy_ecs::{component::ComponentId, prelude::*, world::WorldId};
use bevy_reflect::Reflect;
use core::{alloc::Layout, any::Any, ptr::NonNull};

/// A component type of one world.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    world: WorldId,
    id: ComponentId,
    layout: Layout,
    drop: Option<unsafe fn(OwningPtr<'_>)>,
}

impl Kind {
    pub fn of(world: &World, id: ComponentId) -> Self {
        let info = world.components().get_info(id).expect("an entity had it");
        Self { world: world.id(), id, layout: info.layout(), drop: info.drop() }
    }

    pub fn is_of(self, world: &World) -> bool {
        self.world == world.id()
    }

    pub fn id(self) -> ComponentId {
        self.id
    }

    pub fn size(self) -> usize {
        self.layout.size()
    }

    /// Whether it has this size and no destructor.
    pub fn is_plain_data_of(self, size: usize) -> bool {
        self.size() == size && self.drop.is_none()
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.world == other.world && self.id == other.id
    }
}

/// An owned component of any type.
pub struct Erased {
    /// Its `drop` is taken away when the value is moved out.
    kind: Kind,
    /// Allocated as a `Box` of the type would be.
    data: NonNull<u8>,
}

// SAFETY: it owns its value, and Bevy requires every component to be `Send` and `Sync`.
unsafe impl Send for Erased {}
// SAFETY: as above.
unsafe impl Sync for Erased {}

impl Erased {
    /// # Safety
    ///
    /// `value` must be of that kind, and its owner must forget it.
    pub(super) unsafe fn take(kind: Kind, value: Ptr<'_>) -> Self {
        let layout = kind.layout;
        let data = if layout.size() == 0 {
            core::ptr::without_provenance_mut(layout.align())
        } else {
            // SAFETY: the size is not zero.
            unsafe { alloc(layout) }
        };
        let data = NonNull::new(data).unwrap_or_else(|| handle_alloc_error(layout));
        // SAFETY: both have this layout, and `data` is new.
        unsafe { data.as_ptr().copy_from_nonoverlapping(value.as_ptr(), layout.size()) };
        Self { kind, data }
    }

    /// Takes over a component that has no bytes and no destructor, from an entity that is losing it.
    pub(super) fn of_marker(world: &World, entity: Entity, id: ComponentId) -> Option<Self> {
        let kind = Kind::of(world, id);
        let value = world.get_entity(entity).ok()?.get_by_id(id).ok()?;
        // SAFETY: it is of that kind. Dropping a value with no destructor is forgetting it, and
        // with no bytes it cannot be swapped out first.
        kind.is_plain_data_of(0).then(|| unsafe { Self::take(kind, value) })
    }

    pub(super) fn from_box(world: &World, value: Box<dyn Reflect>) -> Self {
        // `Reflect`'s own methods could name any type.
        let value: Box<dyn Any> = value;
        let id = world.components().get_id((*value).type_id()).expect("an entity had it");
        Self { kind: Kind::of(world, id), data: NonNull::from(Box::leak(value)).cast() }
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn address(&mut self) -> NonNull<u8> {
        self.data
    }

    /// Inserts them as one bundle, so that each one's hooks see all the others.
    pub fn insert_all(mut components: Vec<Self>, entity: &mut EntityWorldMut) {
        let is_at_home = |component: &Self| component.kind.is_of(entity.world());
        assert!(
            components.iter().all(is_at_home),
            "a component's id means nothing in another world"
        );
        let ids: Vec<_> = components.iter().map(|component| component.kind.id).collect();
        components.iter_mut().for_each(|component| component.kind.drop = None);
        // SAFETY: each value is valid, and was just given up.
        let values = components.iter().map(|component| unsafe { OwningPtr::new(component.data) });
        if !ids.is_empty() {
            // SAFETY: the ids were seen to be of this world, and describe the values in order.
            unsafe { entity.insert_by_ids(&ids, values) };
        }
    }
}

impl Drop for Erased {
    fn drop(&mut self) {
        if let Some(drop) = self.kind.drop {
            // SAFETY: the value is still owned, and this is its type's function.
            unsafe { drop(OwningPtr::new(self.data)) };
        }
        if self.kind.layout.size() != 0 {
            // SAFETY: it was allocated with this layout.
            unsafe { dealloc(self.data.as_ptr(), self.kind.layout) };
        }
    }
}
