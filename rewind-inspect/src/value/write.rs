//! Writes a value for people, or as JSON.

use super::cbor::{self, LARGEST_EXACT};
use super::{Part, has_parts, is_nothing, is_unit, parts, settle, settle_shared};
use crate::clock::tick_text;
use crate::text::{printable, printable_json, quoted, shortened};
use rewind::file::untyped::Value;
use std::collections::HashSet;

/// A settled value without its parts, and with no quotes or escapes.
pub fn plain_text(value: Value<'_>) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Char(character) => character.into(),
        Value::Unsigned(integer) => integer.to_string(),
        Value::Signed(integer) => integer.to_string(),
        Value::F32(number) => format!("{number:?}"),
        Value::F64(number) => format!("{number:?}"),
        Value::Duration(duration) => {
            let digits = format!("{}.{:09}", duration.as_secs(), duration.subsec_nanos());
            digits.trim_end_matches('0').trim_end_matches('.').into()
        }
        Value::Time(time) => tick_text(time),
        Value::Span(span) => span.as_ticks().to_string(),
        Value::Text(text) => text.into(),
        Value::Cbor(bytes) => printable_json(&cbor::to_json(bytes)),
        Value::Variant(variant) => variant.name().into(),
        Value::Omitted(name) => format!("({name}, not stored)"),
        Value::Shared(_) => "(dropped)".into(),
        Value::List(_) => "[]".into(),
        _ => "()".into(),
    }
}

/// One line, cut at about this many characters.
pub fn brief(value: Value<'_>, characters: usize) -> String {
    shortened(Printer::new(Style::Line, characters * 4).write(value), characters)
}

/// All of it, over as many lines as suit it.
pub fn pretty(value: Value<'_>) -> String {
    Printer::new(Style::Lines, usize::MAX).write(value)
}

pub fn json(value: Value<'_>) -> String {
    Printer::new(Style::Json, usize::MAX).write(value)
}

fn text_leaf(value: Value<'_>) -> String {
    let text = plain_text(value);
    match value {
        Value::Text(_) | Value::Char(_) => quoted(&text),
        Value::Duration(_) => text + "s",
        Value::Time(_) => format!("tick {text}"),
        Value::Span(_) => text + " ticks",
        _ => printable(&text),
    }
}

fn json_leaf(value: Value<'_>) -> String {
    let text = plain_text(value);
    let float = |number| cbor::name_of_non_finite(number).map(quoted);
    let integer = |size| (size > LARGEST_EXACT).then(|| quoted(&text));
    let replacement = match value {
        Value::F32(number) => float(number.into()),
        Value::F64(number) => float(number),
        Value::Unsigned(number) => integer(number),
        Value::Signed(number) => integer(number.unsigned_abs()),
        Value::Omitted(_) | Value::Struct(_) => Some("null".into()),
        _ if is_nothing(value) => Some("null".into()),
        Value::Text(_) | Value::Char(_) | Value::Variant(_) => Some(quoted(&text)),
        _ => None,
    };
    replacement.unwrap_or(text)
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Line,
    Lines,
    Json,
}

/// What is still to be written. It is kept in a list, as a chain of pointers may be any length.
enum Piece<'a> {
    Text(String),
    Value(Value<'a>, usize),
}

struct Printer<'a> {
    style: Style,
    most_bytes: usize,
    written: HashSet<u64>,
    next: Vec<Piece<'a>>,
}

impl<'a> Printer<'a> {
    fn new(style: Style, most_bytes: usize) -> Self {
        Self { style, most_bytes, written: HashSet::new(), next: Vec::new() }
    }

    fn write(mut self, root: Value<'a>) -> String {
        let mut out = String::new();
        let mut waiting = vec![Piece::Value(settle(root), 0)];
        while let Some(piece) = waiting.pop().filter(|_| out.len() <= self.most_bytes) {
            match piece {
                Piece::Text(text) => out += &text,
                Piece::Value(value, depth) => self.value(value, depth),
            }
            waiting.extend(self.next.drain(..).rev());
        }
        out
    }

