//! A value that was typed, which is read as whatever it is compared with.

use super::contents;
use crate::clock::parse_elapsed;
use rewind::file::untyped::Value;
use std::cmp::Ordering;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Literal {
    pub text: String,
    unsigned: Option<u128>,
    signed: Option<i128>,
    /// Read apart from the `f64`, so that what was printed for an `f32` is equal to it.
    single: Option<f32>,
    pub number: Option<f64>,
    pub duration: Option<Duration>,
}

impl Literal {
    pub fn new(text: String) -> Self {
        let digits = text.replace('_', "");
        Self {
            unsigned: digits.parse().ok(),
            signed: digits.parse().ok(),
            single: digits.parse().ok(),
            number: digits.parse().ok(),
            duration: parse_elapsed(&digits),
            text,
        }
    }

    /// How `value` stands to this, if the two can be compared.
    pub fn order_of(&self, value: Value<'_>) -> Option<Ordering> {
        let as_number = |number: f64| number.partial_cmp(&self.number?);
        let as_text = |text: &str| Some(text.cmp(&self.text));
        match value {
            Value::Unsigned(integer) => {
                self.unsigned.map(|own| integer.cmp(&own)).or_else(|| as_number(integer as f64))
            }
            Value::Signed(integer) => {
                self.signed.map(|own| integer.cmp(&own)).or_else(|| as_number(integer as f64))
            }
            Value::F32(number) => number.partial_cmp(&self.single?),
            Value::F64(number) => as_number(number),
            Value::Duration(duration) => {
                let exact = self.duration.map(|own| duration.cmp(&own));
                exact.or_else(|| as_number(duration.as_secs_f64()))
            }
            Value::Time(_) | Value::Span(_) => as_number(super::number(value)?),
            Value::Bool(flag) => Some(flag.cmp(&self.text.parse().ok()?)),
            Value::Char(character) => as_text(character.encode_utf8(&mut [0; 4])),
            Value::Text(text) => as_text(text),
            Value::Variant(variant) if variant.name() == self.text => Some(Ordering::Equal),
            Value::Variant(variant) if !variant.is_wrapper() => as_text(variant.name()),
            _ => match contents(value) {
                Value::Variant(variant) if variant.is_wrapper() => {
                    (variant.name() == self.text).then_some(Ordering::Equal)
                }
                Value::Struct(_) | Value::List(_) | Value::Shared(_) => None,
                Value::Cbor(_) | Value::Omitted(_) | Value::NotUnpacked => None,
                inner => self.order_of(inner),
            },
        }
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Literal {}

impl std::hash::Hash for Literal {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
