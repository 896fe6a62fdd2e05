//! Lets a constant ask about a concrete type, so that an option with no effect fails the build.
//!
//! An inherent constant is chosen over a trait's, but only where its impl's bounds hold.

use alloc::{borrow::Cow, string::String};
use core::marker::PhantomData;

/// A type on which `quantize` does nothing. Every derived type is one.
pub trait IgnoresStep {
    /// Whether it is recorded as one `clone` value.
    const OPAQUE: bool = false;
}

impl IgnoresStep for bool {}
impl IgnoresStep for char {}
impl IgnoresStep for str {}
impl IgnoresStep for &str {}
impl IgnoresStep for Cow<'_, str> {}
impl IgnoresStep for String {}

pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: IgnoresStep + ?Sized> Probe<T> {
    pub const IGNORES_STEP: bool = true;
    pub const OPAQUE: bool = T::OPAQUE;
}

/// The answers for every other type.
pub trait Unknown {
    const IGNORES_STEP: bool = false;
    const OPAQUE: bool = false;
}

impl<T: ?Sized> Unknown for Probe<T> {}
