//! Refuses a value that CBOR would not give back: one that nests too deep, or a `Some` of something
//! that is written just as `None` is.

use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize, Serializer};

/// How deep a value may nest, where a variant with fields counts twice.
pub(super) const MOST_DEPTH: usize = 128;

#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    depth: usize,
    is_in_some: bool,
}

impl Survey {
    fn inside(self, levels: usize) -> Result<Self, Error> {
        let depth = self.depth + levels;
        if depth >= MOST_DEPTH {
            return Err(Error::custom("it is nested too deep"));
        }
        Ok(Self { depth, is_in_some: false })
    }

    fn null(self) -> Result<(), Error> {
        if self.is_in_some {
            return Err(Error::custom(
                "it has a `Some` of `None` or of a unit, which would load as `None`",
            ));
        }
        Ok(())
    }
}

macro_rules! plain {
    ($($name:ident($($type:ty),*))*) => {$(
        fn $name(self, $(_: $type),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

macro_rules! nesting {
    ($($name:ident($($type:ty),*) -> $compound:ident, $levels:literal;)*) => {$(
        type $compound = Self;

        fn $name(self, $(_: $type),*) -> Result<Self, Error> {
            self.inside($levels)
        }
    )*};
}

type Name = &'static str;

impl Serializer for Survey {
    type Ok = ();
    type Error = Error;

    plain! {
        serialize_bool(bool) serialize_char(char) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_str(&str) serialize_bytes(&[u8])
        serialize_unit_variant(Name, u32, Name)
    }

    nesting! {
        serialize_seq(Option<usize>) -> SerializeSeq, 1;
        serialize_map(Option<usize>) -> SerializeMap, 1;
        serialize_tuple(usize) -> SerializeTuple, 1;
        serialize_struct(Name, usize) -> SerializeStruct, 1;
        serialize_tuple_struct(Name, usize) -> SerializeTupleStruct, 1;
        serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant, 2;
        serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant, 2;
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.null()
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.null()
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        self.null()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(Self { is_in_some: true, ..self })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.inside(1)?)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($compound:ident: $($name:ident($($key:ty)?)),*;)*) => {$(
        impl ser::$compound for Survey {
            type Ok = ();
            type Error = Error;

            $(fn $name<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                value.serialize(*self)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeMap: serialize_key(), serialize_value();
    SerializeTuple: serialize_element();
    SerializeStruct: serialize_field(Name);
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStructVariant: serialize_field(Name);
}
