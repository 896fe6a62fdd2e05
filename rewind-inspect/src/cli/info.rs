//! `info`: what a file holds.

use super::with_progress;
use crate::recording::Recording;
use crate::survey::Survey;
use crate::text::{counted, printable};
use anyhow::Result;
use std::io::Write;

pub fn run(recording: &Recording, out: &mut impl Write) -> Result<bool> {
    let surveys = with_progress(|progress| {
        let total: usize = recording.streams.iter().map(|stream| stream.chunks().len()).sum();
        let mut done = 0.0;
        let mut surveys = Vec::new();
        for stream in &recording.streams {
            let mut survey = Survey::default();
            for chunk in stream.chunks() {
                survey.add(&Survey::of(stream, chunk)?);
                done += 1.0;
                progress(done / total as f64)?;
            }
            surveys.push(survey);
        }
        Ok(surveys)
    })?;
    let size = std::fs::metadata(&recording.path)?.len();
    writeln!(out, "{}: {size} bytes", printable(&recording.path.to_string_lossy()))?;
    if let Some(damage) = &recording.damage {
        writeln!(out, "damaged: {}", printable(damage))?;
    }
    if !recording.metadata.is_empty() {
        writeln!(out, "\nmetadata")?;
    }
    for (key, value) in &recording.metadata {
        writeln!(out, "  {}: {}", printable(key), printable(value))?;
    }
    for (stream, survey) in recording.streams.iter().zip(surveys) {
        writeln!(out, "\ntrack {} ({})", printable(&stream.name), stream.kind.describe())?;
        writeln!(out, "  {}, at {} ticks a second", stream.extent(), stream.clock.0)?;
        writeln!(
            out,
            "  {}, {}",
            counted(survey.samples, "sample"),
            counted(survey.cuts.len(), "cut")
        )?;
        let fields = survey.bytes_by_field(stream);
        let total: usize = fields.iter().map(|(_, bytes)| bytes).sum();
        writeln!(out, "  {:>12}  share  field", "bytes")?;
        for (name, bytes) in fields {
            writeln!(out, "  {bytes:>12} {:>5.1}%  {name}", bytes as f64 * 100.0 / total as f64)?;
        }
    }
    if !recording.branches.is_empty() {
        writeln!(out, "\nabandoned branches, which --branch reads")?;
    }
    for (index, branch) in recording.branches.iter().enumerate() {
        writeln!(out, "  {}: {}", index + 1, branch.describe())?;
    }
    Ok(true)
}
