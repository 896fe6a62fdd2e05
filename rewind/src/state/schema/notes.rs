//! What only files need to know of a type. It lies beside the shapes, and is kept only with the
//! feature `file`.
#![cfg_attr(not(feature = "file"), allow(dead_code))]

use super::{Schema, Shape, ShapeId};
use crate::state::lanes::{Inside, Sink};
use crate::state::{Fingerprint, LaneReader, LaneWriter, Rewind};
use alloc::{boxed::Box, collections::BTreeMap, string::String, vec::Vec};
use core::any::{Any, TypeId};
use core::fmt;

/// What an attribute says of a field or a variant.
pub enum Note {
    /// `key`.
    Key,
    /// `alias = "old"`.
    Alias(&'static str),
    /// `default = expr`.
    Default(Fallback),
    /// `clone` with a `default`, and no `serde`.
    LeftOut,
    /// `serde`.
    Serde(Codec),
}

/// Makes the snapshot of a field that a file lacks.
pub struct Fallback(pub(crate) Box<dyn Fn() -> WriteLanes + Send + Sync>);

pub(crate) type WriteLanes = Box<dyn Fn(&mut LaneWriter<'_>)>;

impl Fallback {
    /// For a field that is recorded as a `T`.
    pub fn of<T: Rewind + ?Sized>(make: fn() -> T::Snapshot) -> Self {
        Self::erasing(make, T::__write)
    }

    fn erasing<S: 'static>(make: fn() -> S, write: fn(&S, &mut LaneWriter<'_>)) -> Self {
        Self(Box::new(move || {
            let snapshot = make();
            Box::new(move |to| write(&snapshot, to))
        }))
    }
}

/// Turns a value that cannot be seen into to CBOR and back.
#[derive(Clone, Copy)]
pub struct Codec {
    pub(crate) of: TypeId,
    pub(crate) encode: fn(&dyn Any, &mut Vec<u8>) -> Result<(), String>,
    pub(crate) decode: fn(&[u8]) -> Result<Made, String>,
}

/// A whole value that was made from a file.
pub(crate) type Made = Box<dyn Any>;

/// What `#[rewind(serde)]` asks of a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored through serde",
    label = "`serde` needs `Serialize` and `Deserialize`, and the feature `serde` of `rewind`",
    note = "to leave a field out of files, write `#[rewind(clone, default = ...)]`"
)]
pub trait Serde {
    /// Its two functions.
    fn codec() -> Codec;
}

/// How a value that is kept whole is made again.
#[derive(Clone, Copy)]
pub(crate) enum Load {
    /// Only if it is of a type of text, or the schema has a [`StandIn`] for this type.
    ByType(TypeId),
    /// From the lanes of its contents.
    Contents(Make),
    Key(Keys),
    Serde(Codec),
    Handle(Handles),
}

/// What a file needs of the keys of a map.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub make: Make,
    pub fingerprint: fn(&dyn Any) -> Fingerprint,
    pub are_equal: fn(&dyn Any, &dyn Any) -> bool,
}

