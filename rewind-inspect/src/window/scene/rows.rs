//! The lines of the tree.

use super::Field;
use super::cache::Held;
use crate::path::{Path, Step};
use crate::recording::{Kind, Stream};
use crate::text::{counted, printable};
use crate::value::differences::is_same;
use crate::value::key::{key_of, words};
use crate::value::{self, Part, has_parts, settle, write};
use rewind::Time;
use rewind::file::untyped::{Elements, Value};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

/// A longer list is shown in groups.
const GROUP: usize = 100;
const MOST_RESULTS: usize = 200;
const DEEPEST: usize = 100;
const LONGEST_TEXT: usize = 80;

/// Which parts of the tree are wanted.
#[derive(Clone, Default, PartialEq)]
pub struct Outline {
    pub search: String,
    /// Those that the user has opened or closed.
    pub toggled: HashMap<RowId, bool>,
    /// The way to this is open.
    pub focus: Option<Field>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RowId {
    pub field: Field,
    /// The first position and the capacity of a group.
    pub group: Option<(usize, usize)>,
}

#[derive(Clone)]
pub struct Row {
    pub id: RowId,
    pub depth: usize,
    pub label: String,
    pub text: String,
    pub tone: Tone,
    /// The second file's value, if it differs.
    pub other_text: Option<String>,
    pub is_open: Option<bool>,
    pub has_changed: bool,
    pub can_plot: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Number,
    Word,
    Summary,
    Fault,
}

/// What one stream has to show.
pub struct AtPlayhead<'a> {
    pub stream: &'a Stream,
    pub time: Time,
    pub now: Option<Held>,
    pub before: Option<Held>,
    pub other: Option<Held>,
}

/// A value, and what was at its path a sample earlier and in the second file. The outer `Option`
/// of each says whether there is anything to compare with.
#[derive(Clone, Copy)]
struct Versions<'a> {
    now: Value<'a>,
    others: [Option<Option<Value<'a>>>; 2],
}

impl<'a> Versions<'a> {
    fn follow(&self, step: &Step, now: Value<'a>, guess: usize) -> Self {
        Self { now, others: self.others.map(|other| other.map(|value| step.follow(value?, guess))) }
    }

    /// Forgets what is equal, as all within it is equal too.
    fn narrowed(self) -> Self {
        let differs =
            |other: &Option<Value<'_>>| other.is_none_or(|other| !is_same(self.now, other));
        Self { others: self.others.map(|other| other.filter(differs)), ..self }
    }
}

pub fn build(tracks: &[AtPlayhead<'_>], outline: &Outline) -> Vec<Row> {
    let mut rows = Vec::new();
    for track in tracks {
        let stream = track.stream;
        let is_open = tracks.len() <= 3;
        let mut builder = Builder { outline, stream, is_open, rows: &mut rows };
        let label = printable(&stream.name);
        let Some(now) = track.now.as_ref().map(Held::sample) else {
            if outline.search.trim().is_empty() {
                builder.push(&Path::default(), None, 0, label).text = "nothing at this time".into();
            }
            continue;
        };
        let before =
            track.before.as_ref().filter(|_| !now.is_repeat() && stream.kind != Kind::Events);
        let samples = [before, track.other.as_ref()].map(|held| held.map(Held::sample));
        let others = samples.each_ref().map(|sample| sample.as_ref().map(|it| Some(it.value())));
        let versions = Versions { now: now.value(), others };
        if !outline.search.trim().is_empty() {
            builder.search(versions);
            continue;
        }
        let root = builder.rows.len();
        builder.value(&Path::default(), 0, label, versions);
        if now.time().tick() != track.time.tick() {
            rows[root].label += &format!(" (at tick {})", crate::clock::tick_text(now.time()));
        }
    }
    rows
}

struct Builder<'a> {
    outline: &'a Outline,
    stream: &'a Stream,
    /// Whether the track starts out open.
    is_open: bool,
    rows: &'a mut Vec<Row>,
}

