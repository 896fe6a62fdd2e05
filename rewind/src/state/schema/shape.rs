//! What a schema says of one type.

use crate::state::lanes::{AnyVersions, Dense};
use crate::state::{Lanes, Rewind};
use alloc::{boxed::Box, vec::Vec};

/// Stands for a shape in its [`Schema`](super::Schema).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeId(pub(crate) usize);

/// What a field's attributes ask of storage. It reaches through collections, and stops at a
/// derived type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packing {
    /// Predict each value from the two before it.
    pub(crate) delta: bool,
    /// Round floats to multiples of this, which lies in `1e-30..=1e30`.
    pub(crate) step: Option<f64>,
}

impl Packing {
    /// No attribute.
    pub const PLAIN: Self = Self { delta: false, step: None };
    /// `delta`.
    pub const DELTA: Self = Self { delta: true, step: None };

    /// `quantize = step`.
    #[must_use]
    pub const fn quantize(step: f64) -> Self {
        Self { delta: true, step: Some(step) }
    }
}

/// A kind of value that lies in the lanes themselves, lowest bits first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Bool,
    Char,
    /// Of this many bits. A `usize` has 64 on every platform.
    Unsigned(usize),
    Signed(usize),
    F32,
    F64,
}

impl Number {
    pub const fn lanes(self) -> Lanes {
        Lanes::number(match self {
            Self::Bool => 8,
            Self::Char | Self::F32 => 32,
            Self::F64 => 64,
            Self::Unsigned(bits) | Self::Signed(bits) => bits,
        })
    }
}

#[derive(Debug)]
pub(crate) enum Shape {
    Number(Number, Packing),
    /// The lanes of each field in turn. One with no name adds nothing to a path.
    Struct(Vec<(&'static str, ShapeId)>),
    /// A lane for the variant if there are several, then the lanes of each variant in turn.
    ///
    /// A wrapper, such as `Option`, goes by the name of what it holds.
    Enum {
        variants: Vec<(&'static str, ShapeId)>,
        is_wrapper: bool,
    },
    /// A vector, a matrix or a short array: the lanes of each element in turn. The first few may
    /// have names.
    Array {
        element: ShapeId,
        length: usize,
        names: &'static [&'static str],
    },
    /// The lanes of a list, whose elements lie elsewhere.
    List(ListKind, Element),
    /// One lane, for a value that storage keeps whole. `contents` is what can be seen of it.
    Whole {
        new_versions: fn() -> Box<dyn AnyVersions>,
        contents: ShapeId,
    },
    /// What is inside can be restored through a shared reference.
    Cell(ShapeId),
    /// What a shared pointer keeps beside its target. It means nothing in another run of the game.
    Link(ShapeId),
    /// The contents of a string.
    Text,
    /// The contents of a value that cannot be seen into, with its type's name.
    Opaque(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListKind {
    Sequence,
    /// A long array, whose length is part of its type, and the names of its first elements.
    Array(&'static [&'static str]),
    /// One element.
    Box,
    /// Entries, each a struct of a key and a value, in the order that the map keeps them.
    OrderedMap,
    /// The same in no order.
    HashMap,
    /// A shared pointer's target, then any others that were first met through it.
    Targets,
    /// Entries, each a struct of a key and a value. The key is an `index` and a `generation`, which
    /// lie in the first two lanes, and the index names the entry.
    #[allow(dead_code, reason = "only integrations have arenas")]
    Arena,
}

/// What a list holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Element {
    pub shape: ShapeId,
    pub keyed: bool,
    /// The bytes of its snapshot.
    #[cfg_attr(not(feature = "file"), allow(dead_code))]
    pub size: usize,
    /// How they are packed, if they lie side by side.
    pub dense: Option<Dense>,
}

impl Element {
    /// Elements that are written as `T`s.
    pub fn of<T: Rewind + ?Sized>(shape: ShapeId) -> Self {
        Self {
            shape,
            keyed: T::__MARKS.keyed,
            size: size_of::<T::Snapshot>(),
            dense: const { Lanes::dense::<T>() },
        }
    }
}