/// What a file needs of one type of shared pointer.
#[derive(Clone, Copy)]
pub(crate) struct Handles {
    /// The type of its `Weak`.
    pub family: TypeId,
    pub is_weak: bool,
    pub can_make: fn() -> bool,
    /// Returns a strong handle and a weak one to a new target.
    pub make: fn(Contents<'_>) -> (Made, Made),
    pub dangling: fn() -> Option<Made>,
    /// Restores the cells of a weak handle's target from its lanes, whatever is exempt.
    pub fill: fn(&dyn Any, &mut LaneReader<'_>),
}

/// Is given a `Weak` to the target that is being made, if it can have one, and has its lanes read.
pub(crate) type Contents<'a> = &'a mut dyn FnMut(Option<Made>, &mut dyn FnMut(&mut LaneReader<'_>));

/// Gives `None` if the lanes are not those of any value.
pub(crate) type Make = fn(&mut LaneReader<'_>) -> Option<Made>;

/// Fuller contents for a whole value whose own impl lacks the bounds to give them.
#[derive(Clone, Copy)]
pub(crate) struct StandIn {
    pub of: TypeId,
    pub contents: ShapeId,
    pub inside: fn(&dyn Any, &mut dyn Sink) -> Inside<'static>,
    pub make: Make,
}

/// What a 128-bit integer counts, if it is not a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Duration = 0,
    Time = 1,
    Span = 2,
}

#[derive(Default)]
pub(crate) struct PartNotes {
    pub is_key: bool,
    pub is_left_out: bool,
    /// Its container ignores `quantize` in it.
    pub is_exact: bool,
    pub aliases: Vec<&'static str>,
    pub default: Option<Fallback>,
}

/// Each map goes by the number of a shape.
#[derive(Default)]
pub(crate) struct Notes {
    /// With the index of a field or a variant.
    pub parts: BTreeMap<(usize, usize), PartNotes>,
    pub loads: BTreeMap<usize, Load>,
    /// Of the lists whose length is part of their type.
    pub lengths: BTreeMap<usize, usize>,
    /// For numbers of which only some are valid. A signed one is given with its sign extended.
    pub checks: BTreeMap<usize, fn(u128) -> bool>,
    pub units: BTreeMap<usize, Unit>,
    pub stand_ins: Vec<StandIn>,
    /// What to say of a whole value that cannot be made again.
    pub cures: BTreeMap<usize, &'static str>,
}

impl Notes {
    pub fn stand_in(&self, of: TypeId) -> Option<&StandIn> {
        self.stand_ins.iter().find(|stand_in| stand_in.of == of)
    }
}

impl fmt::Debug for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notes").finish_non_exhaustive()
    }
}

pub(crate) const KEEPS_NOTES: bool = cfg!(feature = "file");

impl Schema {
    /// Notes something of a derived type's variant, or of a `field` in it. A struct is variant 0.
    pub fn note(&mut self, owner: ShapeId, variant: usize, field: Option<usize>, note: Note) {
        let (owner, index) = match (self.shape(owner), field) {
            _ if !KEEPS_NOTES => return,
            (Shape::Enum { variants, .. }, Some(field)) => (variants[variant].1, field),
            (_, field) => (owner, field.unwrap_or(variant)),
        };
        let (Shape::Struct(parts) | Shape::Enum { variants: parts, .. }) = self.shape(owner) else {
            unreachable!("a derived type is a struct or an enum")
        };
        // A recursive type meets itself before it has parts, and gives its notes again afterwards.
        let Some(&(_, part)) = parts.get(index) else { return };
        let notes = self.notes.parts.entry((owner.0, index)).or_default();
        match note {
            Note::Key => notes.is_key = true,
            Note::Alias(name) if notes.aliases.contains(&name) => {}
            Note::Alias(name) => notes.aliases.push(name),
            Note::Default(fallback) => notes.default = Some(fallback),
            Note::LeftOut => notes.is_left_out = true,
            Note::Serde(codec) => self.note_load(part, Load::Serde(codec)),
        }
    }

    /// Adds a type that is marked `clone, serde`.
    pub fn through_serde<T: Rewind + ?Sized>(&mut self, codec: Codec) -> ShapeId {
        let whole = self.opaque::<T>();
        self.note_load(whole, Load::Serde(codec));
        whole
    }

    pub(crate) fn note_load(&mut self, whole: ShapeId, load: Load) {
        if KEEPS_NOTES {
            self.notes.loads.insert(whole.0, load);
        }
    }

    /// Notes why a file may be unable to hold a whole value, and what to do about it.
    pub(crate) fn with_cure(&mut self, whole: ShapeId, cure: &'static str) -> ShapeId {
        if KEEPS_NOTES {
            self.notes.cures.insert(whole.0, cure);
        }
        whole
    }

    /// Whether there is a shared pointer in `shape`, outside any whole value.
    pub(crate) fn reaches_a_link(&self, shape: ShapeId) -> bool {
        self.reaches(shape, |part| matches!(self.shape(part), Shape::Link(_)))
    }

    /// Notes that a list always has this length.
    pub(crate) fn of_length(&mut self, list: ShapeId, length: usize) -> ShapeId {
        if KEEPS_NOTES {
            self.notes.lengths.insert(list.0, length);
        }
        list
    }

    pub(crate) fn note_unit(&mut self, number: ShapeId, unit: Unit) {
        if KEEPS_NOTES {
            self.notes.units.insert(number.0, unit);
        }
    }

    /// Notes that a number from a file must not be read unless it `is_valid`.
    pub(crate) fn restricted(&mut self, number: ShapeId, is_valid: fn(u128) -> bool) -> ShapeId {
        if KEEPS_NOTES {
            self.notes.checks.insert(number.0, is_valid);
        }
        number
    }
}
