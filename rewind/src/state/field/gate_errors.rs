//! The bounds that the compiler reports. They are written out, one a line, since it quotes them.

use super::array::Array;
use super::gate::*;
use super::via::Via;
use crate::state::identity::following::List;
use crate::state::{Lerp, Rewind};
use core::hash::Hash;

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsRewind<T>> {
    pub const fn require(self) -> bool where T: Rewind { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsClone<T>> {
    pub const fn require(self) -> bool where T: Clone { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsPartialEq<T>> {
    pub const fn require(self) -> bool where T: PartialEq { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsHash<T>> {
    pub const fn require(self) -> bool where T: Hash { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsLerp<T>> {
    pub const fn require(self) -> bool where T: Lerp { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsArray<T>> {
    pub const fn require(self) -> bool where T: Array { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsList<T>> {
    pub const fn require(self) -> bool where T: List { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsRecordable<T>> {
    pub const fn require(self) -> bool where T: Recordable { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsMaths<T>> {
    pub const fn require(self) -> bool where T: Maths { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsCollection<T>> {
    pub const fn require(self) -> bool where T: Collection { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsObject<T>> {
    pub const fn require(self) -> bool where T: Object { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsPointer<T>> {
    pub const fn require(self) -> bool where T: Pointer { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsHashKey<T>> {
    pub const fn require(self) -> bool where T: HashKey { true }
}

#[rustfmt::skip]
impl<T: ?Sized> Unmet<IsOrderedKey<T>> {
    pub const fn require(self) -> bool where T: OrderedKey { true }
}

#[rustfmt::skip]
impl<T, V> Unmet<GoesVia<T, V>> {
    pub const fn require(self) -> bool where V: Via<T> { true }
}
