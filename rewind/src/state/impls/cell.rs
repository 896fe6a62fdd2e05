//! Cells, locks and atomics. The snapshot of each is that of its contents.

use super::{same_blend, same_snapshot, viewed_as};
use crate::state::schema::Shape;
use crate::state::{Maker, Packing, Rebuild, Restore, Rewind, Schema, ShapeId, offers_rebuild};
use core::any::type_name;
use core::cell::{Cell, RefCell};
use core::sync::atomic::{self, Ordering::SeqCst};

fn cell_shape<T: Rewind + ?Sized>(schema: &mut Schema, packing: Packing) -> ShapeId {
    let contents = T::__shape(schema, packing);
    schema.add(Shape::Cell(contents))
}

macro_rules! cell {
    (
        [$($bounds:tt)*] [$($sized_bounds:tt)*] $type:ident, |$this:ident| $read:expr,
        |$snapshot:ident, $restore:ident| $write:expr
    ) => {
        impl<T: Rewind + $($bounds)*> Rewind for $type<T> {
            same_snapshot!(T);
            viewed_as!(T, |$this| $read);
            offers_rebuild!(|maker| {
                struct InCell<M>(M);

                impl<T: Rewind + $($bounds)*, M: Maker<$type<T>>> Maker<T> for InCell<M> {
                    type Made = M::Made;

                    fn sized(self, rebuild: impl Fn(&T::Snapshot) -> T + 'static) -> M::Made
                    where
                        T: Sized,
                    {
                        self.0.sized(move |snapshot| $type::new(rebuild(snapshot)))
                    }
                }

                T::__rebuilder(InCell(maker))
            });

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                cell_shape::<T>(schema, packing)
            }

            #[inline]
            fn __restore(&mut self, snapshot: &T::Snapshot, restore: Restore<'_>) {
                self.__restore_shared(snapshot, restore);
            }

            #[inline]
            fn __restore_shared(&self, $snapshot: &T::Snapshot, $restore: Restore<'_>) {
                let $this = self;
                $write;
            }
        }

        impl<T: Rewind + Rebuild + $($sized_bounds)*> Rebuild for $type<T> {
            #[inline]
            fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
                Self::new(T::rebuild(snapshot))
            }
        }

        same_blend!([$($bounds)*] $type<T>);
    };
}

cell!([Copy] [Copy] Cell, |cell| &cell.get(), |snapshot, restore| {
    let mut value = cell.get();
    restore.held(&mut value, snapshot);
    cell.set(value)
});

cell!(
    [?Sized] [] RefCell,
    |cell| &cell.try_borrow().unwrap_or_else(|_| borrowed::<T>("record", "mutably borrowed")),
    |snapshot, restore| {
        let value = cell.try_borrow_mut();
        restore.held::<T>(&mut value.unwrap_or_else(|_| borrowed::<T>("restore", "borrowed")), snapshot)
    }
);

#[cold]
fn borrowed<T: ?Sized>(action: &str, state: &str) -> ! {
    panic!(
        "cannot {action} a `RefCell<{}>` while it is {state}: end the borrow before the call, or \
         mark a handle that points back at its owner `#[rewind(clone)]`",
        type_name::<T>()
    )
}

#[cfg(feature = "std")]
mod lock {
    use super::{Maker, Packing, Rebuild, Restore, Rewind, Schema, ShapeId, offers_rebuild};
    use super::{cell_shape, same_blend, same_snapshot, type_name, viewed_as};
    use std::sync::{Mutex, RwLock, TryLockError, TryLockResult};
    use std::{thread, time::Duration};

    cell!([?Sized] [] Mutex, |lock| &acquire::<Self, _>(|| lock.try_lock()), |snapshot, restore| {
        restore.held::<T>(&mut acquire::<Self, _>(|| lock.try_lock()), snapshot)
    });

    cell!([?Sized] [] RwLock, |lock| &acquire::<Self, _>(|| lock.try_read()), |snapshot, restore| {
        restore.held::<T>(&mut acquire::<Self, _>(|| lock.try_write()), snapshot)
    });

    const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
    const PATIENCE: Duration = Duration::from_secs(2);

    /// Waits for another thread, but not for ever: the holder may be this one, and std cannot tell.
    #[inline]
    fn acquire<Lock: ?Sized, Guard>(attempt: impl Fn() -> TryLockResult<Guard>) -> Guard {
        let has_threads = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));
        let mut waited = Duration::ZERO;
        loop {
            match attempt() {
                Ok(guard) => return guard,
                Err(TryLockError::WouldBlock) if has_threads && waited < PATIENCE => {
                    let pause = SHORTEST_PAUSE + waited / 256;
                    thread::sleep(pause);
                    waited += pause;
                }
                Err(TryLockError::WouldBlock) => refuse::<Lock>(
                    "stays locked: drop its guard before the call, or mark a handle that points \
                     back at its owner `#[rewind(clone)]`",
                ),
                Err(TryLockError::Poisoned(_)) => refuse::<Lock>(
                    "is poisoned: a thread panicked while holding it; call `clear_poison` to go on",
                ),
            }
        }
    }

    #[cold]
    fn refuse<Lock: ?Sized>(reason: &str) -> ! {
        panic!("cannot record or restore a `{}` that {reason}", type_name::<Lock>())
    }
}

macro_rules! atomics {
    ($($width:literal: $($name:ident $value:ty),*;)*) => {$($(
        #[cfg(target_has_atomic = $width)]
        impl Rewind for atomic::$name {
            same_snapshot!($value);
            viewed_as!($value, |atomic| &atomic.load(SeqCst));
            offers_rebuild!();

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                cell_shape::<$value>(schema, packing)
            }

            #[inline]
            fn __restore(&mut self, snapshot: &$value, _: Restore<'_>) {
                *self.get_mut() = *snapshot;
            }

            #[inline]
            fn __restore_shared(&self, snapshot: &$value, _: Restore<'_>) {
                self.store(*snapshot, SeqCst);
            }
        }

        #[cfg(target_has_atomic = $width)]
        impl Rebuild for atomic::$name {
            #[inline]
            fn rebuild(snapshot: &$value) -> Self {
                Self::new(*snapshot)
            }
        }
    )*)*};
}

atomics! {
    "8": AtomicBool bool, AtomicU8 u8, AtomicI8 i8;
    "16": AtomicU16 u16, AtomicI16 i16;
    "32": AtomicU32 u32, AtomicI32 i32;
    "64": AtomicU64 u64, AtomicI64 i64;
    "ptr": AtomicUsize usize, AtomicIsize isize;
}
