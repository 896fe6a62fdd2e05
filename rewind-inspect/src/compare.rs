//! Finds where two recordings first differ.

use crate::cursor::{Cursor, Progress, Stretch};
use crate::found::{Found, Match};
use crate::path::{Needs, Path};
use crate::recording::{Kind, Recording, Stream};
use crate::text::{counted, printable};
use crate::value::differences::{Difference, Tolerance, for_each_difference};
use crate::value::{has_parts, write};
use anyhow::{Result, ensure};
use rewind::Time;
use rewind::file::untyped::{Sample, Value};
use std::ops::{ControlFlow, RangeInclusive};

#[derive(Default)]
pub struct Comparison {
    /// The first values that differ.
    pub first: Option<Found>,
    /// What only one of them has, and so could not be compared.
    pub gaps: Vec<String>,
    pub equal_samples: usize,
}

pub fn compare(
    [left, right]: [&Recording; 2],
    stretch: Stretch,
    tolerance: Tolerance,
    progress: Progress<'_>,
) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    for (one, other, ordinal) in [(left, right, "first"), (right, left, "second")] {
        for stream in one.streams.iter().filter(|stream| other.counterpart(stream).is_none()) {
            let name = printable(&stream.name);
            comparison.gaps.push(format!("only the {ordinal} file has the track `{name}`"));
        }
    }
    ensure!(
        left.streams.iter().any(|stream| right.counterpart(stream).is_some()),
        "the files have no track in common: the first has {}, and the second {}",
        left.track_names(),
        right.track_names()
    );
    for (done, one) in left.streams.iter().enumerate() {
        let Some(other) = right.counterpart(one) else { continue };
        ensure!(
            one.clock == other.clock,
            "`{}` has {} ticks a second in one file, and {} in the other",
            one.name,
            one.clock.0,
            other.clock.0
        );
        let progress = |fraction| progress((done as f64 + fraction) / left.streams.len() as f64);
        let pair = Pair { streams: [one, other], tolerance };
        pair.compare(stretch.on(one.clock), &mut comparison, &progress)?;
    }
    Ok(comparison)
}

impl Comparison {
    pub fn is_equal(&self) -> bool {
        self.first.is_none() && self.gaps.is_empty()
    }
}

struct Pair<'a> {
    streams: [&'a Stream; 2],
    tolerance: Tolerance,
}

impl Pair<'_> {
    fn compare(
        &self,
        range: RangeInclusive<Time>,
        comparison: &mut Comparison,
        progress: Progress<'_>,
    ) -> Result<()> {
        let [one, other] = self.streams;
        let limit = comparison.first.as_ref().map(|first| first.time_on(one.clock));
        let (from, to) = self.overlap(range, &mut comparison.gaps).into_inner();
        let range = from..=limit.map_or(to, |limit| limit.min(to));
        let mut left = Cursor::new(one, range.clone(), Needs::everything())?;
        let mut right = Cursor::new(other, range, Needs::everything())?;
        let mut unpaired = 0;
        let mut was_equal = false;
        let mut are_chunks_equal = false;
        while let Some(time) = left.time().into_iter().chain(right.time()).min() {
            let samples = [&left, &right].map(|it| it.sample().filter(|it| it.time() == time));
            let is_here = samples.each_ref().map(Option::is_some);
            let is_paired = is_here == [true; 2];
            if left.is_in_new_chunk() || right.is_in_new_chunk() {
                are_chunks_equal = is_paired && left.is_chunk_like(&right);
            }
            let is_repeat = was_equal && is_paired && left.is_repeat() && right.is_repeat();
            if !is_paired && !one.kind.is_momentary() {
                unpaired += 1;
            } else if !(are_chunks_equal || is_repeat)
                && let Some(found) = self.differences(time, &samples)
            {
                found.join(&mut comparison.first);
                return Ok(());
            }
            was_equal = is_paired;
            comparison.equal_samples += usize::from(is_paired);
            progress(left.fraction_done())?;
            for (cursor, _) in [&mut left, &mut right].into_iter().zip(is_here).filter(|it| it.1) {
                cursor.advance()?;
            }
        }
        // A replay is its inputs. Where its keyframes fall is no part of that.
        if unpaired > 0 && one.kind != Kind::Keyframes {
            let samples = counted(unpaired, "sample");
            comparison.gaps.push(self.gap(format!("{samples} at times that only one file has")));
        }
        Ok(())
    }

    /// The times that both cover.
    fn overlap(&self, range: RangeInclusive<Time>, gaps: &mut Vec<String>) -> RangeInclusive<Time> {
        let (from, to) = range.into_inner();
        let starts = self.streams.map(|stream| stream.oldest.max(from));
        let ends = self.streams.map(|stream| stream.newest.min(to));
        for (verb, times) in [("starts", starts), ("ends", ends)] {
            if times[0] != times[1] && self.streams[0].kind != Kind::Inputs {
                let [first, second] = times.map(|time| self.streams[0].clock.describe(time));
                gaps.push(
                    self.gap(format!(
                        "the first file {verb} at {first}, and the second at {second}"
                    )),
                );
            }
        }
        let end = ends[0].min(ends[1]);
        // The input at a replay's end leads on to what only the longer one has.
        let is_before_end = self.streams[0].kind == Kind::Inputs;
        starts[0].max(starts[1])..=if is_before_end { end - rewind::Span::ticks(1) } else { end }
    }

    fn gap(&self, text: String) -> String {
        match self.streams[0].prefix() {
            "" => text,
            prefix => format!("{}: {text}", printable(prefix)),
        }
    }

    fn differences(&self, time: Time, samples: &[Option<Sample<'_>>; 2]) -> Option<Found> {
        let stream = self.streams[0];
        let mut found = Found::at(time, stream.clock);
        let mut add = |way: &[_], difference| {
            // A timeline has its objects in whatever order the world listed them.
            if !matches!((stream.kind, way, &difference), (Kind::Objects, [], Difference::Order)) {
                found.add(|| Match::new(stream, Path::along(way), describe(difference)));
            }
            ControlFlow::Continue(())
        };
        _ = match samples.each_ref().map(|sample| sample.as_ref().map(Sample::value)) {
            [Some(left), Some(right)] => for_each_difference(left, right, self.tolerance, add),
            [Some(events), None] | [None, Some(events)]
                if stream.kind == Kind::Events && !has_parts(events) =>
            {
                return None;
            }
            [left, right] => add(&[], Difference::Values(left, right)),
        };
        Some(found).filter(|found| !found.matches.is_empty())
    }
}

fn describe(difference: Difference<'_>) -> String {
    let side =
        |value: Option<Value<'_>>| value.map_or("(absent)".into(), |it| write::brief(it, 200));
    match difference {
        Difference::Values(left, right) => format!("{} against {}", side(left), side(right)),
        Difference::Order => "the same keys in another order".into(),
    }
}
