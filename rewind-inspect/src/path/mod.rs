//! The way from a sample to a value in it, as in `foes[id=7].speed`.

mod parse;
mod query;
pub mod shapes;

pub use parse::word;
pub use query::Query;

use crate::text::quoted;
use crate::value::key::{fingerprint, is_written_as, key_of, words};
use crate::value::literal::Literal;
use crate::value::{self, Part};
use rewind::file::untyped::{Chunk, Elements, Samples, Value};
use std::{collections::HashSet, fmt, ops::Range};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(String),
    Index(usize),
    /// The first element whose field of this name has this value.
    Key(String, Vec<Literal>),
    Every,
}

impl Step {
    pub fn to(part: Part<'_>) -> Self {
        match part {
            Part::Field(name) => Self::Field(name.into()),
            Part::Element(list, index) => {
                let mut only = Self::to_elements(list, index..index + 1);
                only.next().map_or(Self::Index(index), |(_, step, _)| step)
            }
        }
    }

    /// Some elements, each with its position and the step to it. One goes by its key, unless an
    /// earlier one has the same.
    pub fn to_elements(
        list: Elements<'_>,
        range: Range<usize>,
    ) -> impl Iterator<Item = (usize, Self, Value<'_>)> {
        let has_keys = range.clone().any(|index| list.get(index).and_then(key_of).is_some());
        let earlier = list.iter().take(if has_keys { range.start } else { 0 });
        let mut taken: HashSet<_> =
            earlier.filter_map(key_of).map(|it| fingerprint(it.1)).collect();
        range.filter_map(move |index| {
            let element = list.get(index)?;
            let key = key_of(element).filter(|(_, key)| taken.insert(fingerprint(*key)));
            let step = key.map_or(Self::Index(index), |(name, key)| {
                Self::Key(name.into(), words(key).into_iter().map(Literal::new).collect())
            });
            Some((index, step, element))
        })
    }

    /// Where it leads in a list. A key is looked for at `guess` first.
    pub fn position(&self, list: Elements<'_>, guess: usize) -> Option<usize> {
        match self {
            &Self::Index(index) => list.get(index).map(|_| index),
            Self::Key(name, literals) => {
                let is_it = |element| {
                    let key = key_of(element).filter(|(own, _)| own == name).map(|(_, key)| key);
                    let key = key.or_else(|| value::field(element, name));
                    key.is_some_and(|key| is_written_as(key, literals))
                };
                list.get(guess)
                    .is_some_and(is_it)
                    .then_some(guess)
                    .or_else(|| list.iter().position(is_it))
            }
            _ => None,
        }
    }

    pub fn follow<'a>(&self, from: Value<'a>, guess: usize) -> Option<Value<'a>> {
        if let Self::Field(name) = self {
            return value::field(from, name);
        }
        let list = value::elements(from)?;
        list.get(self.position(list, guess)?)
    }
}

