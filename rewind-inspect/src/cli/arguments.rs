//! What can be typed, and its help.

use crate::clock::TypedTime;
use crate::cursor::Stretch;
use crate::text::{listed, nearest};
use crate::window::Start;
use anyhow::bail;
use clap::{Args, CommandFactory, Parser, Subcommand};
use std::path::PathBuf;

/// Opens any rewind recording, scrubs it, and finds where it went wrong.
///
/// With no command, it opens a window.
#[derive(Parser)]
#[command(name = "rewind-inspect", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
Examples:
  rewind-inspect run.rewind
  rewind-inspect run.rewind --follow
  rewind-inspect info run.rewind
  rewind-inspect get run.rewind 'foes[2].speed' --at 2.5s
  rewind-inspect find run.rewind 'player.hp < 0'
  rewind-inspect diff mine.rewind theirs.rewind
  rewind-inspect export run.rewind hp name --csv

A path starts with its track's name, unless the file has one track. `foes[2]` is an
element, `foes[id=7]` one by its key, and `foes[]` every one. A time is a tick (150)
or has a unit (2.5s, 1:30).

The exit status is 0 for found or equal, 1 for not found or different, and 2 for an error.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArguments,
}

#[derive(Args)]
pub struct WindowArguments {
    /// The recording to open
    file: Option<PathBuf>,
    /// Only so that a misspelt command gets a fitting message
    #[arg(hide = true)]
    stray: Vec<String>,
    /// Show the file as it grows, and wait for it if it is not there yet
    #[arg(long, requires = "file")]
    follow: bool,
    /// Lay a second recording over the first
    #[arg(long, value_name = "FILE", requires = "file")]
    compare: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the tracks, times, metadata, branches, damage and bytes by field
    #[command(after_help = "Example:\n  rewind-inspect info run.rewind")]
    Info {
        #[command(flatten)]
        file: FileArguments,
    },
    /// Print a value at a time
    #[command(after_help = "\
Examples:
  rewind-inspect get run.rewind 'foes[2].speed' --at 2.5s
  rewind-inspect get run.rewind 'foes[id=7]' --at 150 --json
  rewind-inspect get run.rewind 'foes[].hp'")]
    Get {
        #[command(flatten)]
        file: FileArguments,
        /// Which value [default: the whole state]
        path: Option<String>,
        /// A tick (150), or a time with a unit (2.5s, 1:30) [default: the end]
        #[arg(long, value_name = "TIME", value_parser = TypedTime::parse, allow_hyphen_values = true)]
        at: Option<TypedTime>,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the first tick at which a condition holds
    #[command(after_help = "\
Examples:
  rewind-inspect find run.rewind nan
  rewind-inspect find run.rewind 'player.hp < 0'
  rewind-inspect find run.rewind 'foes[].x > 900' --from 1:30
  rewind-inspect find run.rewind 'player.state == Dead'
  rewind-inspect find run.rewind 'foes[] == nan'")]
    Find {
        #[command(flatten)]
        file: FileArguments,
        /// `nan`, a flag's path, or a path, one of == != < <= > >=, and a value
        #[arg(required = true, allow_negative_numbers = true)]
        condition: Vec<String>,
        #[command(flatten)]
        stretch: StretchArguments,
    },
    /// Print the first tick at which two recordings differ, and the fields that do
    #[command(after_help = "\
Examples:
  rewind-inspect diff mine.rewind theirs.rewind
  rewind-inspect diff run.rewind run.rewind --branch 1
  rewind-inspect diff mine.rewind theirs.rewind --tolerance 0.001 --to 10s")]
    Diff {
        /// One recording
        first: PathBuf,
        /// The other
        second: PathBuf,
        /// Read a future that the second abandoned, by its number in `info`
        #[arg(long, value_name = "NUMBER", value_parser = branch_index)]
        branch: Option<usize>,
        /// Take floats for equal if they are at most this far apart
        #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true)]
        tolerance: Option<f64>,
        #[command(flatten)]
        stretch: StretchArguments,
    },
    /// Write values to standard output, with a row for each sample
    #[command(after_help = "\
Examples:
  rewind-inspect export run.rewind hp name --csv > run.csv
  rewind-inspect export run.rewind 'foes[id=7].at' --json --from 10s --to 20s")]
    Export {
        #[command(flatten)]
        file: FileArguments,
        /// Which values [default: all of them]
        paths: Vec<String>,
        /// A header, then a row for each sample (the default)
        #[arg(long, conflicts_with = "json")]
        csv: bool,
        /// An array, with an object for each sample
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        stretch: StretchArguments,
    },
}

#[derive(Args)]
pub struct FileArguments {
    /// The recording
    pub file: PathBuf,
    /// Read a future that the game abandoned, by its number in `info`
    #[arg(long, value_name = "NUMBER", value_parser = branch_index)]
    pub branch: Option<usize>,
}

#[derive(Args)]
pub struct StretchArguments {
    /// Start at this tick (150) or time (2.5s, 1:30)
    #[arg(long, value_name = "TIME", value_parser = TypedTime::parse, allow_hyphen_values = true)]
    from: Option<TypedTime>,
    /// Stop after this tick or time
    #[arg(long, value_name = "TIME", value_parser = TypedTime::parse, allow_hyphen_values = true)]
    to: Option<TypedTime>,
}

fn branch_index(text: &str) -> Result<usize, &'static str> {
    let number = text.trim().parse::<usize>().ok();
    number.and_then(|number| number.checked_sub(1)).ok_or("branches are numbered from 1")
}

fn distance(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|&number| number >= 0.0).ok_or("it must be a number, 0 or more")
}

impl From<StretchArguments> for Stretch {
    fn from(StretchArguments { from, to }: StretchArguments) -> Self {
        Self { from, to }
    }
}

impl TryFrom<WindowArguments> for Start {
    type Error = anyhow::Error;

    fn try_from(
        WindowArguments { file, stray, follow, compare }: WindowArguments,
    ) -> anyhow::Result<Self> {
        let Some(first) = file.as_ref().filter(|_| !stray.is_empty()) else {
            return Ok(Self { file, follow, compare });
        };
        let first = first.to_string_lossy();
        let program = Arguments::command();
        let commands = || program.get_subcommands().map(clap::Command::get_name);
        match nearest(&first, commands()) {
            Some(near) => bail!("there is no command `{first}`; did you mean `{near}`?"),
            None => bail!(
                "a second file needs `--compare`, and a command goes first: {}",
                listed(commands())
            ),
        }
    }
}
