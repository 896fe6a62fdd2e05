//! The version of each slot, through a slot map's serde form: a list of `{ value, version }`.

use alloc::vec::Vec;
use core::{array, fmt};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor, value::SeqDeserializer};
use serde::ser::{Impossible, Serialize, SerializeSeq, SerializeStruct, Serializer};

const FORM_IS_STABLE: &str = "every version 1 of slotmap has the same serde form";

pub(super) fn of(map: &impl Serialize) -> Vec<u32> {
    let mut versions = Versions(Vec::new());
    map.serialize(&mut versions).expect(FORM_IS_STABLE);
    versions.0
}

/// A map with a value in each slot but the first, whose version is 0.
pub(super) fn full_map<Map: DeserializeOwned>(versions: &[u32]) -> Map {
    let slots = versions.iter().map(|&version| Part::Slot(version));
    Map::deserialize(SeqDeserializer::new(slots)).expect(FORM_IS_STABLE)
}

enum Part {
    /// Of this version.
    Slot(u32),
    /// Whether there is one.
    Value(bool),
    Version(u32),
}

impl<'de> de::Deserializer<'de> for Part {
    type Error = de::value::Error;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        match self {
            Self::Slot(version) => visitor
                .visit_seq(Fields([Self::Value(version != 0), Self::Version(version)].into_iter())),
            Self::Value(true) => visitor.visit_some(().into_deserializer()),
            Self::Value(false) => visitor.visit_none(),
            Self::Version(version) => visitor.visit_u32(version),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Part {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}

/// As `SeqDeserializer`, which would be a call for each slot.
struct Fields(array::IntoIter<Part, 2>);

impl<'de> de::SeqAccess<'de> for Fields {
    type Error = de::value::Error;

    #[inline(always)]
    fn next_element_seed<S: de::DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Self::Error> {
        self.0.next().map(|part| seed.deserialize(part)).transpose()
    }
}

struct Versions(Vec<u32>);

type Unused = Impossible<(), fmt::Error>;

macro_rules! unused {
    ($($name:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $name $(<$value: Serialize + ?Sized>)? (self $(, _: $argument)*) -> Result<$output, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

impl Serializer for &mut Versions {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeStruct = Self;
    type SerializeTuple = Unused;
    type SerializeTupleStruct = Unused;
    type SerializeTupleVariant = Unused;
    type SerializeMap = Unused;
    type SerializeStructVariant = Unused;

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self, fmt::Error> {
        self.0.reserve(length.unwrap_or(0));
        Ok(self)
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    #[inline]
    fn serialize_u32(self, version: u32) -> fmt::Result {
        self.0.push(version);
        Ok(())
    }

    unused! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u64(u64) -> ();
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_none() -> ();
        serialize_some<T>(&T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_unit_variant(&str, u32, &str) -> ();
        serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_newtype_variant<T>(&str, u32, &str, &T) -> ();
        serialize_tuple(usize) -> Unused;
        serialize_tuple_struct(&str, usize) -> Unused;
        serialize_tuple_variant(&str, u32, &str, usize) -> Unused;
        serialize_map(Option<usize>) -> Unused;
        serialize_struct_variant(&str, u32, &str, usize) -> Unused;
    }
}

impl SerializeSeq for &mut Versions {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, slot: &T) -> fmt::Result {
        slot.serialize(&mut **self)
    }

    #[inline]
    fn end(self) -> fmt::Result {
        Ok(())
    }
}

impl SerializeStruct for &mut Versions {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, field: &T) -> fmt::Result {
        if name == "version" { field.serialize(&mut **self) } else { Ok(()) }
    }

    #[inline]
    fn end(self) -> fmt::Result {
        Ok(())
    }
}
