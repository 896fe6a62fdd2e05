//! Boxed trait objects, whose types `#[implementors(...)]` lists.
//!
//! The attribute derives `Rewind` for an enum with a variant for each type. A box is then that
//! enum's box in all that needs only snapshots, and reaches its live value by downcasting.

use crate::state::{Capture, Identity, Restore, Rewind};
use core::any::Any;

/// That enum. Each function gives `None` if the object is not of the type that it needs.
pub trait Listing: Rewind {
    fn capture_object(object: &dyn Any, capture: &mut Capture) -> Option<Self::Snapshot>;

    fn recapture_object(
        object: &dyn Any,
        snapshot: &mut Self::Snapshot,
        capture: &mut Capture,
    ) -> Option<()>;

    fn restore_object(
        object: &mut dyn Any,
        snapshot: &Self::Snapshot,
        restore: Restore<'_>,
    ) -> Option<()>;

    fn restore_shared_object(
        object: &dyn Any,
        snapshot: &Self::Snapshot,
        restore: Restore<'_>,
    ) -> Option<()>;

    fn identity(object: &dyn Any, restore: Restore<'_>) -> Option<Identity>;

    fn recorded_identity(snapshot: &Self::Snapshot) -> Identity;
}

#[inline]
pub fn capture_object<L: Listing>(object: &dyn Any, capture: &mut Capture) -> Option<L::Snapshot> {
    capture.nested::<L::Snapshot, _>(|capture| L::capture_object(object, capture))
}

#[inline]
pub fn recapture_object<L: Listing>(
    object: &dyn Any,
    snapshot: &mut L::Snapshot,
    capture: &mut Capture,
) -> Option<()> {
    capture.nested::<L::Snapshot, _>(|capture| L::recapture_object(object, snapshot, capture))
}

#[cold]
pub fn unlisted(type_name: &str, trait_name: &str) -> ! {
    panic!(
        "cannot record a `Box<dyn {trait_name}>` that holds a `{type_name}`: add that type to \
         `#[rewind::implementors(...)]` on the trait"
    )
}

/// The impls for the box of `$object`, which is `dyn $trait` with or without auto traits.
#[doc(hidden)]
#[macro_export]
macro_rules! __boxed_object {
    (
        $object:ty, $trait:ident, $listing:ident { $($variant:ident: $type:ty,)* }, $snapshot:ident,
        [$($bounds:tt)*]
    ) => {
        const _: () = {
            use $crate::__private as __rewind;

            type __Stored = __rewind::Box<$listing>;

            #[automatically_derived]
            impl __rewind::Rewind for __rewind::Box<$object> where $($bounds)* {
                type Snapshot = __rewind::Box<$snapshot>;

                const __LANES: __rewind::Lanes = <__Stored as __rewind::Rewind>::__LANES;
                const __MARKS: __rewind::Marks =
                    __rewind::Marks::of_any(&[$(<$type as __rewind::Rewind>::__MARKS),*]);

                $crate::__entry_points!();
                $crate::__heap_of_parts!();
                $crate::__rebuilder_if_known!();
                $crate::__forward_to!(__Stored:
                    __heap_bytes(__rewind_snapshot: &Self::Snapshot, __rewind_counting: __rewind::Counting) -> ::core::primitive::usize;
                    __shape(__rewind_schema: &mut __rewind::Schema, __rewind_packing: __rewind::Packing) -> __rewind::ShapeId;
                    __write(__rewind_snapshot: &Self::Snapshot, __rewind_to: &mut __rewind::LaneWriter<'_>) -> ();
                    __read(__rewind_from: &mut __rewind::LaneReader<'_>) -> Self::Snapshot;
                    __reread(__rewind_snapshot: &mut Self::Snapshot, __rewind_from: &mut __rewind::LaneReader<'_>) -> ();
                    __blend(__rewind_value: &mut Self::Snapshot, __rewind_to: &Self::Snapshot, __rewind_blend: __rewind::Blend) -> ();
                );

                #[inline]
                fn __capture(&self, __rewind_capture: &mut __rewind::Capture) -> Self::Snapshot {
                    let __rewind_snapshot = __rewind::capture_object::<$listing>(&**self, __rewind_capture);
                    __rewind::Box::new(__rewind_snapshot.unwrap_or_else(|| {
                        let __rewind_name = <$object as $trait>::__rewind_type_name(&**self);
                        __rewind::unlisted(__rewind_name, ::core::stringify!($trait))
                    }))
                }

                #[inline]
                fn __recapture(&self, __rewind_snapshot: &mut Self::Snapshot, __rewind_capture: &mut __rewind::Capture) {
                    if __rewind::recapture_object::<$listing>(&**self, __rewind_snapshot, __rewind_capture).is_none() {
                        *__rewind_snapshot = __rewind::Rewind::__capture(self, __rewind_capture);
                    }
                }

                #[inline]
                fn __restore(&mut self, __rewind_snapshot: &Self::Snapshot, __rewind_restore: __rewind::Restore<'_>) {
                    if <$listing as __rewind::Listing>::restore_object(&mut **self, __rewind_snapshot, __rewind_restore).is_none() {
                        __rewind_restore.replace(self, __rewind_snapshot);
                    }
                }

                #[inline]
                fn __restore_shared(&self, __rewind_snapshot: &Self::Snapshot, __rewind_restore: __rewind::Restore<'_>) {
                    <$listing as __rewind::Listing>::restore_shared_object(&**self, __rewind_snapshot, __rewind_restore);
                }

                #[inline]
                fn __identity(&self, __rewind_restore: __rewind::Restore<'_>) -> __rewind::Identity {
                    <$listing as __rewind::Listing>::identity(&**self, __rewind_restore).unwrap_or(__rewind::Identity::NONE)
                }

                #[inline]
                fn __recorded_identity(__rewind_snapshot: &Self::Snapshot) -> __rewind::Identity {
                    <$listing as __rewind::Listing>::recorded_identity(__rewind_snapshot)
                }
            }

            #[automatically_derived]
            impl __rewind::Lerp for __rewind::Box<$object> where $($bounds)* {
                $crate::__lerp_as_marked!();
            }

            #[automatically_derived]
            impl __rewind::Rebuild for __rewind::Box<$object> where $($bounds)* {
                #[inline]
                fn rebuild(__rewind_snapshot: &<Self as __rewind::Rewind>::Snapshot) -> Self {
                    match <$listing as __rewind::Rebuild>::rebuild(__rewind_snapshot) {
                        $($listing::$variant(__rewind_value) => __rewind::Box::<$type>::new(__rewind_value),)*
                    }
                }
            }
        };
    };
}

/// Items of a `Rewind` impl that only call those of `$other`.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_to {
    ($other:ty: $($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline]
        fn $name($($argument: $type),*) -> $output {
            <$other as $crate::Rewind>::$name($($argument),*)
        }
    )*};
}
