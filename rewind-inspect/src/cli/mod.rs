//! The command line.

mod arguments;
mod export;
mod get;
mod info;
mod verdicts;

use crate::cursor::{Progress, Stretch};
use crate::recording::{Recording, Stream};
use crate::text::printable;
use anyhow::{Result, ensure};
use arguments::{Arguments, Command};
use clap::Parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// Runs the program. The first argument is its own name.
pub fn run(arguments: impl IntoIterator<Item = OsString>, out: &mut dyn Write) -> ExitCode {
    let mut out = BufWriter::new(out);
    let answer = obey(Arguments::parse_from(arguments), &mut out).and_then(|answer| {
        // What was found stands, whether or not anyone read it all.
        out.flush().or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })?;
        Ok(answer)
    });
    match answer {
        Ok(is_yes) => ExitCode::from(u8::from(!is_yes)),
        Err(error) if error.downcast_ref().is_some_and(is_closed) => ExitCode::SUCCESS,
        Err(error) => {
            tell("error", &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Returns whether what was asked for was found, or equal.
fn obey(arguments: Arguments, out: &mut impl Write) -> Result<bool> {
    let Some(command) = arguments.command else {
        return crate::window::run(arguments.window.try_into()?).map(|()| true);
    };
    match command {
        Command::Info { file } => info::run(&open(&file.file, file.branch)?, out),
        Command::Get { file, path, at, json } => {
            get::run(&open(&file.file, file.branch)?, path.as_deref(), at, json, out)
        }
        Command::Find { file, condition, stretch } => verdicts::find(
            &open(&file.file, file.branch)?,
            &condition.join(" "),
            stretch.into(),
            out,
        ),
        Command::Diff { first, second, branch, tolerance, stretch } => verdicts::diff(
            [&open(&first, None)?, &open(&second, branch)?],
            stretch.into(),
            tolerance,
            out,
        ),
        Command::Export { file, paths, csv: _, json, stretch } => {
            export::run(&open(&file.file, file.branch)?, &paths, stretch.into(), json, out)
        }
    }
}

fn open(path: &Path, branch: Option<usize>) -> Result<Recording> {
    let recording = Recording::open(path, branch)?;
    if let Some(damage) = &recording.damage {
        tell("warning", &format!("{}: {damage}; using what comes before that", path.display()));
    }
    Ok(recording)
}

/// A stretch with no samples in it would pass for "not found" or "equal".
fn check_stretch(recordings: &[&Recording], stretch: Stretch) -> Result<()> {
    let streams = || recordings.iter().flat_map(|recording| &recording.streams);
    ensure!(streams().next().is_some(), "{} has no samples", recordings[0].path.display());
    ensure!(streams().all(|it| !stretch.on(it.clock).is_empty()), "--from is after --to");
    let overlaps = |stream: &Stream| {
        let range = stretch.on(stream.clock);
        *range.start() <= stream.newest && stream.oldest <= *range.end()
    };
    let first = streams().next().expect("there is one");
    ensure!(streams().any(overlaps), "nothing was recorded then; it runs {}", first.extent());
    Ok(())
}

fn tell(label: &str, message: &str) {
    // There is nowhere to report a failure to report.
    _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// Shows a bar on a terminal, once the work has turned out to be long.
fn with_progress<T>(work: impl FnOnce(Progress<'_>) -> Result<T>) -> Result<T> {
    const STEPS: f64 = 1000.0;
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")?;
    let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.set_length(STEPS as u64);
    work(&|fraction| {
        let position = (fraction * STEPS) as u64;
        if position != bar.position() {
            if bar.is_hidden() && bar.elapsed() > Duration::from_millis(300) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(position);
        }
        Ok(())
    })
}
