//! `find` and `diff`, which each answer with a tick.

use super::{check_stretch, tell, with_progress};
use crate::compare::compare;
use crate::cursor::Stretch;
use crate::found::Found;
use crate::recording::Recording;
use crate::search::Condition;
use crate::text::counted;
use crate::value::differences::Tolerance;
use anyhow::Result;
use std::io::Write;

pub fn find(
    recording: &Recording,
    condition: &str,
    stretch: Stretch,
    out: &mut impl Write,
) -> Result<bool> {
    check_stretch(&[recording], stretch)?;
    let condition = Condition::parse(recording, condition)?;
    let found = with_progress(|progress| condition.first(|clock| stretch.on(clock), progress))?;
    if condition.reads_keyframes() {
        tell("note", "a replay has its state only at keyframes, so only those were searched");
    }
    match &found {
        Some(found) => print(found, " =", out)?,
        None => writeln!(out, "not found")?,
    }
    Ok(found.is_some())
}

pub fn diff(
    recordings: [&Recording; 2],
    stretch: Stretch,
    tolerance: Option<f64>,
    out: &mut impl Write,
) -> Result<bool> {
    check_stretch(&recordings, stretch)?;
    let comparison =
        with_progress(|progress| compare(recordings, stretch, Tolerance(tolerance), progress))?;
    let samples = counted(comparison.equal_samples, "sample");
    match &comparison.first {
        Some(found) => print(found, ":", out)?,
        None if comparison.is_equal() => writeln!(out, "equal in {samples}")?,
        None => writeln!(out, "no value differs in the {samples} that both have, but")?,
    }
    for gap in &comparison.gaps {
        writeln!(out, "{gap}")?;
    }
    Ok(comparison.is_equal())
}

fn print(found: &Found, separator: &str, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}", found.clock.describe(found.time))?;
    for found in &found.matches {
        writeln!(out, "  {}{separator} {}", found.name, found.text)?;
    }
    if found.unnamed > 0 {
        writeln!(out, "  and {} more", found.unnamed)?;
    }
    Ok(())
}