    fn text(&mut self, text: impl Into<String>) {
        self.next.push(Piece::Text(text.into()));
    }

    fn value(&mut self, value: Value<'a>, depth: usize) {
        let is_json = self.style == Style::Json;
        let (value, id) = settle_shared(value);
        match id {
            _ if !has_parts(value) => self.text(if is_json { json_leaf } else { text_leaf }(value)),
            None => self.composite(value, depth),
            // Only the first pointer to a target spells it out, which also ends a cycle.
            Some(id) if !self.written.insert(id) => {
                self.text(if is_json { format!("{{\"shared\":{id}}}") } else { format!("#{id}") });
            }
            Some(id) if is_json => {
                self.text(format!("{{\"shared\":{id},\"value\":"));
                self.composite(value, depth);
                self.text("}");
            }
            Some(id) => {
                self.text(format!("#{id} "));
                self.composite(value, depth);
            }
        }
    }

    fn composite(&mut self, value: Value<'a>, depth: usize) {
        let is_json = self.style == Style::Json;
        let is_tuple = matches!(parts(value).next(), Some((Part::Field("0"), _)));
        match value {
            Value::Variant(variant) if is_json => {
                self.text(format!("{{{}:", quoted(variant.name())));
                self.next.push(Piece::Value(variant.contents(), depth));
                self.text("}");
            }
            Value::Variant(variant) if variant.is_wrapper() => {
                self.text(printable(variant.name()) + "(");
                self.next.push(Piece::Value(variant.contents(), depth));
                self.text(")");
            }
            Value::Variant(variant) => {
                self.text(printable(variant.name()) + if is_tuple { "" } else { " " });
                self.next.push(Piece::Value(variant.contents(), depth));
            }
            _ if is_tuple && !is_json => self.bracketed(value, depth, ["(", ")"], false),
            Value::Struct(_) if !is_tuple => self.bracketed(value, depth, ["{", "}"], true),
            _ => self.bracketed(value, depth, ["[", "]"], false),
        }
    }

    fn bracketed(&mut self, value: Value<'a>, depth: usize, brackets: [&str; 2], has_names: bool) {
        /// Deeper than this, indents would dwarf what they indent.
        const DEEPEST_INDENT: usize = 24;
        let is_json = self.style == Style::Json;
        let is_tall = self.style == Style::Lines
            && depth < DEEPEST_INDENT
            && parts(value).any(|(_, part)| has_parts(settle(part)));
        let new_line = |depth| format!("\n{}", "  ".repeat(depth));
        self.text(brackets[0]);
        for (index, (part, value)) in parts(value).take(self.most_bytes).enumerate() {
            let mut lead = String::from(if index == 0 { "" } else { "," });
            if is_tall {
                lead += &new_line(depth + 1);
            } else if index > 0 && !is_json {
                lead += " ";
            }
            match part {
                Part::Field(name) if has_names && is_json => lead += &(quoted(name) + ":"),
                Part::Field(name) if has_names => lead += &(printable(name) + ": "),
                _ => {}
            }
            self.text(lead);
            self.part(value, depth + 1);
        }
        if is_tall {
            self.text(new_line(depth));
        }
        self.text(brackets[1]);
    }

    /// Settling an entry of a map would lose its key.
    fn part(&mut self, part: Value<'a>, depth: usize) {
        if let Value::Struct(entry) = part
            && let (Some((_, key)), Some(value)) = (entry.key(), entry.get(""))
            && !is_unit(value)
        {
            let is_json = self.style == Style::Json;
            let [open, between, close] =
                if is_json { ["{\"key\":", ",\"value\":", "}"] } else { ["", " => ", ""] };
            self.text(open);
            self.next.push(Piece::Value(key, depth));
            self.text(between);
            self.next.push(Piece::Value(value, depth));
            self.text(close);
        } else {
            self.next.push(Piece::Value(part, depth));
        }
    }
}
