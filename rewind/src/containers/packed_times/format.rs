//! Turns the gaps between points into rows of small numbers.

use super::Point;
use super::bit_queue::{BitQueue, BitReader};
use super::column::Column;
use crate::time::{Span, snap_small};
use alloc::vec::Vec;

/// From one point to the next, in the units of `Time`.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub time: i64,
    pub lost: i64,
}

impl Gap {
    /// `None` if it is so long that sums of such gaps could overflow.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let small = |span: Span| (span.units().abs() < 1 << 52).then(|| span.units() as i64);
        Some(Self { time: small(to.time - from.time)?, lost: small(to.lost - from.lost)? })
    }
}

/// The length of a nanosecond in the units of `Time`, with 64 bits of fraction.
#[derive(Clone, Copy, Debug)]
pub struct Nanosecond(i128);

impl Nanosecond {
    pub fn at_rate(tick_rate: u32) -> Self {
        let second = (Span::ticks(tick_rate.into()).units() as u128) << 64;
        Self((second / 1_000_000_000) as i128)
    }

    #[inline]
    fn times(self, nanos: i64) -> i64 {
        ((i128::from(nanos) * self.0 + (1 << 63)) >> 64) as i64
    }

    fn count_in(self, units: i64) -> i64 {
        let length = (self.0 >> 40) as i64 as f64 / f64::from(1 << 24);
        (units as f64 / length + 0.5) as i64
    }
}

/// A guess at where gaps come from. A row is a count, and then what the guess gets wrong of the
/// gap's measured length and of its loss. So any gap is exact under any guess.
#[derive(Clone, Copy, Debug, Default)]
enum Source {
    /// The count is the gap itself.
    #[default]
    Spans,
    /// The count is nanoseconds, which at 60 Hz are eight bits coarser.
    Durations,
    /// The same, and each gap is one frame, so its length tells what snapping took from it.
    SingleFrames,
}

type Row = [i64; 3];

impl Source {
    #[inline]
    fn guess(self, count: i64, nanosecond: Nanosecond) -> Gap {
        match self {
            Self::Spans => Gap { time: count, lost: 0 },
            Self::Durations => Gap { time: nanosecond.times(count), lost: 0 },
            Self::SingleFrames => {
                let measured = nanosecond.times(count);
                let time = snap_small(measured);
                Gap { time, lost: measured - time }
            }
        }
    }

    fn row(self, gap: Gap, nanosecond: Nanosecond) -> Row {
        if let Self::Spans = self {
            return [gap.time, 0, gap.lost];
        }
        let measured = gap.time + gap.lost;
        let count = nanosecond.count_in(measured);
        let guess = self.guess(count, nanosecond);
        [count, measured - guess.time - guess.lost, gap.lost - guess.lost]
    }

    #[inline]
    fn gap(self, [count, longer, lost]: Row, nanosecond: Nanosecond) -> Gap {
        if let Self::Spans = self {
            return Gap { time: count, lost };
        }
        let guess = self.guess(count, nanosecond);
        Gap { time: guess.time + longer - lost, lost: guess.lost + lost }
    }
}

/// How the gaps of one stretch are stored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Format {
    source: Source,
    columns: [Column; 3],
}

impl Format {
    /// The one in which these gaps take the fewest bits.
    pub fn best(gaps: &[Gap], nanosecond: Nanosecond) -> Self {
        let sized = |source: Source| {
            let rows: Vec<_> = gaps.iter().map(|&gap| source.row(gap, nanosecond)).collect();
            let columns = [0, 1, 2].map(|at| Column::best(rows.iter().map(|row| row[at])));
            let bits: usize = columns.iter().map(|&(_, bits)| bits).sum();
            (Self { source, columns: columns.map(|(column, _)| column) }, bits)
        };
        let all = [Source::Spans, Source::Durations, Source::SingleFrames].map(sized);
        all.into_iter().min_by_key(|&(_, bits)| bits).expect("there are three").0
    }

    /// Whether every gap is the same.
    pub fn is_even(&self) -> bool {
        self.columns.iter().all(|column| column.takes_no_bits())
    }

    /// Returns `false`, and writes nothing, if the gap does not fit.
    pub fn write(&self, gap: Gap, nanosecond: Nanosecond, bits: &mut BitQueue) -> bool {
        let row = self.source.row(gap, nanosecond);
        let codes = [0, 1, 2].map(|at| self.columns[at].encode(row[at]));
        let fits = codes.iter().all(Option::is_some);
        if fits {
            codes.into_iter().flatten().for_each(|(code, width)| bits.push(code, width));
        }
        fits
    }

    #[inline(always)]
    pub fn read(&self, bits: &mut BitReader<'_>, nanosecond: Nanosecond) -> Gap {
        let [count, longer, lost] = self.columns;
        self.source.gap([count.read(bits), longer.read(bits), lost.read(bits)], nanosecond)
    }
}
