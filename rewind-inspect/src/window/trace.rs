//! One field over all of time, and what can be drawn of that in so many pixels.

use super::work::Scan;
use crate::path::{Needs, Path};
use crate::recording::Stream;
use crate::text::{printable, shortened};
use crate::value::{self, contents, is_nothing, write};
use anyhow::Result;
use eframe::egui::Context;
use rewind::file::untyped::{Chunk, Value};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Reading {
    Absent,
    /// With whether it was an `f32`, which prints with fewer digits.
    Number(f64, bool),
    Label(Arc<str>),
}

/// A time in seconds. Of a run of equal readings, only the ends are kept.
type TimedReading = (f64, Reading);

#[derive(Default)]
pub struct Trace {
    scan: Scan<Vec<TimedReading>>,
    /// The length of a tick, and the end of the stream, in seconds.
    tick: f64,
    end: f64,
    picture: Option<(View, Picture)>,
}

/// The seconds at the two edges, and the pixels between them.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub seconds: [f64; 2],
    pub width: f64,
}

#[derive(Default)]
pub struct Picture {
    /// At most four points to a pixel: its first, lowest, highest and last.
    pub lines: Vec<Vec<[f64; 2]>>,
    /// In the order to draw them. Those under a pixel wide are last.
    pub bands: Vec<([f64; 2], Arc<str>)>,
    /// Where it is NaN or infinite.
    pub faults: Vec<[f64; 2]>,
}

impl Trace {
    pub fn keep_up(&mut self, context: &Context, stream: &Stream, path: &Path) {
        let path = path.clone();
        self.tick = 1.0 / f64::from(stream.clock.0);
        self.end = stream.clock.seconds(stream.newest);
        if self
            .scan
            .keep_up(context, stream, move |stream, chunk| read(stream, chunk, &path))
            .is_some()
        {
            self.picture = None;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.scan.is_busy()
    }

    pub fn text_at(&self, seconds: f64) -> Option<String> {
        let piece = self.scan.pieces.get(self.piece_at(seconds))?;
        let index = piece.partition_point(|point| point.0 <= seconds).checked_sub(1)?;
        let is_known = index + 1 < piece.len() || !self.is_busy();
        match &piece[index].1 {
            _ if !is_known || seconds >= self.end + self.tick => None,
            Reading::Absent => None,
            &Reading::Number(number, true) => Some(format!("{:?}", number as f32)),
            Reading::Number(number, false) => {
                Some(format!("{number:?}").trim_end_matches(".0").into())
            }
            Reading::Label(label) => Some(label.to_string()),
        }
    }

    pub fn picture(&mut self, view: View) -> &Picture {
        if self.picture.as_ref().is_none_or(|(drawn, _)| *drawn != view) {
            let mut painter = Painter {
                view,
                picture: Picture::default(),
                column: Vec::new(),
                line: Vec::new(),
                thin: Vec::new(),
            };
            let points = self.scan.pieces.iter().skip(self.piece_at(view.seconds[0])).flatten();
            let end = self.scan.pieces.last().and_then(|it| it.last()).map_or(0.0, |last| last.0);
            painter.draw(points, if self.is_busy() { end } else { self.end } + self.tick);
            self.picture = Some((view, painter.picture));
        }
        &self.picture.as_ref().expect("it was just drawn").1
    }

    fn piece_at(&self, seconds: f64) -> usize {
        self.scan.pieces.partition_point(|piece| piece[0].0 <= seconds).saturating_sub(1)
    }
}

fn read(stream: &Stream, chunk: &Chunk, path: &Path) -> Result<Vec<TimedReading>> {
    let samples = Needs::of([path]).unpack(chunk)?;
    let mut points: Vec<TimedReading> = Vec::new();
    let mut last = Reading::Absent;
    for (index, sample) in samples.iter().enumerate() {
        if !sample.is_repeat() {
            last = path.follow(sample.value()).map_or(Reading::Absent, reading);
        }
        if points.last_chunk::<2>().is_some_and(|run| run.iter().all(|point| point.1 == last)) {
            points.pop();
        }
        points.push((stream.clock.seconds(sample.time()), last.clone()));
        // An event is over when its tick is.
        let next_tick = rewind::Time::at_tick(sample.time().tick().saturating_add(1));
        let next = samples.get(index + 1).map(|next| next.time());
        if stream.kind == crate::recording::Kind::Events && next.is_none_or(|next| next > next_tick)
        {
            points.push((stream.clock.seconds(next_tick), Reading::Absent));
        }
    }
    points.shrink_to_fit();
    Ok(points)
}

/// A list reads as its length.
fn reading(value: Value<'_>) -> Reading {
    let value = contents(value);
    match (value, value::number(value)) {
        (_, Some(number)) => Reading::Number(number, matches!(value, Value::F32(_))),
        (Value::List(list), _) => Reading::Number(list.iter().len() as f64, false),
        (Value::Struct(_), _) => Reading::Label("Some".into()),
        _ if is_nothing(value) => Reading::Absent,
        _ => Reading::Label(shortened(printable(&write::plain_text(value)), 40).into()),
    }
}

struct Painter {
    view: View,
    picture: Picture,
    /// The points that fall in one pixel.
    column: Vec<[f64; 2]>,
    line: Vec<[f64; 2]>,
    thin: Vec<([f64; 2], Arc<str>)>,
}

impl Painter {
    fn draw<'a>(&mut self, points: impl Iterator<Item = &'a TimedReading>, end: f64) {
        let [left, right] = self.view.seconds;
        let mut points = points.peekable();
        let mut band_start = None;
        let mut has_gap = false;
        while let Some((time, reading)) = points.next() {
            let next = points.peek();
            let until = next.map_or(end, |next| next.0);
            match reading {
                _ if until < left => {}
                &Reading::Number(number, _) if number.is_finite() => {
                    self.add_point([*time, number], has_gap)
                }
                Reading::Number(..) => self.add_fault([*time, until]),
                Reading::Label(label) => {
                    let start = *band_start.get_or_insert(*time);
                    if *time > right || next.is_none_or(|next| next.1 != *reading) {
                        self.add_band([start, until], label);
                        band_start = None;
                    }
                }
                Reading::Absent => {}
            }
            has_gap = !matches!(reading, Reading::Number(number, _) if number.is_finite());
            if *time > right {
                break;
            }
        }
        self.end_line();
        self.picture.bands.append(&mut self.thin);
    }

