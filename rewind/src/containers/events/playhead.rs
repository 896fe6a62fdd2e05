use super::{Crossing, Direction};
use crate::time::Time;
use alloc::collections::VecDeque;

/// A place in a log of events, which says which of them have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Playhead {
    pub time: Time,
    /// How many of the events at `time` itself have not happened. It is zero unless a report
    /// panicked among them.
    pub undone: usize,
}

impl Playhead {
    pub fn at(time: Time) -> Self {
        Self { time, undone: 0 }
    }

    /// How many events have happened.
    pub fn happened<E>(self, log: &VecDeque<(Time, E)>) -> usize {
        let until = log.partition_point(|&(at, _)| at <= self.time);
        // A cursor's log may have lost events since.
        let last = log.range(..until).rev().take(self.undone);
        until - last.take_while(|&&(at, _)| at == self.time).count()
    }

    /// Moves to `to`, passing each event only once its report has returned.
    pub fn cross<E>(
        &mut self,
        log: &VecDeque<(Time, E)>,
        to: Time,
        jumped: bool,
        mut report: impl FnMut(Crossing<'_, E>),
    ) {
        let start = self.happened(log);
        let end = Self::at(to).happened(log);
        if end < start {
            for (time, event) in log.range(end..start).rev() {
                if *time < self.time {
                    *self = Self::at(*time);
                }
                report(Crossing { event, time: *time, direction: Direction::Backward, jumped });
                self.undone += 1;
            }
        } else {
            for (index, (time, event)) in (start..).zip(log.range(start..end)) {
                if *time > self.time {
                    let undone = log.range(index..).take_while(|(at, _)| at == time).count();
                    *self = Self { time: *time, undone };
                }
                report(Crossing { event, time: *time, direction: Direction::Forward, jumped });
                self.undone -= 1;
            }
        }
        *self = Self::at(to);
    }
}
