//! A sample as a tree of named parts, with what a game's author would not think of as a level left out.

pub mod cbor;
pub mod differences;
pub mod key;
pub mod literal;
pub mod write;

use rewind::file::untyped::{Elements, Fields, Value};
use std::collections::HashSet;
use std::ops::ControlFlow;

/// Real types stop far short of this. A pointer that leads only to itself would go on for ever.
const MOST_LAYERS: usize = 64;

/// How a value is reached from the one that holds it.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Field(&'a str),
    Element(Elements<'a>, usize),
}

/// What is just inside a pointer, a `Some`, or an entry of a map or a timeline.
fn inside(value: Value<'_>) -> Option<Value<'_>> {
    match value {
        Value::Shared(shared) => shared.target(),
        Value::Variant(variant) if variant.is_wrapper() && variant.name() == "Some" => {
            Some(variant.contents())
        }
        Value::Struct(fields) => entry_value(fields),
        _ => None,
    }
}

fn entry_value(entry: Fields<'_>) -> Option<Value<'_>> {
    let value = entry.get("")?;
    // The entries of a set have nothing but keys.
    entry.key().filter(|_| is_unit(value)).map_or(Some(value), |(_, key)| Some(key))
}

/// It, and then each thing that it stands for.
pub fn layers(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(value), |&value| inside(value)).take(MOST_LAYERS)
}

/// What it stands for in the end.
#[inline]
pub fn settle(value: Value<'_>) -> Value<'_> {
    match value {
        Value::Shared(_) | Value::Variant(_) | Value::Struct(_) => {
            layers(value).last().unwrap_or(value)
        }
        _ => value,
    }
}

/// As [`settle`], with the id of the last shared pointer on the way.
pub fn settle_shared(value: Value<'_>) -> (Value<'_>, Option<u64>) {
    layers(value).fold((value, None), |(_, id), layer| match layer {
        Value::Shared(shared) => (layer, Some(shared.id())),
        _ => (layer, id),
    })
}

/// As [`settle`], but into an `Ok` or an `Err` as well.
pub fn contents(value: Value<'_>) -> Value<'_> {
    match settle(value) {
        Value::Variant(variant) if variant.is_wrapper() && !is_unit(variant.contents()) => {
            settle(variant.contents())
        }
        value => value,
    }
}

pub fn is_unit(value: Value<'_>) -> bool {
    matches!(value, Value::Struct(fields) if fields.iter().len() == 0)
}

/// A `None`, or a `Weak` that points to nothing.
pub fn is_nothing(settled: Value<'_>) -> bool {
    match settled {
        Value::Variant(variant) => variant.is_wrapper() && variant.name() == "None",
        other => matches!(other, Value::Shared(_)),
    }
}

/// The field of this name, or the contents of the variant of this name.
pub fn field<'a>(mut value: Value<'a>, name: &str) -> Option<Value<'a>> {
    // The innermost wins, as a timeline's object may have a `key` or a `cut` of its own.
    let mut found = None;
    for _ in 0..MOST_LAYERS {
        let inner = match value {
            Value::Struct(fields) => {
                found = fields.get(name).or(found);
                fields.get("")
            }
            Value::Variant(variant) if variant.name() == name => return Some(variant.contents()),
            Value::Variant(variant) => Some(variant.contents()),
            Value::Shared(shared) => shared.target(),
            _ => None,
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    found
}

pub fn elements(value: Value<'_>) -> Option<Elements<'_>> {
    match contents(value) {
        Value::List(list) => Some(list),
        _ => None,
    }
}

/// The fields or elements of a settled value.
pub fn parts(settled: Value<'_>) -> impl DoubleEndedIterator<Item = (Part<'_>, Value<'_>)> {
    let mut wrapped = None;
    let mut fields = None;
    let mut list = None;
    match settled {
        Value::Struct(own) => fields = Some(own),
        Value::List(own) => list = Some(own),
        Value::Variant(variant) => match variant.contents() {
            Value::Struct(own) if !variant.is_wrapper() || own.iter().len() == 0 => {
                fields = Some(own)
            }
            other => wrapped = Some((Part::Field(variant.name()), other)),
        },
        _ => {}
    }
    let fields = fields.into_iter().flat_map(|fields| fields.iter());
    let elements = list.into_iter().flat_map(|list| {
        list.iter().enumerate().map(move |(index, value)| (Part::Element(list, index), value))
    });
    fields.map(|(name, value)| (Part::Field(name), value)).chain(elements).chain(wrapped)
}

pub fn has_parts(settled: Value<'_>) -> bool {
    match settled {
        Value::Struct(_) => !is_unit(settled),
        Value::List(list) => list.iter().len() > 0,
        Value::Variant(variant) => !is_unit(variant.contents()),
        _ => false,
    }
}

/// Visits a value and all within it, settled and in order, with the way to each. It goes into what
/// is shared once, and needs no stack, as a chain of pointers may be any length.
pub fn walk<'a, B>(
    root: Value<'a>,
    mut visit: impl FnMut(&[Part<'a>], Value<'a>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut entered = HashSet::new();
    let mut way = Vec::new();
    let mut waiting = vec![(0, None, root)];
    while let Some((depth, part, value)) = waiting.pop() {
        way.truncate(depth);
        way.extend(part);
        let (value, id) = settle_shared(value);
        visit(&way, value)?;
        if has_parts(value) && id.is_none_or(|id| entered.insert(id)) {
            let depth = way.len();
            waiting.extend(parts(value).rev().map(|(part, value)| (depth, Some(part), value)));
        }
    }
    ControlFlow::Continue(())
}

/// Times are in ticks, and durations in seconds.
pub fn number(value: Value<'_>) -> Option<f64> {
    Some(match contents(value) {
        Value::Unsigned(number) => number as f64,
        Value::Signed(number) => number as f64,
        Value::F32(number) => number.into(),
        Value::F64(number) => number,
        Value::Duration(duration) => duration.as_secs_f64(),
        Value::Time(time) => crate::clock::ticks(time),
        Value::Span(span) => span.as_ticks(),
        _ => return None,
    })
}
