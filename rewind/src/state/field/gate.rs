//! One error for one bad field.
//!
//! Generated code names a field's type a dozen times, and each would be an error. So it names it
//! through one alias of [`Checked`], whose constant does not compile if the type falls short. The
//! alias is then an error itself, of which the compiler says no more.

use super::array::Array;
use super::via::Via;
use crate::state::identity::following::List;
use crate::state::{Lerp, Rewind};
use core::{hash::Hash, marker::PhantomData};

/// `T`, if the constant compiles.
pub type Checked<T, const COMPILES: bool> = <T as Only<COMPILES>>::Is;

/// `T` if `IS_KEPT`, and otherwise a type that meets every bound.
pub type Kept<T, const IS_KEPT: bool> = <T as Only<IS_KEPT>>::Is;

pub trait Only<const IF: bool> {
    type Is: ?Sized;
}

impl<T: ?Sized> Only<true> for T {
    type Is = T;
}

impl<T: ?Sized> Only<false> for T {
    type Is = ();
}

/// `U`, unless `T` is a [`Checked`] type that fell short.
pub type After<T, U> = <T as Then<U>>::Is;

pub trait Then<U> {
    type Is;
}

impl<T: ?Sized, U> Then<U> for T {
    type Is = U;
}

/// Stands for the bound that `Rebuild` puts on a field of type `$type`. One that cannot be recorded
/// has had its error, and is excused, or every list of its owner would add another.
///
/// Whether it is `Rewind` is asked only if it is not `Rebuild`. Of a list of the owner's own type,
/// that question would come round to this one.
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_reported {
    ($type:ty) => {
        $crate::__private::Kept<$type, {
            use $crate::__private::probing::*;
            __RewindProbe::<
                $crate::__private::Kept<$type, { !__RewindProbe::<$type>::IS_REBUILD }>,
            >::IS_REWIND
        }>
    };
}

/// Something that is asked of a type, as a type.
pub trait Requirement {}

/// What a [`Probe`](super::probe::Probe) finds of a requirement. Combining those leaves at most one
/// that is unmet, and only that one is reported.
#[derive(Clone, Copy)]
pub struct Met;
pub struct Unmet<R: ?Sized>(pub(super) PhantomData<R>);

pub trait Verdict: Copy {
    /// This one if it is unmet, and otherwise `Other`.
    type Or<Other: Verdict>: Verdict;

    const IT: Self;
}

impl Verdict for Met {
    type Or<Other: Verdict> = Other;

    const IT: Self = Self;
}

impl<R: ?Sized> Verdict for Unmet<R> {
    type Or<Other: Verdict> = Self;

    const IT: Self = Self(PhantomData);
}

impl Met {
    pub const fn and<V: Verdict>(self, next: V) -> V {
        next
    }

    pub const fn blame<V: Verdict>(self, _part: V) -> Self {
        self
    }

    #[must_use]
    pub const fn require(self) -> bool {
        true
    }
}

impl<R> Unmet<R> {
    /// For a requirement on its own, which needs no probe.
    pub const IF_SO: Self = Self(PhantomData);

    pub const fn and<V: Verdict>(self, _next: V) -> Self {
        self
    }

    /// If a part of the type falls short as well, that is the better thing to report.
    pub const fn blame<V: Verdict>(self, _part: V) -> V::Or<Self> {
        Verdict::IT
    }
}

impl<R: ?Sized> Clone for Unmet<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: ?Sized> Copy for Unmet<R> {}

macro_rules! requirements {
    ($($name:ident: $bound:path;)*) => {$(
        pub struct $name<T: ?Sized>(PhantomData<T>);

        impl<T: $bound + ?Sized> Requirement for $name<T> {}
    )*};
}

requirements! {
    IsRewind: Rewind;
    IsClone: Clone;
    IsPartialEq: PartialEq;
    IsHash: Hash;
    IsLerp: Lerp;
    IsArray: Array;
    IsList: List;
    IsHashKey: HashKey;
    IsOrderedKey: OrderedKey;
    IsRecordable: Recordable;
    IsMaths: Maths;
    IsCollection: Collection;
    IsObject: Object;
    IsPointer: Pointer;
}

pub struct GoesVia<T, V>(PhantomData<(T, V)>);

impl<T, V: Via<T>> Requirement for GoesVia<T, V> {}

// The traits below are all `Rewind`, each with the advice for one kind of type. They also keep the
// compiler from listing each bound that a generic type's own impl lacks.

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: it does not implement `Rewind`",
    label = "this type does not implement `Rewind`",
    note = "for a struct or an enum of your own, add `#[derive(Rewind)]` to it; if it has that, its parameters must be `Rewind` and `Rebuild`",
    note = "to record it as it is, mark the field `#[rewind(clone)]`; to leave it out, `#[rewind(skip)]`"
)]
pub trait Recordable {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: it does not implement `Rewind`",
    label = "this type does not implement `Rewind`",
    note = "for a glam type, enable the feature of `rewind` for your glam: `glam-027` (macroquad), `glam-032`, `glam-033` or `glam-034`",
    note = "for nalgebra, enable `nalgebra-035`; for another crate's, write `#[rewind(with = Convert<[f32; N]>)]`",
    note = "for a type of your own, add `#[derive(Rewind)]` to it"
)]
pub trait Maths {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: it does not implement `Rewind`",
    label = "this type does not implement `Rewind`",
    note = "enable the feature of `rewind` for its crate: `slotmap-1`, `indexmap-2` or `smallvec-1`; if that is on, what it holds must be `Rewind` and `Rebuild`",
    note = "to record it as it is, mark the field `#[rewind(clone)]`; to leave it out, `#[rewind(skip)]`"
)]
pub trait Collection {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: the type behind a `dyn` is not known",
    label = "this is a trait object",
    note = "list the types that implement the trait, with `#[rewind::implementors(Bat, Slime)]` on it, and hold each object in a `Box`",
    note = "if the pointer is `Clone`, mark the field `#[rewind(clone)]`; to leave it out, `#[rewind(skip)]`"
)]
pub trait Object {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: nothing can be restored through it",
    label = "this only points at something",
    note = "to record where it points, mark the field `#[rewind(clone)]`; to leave it out, `#[rewind(skip)]`"
)]
pub trait Pointer {}

macro_rules! is_rewind {
    ($($advice:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Rewind + ?Sized> $advice for T {}
    )*};
}

is_rewind!(Recordable Maths Collection Object Pointer);

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a key of a hash map or set that is recorded",
    label = "a key must be `Clone`, `Eq` and `Hash`"
)]
pub trait HashKey {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> HashKey for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a key of an ordered map or set that is recorded",
    label = "a key must be `Clone` and `Ord`"
)]
pub trait OrderedKey {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Ord> OrderedKey for T {}
