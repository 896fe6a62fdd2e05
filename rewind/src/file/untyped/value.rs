use super::columns::{Column, Values};
use super::samples::Sample;
use super::shape::are_fields;
use crate::file::format::shapes::{Collection, FileShape};
use crate::state::schema::{Number, Unit};
use crate::time::{Span, Time};
use core::{fmt, time::Duration};

/// A sample, or a part of one. Boxes, cells and locks do not show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A `bool`.
    Bool(bool),
    /// A `char`.
    Char(char),
    /// An unsigned integer of any width.
    Unsigned(u128),
    /// A signed integer of any width.
    Signed(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A `Duration`.
    Duration(Duration),
    /// A `Time`.
    Time(Time),
    /// A `Span`.
    Span(Span),
    /// Any kind of string.
    Text(&'a str),
    /// A field that was stored through serde. Its bytes are not checked.
    Cbor(&'a [u8]),
    /// A field that was left out of the file, with the name of its type.
    Omitted(&'a str),
    /// A number that [`unpack_only`](super::Chunk::unpack_only) passed over.
    NotUnpacked,
    /// A struct, a tuple, a maths type, or an entry of a map.
    Struct(Fields<'a>),
    /// An enum, an `Option` or a `Result`.
    Variant(Variant<'a>),
    /// A sequence, an array, a map or a set.
    List(Elements<'a>),
    /// An `Rc`, an `Arc` or a `Weak`.
    Shared(Shared<'a>),
}

/// The fields of a [`Value::Struct`]. Those of a tuple are named `0`, `1` and so on.
///
/// A field with an empty name adds nothing to a path. An entry of a map has `key`, and such a field
/// for its value.
#[derive(Clone, Copy)]
pub struct Fields<'a>(Place<'a>);

impl<'a> Fields<'a> {
    /// Each with its name, in the order that they were declared.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'a str, Value<'a>)> + ExactSizeIterator + use<'a> {
        let fields = *self;
        (0..self.0.count()).map(move |index| fields.at(index))
    }

    /// The first of this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        let index = (0..self.0.count()).find(|&index| self.name(index) == name)?;
        Some(self.0.part(index).value())
    }

    /// The field that identifies this object in its list: a `#[rewind(key)]`, or an entry's `key`.
    #[must_use]
    pub fn key(&self) -> Option<(&'a str, Value<'a>)> {
        self.0.column().key.map(|index| self.at(index))
    }

    fn at(&self, index: usize) -> (&'a str, Value<'a>) {
        (self.name(index), self.0.part(index).value())
    }

    fn name(&self, index: usize) -> &'a str {
        match self.0.shape() {
            FileShape::Struct(fields) => &fields[index].name,
            FileShape::Vector { names, .. } => &names[index],
            _ => unreachable!("nothing else has fields"),
        }
    }
}

/// The variant of a [`Value::Variant`].
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    name: &'a str,
    is_wrapper: bool,
    contents: Place<'a>,
}

impl<'a> Variant<'a> {
    /// Such as `Idle`, or `Some`.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Whether it is of an `Option` or a `Result`, so that its name adds nothing to a path.
    #[must_use]
    pub fn is_wrapper(&self) -> bool {
        self.is_wrapper
    }

    /// A struct of its fields, or the one thing that a wrapper holds. `None` holds an empty struct.
    #[must_use]
    pub fn contents(&self) -> Value<'a> {
        self.contents.value()
    }
}

/// The elements of a [`Value::List`].
#[derive(Clone, Copy)]
pub struct Elements<'a>(Place<'a>);

impl<'a> Elements<'a> {
    /// Each in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + use<'a> {
        let list = self.0;
        (0..list.count()).map(move |index| list.part(index).value())
    }

    /// The one at this position.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        (index < self.0.count()).then(|| self.0.part(index).value())
    }

    /// Whether their order is part of the state, as it is in all but a hash map or a hash set.
    #[must_use]
    pub fn is_ordered(&self) -> bool {
        !matches!(self.0.shape(), FileShape::List(Collection::UnorderedMap, _))
    }
}

/// The pointer of a [`Value::Shared`].
#[derive(Clone, Copy)]
pub struct Shared<'a>(Place<'a>);

impl<'a> Shared<'a> {
    /// Within a series, pointers with the same id have the same target.
    #[must_use]
    pub fn id(&self) -> u64 {
        self.handle().into()
    }

    /// What it points to, unless it is a `Weak` that points to nothing.
    #[must_use]
    pub fn target(&self) -> Option<Value<'a>> {
        self.0.sample.target(self.handle()).map(Place::value)
    }

    fn handle(&self) -> u32 {
        self.0.part(0).part(0).handle().expect("its shape has a handle there")
    }
}

