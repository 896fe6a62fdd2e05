//! What a file holds, as it stood at one moment.

use crate::clock::Clock;
use anyhow::{Result, bail};
use rewind::Time;
use rewind::file::untyped::{Chunk, Series, TrackKind};
use rewind::file::{Reader, Track};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Recording {
    pub path: PathBuf,
    pub metadata: Vec<(String, String)>,
    pub damage: Option<String>,
    pub streams: Vec<Stream>,
    pub branches: Vec<Branch>,
    /// Which of the branches the streams are of, unless they are of what was kept.
    pub branch: Option<usize>,
}

/// A track's samples, or its inputs.
#[derive(Clone)]
pub struct Stream {
    pub name: String,
    pub kind: Kind,
    pub series: Series,
    pub clock: Clock,
    pub oldest: Time,
    pub newest: Time,
    /// Whether a path may leave out its track's name.
    pub is_alone: bool,
    is_one_of_a_kind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    State,
    Objects,
    Keyframes,
    Inputs,
    Events,
}

/// A future that the game abandoned, in all the tracks that went back together.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub clock: Clock,
    pub from: Time,
    pub to: Time,
    /// Each track's position in the file, and this branch's among those of the track.
    members: Vec<(usize, usize)>,
}

pub const INPUTS: &str = ":inputs";

impl Recording {
    pub fn open(path: &Path, branch: Option<usize>) -> Result<Self> {
        Self::read(&Reader::open(path)?, path, branch)
    }

    pub fn read(reader: &Reader, path: &Path, branch: Option<usize>) -> Result<Self> {
        let mut tracks: Vec<_> = reader.tracks().collect();
        let branches = branches(&tracks);
        if let Some(branch) = branch {
            let Some(chosen) = branches.get(branch) else {
                bail!("{} has no branch {}; it has {}", path.display(), branch + 1, branches.len());
            };
            for &(track, own) in &chosen.members {
                tracks[track] = tracks[track].branches().nth(own).expect("it was just listed");
            }
        }
        Ok(Self {
            path: path.into(),
            metadata: reader.all_metadata().map(|(key, text)| (key.into(), text.into())).collect(),
            damage: reader.damage().map(ToString::to_string),
            streams: tracks.iter().flat_map(|track| streams(track, &tracks)).collect(),
            branches,
            branch,
        })
    }

    pub fn stream(&self, name: &str) -> Option<&Stream> {
        self.streams.iter().find(|stream| stream.name == name)
    }

    /// What corresponds to a stream of another file. A lone track may have any name, if the other file
    /// has just one of its kind.
    pub fn counterpart(&self, other: &Stream) -> Option<&Stream> {
        let is_like = |stream: &&Stream| match (stream.is_alone, other.is_alone) {
            (true, true) => (stream.kind == Kind::Inputs) == (other.kind == Kind::Inputs),
            (false, false) => false,
            _ => stream.kind == other.kind && stream.is_one_of_a_kind && other.is_one_of_a_kind,
        };
        self.streams.iter().find(is_like).or_else(|| self.stream(&other.name))
    }

    /// The newest time in any stream, on this clock.
    pub fn end(&self, clock: Clock) -> Option<Time> {
        self.streams.iter().map(|stream| clock.convert(stream.newest, stream.clock)).max()
    }

    pub fn track_names(&self) -> String {
        crate::text::listed(self.streams.iter().map(|stream| stream.name.as_str()))
    }

    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        crate::text::printable(&name.to_string_lossy())
    }
}

fn streams(track: &Track<'_>, all: &[Track<'_>]) -> impl Iterator<Item = Stream> + use<> {
    let samples = Stream {
        name: track.name().into(),
        kind: match track.kind() {
            TrackKind::Timeline => Kind::Objects,
            TrackKind::Replay => Kind::Keyframes,
            TrackKind::Events => Kind::Events,
            _ => Kind::State,
        },
        series: track.samples(),
        clock: Clock(track.config().get_tick_rate()),
        oldest: track.oldest(),
        newest: track.newest(),
        is_alone: all.len() == 1,
        is_one_of_a_kind: all.iter().filter(|other| other.kind() == track.kind()).nth(1).is_none(),
    };
    let inputs = track.inputs().map(|series| Stream {
        name: format!("{}{INPUTS}", track.name()),
        kind: Kind::Inputs,
        series,
        ..samples.clone()
    });
    [samples].into_iter().chain(inputs)
}

fn branches(tracks: &[Track<'_>]) -> Vec<Branch> {
    let mut branches = Vec::new();
    let mut known = HashMap::new();
    for (position, track) in tracks.iter().enumerate() {
        let clock = Clock(track.config().get_tick_rate());
        let mut returns = HashMap::new();
        for (own, branch) in track.branches().enumerate() {
            let from = branch.branched_at().unwrap_or_default();
            let attempt = *returns.entry(from).and_modify(|count| *count += 1).or_insert(0);
            let shared = *known.entry((clock.0, from, attempt)).or_insert_with(|| {
                branches.push(Branch { clock, from, to: from, members: Vec::new() });
                branches.len() - 1
            });
            branches[shared].to = branches[shared].to.max(branch.newest());
            branches[shared].members.push((position, own));
        }
    }
    branches
}

impl Stream {
    /// What a path to one of its values starts with.
    pub fn prefix(&self) -> &str {
        match (self.is_alone, self.kind) {
            (false, _) => &self.name,
            (true, Kind::Inputs) => INPUTS,
            (true, _) => "",
        }
    }

    /// The position of the chunk that has the last sample at or before `time`.
    pub fn chunk_at(&self, time: Time) -> Option<usize> {
        self.chunks().partition_point(|chunk| chunk.oldest() <= time).checked_sub(1)
    }

    pub fn extent(&self) -> String {
        format!("from {} to {}", self.clock.describe(self.oldest), self.clock.describe(self.newest))
    }

    pub fn chunks(&self) -> &[Chunk] {
        self.series.chunks()
    }

    /// Whether a sample that was `taken` before `time` is still what the stream has to say.
    pub fn lasts(&self, taken: Time, time: Time) -> bool {
        time.tick() <= if self.kind.is_momentary() { taken.tick() } else { self.newest.tick() }
    }
}

impl Kind {
    /// Whether a sample is of its own tick alone.
    pub fn is_momentary(self) -> bool {
        matches!(self, Self::Inputs | Self::Events)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::State => "History",
            Self::Objects => "Timeline",
            Self::Keyframes => "Replay keyframes",
            Self::Inputs => "Replay inputs",
            Self::Events => "Events",
        }
    }
}

impl Branch {
    pub fn describe(&self) -> String {
        format!("from {} to {}", self.clock.describe(self.from), self.clock.describe(self.to))
    }
}
