//! How a file describes what it holds.

use super::bytes::{Input, Output};
use crate::file::error::{FileError, Result, require};
use crate::state::schema::{ListKind, Number, Unit};
use alloc::{format, string::String, vec::Vec};

/// Other shapes are named by their place in the track's table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileShape {
    /// A float may have a step.
    Number(Number, Option<f64>),
    /// A length of time, or a point in it.
    Quantity(Unit),
    Text,
    Cbor,
    /// Names the target of a shared pointer.
    Handle,
    /// Nothing is stored. It has the name of the type.
    Omitted(String),
    Struct(Vec<Part>),
    Enum {
        variants: Vec<Part>,
        is_wrapper: bool,
    },
    /// Each element has a column of its own, and a name that may be empty.
    Vector {
        element: usize,
        names: Vec<String>,
    },
    List(Collection, usize),
}

/// A field or a variant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub name: String,
    pub shape: usize,
    pub is_key: bool,
}

/// What a list stands for. All are stored alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    Sequence = 0,
    Array = 1,
    OrderedMap = 2,
    UnorderedMap = 3,
    Targets = 4,
    Slots = 5,
}

impl FileShape {
    /// The kind of number that it is stored as, and its unit.
    pub fn number(&self) -> Option<(Number, Option<Unit>)> {
        match *self {
            Self::Number(number, _) => Some((number, None)),
            Self::Quantity(Unit::Duration) => Some((Number::Unsigned(128), Some(Unit::Duration))),
            Self::Quantity(unit) => Some((Number::Signed(128), Some(unit))),
            _ => None,
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Struct(parts) | Self::Enum { variants: parts, .. } => {
                parts.iter_mut().map(|part| &mut part.shape).collect()
            }
            Self::Vector { element, .. } | Self::List(_, element) => [element].into(),
            _ => Vec::new(),
        }
    }

    pub fn write(&self, to: &mut Vec<u8>) {
        match self {
            Self::Number(Number::Bool, _) => to.push(0),
            Self::Number(Number::Char, _) => to.push(1),
            Self::Number(Number::Unsigned(bits), _) => to.extend([2, (bits / 8) as u8]),
            Self::Number(Number::Signed(bits), _) => to.extend([3, (bits / 8) as u8]),
            Self::Number(float, step) => {
                to.extend([
                    4 + u8::from(step.is_some()),
                    if *float == Number::F32 { 4 } else { 8 },
                ]);
                to.extend(step.iter().flat_map(|step| step.to_le_bytes()));
            }
            Self::Quantity(unit) => to.extend([14, *unit as u8]),
            Self::Text => to.push(6),
            Self::Cbor => to.push(7),
            Self::Handle => to.push(8),
            Self::Omitted(name) => {
                to.push(9);
                to.put_bytes(name);
            }
            Self::Struct(fields) => {
                to.push(10);
                write_parts(fields, to);
            }
            Self::Enum { variants, is_wrapper } => {
                to.extend([11, u8::from(*is_wrapper)]);
                write_parts(variants, to);
            }
            Self::Vector { element, names } => {
                to.push(12);
                to.put_count(*element);
                to.put_count(names.len());
                names.iter().for_each(|name| to.put_bytes(name));
            }
            Self::List(collection, element) => {
                to.extend([13, *collection as u8]);
                to.put_count(*element);
            }
        }
    }