/// Where a value lies.
#[derive(Clone, Copy)]
pub(in crate::file) struct Place<'a> {
    pub sample: &'a Sample<'a>,
    pub column: usize,
    pub row: usize,
}

impl<'a> Place<'a> {
    #[inline]
    pub fn column(self) -> &'a Column {
        &self.sample.samples.columns.all[self.column]
    }

    #[inline]
    pub fn shape(self) -> &'a FileShape {
        &self.sample.samples.header.shapes[self.column().shape]
    }

    /// Of its fields or elements.
    #[inline]
    pub fn count(self) -> usize {
        match &self.column().values {
            Values::Parts => self.column().parts.len(),
            Values::Lists { lengths, .. } => lengths[self.row] as usize,
            _ => 0,
        }
    }

    #[inline]
    pub fn part(self, index: usize) -> Self {
        let first = self.column().parts.start;
        match &self.column().values {
            Values::Lists { starts, rows, .. } => Self {
                column: first,
                row: rows[starts[self.row] as usize + index] as usize,
                ..self
            },
            _ => Self { column: first + index, ..self },
        }
    }

    /// An enum's tag and contents.
    pub fn variant(self) -> (usize, Self) {
        let Column { values: Values::Variants { tags, rows }, parts, .. } = self.column() else {
            unreachable!("it is an enum")
        };
        let tag = tags[self.row] as usize;
        (tag, Self { column: parts.start + tag, row: rows[self.row] as usize, ..self })
    }

    pub fn handle(self) -> Option<u32> {
        let (FileShape::Handle, Values::Numbers(numbers)) = (self.shape(), &self.column().values)
        else {
            return None;
        };
        Some(numbers.bits(self.row) as u32)
    }

    pub fn value(self) -> Value<'a> {
        match (self.shape(), &self.column().values) {
            (shape, values @ (Values::Numbers(_) | Values::Strings { .. })) => {
                leaf(shape, values, self.row)
            }
            (FileShape::Struct(_), _) if self.column().is_shared => Value::Shared(Shared(self)),
            (FileShape::Struct(_), _) => Value::Struct(Fields(self)),
            (FileShape::Vector { names, .. }, _) if are_fields(names) => {
                Value::Struct(Fields(self))
            }
            (FileShape::Vector { .. } | FileShape::List(..), _) => Value::List(Elements(self)),
            (&FileShape::Enum { ref variants, is_wrapper }, _) => {
                let (tag, contents) = self.variant();
                Value::Variant(Variant { name: &variants[tag].name, is_wrapper, contents })
            }
            (FileShape::Omitted(name), _) => Value::Omitted(name),
            _ => Value::NotUnpacked,
        }
    }
}

#[inline]
pub(super) fn leaf<'a>(shape: &FileShape, values: &'a Values, row: usize) -> Value<'a> {
    match values {
        Values::Numbers(numbers) => number(shape, numbers.bits(row)),
        Values::Strings { choices, strings } => {
            let bytes = &strings[choices[row] as usize];
            match shape {
                FileShape::Text => Value::Text(str::from_utf8(bytes).expect("it was checked")),
                _ => Value::Cbor(bytes),
            }
        }
        _ => unreachable!("it has parts"),
    }
}

fn number(shape: &FileShape, bits: u128) -> Value<'static> {
    const NANOS: u128 = 1_000_000_000;
    match *shape {
        FileShape::Number(Number::Bool, _) => Value::Bool(bits != 0),
        FileShape::Number(Number::Char, _) => {
            Value::Char(char::from_u32(bits as u32).expect("it was checked"))
        }
        FileShape::Number(Number::Signed(width), _) => {
            Value::Signed((bits << (128 - width)) as i128 >> (128 - width))
        }
        FileShape::Number(Number::F32, _) => Value::F32(f32::from_bits(bits as u32)),
        FileShape::Number(Number::F64, _) => Value::F64(f64::from_bits(bits as u64)),
        FileShape::Quantity(Unit::Duration) => {
            Value::Duration(Duration::new((bits / NANOS) as u64, (bits % NANOS) as u32))
        }
        FileShape::Quantity(Unit::Time) => Value::Time(Time::from_units(bits as i128)),
        FileShape::Quantity(Unit::Span) => Value::Span(Span::from_units(bits as i128)),
        _ => Value::Unsigned(bits),
    }
}

// These go one level deep, as a value may be huge or contain itself.
impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries((0..self.0.count()).map(|index| self.name(index))).finish()
    }
}

impl fmt::Debug for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl fmt::Debug for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} elements", self.0.count())
    }
}

impl fmt::Debug for Shared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.id())
    }
}
