//! The inspector, as a program and as a window.

#![allow(unsafe_code, reason = "for the counting allocator")]

#[allow(dead_code)]
#[path = "../../../tests/common/counting.rs"]
mod counting;

mod commands;
mod diff;
mod driver;
mod game;
mod hostile;
mod window;

use rewind::{Config, History, Rewind, Span};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A folder of recordings, in which the program is run.
struct Folder(TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves a history with one value on each tick.
    fn save<T: Rewind>(&self, name: &str, values: impl IntoIterator<Item = T>) -> PathBuf {
        history_of(values).save(self.path(name)).unwrap();
        self.path(name)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rewind-inspect"));
        command.current_dir(self.0.path()).args(arguments).env_remove("DISPLAY");
        command
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a command prints that ends with `status`.
    #[track_caller]
    fn answer(&self, status: i32, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, status, "{arguments:?}: {outcome:?}");
        outcome.out
    }

    /// The one line with which a command is refused.
    #[track_caller]
    fn refusal(&self, arguments: &[&str]) -> String {
        let Outcome { status, out, errors } = self.run(arguments);
        assert_eq!((status, &*out, errors.lines().count()), (2, "", 1), "{arguments:?}: {errors}");
        errors
    }
}

fn endless() -> Config {
    Config::default().length(Span::MAX)
}

fn history_of<T: Rewind>(values: impl IntoIterator<Item = T>) -> History<T> {
    let mut values = values.into_iter();
    let mut history = History::new(endless(), &values.next().unwrap());
    values.for_each(|value| history.record(&value));
    history
}

fn cut_short(path: &Path) {
    let bytes = std::fs::read(path).unwrap();
    std::fs::write(path, &bytes[..bytes.len() * 2 / 3]).unwrap();
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "there is no {part:?} in:\n{text}");
}
