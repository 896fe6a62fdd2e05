use crate::file::format::shapes::{Collection, FileShape};
use crate::state::schema::{Number, Unit};
use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};
use core::{fmt, ptr};

/// What can be at some place in a sample, whether or not any sample has a value there.
///
/// Two are equal if they are the same entry in a track's table of shapes, which is how a walk can
/// tell that a type contains itself.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    shapes: &'a [FileShape],
    number: usize,
}

/// The kind of [`Value`](super::Value) that a [`Shape`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// `true` or `false`.
    Bool,
    /// A character.
    Char,
    /// Signed or unsigned, of any width.
    Integer,
    /// An `f32` or an `f64`.
    Float,
    /// A `Duration`.
    Duration,
    /// A [`Time`](crate::Time).
    Time,
    /// A [`Span`](crate::Span).
    Span,
    /// A string.
    Text,
    /// A field that was stored through serde.
    Cbor,
    /// A field that was left out of the file.
    Omitted,
    /// Its parts are its fields.
    Struct,
    /// Its parts are its variants.
    Enum,
    /// An `Option` or a `Result`: an enum whose variants add nothing to a path.
    Wrapper,
    /// Its one part, named `[]`, is its element.
    List,
    /// Its one part, with no name, is its target.
    Shared,
}

impl<'a> Shape<'a> {
    pub(super) fn new(shapes: &'a [FileShape], number: usize) -> Self {
        Self { shapes, number }
    }

    /// The kind of value that it has.
    #[must_use]
    pub fn kind(&self) -> ShapeKind {
        match &self.shapes[self.number] {
            FileShape::Number(Number::Bool, _) => ShapeKind::Bool,
            FileShape::Number(Number::Char, _) => ShapeKind::Char,
            FileShape::Number(Number::F32 | Number::F64, _) => ShapeKind::Float,
            FileShape::Number(..) | FileShape::Handle => ShapeKind::Integer,
            FileShape::Quantity(Unit::Duration) => ShapeKind::Duration,
            FileShape::Quantity(Unit::Time) => ShapeKind::Time,
            FileShape::Quantity(Unit::Span) => ShapeKind::Span,
            FileShape::Text => ShapeKind::Text,
            FileShape::Cbor => ShapeKind::Cbor,
            FileShape::Omitted(_) => ShapeKind::Omitted,
            FileShape::Struct(_) if self.target().is_some() => ShapeKind::Shared,
            FileShape::Struct(_) => ShapeKind::Struct,
            FileShape::Enum { is_wrapper: true, .. } => ShapeKind::Wrapper,
            FileShape::Enum { .. } => ShapeKind::Enum,
            FileShape::Vector { names, .. } if are_fields(names) => ShapeKind::Struct,
            FileShape::Vector { .. } | FileShape::List(..) => ShapeKind::List,
        }
    }

    /// What it is made of, each with its name. An empty name adds nothing to a path.
    pub fn parts(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'a str, Self)> + ExactSizeIterator + use<'a> {
        self.list_parts().into_iter()
    }

    fn list_parts(&self) -> Vec<(&'a str, Self)> {
        let shape = |number| Self { number, ..*self };
        if let Some(target) = self.target() {
            return vec![("", shape(target))];
        }
        match &self.shapes[self.number] {
            FileShape::Struct(parts) | FileShape::Enum { variants: parts, .. } => {
                parts.iter().map(|part| (part.name.as_str(), shape(part.shape))).collect()
            }
            FileShape::Vector { element, names } if are_fields(names) => {
                names.iter().map(|name| (name.as_str(), shape(*element))).collect()
            }
            FileShape::Vector { element, .. } | FileShape::List(_, element) => {
                vec![("[]", shape(*element))]
            }
            _ => Vec::new(),
        }
    }

    /// The shape of its target, if it is laid out as a shared pointer.
    fn target(&self) -> Option<usize> {
        let [pointer, targets] = self.unnamed_pair(self.number)?;
        let FileShape::Struct(pointer) = &self.shapes[pointer] else { return None };
        let has_handle = matches!(self.shapes[pointer.first()?.shape], FileShape::Handle);
        let FileShape::List(Collection::Targets, entry) = self.shapes[targets] else { return None };
        self.unnamed_pair(entry).filter(|_| has_handle).map(|[_, target]| target)
    }

    fn unnamed_pair(&self, number: usize) -> Option<[usize; 2]> {
        let FileShape::Struct(fields) = &self.shapes[number] else { return None };
        let [first, second] = &fields[..] else { return None };
        (first.name.is_empty() && second.name.is_empty()).then_some([first.shape, second.shape])
    }
}

/// A maths type names its elements, and an array does not.
pub(super) fn are_fields(names: &[impl AsRef<str>]) -> bool {
    names.first().is_some_and(|name| !name.as_ref().is_empty())
}

impl PartialEq for Shape<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.shapes, other.shapes) && self.number == other.number
    }
}

impl Eq for Shape<'_> {}

impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl fmt::Debug for Shape<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape").field("kind", &self.kind()).finish_non_exhaustive()
    }
}
