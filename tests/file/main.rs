//! Saving and loading.

mod black_box;
mod changed_game;
mod containers;
#[path = "../common/counting.rs"]
#[allow(unsafe_code, dead_code)]
mod counting;
mod crashes;
mod damage;
mod everything;
mod forge;
mod graph;
#[path = "../common/random.rs"]
mod random;
mod refusals;
mod removed_pointers;
mod replay_gaps;
mod round_trip;
mod shared;
mod strangers;
mod untyped;
mod version_1;

use rewind::file::{Container, ErrorKind, Limits, Reader};
use rewind::{Config, FileError, History, Rewind, Span, Time};
use std::path::{Path, PathBuf};

fn keep_all() -> Config {
    Config::default().length(Span::MAX)
}

fn tick(tick: u64) -> Time {
    Time::at_tick(tick)
}

/// A history with one tick for each value.
fn history_of<T: Rewind>(values: impl IntoIterator<Item = T>) -> History<T> {
    let mut values = values.into_iter();
    let mut history = History::new(keep_all(), &values.next().unwrap());
    values.for_each(|value| history.record(&value));
    history
}

fn bytes_of<T: Rewind>(values: impl IntoIterator<Item = T>) -> Vec<u8> {
    history_of(values).to_bytes().unwrap()
}

fn states<T: Rewind>(history: &History<T>) -> Vec<T::Snapshot> {
    history.iter(..).map(|(_, state)| state).collect()
}

fn samples<T: Rewind>(history: &History<T>) -> Vec<(Time, T::Snapshot)> {
    history.iter(..).collect()
}

fn load_within<C: Container>(bytes: &[u8], limits: Limits) -> Result<C, FileError> {
    Reader::from_bytes_with(bytes, limits)?.load("main")
}

/// Checks that it failed in this way, with a message that has all these words.
#[track_caller]
fn assert_fails<T>(result: Result<T, FileError>, kind: ErrorKind, words: &[&str]) {
    let Err(error) = result else { panic!("it did not fail") };
    let message = error.to_string();
    assert_eq!(error.kind(), kind, "{message}");
    for word in words {
        assert!(message.contains(word), "`{word}` is not in: {message}");
    }
}

/// A path in a folder of its own, which goes with it.
struct Scratch {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("run.rewind"), folder }
    }

    fn file_names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl AsRef<Path> for Scratch {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}
