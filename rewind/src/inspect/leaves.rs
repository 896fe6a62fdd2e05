//! The one walk over a schema and a flat snapshot. It shows each value, with the way to it, in an
//! order that depends on nothing but the values.

use super::flat::Flat;
use super::path::Step;
use crate::state::lanes::ListLanes;
use crate::state::schema::{Element, ListKind, Number, Shape};
use crate::state::{Fingerprint, Schema, ShapeId};
use alloc::vec::Vec;
use core::{fmt, hash::Hasher};

/// A value with no parts. Integers are widened, so that `usize` looks the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leaf<'a> {
    Bool(bool),
    Char(u32),
    Unsigned(u128),
    Signed(i128),
    /// Its bits.
    F32(u32),
    F64(u64),
    Text(&'a str),
    /// Comes before the variant's fields.
    Variant(&'static str),
    /// Comes before a collection's elements.
    Length(usize),
    /// A value that cannot be seen into, with its type's name.
    Opaque(&'static str),
}

impl Leaf<'_> {
    fn number(number: Number, lanes: &[u32]) -> Self {
        let lanes = lanes[..number.lanes().count].iter().rev();
        let bits = lanes.fold(0, |bits, &lane| bits << 32 | u128::from(lane));
        match number {
            Number::Bool => Self::Bool(bits != 0),
            Number::Char => Self::Char(bits as u32),
            Number::Unsigned(_) => Self::Unsigned(bits),
            Number::Signed(width) => Self::Signed((bits << (128 - width)) as i128 >> (128 - width)),
            Number::F32 => Self::F32(bits as u32),
            Number::F64 => Self::F64(bits as u64),
        }
    }

    /// Platforms disagree on a NaN's sign and payload, so one pattern stands for all of them.
    pub fn with_one_nan(self) -> Self {
        match self {
            Self::F32(bits) if f32::from_bits(bits).is_nan() => Self::F32(0x7fc0_0000),
            Self::F64(bits) if f64::from_bits(bits).is_nan() => Self::F64(0x7ff8_0000_0000_0000),
            other => other,
        }
    }

    /// Checksums depend on this, through the order of hash maps, so it can never change.
    fn mix_into(self, fingerprint: &mut Fingerprint) {
        let mut wide = |value: u128| {
            fingerprint.push(value as u64);
            fingerprint.push((value >> 64) as u64);
        };
        match self {
            Self::Unsigned(value) => wide(value),
            Self::Signed(value) => wide(value as u128),
            Self::Bool(value) => fingerprint.push(value.into()),
            Self::Char(bits) | Self::F32(bits) => fingerprint.push(bits.into()),
            Self::F64(bits) => fingerprint.push(bits),
            Self::Text(text) | Self::Variant(text) => fingerprint.write(text.as_bytes()),
            Self::Length(length) => fingerprint.push(length as u64),
            Self::Opaque(_) => {}
        }
    }
}

impl fmt::Display for Leaf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Char(code) => write!(f, "{:?}", char::from_u32(code).unwrap_or_default()),
            Self::Unsigned(value) => write!(f, "{value}"),
            Self::Signed(value) => write!(f, "{value}"),
            Self::F32(bits) => write!(f, "{:?}", f32::from_bits(bits)),
            Self::F64(bits) => write!(f, "{:?}", f64::from_bits(bits)),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Variant(name) | Self::Opaque(name) => f.write_str(name),
            Self::Length(length) => write!(f, "{length}"),
        }
    }
}

pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(&[Step], Leaf<'a>);

pub(super) fn walk<'a>(schema: &Schema, flat: &'a Flat, visit: Visit<'_, 'a>) {
    Walk { schema, flat, path: Vec::new(), visit }.value(schema.root(), &flat.lanes[flat.root..]);
}

struct Walk<'v, 'a> {
    schema: &'v Schema,
    flat: &'a Flat,
    path: Vec<Step>,
    visit: Visit<'v, 'a>,
}

