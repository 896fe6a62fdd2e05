//! `get`: a value at a time.

use super::tell;
use crate::clock::TypedTime;
use crate::path::{Needs, Path, Query};
use crate::recording::{Kind, Recording};
use crate::value::write;
use anyhow::{Result, ensure};
use rewind::file::untyped::Value;
use std::io::Write;

pub fn run(
    recording: &Recording,
    path: Option<&str>,
    at: Option<TypedTime>,
    is_json: bool,
    out: &mut impl Write,
) -> Result<bool> {
    ensure!(
        path.is_some() || recording.streams.iter().all(|stream| stream.is_alone),
        "the file has several tracks, so name one: {}",
        recording.track_names()
    );
    let query = Query::parse(recording, path.unwrap_or(""))?;
    let Query { stream, path } = &query;
    let time = at.map_or(stream.newest, |at| at.on(stream.clock));
    let asked = stream.clock.describe(time);
    let is_recorded = (stream.oldest..=stream.newest).contains(&time);
    ensure!(
        is_recorded || stream.kind == Kind::Events,
        "{asked} is outside the track, which runs {}",
        stream.extent()
    );

    let chunk = stream.chunk_at(time).map(|index| &stream.chunks()[index]);
    let samples = chunk.map(|chunk| Needs::of([path]).unpack(chunk)).transpose()?;
    let sample = samples.as_ref().and_then(|samples| samples.get(samples.position(time)?));
    let sample = sample.filter(|sample| at.is_none() || stream.lasts(sample.time(), time));
    let mut values = Vec::new();
    if let Some(sample) = &sample {
        if sample.time().tick() != time.tick() {
            let taken = stream.clock.describe(sample.time());
            tell("note", &format!("the last sample before {asked} is from {taken}"));
        }
        values = path.expand(sample.value());
    }
    if values.is_empty() {
        tell("note", &format!("there is no `{}` at {asked}", query.name()));
        return Ok(false);
    }
    print(&query, &values, is_json, out)?;
    Ok(true)
}

fn print(
    query: &Query<'_>,
    values: &[(Path, Value<'_>)],
    is_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    match (query.path.leads_to_many(), is_json) {
        (false, false) => writeln!(out, "{}", write::pretty(values[0].1))?,
        (false, true) => writeln!(out, "{}", write::json(values[0].1))?,
        (true, true) => {
            let all: Vec<_> = values.iter().map(|(_, value)| write::json(*value)).collect();
            writeln!(out, "[{}]", all.join(","))?;
        }
        (true, false) => {
            for (path, value) in values {
                writeln!(out, "{} = {}", query.stream.name_of(path), write::pretty(*value))?;
            }
        }
    }
    Ok(())
}
