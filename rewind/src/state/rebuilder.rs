//! [`Rebuild`], for code that cannot ask for it as a bound.
//!
//! What lies behind a shared pointer need only be `Rewind`, and need not be `Sized`. Yet a copy of
//! the game needs cells of its own. So a type that can be rebuilt offers that to a [`Maker`].

use super::{Rebuild, Rewind};
use alloc::boxed::Box;
use core::any::Any;

/// Takes the function that rebuilds a `T`. Being called is also the proof that `T` is `Sized`.
pub trait Maker<T: Rewind + ?Sized>: Sized {
    /// What it makes of the function.
    type Made;

    /// For a type that can be passed by value.
    fn sized(self, rebuild: impl Fn(&T::Snapshot) -> T + 'static) -> Self::Made
    where
        T: Sized;

    /// For a slice, which only some makers can take.
    fn boxed(self, _rebuild: impl Fn(&T::Snapshot) -> Box<T> + 'static) -> Option<Self::Made> {
        None
    }
}

pub(crate) type Rebuilder<T> = Box<dyn Fn(&<T as Rewind>::Snapshot) -> T>;

/// The function that rebuilds a `T`, if there is one.
pub(crate) fn rebuilder<T: Rewind + 'static>() -> Option<Rebuilder<T>> {
    struct Keep;

    impl<T: Rewind> Maker<T> for Keep {
        type Made = Rebuilder<T>;

        fn sized(self, rebuild: impl Fn(&T::Snapshot) -> T + 'static) -> Rebuilder<T> {
            Box::new(rebuild)
        }
    }

    T::__rebuilder(Keep)
}

/// For a map, which can be rebuilt if it is the `Usual` one. Another hasher may have no `Default`.
pub(crate) fn offer_if_usual<T, Usual, M>(maker: M) -> Option<M::Made>
where
    T: Rewind + 'static,
    Usual: Rewind<Snapshot = T::Snapshot> + Rebuild + 'static,
    M: Maker<T>,
{
    let rebuild: fn(&T::Snapshot) -> Usual = Usual::rebuild;
    let rebuild = (&rebuild as &dyn Any).downcast_ref::<fn(&T::Snapshot) -> T>()?;
    Some(maker.sized(*rebuild))
}

/// `Rewind::__rebuilder`. With no body, it is for a type that is always `Rebuild`.
macro_rules! offers_rebuild {
    () => {
        $crate::state::offers_rebuild!(|maker| {
            Some(maker.sized(<Self as $crate::state::Rebuild>::rebuild))
        });
    };
    (|$maker:ident| $body:expr) => {
        fn __rebuilder<M: $crate::state::Maker<Self>>($maker: M) -> Option<M::Made>
        where
            Self: 'static,
        {
            $body
        }
    };
}
pub(crate) use offers_rebuild;

/// The same for a derived type, which may or may not be `Rebuild`.
#[doc(hidden)]
#[macro_export]
macro_rules! __rebuilder_if_known {
    () => {
        fn __rebuilder<__RewindMaker: $crate::__private::Maker<Self>>(
            __rewind_maker: __RewindMaker,
        ) -> ::core::option::Option<__RewindMaker::Made>
        where
            Self: 'static,
        {
            use $crate::__private::probing::*;
            <__RewindProbe<Self>>::rebuilder(__rewind_maker)
        }
    };
}
