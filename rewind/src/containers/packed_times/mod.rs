//! A numbered run of times, kept exactly: in no memory if they are evenly spaced, and otherwise in
//! about as many bits as tell one frame's length from another's.

mod bit_queue;
mod column;
mod format;

use super::drift::Point;
use crate::memory::{deque_bytes, push_snug, trim};
use crate::time::{Span, Time};
use alloc::{collections::VecDeque, vec::Vec};
use bit_queue::BitQueue;
use format::{Format, Gap, Nanosecond};

/// A look-up adds up at most this many gaps.
const MOST_UNEVEN_GAPS: u64 = 256;
/// An even stretch of this many gaps has paid for its header, so an odd gap starts another.
const FEWEST_EVEN_GAPS: u64 = 32;
/// A format that everything fits may still be a poor one, so it is chosen again this often.
const POINTS_BETWEEN_REPACKS: u64 = 128;

/// A point, and where the gap after it is stored.
#[derive(Clone, Copy, Debug)]
struct Place {
    number: u64,
    time: Time,
    /// In the units of `Time`. A frame loses at most 2²² of them.
    lost: i64,
    position: u64,
}

impl Place {
    fn new(number: u64, point: Point, position: u64) -> Self {
        Self { number, time: point.time, lost: point.lost.units() as i64, position }
    }

    fn point(self) -> Point {
        Point { time: self.time, lost: Span::from_units(self.lost.into()) }
    }

    fn after(self, gap: Gap, count: u64) -> Self {
        Self {
            number: self.number + count,
            time: self.time + Span::from_units(i128::from(gap.time) * i128::from(count)),
            lost: self.lost + gap.lost * count as i64,
            ..self
        }
    }
}

/// Points whose gaps share a format, up to the next stretch. At a fixed rate one covers them all.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: Place,
    format: Format,
}

/// The last point at or before a time, or else the oldest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub number: u64,
    pub point: Point,
    pub next: Option<Point>,
}

#[derive(Clone, Debug)]
pub(super) struct PackedTimes {
    /// Never empty. The first starts at the oldest point.
    stretches: VecDeque<Stretch>,
    bits: BitQueue,
    newest: Place,
    nanosecond: Nanosecond,
}

impl PackedTimes {
    pub fn new(number: u64, first: Point, tick_rate: u32) -> Self {
        let start = Place::new(number, first, 0);
        Self {
            stretches: [Stretch { start, format: Format::default() }].into(),
            bits: BitQueue::default(),
            newest: start,
            nanosecond: Nanosecond::at_rate(tick_rate),
        }
    }

    pub fn oldest(&self) -> u64 {
        self.stretches[0].start.number
    }

    pub fn newest(&self) -> u64 {
        self.newest.number
    }

    pub fn bytes(&self) -> usize {
        deque_bytes(&self.stretches) + self.bits.bytes()
    }

    pub fn get(&self, number: u64) -> Point {
        self.place(number).point()
    }

    fn stretch_of(&self, number: u64) -> usize {
        self.stretches.partition_point(|stretch| stretch.start.number <= number) - 1
    }

    fn place(&self, number: u64) -> Place {
        if number == self.newest.number {
            return self.newest;
        }
        self.walk(&self.stretches[self.stretch_of(number)], number, Time::MAX).0
    }

    pub fn find(&self, time: Time) -> Found {
        let later = self.stretches.partition_point(|stretch| stretch.start.time <= time).max(1);
        let next_start = self.stretches.get(later).map(|stretch| stretch.start);
        let last = next_start.map_or(self.newest.number, |start| start.number - 1);
        let (place, gap) = self.walk(&self.stretches[later - 1], last, time);
        let next = gap.map(|gap| place.after(gap, 1)).or(next_start);
        Found { number: place.number, point: place.point(), next: next.map(Place::point) }
    }

    /// Goes along a stretch as far as the point `last`, unless a gap leads past `until`. Then it
    /// stops there, and returns that gap too.
    fn walk(&self, stretch: &Stretch, last: u64, until: Time) -> (Place, Option<Gap>) {
        let Stretch { start, format } = *stretch;
        let most = last - start.number;
        let reach = (until - start.time).units();
        let mut bits = self.bits.reader(start.position);
        if format.is_even() {
            let gap = format.read(&mut bits, self.nanosecond);
            let count = if i128::from(gap.time) * i128::from(most) <= reach {
                most
            } else {
                reach.max(0).checked_div(gap.time.into()).unwrap_or(0) as u64
            };
            return (start.after(gap, count), (count < most).then_some(gap));
        }
        let reach = reach.clamp(-1, i64::MAX.into()) as i64;
        let mut sum = Gap { time: 0, lost: 0 };
        let place = |sum, number, position| Place { number, position, ..start.after(sum, 1) };
        for number in start.number..last {
            let before = bits.position;
            let gap = format.read(&mut bits, self.nanosecond);
            if sum.time + gap.time > reach {
                return (place(sum, number, before), Some(gap));
            }
            sum.time += gap.time;
            sum.lost += gap.lost;
        }
        (place(sum, last, bits.position), None)
    }

    /// Adds a point that is no earlier than the newest.
    pub fn push(&mut self, point: Point) {
        let is_added = Gap::between(self.newest.point(), point).is_some_and(|gap| self.extend(gap));
        self.newest = Place::new(self.newest.number + 1, point, self.bits.end());
        if !is_added {
            let stretch = Stretch { start: self.newest, format: Format::default() };
            push_snug(&mut self.stretches, stretch);
        }
    }

    /// Adds a gap to the last stretch, unless that should end here.
    fn extend(&mut self, gap: Gap) -> bool {
        let Self { stretches, bits, newest, nanosecond } = self;
        let Stretch { start, format } = stretches.back_mut().expect("there is always a point");
        let count = newest.number - start.number;
        let is_even = format.is_even();
        if !is_even && count >= MOST_UNEVEN_GAPS {
            return false;
        }
        let may_stay = is_even || !newest.number.is_multiple_of(POINTS_BETWEEN_REPACKS);
        if may_stay && format.write(gap, *nanosecond, bits) {
            return true;
        }
        if is_even && count >= FEWEST_EVEN_GAPS {
            return false;
        }
        let mut reader = bits.reader(start.position);
        let held = (0..count).map(|_| format.read(&mut reader, *nanosecond));
        let gaps: Vec<_> = held.chain([gap]).collect();
        *format = Format::best(&gaps, *nanosecond);
        bits.truncate(start.position);
        gaps.into_iter().all(|gap| format.write(gap, *nanosecond, bits))
    }

    /// Gives up the points before `oldest`.
    pub fn evict(&mut self, oldest: u64) {
        let start = self.place(oldest);
        self.stretches.drain(..self.stretch_of(oldest));
        trim(&mut self.stretches);
        self.stretches[0].start = start;
        self.bits.evict(start.position);
    }

    /// Gives up the points after `newest`.
    pub fn truncate(&mut self, newest: u64) {
        self.newest = self.place(newest);
        self.stretches.truncate(self.stretch_of(newest) + 1);
        self.bits.truncate(self.newest.position);
    }
}
