//! Finds the first sample that meets a condition.

use crate::clock::Clock;
use crate::cursor::{Cursor, Progress};
use crate::found::{Found, Match};
use crate::path::shapes::Shapes;
use crate::path::{Needs, Path, Query, word};
use crate::recording::{Kind, Recording};
use crate::text::{listed, nearest};
use crate::value::literal::Literal;
use crate::value::{self, Part, cbor, write};
use anyhow::{Context, Result, bail, ensure};
use rewind::Time;
use rewind::file::untyped::{ShapeKind, Value};
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::{ControlFlow, RangeInclusive};

pub struct Condition<'a> {
    queries: Vec<Query<'a>>,
    test: Test,
}

enum Test {
    HasNan,
    HasNoNan,
    Is(&'static [Ordering], Literal),
    IsNot(Literal),
}

impl<'a> Condition<'a> {
    pub fn parse(recording: &'a Recording, text: &str) -> Result<Self> {
        const FORMS: &str = "a condition is like `player.hp < 0`, `state == Dead` or `nan`";
        ensure!(!text.trim().is_empty(), FORMS);
        if text.trim().eq_ignore_ascii_case("nan") {
            let queries = recording.streams.iter().map(Query::whole).collect();
            return Ok(Self { queries, test: Test::HasNan });
        }
        if let Some(flag) = text.trim().strip_prefix('!').filter(|it| !it.starts_with('=')) {
            bail!("write `{} == false`", flag.trim());
        }
        let (query, mut rest) = Query::parse_start(recording, text)?;
        if rest.is_empty() && query.shapes().can_be(ShapeKind::Bool) {
            rest = "== true";
        }
        let (operator, mut rest) =
            rest.split_at(rest.find(|it| !"=!<>".contains(it)).unwrap_or(rest.len()));
        let accepted: &[_] = match operator {
            "==" | "=" | "!=" => &[Equal],
            "<" => &[Less],
            "<=" => &[Less, Equal],
            ">" => &[Greater],
            ">=" => &[Greater, Equal],
            _ => bail!("one of == != < <= > >= must follow `{}`; {FORMS}", query.name()),
        };
        let is_quoted = rest.trim_start().starts_with(['"', '\'']);
        let literal = Literal::new(word(&mut rest).context(FORMS)?);
        ensure!(rest.is_empty(), "`{}` follows the value; {FORMS}", rest.trim());
        let is_nan = !is_quoted && literal.number.is_some_and(f64::is_nan);
        let is_ordered = accepted != [Equal];
        let test = match operator {
            _ if is_nan && is_ordered => bail!("nothing is above or below NaN; use `== nan`"),
            "!=" if is_nan => Test::HasNoNan,
            _ if is_nan => Test::HasNan,
            "!=" => Test::IsNot(fitted(literal, &query, is_ordered)?),
            _ => Test::Is(accepted, fitted(literal, &query, is_ordered)?),
        };
        Ok(Self { queries: vec![query], test })
    }

    pub fn reads_keyframes(&self) -> bool {
        self.queries.iter().any(|query| query.stream.kind == Kind::Keyframes)
    }

    pub fn first(
        &self,
        range: impl Fn(Clock) -> RangeInclusive<Time>,
        progress: Progress<'_>,
    ) -> Result<Option<Found>> {
        let mut first: Option<Found> = None;
        for (done, query) in self.queries.iter().enumerate() {
            let clock = query.stream.clock;
            let (from, to) = range(clock).into_inner();
            let to = first.as_ref().map_or(to, |first| first.time_on(clock));
            let mut cursor = Cursor::new(query.stream, from..=to, Needs::of([&query.path]))?;
            while let Some(sample) = cursor.sample() {
                progress((done as f64 + cursor.fraction_done()) / self.queries.len() as f64)?;
                if cursor.is_in_new_chunk() && self.is_ruled_out(query, &cursor) {
                    cursor.next_chunk()?;
                    continue;
                } else if !cursor.is_repeat() {
                    let mut found = Found::at(sample.time(), clock);
                    self.look(query, sample.value(), &mut found);
                    if !found.matches.is_empty() {
                        found.join(&mut first);
                        break;
                    }
                }
                cursor.advance()?;
            }
        }
        Ok(first)
    }