impl Builder<'_> {
    fn push(
        &mut self,
        path: &Path,
        group: Option<(usize, usize)>,
        depth: usize,
        label: String,
    ) -> &mut Row {
        self.rows.push_mut(Row {
            id: RowId {
                field: Field { stream: self.stream.name.clone(), path: path.clone() },
                group,
            },
            depth,
            label,
            text: String::new(),
            tone: Tone::Summary,
            other_text: None,
            is_open: None,
            has_changed: false,
            can_plot: false,
        })
    }

    /// The step that the focus takes from `path`, if it lies within that.
    fn step_to_focus(&self, path: &Path) -> Option<&Step> {
        let focus = self.outline.focus.as_ref().filter(|focus| focus.stream == self.stream.name)?;
        focus.path.0.strip_prefix(&path.0[..])?.first()
    }

    fn value(&mut self, path: &Path, depth: usize, label: String, versions: Versions<'_>) {
        let versions = versions.narrowed();
        let value = settle(versions.now);
        let is_near_top = match value {
            Value::Struct(_) => {
                path.0.len() <= 1 && !matches!(path.0[..], [Step::Index(_) | Step::Key(..)])
            }
            _ => path.0.is_empty(),
        };
        let starts_open = self.step_to_focus(path).is_some() || self.is_open && is_near_top;
        let toggled = &self.outline.toggled;
        let row = self.push(path, None, depth, label);
        let is_open = toggled.get(&row.id).copied().unwrap_or(starts_open);
        row.is_open = (has_parts(value) && depth < DEEPEST).then_some(is_open);
        describe(row, versions);
        match value {
            _ if row.is_open != Some(true) => {}
            Value::List(list) => {
                self.elements(path, depth + 1, versions, list, 0..list.iter().len())
            }
            _ => {
                for (part, inner) in value::parts(value) {
                    let Part::Field(name) = part else { continue };
                    let step = Step::Field(name.into());
                    let versions = versions.follow(&step, inner, 0);
                    self.value(&path.then(step), depth + 1, printable(name), versions);
                }
            }
        }
    }

    fn elements<'v>(
        &mut self,
        path: &Path,
        depth: usize,
        versions: Versions<'v>,
        list: Elements<'v>,
        range: Range<usize>,
    ) {
        if range.len() <= GROUP {
            for (index, step, element) in Step::to_elements(list, range) {
                let versions = versions.follow(&step, element, index);
                self.value(&path.then(step.clone()), depth, step.to_string(), versions);
            }
            return;
        }
        let capacity = GROUP.pow((range.len() - 1).ilog(GROUP));
        let focus = self.step_to_focus(path).and_then(|step| step.position(list, 0));
        for start in range.clone().step_by(capacity) {
            let members = start..range.end.min(start + capacity);
            let toggled = &self.outline.toggled;
            let row = self.push(
                path,
                Some((start, capacity)),
                depth,
                format!("[{start}…{}]", members.end - 1),
            );
            let starts_open = focus.is_some_and(|focus| members.contains(&focus));
            row.is_open = Some(toggled.get(&row.id).copied().unwrap_or(starts_open));
            let [has_changed, is_unlike] = versions.others.map(|other| {
                let other = other.map(|other| other.and_then(value::elements));
                let is_equal = |index| Some(is_same(list.get(index)?, other??.get(index)?));
                other.is_some() && members.clone().any(|index| is_equal(index) != Some(true))
            });
            row.has_changed = has_changed;
            row.other_text = is_unlike.then(String::new);
            if row.is_open == Some(true) {
                self.elements(path, depth + 1, versions, list, members);
            }
        }
    }

    /// Lists the leaves that have every word of the search in their path or their value.
    fn search(&mut self, versions: Versions<'_>) {
        let search = self.outline.search.to_lowercase();
        let terms: Vec<_> =
            search.split([' ', '.', '[', ']', '=', '"']).filter(|it| !it.is_empty()).collect();
        _ = value::walk(versions.now, |way, value| {
            let has = |text: &str, term: &str| text.to_lowercase().contains(term);
            let is_matched = |&term: &&str| {
                has(self.stream.prefix(), term)
                    || way.iter().any(|&part| is_named(part, term))
                    || has(&write::plain_text(value), term) && !term.starts_with(char::is_numeric)
            };
            let is_leaf = !has_parts(value) || matches!(value, Value::Variant(_));
            if self.rows.len() > MOST_RESULTS {
                return ControlFlow::Break(());
            } else if self.rows.len() == MOST_RESULTS {
                self.push(
                    &Path::default(),
                    None,
                    0,
                    format!("Only the first {MOST_RESULTS} are listed."),
                );
            } else if is_leaf && way.len() < DEEPEST && terms.iter().all(is_matched) {
                let path = Path::along(way);
                let others = versions.others.map(|other| other.map(|root| path.follow(root?)));
                let row = self.push(&path, None, 0, self.stream.name_of(&path));
                describe(row, Versions { now: value, others }.narrowed());
            }
            ControlFlow::Continue(())
        });
    }
}

fn is_named(part: Part<'_>, term: &str) -> bool {
    match part {
        Part::Field(name) => name.to_lowercase().contains(term),
        Part::Element(list, index) => match list.get(index).and_then(key_of) {
            Some((name, key)) => {
                name == term || words(key).iter().any(|word| word.to_lowercase() == term)
            }
            None => term.parse() == Ok(index),
        },
    }
}

fn describe(row: &mut Row, versions: Versions<'_>) {
    let value = settle(versions.now);
    let is_open = row.is_open == Some(true);
    let text = |value| match value {
        Value::List(list)
            if is_open || list.iter().len() > 4 || list.iter().any(|it| has_parts(settle(it))) =>
        {
            counted(list.iter().len(), "element")
        }
        Value::Struct(_) if is_open => String::new(),
        Value::Variant(variant) if is_open => printable(variant.name()),
        _ => write::brief(value, LONGEST_TEXT),
    };
    let [before, other] = versions.others;
    row.text = text(value);
    row.has_changed = before.is_some();
    row.other_text = other.map(|other| match other.map(settle) {
        Some(other) if has_parts(other) && has_parts(value) => String::new(),
        Some(other) => text(other),
        None => "(absent)".into(),
    });
    row.tone = match (value, value::number(value)) {
        (_, Some(number)) if !number.is_finite() => Tone::Fault,
        (_, Some(_)) => Tone::Number,
        (Value::Bool(_) | Value::Char(_) | Value::Text(_) | Value::Variant(_), _) => Tone::Word,
        _ => Tone::Summary,
    };
    row.can_plot = row.tone != Tone::Summary || matches!(value, Value::List(_));
}
