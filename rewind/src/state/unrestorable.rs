//! Noticing a hand-written impl that has changed behind a shared pointer, with no way to go back.

use super::Rewind;
use alloc::string::String;
use core::any::{Any, type_name};
use core::time::Duration;

/// Most such values never change, and need no `RESTORE_SHARED`, so they cannot be refused by type.
pub(super) fn refuse_if_changed<T: Rewind + ?Sized>(value: &T, recorded: &T::Snapshot) {
    if differs(recorded, recorded).is_some() && differs(&value.capture(), recorded) == Some(true) {
        refuse(type_name::<T>());
    }
}

#[cold]
fn refuse(name: &str) -> ! {
    panic!(
        "cannot restore a `{name}` that has changed behind an `Rc` or `Arc`: set \
         `RESTORE_SHARED` in its `Rewind` impl, or put it in a `RefCell` or a `Mutex`"
    )
}

/// `None` if the type is not one that can be compared. A snapshot need not be `PartialEq`.
fn differs(a: &dyn Any, b: &dyn Any) -> Option<bool> {
    fn by<V: Any>(a: &dyn Any, b: &dyn Any, differs: fn(&V, &V) -> bool) -> Option<bool> {
        let (a, b) = a.downcast_ref::<V>().zip(b.downcast_ref())?;
        Some(differs(a, b))
    }

    /// A hand-written blend may round a value that did not change.
    fn is_far(a: f64, b: f64) -> bool {
        (a - b).abs() > a.abs().min(b.abs()) * 1e-6 || a.is_nan() != b.is_nan()
    }

    macro_rules! exact {
        ($($type:ty)*) => { None $(.or_else(|| by::<$type>(a, b, PartialEq::ne)))* };
    }

    exact!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool char String Duration)
        .or_else(|| by::<f32>(a, b, |&a, &b| is_far(a.into(), b.into())))
        .or_else(|| by::<f64>(a, b, |&a, &b| is_far(a, b)))
}
