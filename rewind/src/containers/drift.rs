//! How far a clock has strayed from the frame times that it was given.
//!
//! A `Duration` that is nearly a whole number of ticks is snapped to it, and which those are depends
//! on the tick rate. So two clocks that are given the same frames drift apart, by up to a frame in
//! a thousand. Each keeps account of its loss, so that a tuple can still tell which samples go together.

use crate::memory::{deque_bytes, push_snug, trim};
use crate::time::{FrameTime, Span, Time};
use alloc::collections::VecDeque;

/// All that snapping had taken from the frames up to a time.
#[derive(Clone, Copy, Debug)]
struct Point {
    time: Time,
    lost: Span,
}

impl Point {
    /// The loss at a time on the straight line from here to `next`.
    fn towards(self, next: Self, time: Time) -> Span {
        let share = (time - self.time).as_ticks() / (next.time - self.time).as_ticks();
        self.lost + (next.lost - self.lost) * share
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Drift {
    /// Empty until a frame is given as a `Duration`. From then on the last is the present, and the
    /// line through them is exact at every frame that was pinned.
    points: VecDeque<Point>,
    present_is_pinned: bool,
}

impl Drift {
    fn lost_by(&self, time: Time) -> Option<Span> {
        let next = self.points.partition_point(|point| point.time <= time);
        let before = self.points.get(next.saturating_sub(1))?;
        let after = self.points.get(next).filter(|_| next > 0);
        Some(after.map_or(before.lost, |&after| before.towards(after, time)))
    }

    /// See [`Playable::measured_age`](crate::Playable::measured_age).
    pub fn measured_age(&self, time: Time) -> Option<Span> {
        let present = self.points.back()?;
        Some((present.time - time).max(Span::ZERO) + present.lost - self.lost_by(time)?)
    }

    /// The whole loss after a frame that starts at `from`, or `None` if no account is kept.
    pub fn lost_after(&self, from: Time, frame: Option<FrameTime>) -> Option<Span> {
        [self.lost_by(from), frame.and_then(|frame| frame.lost)]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + b)
    }

    /// Moves the present on, given [`lost_after`](Self::lost_after). Pin a frame that stores anything.
    pub fn advance(&mut self, from: Time, to: Time, lost: Option<Span>, pin: bool) {
        let Some(lost) = lost else { return };
        let present = Point { time: to, lost };
        if self.points.is_empty() {
            push_snug(&mut self.points, Point { time: from, lost: Span::ZERO });
        } else if !self.present_is_pinned && self.points.len() > 1 {
            self.points.pop_back();
        }
        // Steady frames, and those that do not snap, stay on one line and so take no memory.
        let mut last_two = self.points.iter().rev();
        if pin
            && let (Some(last), Some(before)) = (last_two.next(), last_two.next())
            && before.towards(present, last.time) == last.lost
        {
            self.points.pop_back();
        }
        push_snug(&mut self.points, present);
        self.present_is_pinned = pin;
    }

    /// Makes `time` the present.
    pub fn truncate(&mut self, time: Time) {
        let Some(lost) = self.lost_by(time) else { return };
        self.points.truncate(self.points.partition_point(|point| point.time < time));
        push_snug(&mut self.points, Point { time, lost });
        self.present_is_pinned = true;
    }

    pub fn evict(&mut self, oldest: Time) {
        while self.points.get(1).is_some_and(|second| second.time <= oldest) {
            self.points.pop_front();
            trim(&mut self.points);
        }
    }

    pub fn bytes(&self) -> usize {
        deque_bytes(&self.points)
    }
}
