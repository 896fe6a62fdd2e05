//! Where two values differ.

use super::key::{key_of, words};
use super::{Part, cbor, has_parts, layers, parts, settle_shared};
use rewind::file::untyped::{Elements, Value};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow;

pub enum Difference<'a> {
    /// Either may be missing.
    Values(Option<Value<'a>>, Option<Value<'a>>),
    /// Two lists have their keys in different orders.
    Order,
}

/// With no tolerance, floats are equal if their bits are, or both are NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance(pub Option<f64>);

pub fn is_same(left: Value<'_>, right: Value<'_>) -> bool {
    for_each_difference(left, right, Tolerance(None), |_, _| ControlFlow::Break(())).is_continue()
}

/// Fields are paired by name, and elements by key if they have one.
pub fn for_each_difference<'a>(
    left: Value<'a>,
    right: Value<'a>,
    tolerance: Tolerance,
    mut visit: impl FnMut(&[Part<'a>], Difference<'a>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut entered = HashSet::new();
    let mut way = Vec::new();
    let mut next = Pairs { tolerance, pairs: Vec::new() };
    let mut waiting = vec![(0, None, Some(left), Some(right))];
    while let Some((depth, part, left, right)) = waiting.pop() {
        way.truncate(depth);
        way.extend(part);
        let (Some(left), Some(right)) = (left, right) else {
            visit(&way, Difference::Values(left, right))?;
            continue;
        };
        let holders = [left, right];
        let (left, left_id) = settle_shared(left);
        let (right, right_id) = settle_shared(right);
        if !tolerance.is_alike(left, right) {
            visit(&way, Difference::Values(Some(left), Some(right)))?;
            continue;
        }
        // Only a pair of pointers can lead round in a circle.
        let is_new = left_id.zip(right_id).is_none_or(|ids| entered.insert(ids));
        match (left, right) {
            _ if !is_new => {}
            (Value::List(left), Value::List(right)) => {
                next.add_bookkeeping(holders);
                let is_in_order = next.add_elements(left, right);
                if !is_in_order {
                    visit(&way, Difference::Order)?;
                }
            }
            _ if has_parts(left) || has_parts(right) => next.add_fields(left, right),
            _ => {}
        }
        let depth = way.len();
        waiting.extend(
            next.pairs.drain(..).rev().map(|(part, left, right)| (depth, Some(part), left, right)),
        );
    }
    ControlFlow::Continue(())
}

/// The parts of two values that are still to be compared.
struct Pairs<'a> {
    tolerance: Tolerance,
    pairs: Vec<(Part<'a>, Option<Value<'a>>, Option<Value<'a>>)>,
}

impl<'a> Pairs<'a> {
    fn add(&mut self, part: Part<'a>, left: Option<Value<'a>>, right: Option<Value<'a>>) {
        // Nearly all that is compared is equal numbers, which need not wait their turn.
        if !left.zip(right).is_some_and(|(left, right)| self.is_equal_leaf(left, right)) {
            self.pairs.push((part, left, right));
        }
    }

    fn is_equal_leaf(&self, left: Value<'a>, right: Value<'a>) -> bool {
        !matches!(left, Value::Shared(_))
            && !has_parts(left)
            && !has_parts(right)
            && self.tolerance.is_alike(left, right)
    }

    fn add_fields(&mut self, left: Value<'a>, right: Value<'a>) {
        let named = |value| {
            parts(value).map(|(part, value)| match part {
                Part::Field(name) => (name, value),
                Part::Element(..) => unreachable!("lists are paired apart"),
            })
        };
        let mut lefts = named(left).peekable();
        let mut rights = named(right).peekable();
        while let Some(&(name, left)) = lefts.peek()
            && let Some((_, right)) = rights.next_if(|right| right.0 == name)
        {
            self.add(Part::Field(name), Some(left), Some(right));
            lefts.next();
        }
        // The rest are from builds whose types differ.
        let mut rights: Vec<_> = rights.collect();
        for (name, left) in lefts {
            let right = rights.iter().position(|right| right.0 == name);
            self.add(Part::Field(name), Some(left), right.map(|index| rights.remove(index).1));
        }
        for (name, right) in rights {
            self.add(Part::Field(name), None, Some(right));
        }
    }

    /// Timers and slot maps stand for their lists, but have a clock or vacant slots as well.
    fn add_bookkeeping(&mut self, holders: [Value<'a>; 2]) {
        let owner = |holder| {
            layers(holder).find_map(|layer| match layer {
                Value::Struct(fields) if fields.key().is_none() && fields.iter().len() > 1 => {
                    Some(fields)
                }
                _ => None,
            })
        };
        let [Some(left), Some(right)] = holders.map(owner) else { return };
        for (name, value) in left.iter().filter(|(name, _)| !name.is_empty()) {
            self.add(Part::Field(name), Some(value), right.get(name));
        }
    }

    /// Returns whether the elements that both have are in the same order, or that does not matter.
    fn add_elements(&mut self, left: Elements<'a>, right: Elements<'a>) -> bool {
        let mut paired = 0;
        for (one, other) in left.iter().zip(right.iter()) {
            if let (Some((_, key)), Some((_, other_key))) = (key_of(one), key_of(other))
                && !is_same_key(key, other_key)
            {
                break;
            }
            self.add(Part::Element(left, paired), Some(one), Some(other));
            paired += 1;
        }
        let key = |element| key_of(element).map(|(_, key)| words(key));
        let mut unpaired = HashMap::<_, VecDeque<_>>::new();
        for (index, element) in right.iter().enumerate().skip(paired) {
            unpaired.entry(key(element)).or_default().push_back(index);
        }
        let mut partners = Vec::new();
        for (index, element) in left.iter().enumerate().skip(paired) {
            let partner = unpaired.get_mut(&key(element)).and_then(VecDeque::pop_front);
            partners.extend(partner);
            self.add(
                Part::Element(left, index),
                Some(element),
                partner.and_then(|it| right.get(it)),
            );
        }
        let mut added: Vec<_> = unpaired.into_values().flatten().collect();
        added.sort_unstable();
        for index in added {
            self.add(Part::Element(right, index), None, right.get(index));
        }
        partners.is_sorted() || !left.is_ordered() || !right.is_ordered()
    }
}

fn is_same_key(left: Value<'_>, right: Value<'_>) -> bool {
    match (left, right) {
        (Value::Unsigned(left), Value::Unsigned(right)) => left == right,
        _ => words(left) == words(right),
    }
}

impl Tolerance {
    /// Whether two settled values are equal, apart from their parts.
    fn is_alike(self, left: Value<'_>, right: Value<'_>) -> bool {
        use Value::*;
        match (left, right) {
            (F32(left), F32(right)) => self.is_near(left.into(), right.into()),
            (F64(left), F64(right)) => self.is_near(left, right),
            (F32(single), F64(double)) | (F64(double), F32(single)) => {
                self.is_near(single.into(), double)
            }
            (Unsigned(left), Unsigned(right)) => left == right,
            (Signed(left), Signed(right)) => left == right,
            (Unsigned(unsigned), Signed(signed)) | (Signed(signed), Unsigned(unsigned)) => {
                u128::try_from(signed) == Ok(unsigned)
            }
            (Bool(left), Bool(right)) => left == right,
            (Char(left), Char(right)) => left == right,
            (Duration(left), Duration(right)) => left == right,
            (Time(left), Time(right)) => left == right,
            (Span(left), Span(right)) => left == right,
            (Text(left), Text(right)) => left == right,
            // Equal hash maps may have been written in different orders.
            (Cbor(left), Cbor(right)) => {
                left == right || cbor::to_json(left) == cbor::to_json(right)
            }
            (Variant(left), Variant(right)) => left.name() == right.name(),
            (Struct(_), Struct(_)) | (List(_), List(_)) => true,
            (Omitted(_), Omitted(_)) | (Shared(_), Shared(_)) => true,
            _ => false,
        }
    }

    fn is_near(self, left: f64, right: f64) -> bool {
        left.to_bits() == right.to_bits()
            || left.is_nan() && right.is_nan()
            || self.0.is_some_and(|tolerance| (left - right).abs() <= tolerance)
    }
}
