//! Fields that were stored through serde, which are shown whole, as JSON.

use ciborium::Value as Cbor;
use serde_json::Value as Json;

/// Beyond this, a reader that keeps numbers as `f64` would round.
pub const LARGEST_EXACT: u128 = (1 << 53) - 1;

/// The keys of its maps are sorted. What is not valid CBOR is given as its bytes.
pub fn to_json(bytes: &[u8]) -> Json {
    decode(bytes).map_or_else(|| bytes.into(), |value| convert(&value))
}

pub fn has_nan(bytes: &[u8]) -> bool {
    decode(bytes).is_some_and(|value| contains_nan(&value))
}

/// JSON has no number for these.
pub fn name_of_non_finite(number: f64) -> Option<&'static str> {
    match number {
        f64::INFINITY => Some("Infinity"),
        f64::NEG_INFINITY => Some("-Infinity"),
        _ => number.is_nan().then_some("NaN"),
    }
}

/// The decoder limits how deep a value is, so the functions below can recurse.
fn decode(bytes: &[u8]) -> Option<Cbor> {
    ciborium::from_reader(bytes).ok()
}

fn convert(value: &Cbor) -> Json {
    match value {
        &Cbor::Integer(integer) => match i128::from(integer) {
            large if large.unsigned_abs() > LARGEST_EXACT => large.to_string().into(),
            small => (small as i64).into(),
        },
        &Cbor::Float(number) => name_of_non_finite(number).map_or(number.into(), Json::from),
        &Cbor::Bool(flag) => flag.into(),
        Cbor::Text(text) => text.as_str().into(),
        Cbor::Bytes(bytes) => bytes.as_slice().into(),
        Cbor::Tag(_, inner) => wide_integer(value).unwrap_or_else(|| convert(inner)),
        Cbor::Array(elements) => elements.iter().map(convert).collect(),
        Cbor::Map(entries) if entries.iter().all(|(key, _)| key.is_text()) => entries
            .iter()
            .map(|(key, value)| (key.as_text().unwrap_or(""), convert(value)))
            .collect(),
        Cbor::Map(entries) => {
            let pair = |(key, value): &(Cbor, Cbor)| Json::from([convert(key), convert(value)]);
            let mut pairs: Vec<_> = entries.iter().map(pair).collect();
            pairs.sort_by_cached_key(|pair| pair[0].to_string());
            pairs.into()
        }
        _ => Json::Null,
    }
}

fn wide_integer(tagged: &Cbor) -> Option<Json> {
    let unsigned = tagged.deserialized::<u128>().map(|integer| integer.to_string());
    let text = unsigned.or_else(|_| tagged.deserialized::<i128>().map(|it| it.to_string()));
    text.ok().map(Json::from)
}

fn contains_nan(value: &Cbor) -> bool {
    match value {
        Cbor::Float(number) => number.is_nan(),
        Cbor::Tag(_, inner) => contains_nan(inner),
        Cbor::Array(elements) => elements.iter().any(contains_nan),
        Cbor::Map(entries) => entries.iter().any(|(_, value)| contains_nan(value)),
        _ => false,
    }
}
