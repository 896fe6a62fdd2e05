//! `export`: a row for each sample, as CSV or JSON.

use super::{check_stretch, with_progress};
use crate::clock::tick_text;
use crate::cursor::{Cursor, Progress, Stretch};
use crate::path::{Needs, Path, Query, Step};
use crate::recording::{Recording, Stream};
use crate::text::{escape, is_command, quoted};
use crate::value::{has_parts, is_nothing, settle, write};
use anyhow::{Result, ensure};
use rewind::file::untyped::{Shape, ShapeKind, Value};
use std::io::{self, IsTerminal, Write};

/// A struct that would take the table past this stays in one cell.
const MOST_COLUMNS: usize = 1000;

pub fn run(
    recording: &Recording,
    paths: &[String],
    stretch: Stretch,
    is_json: bool,
    out: &mut impl Write,
) -> Result<bool> {
    check_stretch(&[recording], stretch)?;
    let mut columns =
        paths.iter().map(|path| Query::parse(recording, path)).collect::<Result<Vec<_>>>()?;
    if columns.is_empty() {
        columns.extend(recording.streams.iter().map(Query::whole));
    }
    ensure!(
        columns.iter().all(|column| column.stream.clock == columns[0].stream.clock),
        "these tracks have different tick rates, so export them one at a time"
    );
    let mut write = |progress: Progress<'_>| match is_json {
        true => write_json(&Table { columns: columns.clone(), stretch, progress }, out),
        false => write_csv(&Table { columns: leaves(&columns), stretch, progress }, out),
    };
    // Rows on a terminal show their own progress, and a bar would tear them.
    if io::stdout().is_terminal() { write(&|_| Ok(())) } else { with_progress(write) }?;
    Ok(true)
}

struct Table<'a> {
    columns: Vec<Query<'a>>,
    stretch: Stretch,
    progress: Progress<'a>,
}

impl Table<'_> {
    /// Gives `row` each tick, with what `cell` made of each column that has a sample then.
    fn for_each_row(
        &self,
        cell: impl Fn(&Path, Value<'_>) -> Option<String>,
        mut row: impl FnMut(String, Vec<Option<String>>) -> Result<()>,
    ) -> Result<()> {
        let mut streams: Vec<&Stream> = Vec::new();
        let mut sources = Vec::new();
        for column in &self.columns {
            let known = streams.iter().position(|&stream| std::ptr::eq(stream, column.stream));
            sources.push(known.unwrap_or(streams.len()));
            streams.extend(Some(column.stream).filter(|_| known.is_none()));
        }
        let mut cursors = Vec::new();
        for (index, stream) in streams.iter().enumerate() {
            let own = self.columns.iter().zip(&sources).filter(|(_, source)| **source == index);
            let needs = Needs::of(own.map(|(column, _)| &column.path));
            cursors.push(Cursor::new(stream, self.stretch.on(stream.clock), needs)?);
        }
        while let Some(time) = cursors.iter().filter_map(Cursor::time).min() {
            let samples: Vec<_> =
                cursors.iter().map(|it| it.sample().filter(|it| it.time() == time)).collect();
            let cells = self
                .columns
                .iter()
                .zip(&sources)
                .map(|(column, &source)| cell(&column.path, samples[source].as_ref()?.value()));
            row(tick_text(time), cells.collect())?;
            (self.progress)(cursors.iter().map(Cursor::fraction_done).fold(1.0, f64::min))?;
            for cursor in cursors.iter_mut().filter(|cursor| cursor.time() == Some(time)) {
                cursor.advance()?;
            }
        }
        Ok(())
    }

    /// The first is the time's, which a field of the game's may not take.
    fn names(&self) -> Vec<String> {
        let name = |column: &Query<'_>| match column.name() {
            name if name == "tick" => column.path.after(&column.stream.name),
            name => name,
        };
        ["tick".into()].into_iter().chain(self.columns.iter().map(name)).collect()
    }
}

fn write_json(table: &Table<'_>, out: &mut impl Write) -> Result<()> {
    let names: Vec<_> = table.names().iter().map(|name| quoted(name)).collect();
    let mut separator = "";
    write!(out, "[")?;
    table.for_each_row(json_cell, |tick, cells| {
        write!(out, "{separator}\n{{{}:{tick}", names[0])?;
        for (name, cell) in names[1..].iter().zip(cells) {
            write!(out, ",{name}:{}", cell.as_deref().unwrap_or("null"))?;
        }
        separator = ",";
        Ok(write!(out, "}}")?)
    })?;
    Ok(writeln!(out, "\n]")?)
}

fn json_cell(path: &Path, root: Value<'_>) -> Option<String> {
    let mut values = Vec::new();
    path.select(root, |_, value| values.push(write::json(value)));
    if path.leads_to_many() { Some(format!("[{}]", values.join(","))) } else { values.pop() }
}

fn write_csv(table: &Table<'_>, out: &mut impl Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let mut write_row = |cells: Vec<String>| {
        writer.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => anyhow::Error::from(error),
            other => anyhow::anyhow!("{other:?}"),
        })
    };
    write_row(table.names().iter().map(|name| inert(name)).collect())?;
    table.for_each_row(csv_cell, |tick, cells| {
        write_row(
            [tick].into_iter().chain(cells.into_iter().map(Option::unwrap_or_default)).collect(),
        )
    })?;
    Ok(writer.flush()?)
}

fn csv_cell(path: &Path, root: Value<'_>) -> Option<String> {
    if path.leads_to_many() {
        return json_cell(path, root);
    }
    let value = settle(path.follow(root)?);
    match value {
        Value::Omitted(_) => None,
        _ if is_nothing(value) => None,
        _ if has_parts(value) => Some(write::json(value)),
        Value::Text(_) | Value::Char(_) | Value::Variant(_) => {
            Some(inert(&write::plain_text(value)))
        }
        _ => Some(write::plain_text(value)),
    }
}

/// Text that neither a spreadsheet nor a terminal will act on.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula || text.starts_with('\t') { "'" } else { "" };
    guard.to_owned() + &escape(text, |it| is_command(it) && !matches!(it, '\n' | '\t'))
}

/// Gives each field of a struct a column of its own.
fn leaves<'a>(columns: &[Query<'a>]) -> Vec<Query<'a>> {
    let mut leaves = Vec::new();
    let start = |column: &Query<'a>| (column.clone(), Vec::new());
    let mut waiting: Vec<_> = columns.iter().rev().map(start).collect();
    while let Some((column, mut outer)) = waiting.pop() {
        let room = MOST_COLUMNS.saturating_sub(leaves.len() + waiting.len());
        let shape = column.shapes().settled().filter(|shape: &Shape<'_>| {
            let is_struct = shape.kind() == ShapeKind::Struct;
            is_struct && !outer.contains(shape) && (1..room).contains(&shape.parts().len())
        });
        let Some(shape) = shape.filter(|_| !column.path.leads_to_many()) else {
            leaves.push(column);
            continue;
        };
        outer.push(shape);
        for (name, _) in shape.parts().rev() {
            let path = column.path.then(Step::Field(name.into()));
            waiting.push((Query { path, ..column }, outer.clone()));
        }
    }
    leaves
}