impl Path {
    pub fn along(way: &[Part<'_>]) -> Self {
        Self(way.iter().copied().map(Step::to).collect())
    }

    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn leads_to_many(&self) -> bool {
        self.0.contains(&Step::Every)
    }

    /// The value that it leads to, for a path with no `[]`.
    pub fn follow<'a>(&self, root: Value<'a>) -> Option<Value<'a>> {
        self.0.iter().try_fold(root, |value, step| step.follow(value, 0))
    }

    /// Visits each value that it leads to, with the element that each `[]` stood for.
    pub fn select<'a>(&self, root: Value<'a>, mut visit: impl FnMut(&[Part<'a>], Value<'a>)) {
        select(&self.0, root, &mut Vec::new(), &mut visit);
    }

    /// The path to one value that [`select`](Self::select) visited.
    pub fn choosing(&self, elements: &[Part<'_>]) -> Self {
        let mut chosen = Self::along(elements).0.into_iter();
        let choose = |step: &Step| match step {
            Step::Every => chosen.next().unwrap_or(Step::Every),
            other => other.clone(),
        };
        Self(self.0.iter().map(choose).collect())
    }

    /// Each value that it leads to, with a path of its own.
    pub fn expand<'a>(&self, root: Value<'a>) -> Vec<(Self, Value<'a>)> {
        self.0.iter().fold(vec![(Self::default(), root)], |reached, step| {
            let mut next = Vec::new();
            for (path, value) in reached {
                match value::elements(value).filter(|_| *step == Step::Every) {
                    Some(list) => {
                        let elements = Step::to_elements(list, 0..list.iter().len());
                        next.extend(elements.map(|(_, step, element)| (path.then(step), element)));
                    }
                    None => {
                        next.extend(step.follow(value, 0).map(|it| (path.then(step.clone()), it)))
                    }
                }
            }
            next
        })
    }

    /// With each `[]` replaced by the element that `other` goes through, if it goes that way.
    pub fn narrowed_to(&self, other: &Self) -> Option<Self> {
        let shared =
            self.0.iter().rposition(|step| *step == Step::Every).map_or(1, |last| last + 1);
        let start = other.0.get(..shared)?;
        let fits = self.0.iter().zip(start).all(|(own, step)| *own == Step::Every || own == step);
        Some(Self([start, self.0.get(shared..)?].concat())).filter(|_| fits)
    }

    /// With the name of its track, if it needs that, before it.
    pub fn after(&self, prefix: &str) -> String {
        let text = self.to_string();
        let text = if prefix.is_empty() { text.strip_prefix('.').unwrap_or(&text) } else { &text };
        crate::text::printable(prefix) + text
    }
}

/// It recurses once for each `[]`, and a path has a limited number of steps.
fn select<'a>(
    steps: &[Step],
    mut value: Value<'a>,
    chosen: &mut Vec<Part<'a>>,
    visit: &mut impl FnMut(&[Part<'a>], Value<'a>),
) {
    for (position, step) in steps.iter().enumerate() {
        if matches!(step, Step::Every) {
            let Some(list) = value::elements(value) else { return };
            for (index, element) in list.iter().enumerate() {
                chosen.push(Part::Element(list, index));
                select(&steps[position + 1..], element, chosen, visit);
                chosen.pop();
            }
            return;
        }
        let Some(next) = step.follow(value, 0) else { return };
        value = next;
    }
    visit(chosen, value);
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |text: &str, is_bare: fn(char) -> bool| {
            if !text.is_empty() && text.chars().all(is_bare) { text.into() } else { quoted(text) }
        };
        match self {
            Self::Field(name) => write!(f, ".{}", spelled(name, parse::is_in_name)),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Key(name, literals) => {
                let name = spelled(name, parse::is_in_name);
                let words = literals.iter().map(|it| spelled(&it.text, parse::is_in_word));
                match &words.collect::<Vec<String>>()[..] {
                    [word] => write!(f, "[{name}={word}]"),
                    words => write!(f, "[{name}=({})]", words.join(", ")),
                }
            }
            Self::Every => f.write_str("[]"),
        }
    }
}

/// The numbers of a chunk that are worth unpacking: for each path, the names along it.
#[derive(Clone, Debug, Default)]
pub struct Needs(Vec<Vec<String>>);

impl Needs {
    pub fn everything() -> Self {
        Self(vec![Vec::new()])
    }

    pub fn of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut needs = Vec::new();
        for path in paths {
            let mut names = Vec::new();
            for step in &path.0 {
                match step {
                    // A chunk's paths leave these out.
                    Step::Field(name) if ["Some", "Ok", "Err"].contains(&name.as_str()) => {}
                    Step::Field(name) => names.push(name.clone()),
                    Step::Key(name, _) => needs.push(names.iter().chain([name]).cloned().collect()),
                    Step::Index(_) | Step::Every => {}
                }
            }
            needs.push(names);
        }
        Self(needs)
    }

    pub fn unpack(&self, chunk: &Chunk) -> Result<Samples, rewind::FileError> {
        // A typed path may leave out variants, so other names may lie between its own.
        chunk.unpack_only(|stored| {
            self.0.iter().any(|names| {
                names.iter().try_fold(stored, |rest, name| Some(rest.split_once(name)?.1)).is_some()
            })
        })
    }
}
