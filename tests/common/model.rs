//! The rules for time, written as plainly as possible: a list of whole copies, and a clock that
//! counts eighths of a tick.

use rewind::{Config, Span, Time};
use std::ops::{Bound, RangeBounds};

pub const TICK: i64 = 8;

pub fn span(eighths: i64) -> Span {
    Span::ticks(eighths) * 0.125
}

pub fn time(eighths: i64) -> Time {
    Time::ZERO + span(eighths)
}

/// Any kind of range near `oldest..=newest`, empty and backward ones too.
pub fn any_range(oldest: i64, newest: i64, mut below: impl FnMut(usize) -> usize) -> Eighths {
    let mut bound = || {
        let at = (oldest - 4 + below((newest - oldest + 9) as usize) as i64).max(0);
        let at = if below(2) == 0 { at / TICK * TICK } else { at };
        [Bound::Included(at), Bound::Excluded(at), Bound::Unbounded][below(3)]
    };
    (bound(), bound())
}

pub type Eighths = (Bound<i64>, Bound<i64>);

pub fn times(range: Eighths) -> (Bound<Time>, Bound<Time>) {
    (range.0.map(time), range.1.map(time))
}

/// The ends of `range`, clamped and in order.
pub fn ends(range: Eighths, oldest: i64, newest: i64) -> (i64, i64) {
    let end_or = |bound, open| match bound {
        Bound::Included(at) | Bound::Excluded(at) => at,
        Bound::Unbounded => open,
    };
    let start = end_or(range.0, oldest).clamp(oldest, newest);
    (start, end_or(range.1, newest).clamp(start, newest))
}

/// What clips need to know of a state.
pub trait Stored: Clone {
    /// What storage makes of this present, in place of a sample at the same time.
    fn stored(&self, replaced: Option<&Self>) -> Self;
    /// Whether they differ in nothing that can be compared.
    fn looks_like(&self, other: &Self) -> bool;
    /// This state, with the cuts of single objects that `other` has.
    fn with_cuts_of(&self, _other: Option<&Self>) -> Self {
        self.clone()
    }
}

#[derive(Clone)]
struct Sample<S> {
    at: i64,
    state: S,
    cut: bool,
}

pub struct Model<S> {
    length: i64,
    interval: i64,
    samples: Vec<Sample<S>>,
    pub now: i64,
    pub cut: bool,
    /// The playhead and the present, while time is moved.
    moved: Option<(i64, Sample<S>)>,
}

impl<S: Clone> Model<S> {
    pub fn new(length: i64, interval: i64, state: S) -> Self {
        let samples = vec![Sample { at: 0, state, cut: false }];
        Self { length, interval, samples, now: 0, cut: false, moved: None }
    }

    pub fn config(&self) -> Config {
        Config::default().length(span(self.length)).interval(span(self.interval))
    }

    pub fn oldest(&self) -> i64 {
        self.samples[0].at
    }

    pub fn playhead(&self) -> i64 {
        self.moved.as_ref().map_or(self.now, |(playhead, _)| *playhead)
    }

    /// What `oldest()`, `playhead()`, `newest()` and `is_rewound()` should say.
    pub fn range(&self) -> (Time, Time, Time, bool) {
        (time(self.oldest()), time(self.playhead()), time(self.now), self.moved.is_some())
    }

    /// `due` asks for a sample off the grid. `stored` makes the sample, and is given the one that
    /// it replaces. Returns whether one was taken.
    pub fn record(
        &mut self,
        dt: Option<i64>,
        due: bool,
        stored: impl FnOnce(Option<S>) -> S,
    ) -> bool {
        let (before, moved) = (self.playhead(), self.moved.take().is_some());
        self.now = match dt {
            Some(dt) => before + dt.max(0),
            None if moved => (before / TICK + 1) * TICK,
            None => before + TICK,
        };
        self.samples.retain(|sample| sample.at <= before);
        let replaced = self.samples.pop_if(|sample| sample.at == self.now);
        let cut = self.cut || moved || replaced.as_ref().is_some_and(|sample| sample.cut);
        let takes =
            due || cut || replaced.is_some() || self.now / self.interval > before / self.interval;
        if takes {
            self.samples.push(Sample {
                at: self.now,
                state: stored(replaced.map(|s| s.state)),
                cut,
            });
            self.cut = false;
        }
        self.evict_to(time(self.now - self.length));
        takes
    }

    /// Returns whether a sample was taken.
    pub fn sample_now(&mut self, stored: impl FnOnce() -> S) -> bool {
        let takes = self.moved.is_none() && self.samples.iter().all(|sample| sample.at < self.now);
        if takes {
            let cut = std::mem::take(&mut self.cut);
            self.samples.push(Sample { at: self.now, state: stored(), cut });
            self.evict_to(time(self.now - self.length));
        }
        takes
    }

    pub fn is_paused(&self) -> bool {
        self.moved.is_some() && self.playhead() == self.now
    }

