//! How far a clock has strayed from the frame times that it was given.
//!
//! A `Duration` that is nearly a whole number of ticks is snapped to it, and which those are depends
//! on the tick rate. So two clocks that are given the same frames drift apart, by up to a frame in
//! a thousand. Each keeps account of its loss, so that a tuple can still tell which samples go together.

use super::packed_times::{Found, PackedTimes};
use crate::time::{FrameTime, Span, Time};

/// All that snapping had taken from the frames up to a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub time: Time,
    pub lost: Span,
}

impl Point {
    /// The loss at a time on the straight line from here to `next`.
    pub fn towards(self, next: Self, time: Time) -> Span {
        if time <= self.time {
            return self.lost;
        }
        let share = (time - self.time).as_ticks() / (next.time - self.time).as_ticks();
        self.lost + (next.lost - self.lost) * share
    }
}

/// The whole loss after a frame, or `None` if no account is kept.
pub(super) fn lost_after(before: Option<Span>, frame: Option<FrameTime>) -> Option<Span> {
    [before, frame.and_then(|frame| frame.lost)].into_iter().flatten().reduce(|a, b| a + b)
}

/// The account of a container that has no samples to keep it with.
#[derive(Clone, Debug)]
pub(super) struct Drift {
    tick_rate: u32,
    /// `None` until a frame is given as a `Duration`.
    line: Option<Line>,
}

/// Runs through its corners, the last pinned frame and the present. It is exact at every frame that
/// was pinned.
#[derive(Clone, Debug)]
struct Line {
    corners: PackedTimes,
    pinned: Point,
    present: Point,
}

impl Drift {
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate, line: None }
    }

    fn lost_by(&self, time: Time) -> Option<Span> {
        let Line { corners, pinned, present } = self.line.as_ref()?;
        Some(if time >= present.time {
            present.lost
        } else if time >= pinned.time {
            pinned.towards(*present, time)
        } else {
            let Found { point, next, .. } = corners.find(time);
            point.towards(next.unwrap_or(*pinned), time)
        })
    }

    /// See [`Playable::measured_age`](crate::Playable::measured_age).
    pub fn measured_age(&self, time: Time) -> Option<Span> {
        let present = self.line.as_ref()?.present;
        Some((present.time - time).max(Span::ZERO) + present.lost - self.lost_by(time)?)
    }

    /// The whole loss after a frame that starts at `from`, or `None` if no account is kept.
    pub fn lost_after(&self, from: Time, frame: Option<FrameTime>) -> Option<Span> {
        lost_after(self.lost_by(from), frame)
    }

    /// Moves the present on, given [`lost_after`](Self::lost_after). Pin a frame that stores anything.
    pub fn advance(&mut self, from: Time, to: Time, lost: Option<Span>, pin: bool) {
        let Some(lost) = lost else { return };
        let Line { corners, pinned, present } = self.line.get_or_insert_with(|| {
            let start = Point { time: from, lost: Span::ZERO };
            Line {
                corners: PackedTimes::new(0, start, self.tick_rate),
                pinned: start,
                present: start,
            }
        });
        *present = Point { time: to, lost };
        if pin {
            // Steady frames, and those that do not snap, stay on one line and so take no memory.
            if corners.get(corners.newest()).towards(*present, pinned.time) != pinned.lost {
                corners.push(*pinned);
            }
            *pinned = *present;
        }
    }

    /// Makes `time` the present.
    pub fn truncate(&mut self, time: Time) {
        let lost = self.lost_by(time);
        let Some((line, lost)) = self.line.as_mut().zip(lost) else { return };
        let last = line.corners.find(time);
        line.corners.truncate(last.number);
        if time < last.point.time {
            // It is before the first `Duration`.
            line.corners = PackedTimes::new(0, Point { time, lost }, self.tick_rate);
        } else if line.pinned.time < time {
            line.corners.push(line.pinned);
        }
        line.present = Point { time, lost };
        line.pinned = line.present;
    }

    pub fn evict(&mut self, oldest: Time) {
        if let Some(Line { corners, .. }) = &mut self.line {
            corners.evict(corners.find(oldest).number);
        }
    }

    pub fn bytes(&self) -> usize {
        self.line.as_ref().map_or(0, |line| line.corners.bytes())
    }
}
