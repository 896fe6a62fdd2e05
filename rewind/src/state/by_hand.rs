//! The little that can be told of a hand-written impl's snapshot, which need not be `PartialEq`.

use super::Rewind;
use alloc::string::String;
use core::any::{Any, type_name};
use core::time::Duration;

/// Whether two snapshots differ, if they are of a type that is known here.
pub(super) fn differ(a: &dyn Any, b: &dyn Any) -> Option<bool> {
    fn by<V: Any>(a: &dyn Any, b: &dyn Any, differ: fn(&V, &V) -> bool) -> Option<bool> {
        let (a, b) = a.downcast_ref::<V>().zip(b.downcast_ref())?;
        Some(differ(a, b))
    }

    macro_rules! by_equality {
        ($($type:ty)*) => { None $(.or_else(|| by::<$type>(a, b, PartialEq::ne)))* };
    }

    by_equality!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool char String Duration)
        .or_else(|| by::<f32>(a, b, |a, b| a.to_bits() != b.to_bits()))
        .or_else(|| by::<f64>(a, b, |a, b| a.to_bits() != b.to_bits()))
}

/// For a value behind a shared pointer that has no `RESTORE_SHARED`. Most such values never change,
/// and need none, so they cannot be refused by their type.
pub(super) fn refuse_if_changed<T: Rewind + ?Sized>(value: &T, recorded: &T::Snapshot) {
    if differ(recorded, recorded).is_some() && differ(&value.capture(), recorded) == Some(true) {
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