    /// Drops the samples before the last one at or before `time`.
    pub fn evict_to(&mut self, oldest: Time) {
        let first = self.samples.iter().rposition(|sample| time(sample.at) <= oldest);
        self.samples.drain(..first.unwrap_or(0));
    }

    /// Returns the present if the move ends there, having left it before.
    pub fn seek(&mut self, target: i64, live: impl FnOnce() -> S) -> Option<S> {
        let target = target.clamp(self.oldest(), self.now);
        let present = self.moved.take().map(|(_, present)| present);
        if target == self.now {
            self.cut |= present.as_ref().is_some_and(|present| present.cut);
            return present.map(|present| present.state);
        }
        // A pending cut belongs to the present, and is dropped if that is.
        let leave = || Sample { at: self.now, state: live(), cut: std::mem::take(&mut self.cut) };
        let present = present.unwrap_or_else(leave);
        self.moved = Some((target, present));
        None
    }

    /// Returns the state to go on from, if time was moved.
    pub fn resume(&mut self) -> Option<S> {
        let is_paused = self.is_paused();
        let (playhead, present) = self.moved.take()?;
        if is_paused {
            return Some(present.state);
        }
        self.samples.retain(|sample| sample.at <= playhead);
        let last = self.samples.last().expect("the playhead is not before the oldest sample");
        self.now = last.at;
        Some(last.state.clone())
    }

    pub fn clear(&mut self, state: S) {
        self.samples = vec![Sample { at: self.now, state, cut: false }];
        (self.cut, self.moved) = (false, None);
    }

    /// The state at or before `at`, and the states that it is blended towards with how far. There
    /// are two if the present stands in for a sample: that sample, then the present.
    #[expect(clippy::type_complexity, reason = "callers take it apart at once")]
    pub fn around(&self, at: i64) -> Option<(&S, Option<(Vec<&S>, f32)>)> {
        let present = self.moved.as_ref().map(|(_, present)| present);
        let frames: Vec<_> = self.samples.iter().chain(present).collect();
        let from = frames.iter().rfind(|frame| frame.at <= at).filter(|_| at <= self.now)?;
        let next = frames.iter().find(|frame| frame.at > at).filter(|_| at > from.at);
        let toward = next.and_then(|next| {
            let ends = || frames.iter().filter(|frame| frame.at == next.at);
            let t = ((at - from.at) as f64 / (next.at - from.at) as f64) as f32;
            ends().all(|end| !end.cut).then(|| (ends().map(|end| &end.state).collect(), t))
        });
        Some((&from.state, toward))
    }
}

impl<S: Stored> Model<S> {
    /// The samples with the kept present as the last, and the exact state at the end.
    fn frames(&self) -> (Vec<Sample<S>>, S) {
        let mut frames = self.samples.clone();
        let Some((_, present)) = &self.moved else {
            let end = frames[frames.len() - 1].state.clone();
            return (frames, end);
        };
        let replaced = frames.pop_if(|sample| sample.at == self.now);
        frames.push(Sample {
            at: self.now,
            state: present.state.stored(replaced.as_ref().map(|sample| &sample.state)),
            cut: present.cut || replaced.is_some_and(|sample| sample.cut),
        });
        (frames, present.state.clone())
    }

    pub fn iter(&self, range: Eighths) -> Vec<(Time, S)> {
        let (mut frames, end) = self.frames();
        frames.last_mut().expect("there is a sample").state = end;
        frames.retain(|frame| range.contains(&frame.at));
        frames.into_iter().map(|frame| (time(frame.at), frame.state)).collect()
    }

    pub fn clip(&self, range: Eighths) -> Self {
        let (frames, present) = self.frames();
        let (start, end) = ends(range, self.oldest(), self.now);
        let first = frames.iter().rposition(|frame| frame.at <= start).expect("it is clamped");
        let last = frames.iter().position(|frame| frame.at >= end).unwrap_or(frames.len() - 1);
        let end = if last == frames.len() - 1 { &present } else { &frames[last].state };
        let mut clip =
            Self { samples: frames[first..=last].to_vec(), cut: false, moved: None, ..*self };
        clip.pause(end);
        clip
    }

    fn pause(&mut self, end: &S) {
        self.now = self.samples[self.samples.len() - 1].at;
        let present = Sample { at: self.now, state: end.with_cuts_of(None), cut: false };
        self.moved = Some((self.now, present));
    }

    pub fn splice(&mut self, clip: &Self) {
        let (mut frames, end) = clip.frames();
        let first = &mut frames[0];
        if self.now < first.at && self.samples.iter().all(|sample| sample.at < self.now) {
            self.samples = self.frames().0;
        }
        let same = self.samples.iter().find(|sample| {
            sample.at == first.at && sample.state.looks_like(&clip.samples[0].state)
        });
        first.cut = same.is_none_or(|sample| sample.cut);
        first.state = first.state.with_cuts_of(same.map(|sample| &sample.state));
        self.samples.retain(|sample| sample.at < first.at);
        self.samples.append(&mut frames);
        self.cut &= self.moved.is_some();
        self.pause(&end);
    }
}