    fn pixel(&self, time: f64) -> i64 {
        let [left, right] = self.view.seconds;
        ((time - left) / (right - left) * self.view.width).floor() as i64
    }

    fn add_point(&mut self, point: [f64; 2], has_gap: bool) {
        if self.column.first().is_some_and(|first| self.pixel(first[0]) != self.pixel(point[0])) {
            if has_gap { self.end_line() } else { self.end_column() }
        }
        self.column.push(point);
    }

    fn end_column(&mut self) {
        let Some(last) = self.column.len().checked_sub(1) else { return };
        let by_height =
            |&one: &usize, &other: &usize| self.column[one][1].total_cmp(&self.column[other][1]);
        let lowest = (0..=last).min_by(by_height).unwrap_or(0);
        let highest = (0..=last).max_by(by_height).unwrap_or(0);
        let mut kept = vec![0, lowest.min(highest), lowest.max(highest), last];
        kept.dedup();
        self.line.extend(kept.into_iter().map(|index| self.column[index]));
        self.column.clear();
    }

    fn end_line(&mut self) {
        self.end_column();
        if !self.line.is_empty() {
            self.picture.lines.push(std::mem::take(&mut self.line));
        }
    }

    fn add_fault(&mut self, span: [f64; 2]) {
        let joins = |last: &[f64; 2]| self.pixel(last[1]) >= self.pixel(span[0]);
        let is_joined = self.picture.faults.last().is_some_and(joins);
        match self.picture.faults.last_mut().filter(|_| is_joined) {
            Some(last) => last[1] = span[1],
            None => self.picture.faults.push(span),
        }
    }

    fn add_band(&mut self, span: [f64; 2], label: &Arc<str>) {
        const MOST_IN_A_PIXEL: usize = 3;
        let pixel = self.pixel(span[0]);
        let neighbours = self.thin.iter().rev().take_while(|band| self.pixel(band.0[0]) == pixel);
        if self.pixel(span[1]) > pixel.saturating_add(1) {
            self.picture.bands.push((span, label.clone()));
        } else if neighbours.clone().count() < MOST_IN_A_PIXEL
            && neighbours.clone().all(|band| band.1 != *label)
        {
            self.thin.push((span, label.clone()));
        }
    }
}
