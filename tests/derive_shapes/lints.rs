//! Public types, which the strictest lints look at.

use crate::travel::assert_rebuilds;

#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
struct Private(u8);

/// Has a private field of a private type.
#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
#[non_exhaustive]
pub struct Public<T> {
    /// Documented.
    pub shown: T,
    hidden: Private,
}

/// May grow.
#[derive(::library::Rewind)]
#[rewind(crate = ::library, exempt_if = |_| false)]
#[non_exhaustive]
pub enum Growing {
    /// Documented.
    #[non_exhaustive]
    Named {
        /// Documented.
        field: u8,
    },
    /// Documented.
    #[deprecated]
    Old(#[rewind(skip)] u8, u8),
}

/// No longer wanted.
#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
#[deprecated]
pub struct Deprecated {
    /// Documented.
    #[deprecated]
    pub field: u8,
}

/// Silences its own warnings, and expects no more from the derive.
#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
#[allow(non_snake_case, reason = "the name is wrong on purpose")]
pub struct Silenced {
    #[expect(deprecated, reason = "the type is deprecated on purpose")]
    old: Deprecated,
    camelCase: u8,
}

#[::core::prelude::v1::test]
fn a_private_field_type_in_a_public_struct() {
    assert_rebuilds(
        Public { shown: Growing::Named { field: 0 }, hidden: Private(0) },
        |it, tick| it.hidden.0 = tick,
        |it| it.hidden.0,
    );
}

#[::core::prelude::v1::test]
#[expect(deprecated, reason = "this use is the test's own")]
fn deprecated_types_and_fields() {
    assert_rebuilds(
        Silenced { old: Deprecated { field: 0 }, camelCase: 0 },
        |it, tick| (it.old.field, it.camelCase) = (tick, tick + 1),
        |it| (it.old.field, it.camelCase),
    );
}

/// Public, unlike some of its types, and they differ much in size.
#[::library::implementors(Private, Wide = Public<[u64; 40]>)]
#[rewind(crate = ::library)]
pub trait Object {
    /// Documented.
    fn value(&self) -> u8;
}

impl Object for Private {
    fn value(&self) -> u8 {
        self.0
    }
}

impl Object for Public<[u64; 40]> {
    fn value(&self) -> u8 {
        self.hidden.0
    }
}

#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
struct Holder {
    object: ::std::boxed::Box<dyn Object + ::core::marker::Send>,
    #[rewind(follow)]
    followed: ::std::vec::Vec<Self>,
    #[rewind(clone, heap_bytes = |_| 0)]
    stated: u8,
}

#[::core::prelude::v1::test]
fn trait_objects_followed_lists_and_stated_heaps() {
    let boxed = |value| ::std::boxed::Box::new(Private(value));
    assert_rebuilds(
        Holder { object: boxed(0), followed: ::std::vec::Vec::new(), stated: 0 },
        |it, tick| it.object = boxed(tick),
        |it| it.object.value(),
    );
}
