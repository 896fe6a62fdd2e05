//! Opens a file, and watches it grow.

use crate::recording::Recording;
use anyhow::Result;
use eframe::egui::Context;
use rewind::file::Reader;
use same_file::Handle;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// A recording that is equal only to its own clones.
#[derive(Clone)]
pub struct Snapshot(Arc<Recording>);

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Snapshot {
    type Target = Recording;

    fn deref(&self) -> &Recording {
        &self.0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wish {
    pub branch: Option<usize>,
    pub follow: bool,
}

pub struct Source {
    pub path: PathBuf,
    pub recording: Option<Snapshot>,
    pub error: Option<String>,
    /// Takes effect at the next [`send_wish`](Self::send_wish).
    pub wish: Wish,
    sent: Wish,
    answered: Option<Wish>,
    wishes: Sender<Wish>,
    news: Receiver<(Wish, Result<Recording>)>,
}

impl Source {
    pub fn open(context: &Context, path: PathBuf, follow: bool) -> Self {
        let wish = Wish { branch: None, follow };
        let (wishes, asked) = channel();
        let (told, news) = channel();
        let mut watcher = Watcher { path: path.clone(), reader: None, file: None, stamp: None };
        let context = context.clone();
        std::thread::spawn(move || {
            let mut next = Some(wish);
            while let Some(wish) = next {
                _ = told.send((wish, watcher.read(wish)));
                context.request_repaint();
                next = watcher.wait(wish, &asked);
            }
        });
        Self { path, recording: None, error: None, wish, sent: wish, answered: None, wishes, news }
    }

    pub fn send_wish(&mut self) {
        if self.wish != self.sent {
            self.sent = self.wish;
            _ = self.wishes.send(self.wish);
        }
    }

    pub fn keep_up(&mut self) {
        if let Some((wish, result)) = self.news.try_iter().last() {
            self.answered = Some(wish);
            self.error = result.as_ref().err().map(ToString::to_string);
            self.recording = result.ok().map(|it| Snapshot(Arc::new(it))).or(self.recording.take());
        }
    }

    pub fn is_busy(&self) -> bool {
        self.answered != Some(self.wish)
    }
}

struct Watcher {
    path: PathBuf,
    reader: Option<Reader>,
    file: Option<Handle>,
    /// The file's, just before it was last read.
    stamp: Option<(u64, SystemTime)>,
}

impl Watcher {
    fn read(&mut self, wish: Wish) -> Result<Recording> {
        if self.reader.is_none() || wish.follow && self.stamp != stamp(&self.path) {
            self.stamp = stamp(&self.path);
            self.reader = Some(self.refreshed()?);
        }
        let reader = self.reader.as_ref().expect("it was just opened");
        // A new launch's file need not have the branch that was chosen.
        Recording::read(reader, &self.path, wish.branch)
            .or_else(|_| Recording::read(reader, &self.path, None))
    }

    fn refreshed(&mut self) -> Result<Reader> {
        // A new launch puts another file at the path. One that was whole cannot have grown.
        let file = self.path.is_file().then(|| Handle::from_path(&self.path).ok()).flatten();
        let is_same_file = std::mem::replace(&mut self.file, file) == self.file;
        match self.reader.take().filter(|reader| is_same_file && reader.is_damaged()) {
            Some(mut reader) => Ok(reader.refresh().map(|()| reader)?),
            None => Ok(Reader::open(&self.path)?),
        }
    }

    /// Until there is more to read, or the window has closed the file.
    fn wait(&self, wish: Wish, asked: &Receiver<Wish>) -> Option<Wish> {
        loop {
            match asked.recv_timeout(if wish.follow { BETWEEN_LOOKS } else { Duration::MAX }) {
                Err(RecvTimeoutError::Timeout) if self.stamp == stamp(&self.path) => {}
                Err(RecvTimeoutError::Timeout) => return Some(wish),
                answer => return answer.ok(),
            }
        }
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