    pub fn read(from: &mut Input<'_>) -> Result<Self> {
        Ok(match from.number::<u64>()? {
            0 => Self::Number(Number::Bool, None),
            1 => Self::Number(Number::Char, None),
            2 => Self::Number(Number::Unsigned(read_bits(from, &[1, 2, 4, 8, 16])?), None),
            3 => Self::Number(Number::Signed(read_bits(from, &[1, 2, 4, 8, 16])?), None),
            kind @ (4 | 5) => {
                let float = if read_bits(from, &[4, 8])? == 32 { Number::F32 } else { Number::F64 };
                Self::Number(float, (kind == 5).then(|| read_step(from)).transpose()?)
            }
            6 => Self::Text,
            7 => Self::Cbor,
            8 => Self::Handle,
            9 => Self::Omitted(from.text()?.into()),
            10 => Self::Struct(from.list(read_part)?),
            11 => Self::Enum {
                is_wrapper: from.number::<u64>()? & 1 != 0,
                variants: from.list(read_part)?,
            },
            12 => Self::Vector {
                element: from.number()?,
                names: from.list(|from| Ok(from.text()?.into()))?,
            },
            13 => {
                use Collection::*;
                let known = [Sequence, Array, OrderedMap, UnorderedMap, Targets, Slots];
                let collection = known.get(from.number::<usize>()?).copied();
                Self::List(collection.unwrap_or(Sequence), from.number()?)
            }
            14 => match from.number::<u64>()? {
                0 => Self::Quantity(Unit::Duration),
                1 => Self::Quantity(Unit::Time),
                2 => Self::Quantity(Unit::Span),
                unit => return Err(FileError::newer(format!("a quantity of unit {unit}"))),
            },
            kind => return Err(FileError::newer(format!("a shape of kind {kind}"))),
        })
    }

    /// For a message.
    pub fn describe(&self) -> String {
        match self {
            Self::Number(number, _) => describe_number(*number),
            Self::Quantity(unit) => format!("a `{unit:?}`"),
            Self::Text => "text".into(),
            Self::Cbor => "a `serde` value".into(),
            Self::Handle => "a shared pointer".into(),
            Self::Omitted(_) => "a value that was left out".into(),
            Self::Struct(_) => "a struct".into(),
            Self::Enum { is_wrapper: true, .. } => "an `Option` or a `Result`".into(),
            Self::Enum { .. } => "an enum".into(),
            Self::Vector { names, .. } => format!("an array of {}", names.len()),
            Self::List(collection, _) => collection.describe().into(),
        }
    }
}

impl Collection {
    pub fn of(kind: ListKind, has_fixed_length: bool) -> Self {
        match kind {
            _ if has_fixed_length => Self::Array,
            ListKind::Sequence | ListKind::Array(_) | ListKind::Box => Self::Sequence,
            ListKind::OrderedMap => Self::OrderedMap,
            ListKind::HashMap => Self::UnorderedMap,
            ListKind::Targets => Self::Targets,
            ListKind::Arena => Self::Slots,
        }
    }

    /// Those that are described alike load as one another.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Sequence | Self::Array => "a list",
            Self::OrderedMap | Self::UnorderedMap => "a map or a set",
            Self::Targets => "the targets of a shared pointer",
            Self::Slots => "a slot map",
        }
    }
}

pub(crate) fn describe_number(number: Number) -> String {
    match number {
        Number::Bool => "`bool`".into(),
        Number::Char => "`char`".into(),
        Number::Unsigned(bits) => format!("`u{bits}`"),
        Number::Signed(bits) => format!("`i{bits}`"),
        Number::F32 => "`f32`".into(),
        Number::F64 => "`f64`".into(),
    }
}

fn write_parts(parts: &[Part], to: &mut Vec<u8>) {
    to.put_count(parts.len());
    for part in parts {
        to.put_bytes(&part.name);
        to.put_count(part.shape);
        to.put(part.is_key);
    }
}

fn read_part(from: &mut Input<'_>) -> Result<Part> {
    Ok(Part {
        name: from.text()?.into(),
        shape: from.number()?,
        is_key: from.number::<u64>()? & 1 != 0,
    })
}

fn read_bits(from: &mut Input<'_>, known_bytes: &[usize]) -> Result<usize> {
    let bytes = from.number()?;
    if known_bytes.contains(&bytes) {
        Ok(bytes * 8)
    } else {
        Err(FileError::newer(format!("a number of {bytes} bytes")))
    }
}

fn read_step(from: &mut Input<'_>) -> Result<f64> {
    let step = f64::from_le_bytes(from.take(8)?.try_into().expect("eight were taken"));
    require((1e-30..=1e30).contains(&step), "a step is out of range")?;
    Ok(step)
}
