//! A type of shared pointer and its `Weak`, for code that knows neither.

use super::Key;
use crate::state::impls::Handle;
use crate::state::{LaneReader, Restore, Rewind};
use alloc::boxed::Box;
use core::any::{Any, TypeId, type_name};
use core::{fmt, marker::PhantomData, panic::RefUnwindSafe};

/// Lends a reader of a target's lanes to a function.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&mut LaneReader<'_>);

/// A `handle` is of either type.
pub(crate) trait Family: Send + Sync + RefUnwindSafe {
    fn target_name(&self) -> &'static str;

    fn key(&self, handle: &dyn Any) -> Key;

    fn is_alive(&self, weak: &dyn Any) -> bool;

    fn weak(&self, handle: &dyn Any) -> Box<dyn Any>;

    fn strong(&self, weak: &dyn Any) -> Option<Box<dyn Any>>;

    /// As [`Handle::make`].
    fn make(&self, contents: &mut dyn FnMut(Option<&dyn Any>, Read<'_>)) -> Option<Box<dyn Any>>;

    /// Restores the cells of a target.
    fn restore(&self, handle: &dyn Any, from: &mut LaneReader<'_>);
}

impl fmt::Debug for dyn Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.target_name())
    }
}

/// That of the strong pointer `H`.
pub(crate) struct FamilyOf<H>(pub PhantomData<fn() -> H>);

fn downgrade<H: Handle>(handle: &dyn Any) -> H::Weak {
    let weak = handle.downcast_ref::<H>().map(H::weak).or_else(|| handle.downcast_ref().cloned());
    weak.expect("a handle is written as it was described")
}

impl<H: Handle> Family for FamilyOf<H> {
    fn target_name(&self) -> &'static str {
        type_name::<H::Target>()
    }

    fn key(&self, handle: &dyn Any) -> Key {
        (TypeId::of::<H::Weak>(), downgrade::<H>(handle).address())
    }

    fn is_alive(&self, weak: &dyn Any) -> bool {
        downgrade::<H>(weak).strong().is_some()
    }

    fn weak(&self, handle: &dyn Any) -> Box<dyn Any> {
        Box::new(downgrade::<H>(handle))
    }

    fn strong(&self, weak: &dyn Any) -> Option<Box<dyn Any>> {
        Some(Box::new(downgrade::<H>(weak).strong()?))
    }

    fn make(&self, contents: &mut dyn FnMut(Option<&dyn Any>, Read<'_>)) -> Option<Box<dyn Any>> {
        let made = H::make(&mut |weak| {
            let mut snapshot = None;
            contents(weak.map(|weak| weak as &dyn Any), &mut |from| {
                snapshot = Some(H::Target::__read(from));
            });
            snapshot.expect("the reader was lent")
        });
        Some(Box::new(made?))
    }

    fn restore(&self, handle: &dyn Any, from: &mut LaneReader<'_>) {
        if let Some(target) = downgrade::<H>(handle).target() {
            H::Target::__restore_shared(&target, &H::Target::__read(from), Restore::EVERYTHING);
        }
    }
}
