use super::bevy_ecs;
use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use alloc::vec::Vec;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::ptr::{OwningPtr, Ptr, PtrMut};
use bevy_ecs::world::EntityWorldMut;
use core::{alloc::Layout, ptr::NonNull};

/// A component type of the game's world.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub id: ComponentId,
    pub layout: Layout,
    pub drop: Option<unsafe fn(OwningPtr<'_>)>,
}

impl Kind {
    pub fn of(components: &Components, id: ComponentId) -> Option<Self> {
        components.get_info(id).map(|info| Self { id, layout: info.layout(), drop: info.drop() })
    }
}

/// An owned component of any type. It never leaves the world that its id belongs to.
pub struct Erased {
    /// Its `drop` is taken away when the value is moved out.
    pub(super) kind: Kind,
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

    pub(super) fn as_mut(&mut self) -> PtrMut<'_> {
        // SAFETY: it points to a valid value, which is borrowed with `self`.
        unsafe { PtrMut::new(self.data) }
    }

    /// Inserts them as one bundle, so that each one's hooks see all the others.
    pub fn insert_all(mut components: Vec<Self>, entity: &mut EntityWorldMut) {
        let ids: Vec<_> = components.iter().map(|component| component.kind.id).collect();
        components.iter_mut().for_each(|component| component.kind.drop = None);
        // SAFETY: each value is valid, and was just given up.
        let values = components.iter().map(|component| unsafe { OwningPtr::new(component.data) });
        if !ids.is_empty() {
            // SAFETY: the ids are of this world, and describe the values in order.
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
