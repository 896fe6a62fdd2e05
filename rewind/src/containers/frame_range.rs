//! Which frames a range of time stands for.
//!
//! While time is moved, the present that is kept counts as the last sample. Frames are therefore
//! counted by *position*: a sample's number, or for the present that of the sample that it stands
//! in for or follows.

use super::clock::{Clock, Frame};
use super::drift::Point;
use crate::time::{Span, Time};
use core::ops::{Bound, Range, RangeBounds, RangeInclusive};

/// All that a container knows of a sample but its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SampleTime {
    pub time: Time,
    /// Whether nothing is blended into it.
    pub cut: bool,
    /// All that snapping had taken from the frames by then, if any was given as a `Duration`. Only
    /// its changes from sample to sample matter.
    pub lost: Option<Span>,
}

impl SampleTime {
    /// `lost_before` stands in for an account that the sample lacks.
    pub(super) fn point(self, lost_before: Option<Span>) -> Point {
        Point { time: self.time, lost: self.lost.or(lost_before).unwrap_or_default() }
    }
}

/// Where a splice puts a clip.
pub(super) struct Join {
    /// The last sample that stays, if any does.
    pub keep: Option<u64>,
    /// The sample at the very time of the clip's first.
    pub replaces: Option<u64>,
    lost_offset: Span,
}

impl Join {
    /// One of the clip's samples, on the container's account of drift.
    pub fn adopt(&self, sample: SampleTime) -> SampleTime {
        SampleTime { lost: sample.lost.map(|lost| lost + self.lost_offset), ..sample }
    }
}

/// The ends of `range`, clamped to `oldest..=newest` and in order.
pub(super) fn ends(range: &impl RangeBounds<Time>, oldest: Time, newest: Time) -> (Time, Time) {
    let end_or = |bound: Bound<&Time>, open: Time| match bound {
        Bound::Included(&time) | Bound::Excluded(&time) => time,
        Bound::Unbounded => open,
    };
    let start = end_or(range.start_bound(), oldest).clamp(oldest, newest);
    (start, end_or(range.end_bound(), newest).clamp(start, newest))
}

impl Clock {
    pub fn present_is_sampled(&self) -> bool {
        self.times.time(self.times.newest()) == self.newest()
    }

    pub fn last_position(&self) -> u64 {
        self.times.newest() + u64::from(self.is_rewound() && !self.present_is_sampled())
    }

    pub fn frame(&self, position: u64) -> Frame {
        let is_present = self.is_rewound()
            && position >= self.times.newest()
            && position == self.last_position();
        if is_present { Frame::Present } else { Frame::Sample(position) }
    }

    pub fn time_at(&self, position: u64) -> Time {
        if position > self.times.newest() { self.newest() } else { self.times.time(position) }
    }

    pub fn sample_time(&self, position: u64) -> SampleTime {
        let cut = self.times.is_cut(position);
        if self.frame(position) == Frame::Present {
            let time = self.newest();
            let cut = cut || self.kept_present_is_cut();
            return SampleTime { time, cut, lost: self.lost_by(time) };
        }
        let Point { time, lost } = self.times.point(position);
        SampleTime { time, cut, lost: self.lost_by(self.newest()).and(Some(lost)) }
    }

    fn position_at_or_before(&self, time: Time) -> u64 {
        if time >= self.newest() { self.last_position() } else { self.times.at_or_before(time) }
    }

    /// The frames that it takes to read every time in `range`. There is at least one.
    pub fn covering(&self, range: &impl RangeBounds<Time>) -> RangeInclusive<u64> {
        let (start, end) = ends(range, self.oldest(), self.newest());
        let before_end = self.position_at_or_before(end);
        let last = before_end + u64::from(self.time_at(before_end) < end);
        self.position_at_or_before(start)..=last.min(self.last_position())
    }

    /// The frames whose times lie in `range`.
    pub fn within(&self, range: &impl RangeBounds<Time>) -> Range<u64> {
        let (first, last) = self.covering(range).into_inner();
        let is_outside = |position| !range.contains(&self.time_at(position));
        let start = first + u64::from(is_outside(first));
        start..(last + 1 - u64::from(is_outside(last))).max(start)
    }

    /// Whether a clip that starts at `time` would follow the kept present, which has no sample.
    pub fn needs_present_before(&self, time: Time) -> bool {
        self.last_position() > self.times.newest() && self.newest() < time
    }

    /// Where a clip goes whose first sample is `first`.
    pub fn join(&self, first: SampleTime) -> Join {
        let before = first.time - Span::from_units(1);
        let at = self.times.at_or_before(first.time);
        let lost = self.lost_by(first.time).unwrap_or_default();
        Join {
            keep: (first.time > self.oldest()).then(|| self.times.at_or_before(before)),
            replaces: (self.times.time(at) == first.time).then_some(at),
            lost_offset: lost - first.lost.unwrap_or_default(),
        }
    }

    /// A paused clock with just these samples, under the same numbers.
    pub fn clip(&self, first: u64, last: u64) -> Self {
        let mut clock = Self::paused(self.settings, first, self.sample_time(first));
        (first + 1..=last).for_each(|sample| clock.push_paused(self.sample_time(sample)));
        clock
    }
}