impl<'a> Walk<'_, 'a> {
    fn leaf(&mut self, leaf: Leaf<'a>) {
        (self.visit)(&self.path, leaf);
    }

    /// `lanes` start with the value's own.
    fn value(&mut self, shape: ShapeId, lanes: &[u32]) {
        let schema = self.schema;
        match schema.shape(shape) {
            &Shape::Number(number, _) => self.leaf(Leaf::number(number, lanes)),
            Shape::Struct(fields) => {
                let mut at = 0;
                for &(name, field) in fields {
                    let step = (!name.is_empty()).then_some(Step::Field(name));
                    self.part(step, field, &lanes[at..]);
                    at += schema.lanes(field);
                }
            }
            Shape::Enum { variants, .. } => {
                let (index, offset) = schema.variant(variants, lanes);
                let (name, variant) = variants[index];
                self.leaf(Leaf::Variant(name));
                self.value(variant, &lanes[offset..]);
            }
            &Shape::Array { element, length, names } => {
                for index in 0..length {
                    let lanes = &lanes[index * schema.lanes(element)..];
                    self.part(Some(named(names, index)), element, lanes);
                }
            }
            &Shape::List(kind, element) => self.list(kind, element, ListLanes::from_lanes(lanes)),
            &Shape::Whole { contents, .. } => match schema.shape(contents) {
                Shape::Text => self.leaf(Leaf::Text(self.flat.text(lanes[0]))),
                _ => self.value(contents, &self.flat.lanes[lanes[0] as usize..]),
            },
            &Shape::Cell(inner) => self.value(inner, lanes),
            &Shape::Opaque(name) => self.leaf(Leaf::Opaque(name)),
            Shape::Link(_) | Shape::Text => {}
        }
    }

    fn part(&mut self, step: Option<Step>, shape: ShapeId, lanes: &[u32]) {
        let depth = self.path.len();
        self.path.extend(step);
        self.value(shape, lanes);
        self.path.truncate(depth);
    }

    fn list(&mut self, kind: ListKind, element: Element, list: ListLanes) {
        let length = list.len as usize;
        if !matches!(kind, ListKind::Array(_) | ListKind::Box) {
            self.leaf(Leaf::Length(length));
        }
        let all = &self.flat.lanes[list.start as usize..];
        let stride = self.schema.lanes(element.shape);
        let order = (kind == ListKind::HashMap).then(|| self.order_of_keys(element.shape, list));
        for position in 0..length {
            let index = order.as_ref().map_or(position, |order| order[position]);
            let unpacked = element.dense.map(|dense| dense.lanes_of(all, index));
            let lanes = unpacked.as_ref().map_or_else(|| &all[index * stride..], |own| &own[..]);
            let step = match kind {
                ListKind::Box => None,
                ListKind::Targets if position == 0 => None,
                ListKind::Array(names) => Some(named(names, position)),
                ListKind::Arena => Some(Step::Index(lanes[0] as usize)),
                _ => Some(Step::Index(position)),
            };
            self.part(step, element.shape, lanes);
        }
    }

    /// The entries of a hash map, by what can be seen of their keys, and then by their keys' hashes.
    fn order_of_keys(&self, entry: ShapeId, map: ListLanes) -> Vec<usize> {
        let Self { schema, flat, .. } = *self;
        let Shape::Struct(fields) = schema.shape(entry) else {
            unreachable!("an entry is a struct")
        };
        let (_, key) = fields[0];
        let mut order: Vec<usize> = (0..map.len as usize).collect();
        order.sort_by_cached_key(|&index| {
            let mut seen = Fingerprint::new();
            let visit = &mut |_: &[Step], leaf: Leaf<'_>| leaf.mix_into(&mut seen);
            let lanes = &flat.lanes[map.start as usize + index * schema.lanes(entry)..];
            Walk { schema, flat, path: Vec::new(), visit }.value(key, lanes);
            (seen, flat.hashes[map.reserved as usize + index])
        });
        order
    }
}

fn named(names: &[&'static str], index: usize) -> Step {
    names.get(index).map_or(Step::Index(index), |name| Step::Field(name))
}
