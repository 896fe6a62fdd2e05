//! A path that starts with its track.

use super::shapes::{Shapes, last_name};
use super::{Path, parse};
use crate::recording::{Recording, Stream};
use crate::text::nearest;
use anyhow::{Result, anyhow, bail, ensure};

/// A path that fits its stream's shape.
#[derive(Clone)]
pub struct Query<'a> {
    pub stream: &'a Stream,
    pub path: Path,
}

impl<'a> Query<'a> {
    pub fn whole(stream: &'a Stream) -> Self {
        Self { stream, path: Path::default() }
    }

    pub fn parse(recording: &'a Recording, text: &str) -> Result<Self> {
        let (query, rest) = Self::parse_start(recording, text)?;
        ensure!(rest.is_empty(), "`{rest}` is not part of a path, as `foes[2].speed` is");
        Ok(query)
    }

    /// Reads one from the start of `text`, and gives back what follows it.
    pub fn parse_start<'t>(recording: &'a Recording, text: &'t str) -> Result<(Self, &'t str)> {
        let text = text.trim();
        if recording.streams.is_empty() {
            bail!("{} has no samples", recording.path.display());
        } else if text.starts_with(['\'', '‘', '“']) {
            bail!("{text} is still in its quotes; this shell may need \"straight double quotes\"");
        }
        // A name may have any character in it, so it is matched, not parsed. The longest goes first.
        let mut starts = Vec::new();
        for stream in &recording.streams {
            for prefix in [&stream.name, stream.prefix()] {
                let ends_there =
                    |rest: &&str| prefix.is_empty() || !rest.starts_with(parse::is_in_name);
                starts.extend(
                    text.strip_prefix(prefix).filter(ends_there).map(|rest| (stream, prefix, rest)),
                );
            }
        }
        starts.sort_by_key(|(.., rest)| rest.len());
        let mut first_error = None;
        for (stream, prefix, mut rest) in starts {
            let checked = parse::path(&mut rest).and_then(|path| {
                Shapes::of(stream.series.shape()).follow(&path, prefix).map(|_| path)
            });
            match checked {
                Ok(path) => return Ok((Self { stream, path }, rest.trim())),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| no_track(recording, text)))
    }

    pub fn shapes(&self) -> Shapes<'a> {
        Shapes::of(self.stream.series.shape()).follow(&self.path, "").expect("it was checked")
    }

    pub fn name(&self) -> String {
        self.stream.name_of(&self.path)
    }
}

impl Stream {
    /// As the user would type it.
    pub fn name_of(&self, path: &Path) -> String {
        path.after(if path.0.is_empty() { &self.name } else { self.prefix() })
    }
}

fn no_track(recording: &Recording, text: &str) -> anyhow::Error {
    let (first, rest) = text.split_at(text.find(|it| !parse::is_in_name(it)).unwrap_or(text.len()));
    let names = recording.streams.iter().map(|stream| stream.name.as_str());
    let inside = |stream: &Stream| {
        let mut places = Shapes::of(stream.series.shape()).descendants();
        Some(places.find(|(path, _)| last_name(path) == Some(first))?.0.after(&stream.name))
    };
    let start = recording.streams.iter().find_map(inside);
    let advice = match start.or_else(|| nearest(first, names).map(String::from)) {
        Some(start) => format!("did you mean `{start}{rest}`?"),
        None => format!("it has {}", recording.track_names()),
    };
    anyhow!("the file has several tracks, and none is called `{first}`; {advice}")
}
