//! The keys that tell the elements of a list apart.

use super::literal::Literal;
use super::write::plain_text;
use super::{has_parts, layers, settle, walk};
use rewind::file::untyped::Value;
use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

/// The name and the value of an element's key.
pub fn key_of(element: Value<'_>) -> Option<(&str, Value<'_>)> {
    layers(element).find_map(|layer| match layer {
        Value::Struct(fields) => fields.key(),
        _ => None,
    })
}

/// A key is written as its leaves in order, whatever their nesting.
pub fn words(key: Value<'_>) -> Vec<String> {
    let mut words = Vec::new();
    for_each_leaf(key, |leaf| words.push(plain_text(leaf)));
    words
}

/// Equal keys have the same one, and others nearly never do.
pub fn fingerprint(key: Value<'_>) -> u64 {
    match key {
        Value::Unsigned(small) if small <= u64::MAX.into() => small as u64,
        _ => BuildHasherDefault::<DefaultHasher>::new().hash_one(words(key)),
    }
}

pub fn is_written_as(key: Value<'_>, literals: &[Literal]) -> bool {
    let mut rest = literals.iter();
    let mut is_equal = true;
    for_each_leaf(key, |leaf| {
        is_equal &= rest.next().is_some_and(|literal| match leaf {
            Value::Cbor(_) | Value::Omitted(_) | Value::Shared(_) => {
                plain_text(leaf) == literal.text
            }
            _ => literal.order_of(leaf) == Some(Ordering::Equal),
        });
    });
    is_equal && rest.next().is_none()
}

fn for_each_leaf<'a>(key: Value<'a>, mut visit: impl FnMut(Value<'a>)) {
    let key = settle(key);
    let mut visit = |value| {
        if !matches!(value, Value::Struct(_) | Value::List(_)) {
            visit(value);
        }
    };
    // Most keys are one number, and a walk allocates.
    if !has_parts(key) {
        return visit(key);
    }
    _ = walk::<()>(key, |_, value| {
        visit(value);
        ControlFlow::Continue(())
    });
}
