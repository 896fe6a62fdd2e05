//! What a file needs in order to make the target of a shared pointer again.

use super::shared::Handle;
use crate::state::schema::{Handles, Made};
use crate::state::{Maker, Restore, Rewind};
use alloc::boxed::Box;
use core::any::TypeId;

pub(super) fn handles<H: Handle>() -> Handles {
    Handles { is_weak: TypeId::of::<H>() == TypeId::of::<H::Weak>(), ..family::<H::Weak>() }
}

fn family<W: Handle>() -> Handles {
    Handles {
        family: TypeId::of::<W>(),
        is_weak: true,
        can_make: || W::Target::__rebuilder(Nothing).is_some(),
        make: |contents| {
            let strong = W::make(&mut |weak| {
                let mut snapshot = None;
                let weak = weak.map(|weak| Box::new(weak.clone()) as Made);
                contents(weak, &mut |from| {
                    snapshot = Some(<W::Weak as Handle>::Target::__read(from))
                });
                snapshot.expect("the lanes were read")
            });
            let strong = strong.expect("it was asked whether it can");
            let weak = Box::new(strong.weak());
            (Box::new(strong), weak)
        },
        dangling: || W::dangling().map(|weak| Box::new(weak) as Made),
        fill: |weak, from| {
            let target = weak.downcast_ref().and_then(W::target).expect("it was just made");
            W::Target::__restore_shared(&target, &W::Target::__read(from), Restore::EVERYTHING);
        },
    }
}

/// Finds out whether a type can be rebuilt.
struct Nothing;

impl<T: Rewind + ?Sized> Maker<T> for Nothing {
    type Made = ();

    fn sized(self, _: impl Fn(&T::Snapshot) -> T)
    where
        T: Sized,
    {
    }

    fn boxed(self, _: impl Fn(&T::Snapshot) -> Box<T>) -> Option<()> {
        Some(())
    }
}