    /// Most of a state is the same from sample to sample, and a chunk stores that once.
    fn is_ruled_out(&self, query: &Query<'_>, cursor: &Cursor<'_>) -> bool {
        match &self.test {
            Test::HasNan => !cursor.chunk_has(is_nan),
            // The name of a variant could meet it too, and is no leaf.
            Test::Is(accepted, literal) if query.shapes().variants().is_empty() => {
                !cursor.chunk_has(|leaf| stands_as(leaf, accepted, literal))
            }
            _ => false,
        }
    }

    fn look<'v>(&self, query: &Query<'_>, root: Value<'v>, found: &mut Found) {
        query.path.select(root, |elements, value| {
            let mut add = |way: &[Part<'v>], value| {
                found.add(|| {
                    let path = Path([query.path.choosing(elements).0, Path::along(way).0].concat());
                    Match::new(query.stream, path, write::brief(value, 200))
                });
            };
            let is_met = match &self.test {
                Test::HasNan => {
                    _ = value::walk::<()>(value, |way, inner| {
                        if is_nan(inner) {
                            add(way, inner);
                        }
                        ControlFlow::Continue(())
                    });
                    false
                }
                Test::HasNoNan => {
                    let stop_at_nan = |_: &[_], inner| match is_nan(inner) {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    };
                    value::walk(value, stop_at_nan).is_continue()
                }
                Test::Is(accepted, literal) => stands_as(value, accepted, literal),
                Test::IsNot(literal) => literal.order_of(value) != Some(Equal),
            };
            if is_met {
                add(&[], value);
            }
        });
    }
}

fn stands_as(value: Value<'_>, accepted: &[Ordering], literal: &Literal) -> bool {
    literal.order_of(value).is_some_and(|order| accepted.contains(&order))
}

fn is_nan(value: Value<'_>) -> bool {
    match value {
        Value::F32(number) => number.is_nan(),
        Value::F64(number) => number.is_nan(),
        Value::Cbor(bytes) => cbor::has_nan(bytes),
        _ => false,
    }
}

/// Refuses what could never be met, as "not found" would be a wrong answer to it.
fn fitted(literal: Literal, query: &Query<'_>, is_ordered: bool) -> Result<Literal> {
    let shapes = query.shapes();
    let can_be = |kinds: &[ShapeKind]| kinds.iter().any(|&kind| shapes.can_be(kind));
    let is_in_ticks = can_be(&[ShapeKind::Time, ShapeKind::Span]);
    if let Some(duration) = literal.duration.filter(|_| is_in_ticks) {
        return Ok(Literal::new(query.stream.clock.span(duration).as_ticks().to_string()));
    }
    let is_number =
        is_in_ticks || can_be(&[ShapeKind::Integer, ShapeKind::Float, ShapeKind::Duration]);
    let fits = is_number && literal.number.is_some()
        || can_be(&[ShapeKind::Duration]) && literal.duration.is_some()
        || can_be(&[ShapeKind::Bool]) && literal.text.parse::<bool>().is_ok()
        || can_be(&[ShapeKind::Text, ShapeKind::Char])
        || !is_ordered && shapes.variants().contains(&literal.text.as_str());
    ensure!(fits, "`{}` {}", query.name(), misfit(&literal.text, query, &shapes, is_number));
    Ok(literal)
}

fn misfit(typed: &str, query: &Query<'_>, shapes: &Shapes<'_>, is_number: bool) -> String {
    let variants = shapes.variants();
    if variants.contains(&typed) {
        "is an enum, so compare it with == or !=".into()
    } else if is_number {
        format!("can only be compared with a number that is written out, not with `{typed}`")
    } else if shapes.can_be(ShapeKind::Bool) {
        format!("is `true` or `false`, and never `{typed}`")
    } else if shapes.can_be(ShapeKind::Enum) {
        match nearest(typed, variants.iter().copied()) {
            Some(near) => format!("has no variant `{typed}`; did you mean `{near}`?"),
            None => format!("has no variant `{typed}`; it has {}", listed(variants)),
        }
    } else if shapes.can_be(ShapeKind::List) {
        format!("is a list; `{}[]` is each of its elements", query.name())
    } else if shapes.fields().is_empty() {
        "was stored through serde or not at all, so it cannot be compared".into()
    } else {
        format!("has fields, so compare one of them: {}", listed(shapes.fields()))
    }
}
