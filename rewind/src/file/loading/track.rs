use super::index::{Line, Part, TrackIndex};
use super::reader::Opened;
use super::samples::Loader;
use super::under_way::Loading;
use crate::file::Container;
use crate::file::container::{Description, Stored};
use crate::file::error::{ErrorKind, FileError, Result, quoted};
use crate::file::format::records::{Kind, TrackHeader};
use crate::time::{Config, Span, Time};
use alloc::{format, sync::Arc, vec::Vec};
use core::fmt;
use core::ops::{Bound, RangeBounds};

/// The past of one container in a file, or one branch of it. It has at least one sample.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub(in crate::file) file: &'a Opened<'a>,
    pub(in crate::file) header: &'a Arc<TrackHeader>,
    pub(super) line: &'a Line,
    branches: &'a [Line],
}

impl<'a> Track<'a> {
    pub(super) fn current(file: &'a Opened<'a>, track: &'a TrackIndex) -> Option<Self> {
        let TrackIndex { header, line, branches, before_emptied } = track;
        if line.ends[0].is_some() {
            return Some(Self { file, header, line, branches });
        }
        let (line, count) = before_emptied.as_ref()?;
        Some(Self { file, header, line, branches: &branches[..*count] })
    }

    /// The name that it was appended under.
    #[must_use]
    pub fn name(&self) -> &'a str {
        &self.header.name
    }

    /// The container's config.
    pub fn config(&self) -> Config {
        self.line.settings.config()
    }

    /// The time of its first sample.
    #[must_use]
    pub fn oldest(&self) -> Time {
        self.last_part(0).map_or(Time::ZERO, |part| part.oldest)
    }

    /// The time that it ends at.
    #[must_use]
    pub fn newest(&self) -> Time {
        let last = self.line.present.or(self.last_part(0)).map_or(Time::ZERO, |part| part.last);
        if self.header.kind != Kind::Replay {
            return last;
        }
        // Until the file has ended, the inputs that lead to a keyframe may be still to come.
        let reached = if self.file.index.has_ended { last } else { self.oldest() };
        self.last_part(1).map_or(reached, |input| reached.max(input.last + Span::ticks(1)))
    }

    /// The futures that were abandoned, in that order. Each is the whole track as it stood just
    /// before, so it starts where the track did.
    pub fn branches(
        &self,
    ) -> impl DoubleEndedIterator<Item = Track<'a>> + ExactSizeIterator + use<'a> {
        let track = *self;
        self.branches.iter().map(move |line| Self { line, branches: &[], ..track })
    }

    /// For a branch, the time that the game went back to when it abandoned it.
    #[must_use]
    pub fn branched_at(&self) -> Option<Time> {
        self.line.branched_at
    }

    /// Loads all of it. The container has the file's config, and is paused at its end, as a clip is.
    ///
    /// # Errors
    ///
    /// If it is another kind of container, does not fit the game's types, or is beyond the reader's
    /// [`Limits`](crate::file::Limits).
    pub fn load<C: Container>(&self) -> Result<C> {
        self.build(&..)
    }

    /// Loads what a `clip` of `range` would hold. It unpacks only the chunks that it needs.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn load_range<C: Container>(&self, range: impl RangeBounds<Time>) -> Result<C> {
        self.build(&range)
    }

    pub(super) fn build<C: Stored>(&self, range: &impl RangeBounds<Time>) -> Result<C> {
        let description = C::describe();
        let _loading = Loading::start();
        let loader = self.loader(&description, range.start_bound(), range.end_bound());
        loader.and_then(C::build).map_err(|error| self.file.locate(error))
    }

    fn loader<'b>(
        &self,
        description: &'b Description,
        start: Bound<&Time>,
        end: Bound<&Time>,
    ) -> Result<Loader<'b>>
    where
        'a: 'b,
    {
        if description.kind != self.header.kind {
            let message = format!(
                "the track {} is a `{}`, and not a `{}`",
                quoted(self.name()),
                self.header.kind.name(),
                description.kind.name()
            );
            return Err(FileError::new(ErrorKind::Mismatch, message));
        }
        let time_or = |bound: Bound<&Time>, open: Time| match bound {
            Bound::Included(&time) | Bound::Excluded(&time) => time,
            Bound::Unbounded => open,
        };
        let start = time_or(start, Time::ZERO).min(self.newest()).max(self.oldest());
        let end = time_or(end, Time::MAX).min(self.newest()).max(start);
        Ok(Loader::new(*self, description, start, end))
    }

    fn last_part(&self, series: usize) -> Option<Part> {
        self.line.ends[series].map(|part| self.file.index.parts[part])
    }

    /// The parts from the last that starts by `start` onwards, the latest first.
    pub(in crate::file) fn parts_back_to(&self, series: usize, start: Time) -> Vec<Part> {
        let earlier = |part: &Part| {
            part.before.filter(|_| part.first > start).map(|it| self.file.index.parts[it])
        };
        let present = self.line.present.filter(|_| series == 0);
        core::iter::successors(present.or(self.last_part(series)), earlier).collect()
    }
}

impl fmt::Debug for Track<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Track")
            .field("name", &self.name())
            .field("oldest", &self.oldest())
            .field("newest", &self.newest())
            .finish_non_exhaustive()
    }
}
