//! One playback, from its start to its end.

use super::{Playable, Status};
use crate::containers::{Direction, progress};
use crate::time::{Span, Time};

/// What a playback does when it runs into an end of its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AtLimit {
    Wait,
    Loop,
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Resume,
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    /// Where progress is 0 and where it is 1, before they are clamped to what is held.
    from: Time,
    to: Time,
    pub at_limit: AtLimit,
    /// `None` while paused.
    pub direction: Option<Direction>,
    /// Where the playhead was left, and what it lost there by snapping to a tick. Carrying that
    /// over keeps the slowest speeds from sticking.
    remainder: (Time, Span),
}

impl Course {
    pub fn new(from: Time, to: Time, at_limit: AtLimit) -> Self {
        let direction = Some(if from < to { Direction::Forward } else { Direction::Backward });
        Self { from, to, at_limit, direction, remainder: (Time::ZERO, Span::ZERO) }
    }

    /// Backward over everything that is held.
    pub fn rewinding() -> Self {
        Self::new(Time::MAX, Time::ZERO, AtLimit::Wait)
    }

    pub fn paused() -> Self {
        Self { direction: None, ..Self::rewinding() }
    }

    /// The part of the course that is held now. Under a kill cam, recording keeps changing it.
    pub fn range(&self, target: &dyn Playable) -> Range {
        let oldest = target.oldest();
        let newest = target.newest();
        let [from, to] = [self.from, self.to].map(|time| time.max(oldest).min(newest));
        Range { from, to }
    }

    /// Plays for `distance` in the course's direction. Returns how to end, if it is over.
    pub fn run(
        &mut self,
        distance: Span,
        target: &mut dyn Playable,
        status: &mut Status,
    ) -> Option<Ending> {
        let by = match self.direction {
            Some(Direction::Forward) => distance,
            Some(Direction::Backward) => -distance,
            None => Span::ZERO,
        };
        let range = self.range(target);
        let playhead = range.clamp(target.playhead());
        let carried = if self.remainder.0 == playhead { self.remainder.1 } else { Span::ZERO };
        let (entry, limit) = if by > Span::ZERO {
            (range.first(), range.last())
        } else {
            (range.last(), range.first())
        };
        let wanted = by + carried;
        let room = limit - playhead;
        let overshoots =
            by != Span::ZERO && if by > Span::ZERO { wanted > room } else { wanted < room };

        let at_limit = match self.at_limit {
            // Someone who winds a clip back to its start wants to watch it, and not to leave.
            AtLimit::End(Ending::Cancel) if limit != range.to => AtLimit::Wait,
            other => other,
        };

        let (goal, played) = match at_limit {
            _ if !overshoots => (range.clamp(playhead + wanted), by),
            // Ending an update after arriving lets the last frame be shown.
            AtLimit::End(ending) if playhead == limit => return Some(ending),
            AtLimit::Loop if entry != limit => {
                target.play_to(limit);
                target.seek(entry);
                status.jumped = true;
                let lap = (limit - entry).units();
                let rest = (wanted - room).units() % lap;
                (entry + Span::from_units(if rest == 0 { lap } else { rest }), by)
            }
            _ => {
                status.clamped = true;
                (limit, room)
            }
        };
        // Also when standing still, so that nothing else can move the state meanwhile.
        target.play_to(goal);
        status.played = played;
        let reached = target.playhead();
        self.remainder = (reached, goal - reached);
        None
    }
}

/// The ends of a course, in the order that progress counts them.
#[derive(Clone, Copy)]
pub(super) struct Range {
    from: Time,
    to: Time,
}

impl Range {
    fn first(self) -> Time {
        self.from.min(self.to)
    }

    fn last(self) -> Time {
        self.from.max(self.to)
    }

    pub fn clamp(self, time: Time) -> Time {
        time.clamp(self.first(), self.last())
    }

    pub fn at_progress(self, progress: f32) -> Time {
        self.from + (self.to - self.from) * progress
    }

    pub fn progress(self, time: Time) -> f32 {
        // It counts back from the end, so a forward range is mirrored.
        let time = self.clamp(time);
        let back = if self.from < self.to { self.to - (time - self.from) } else { time };
        progress(back, self.first(), self.last())
    }
}
