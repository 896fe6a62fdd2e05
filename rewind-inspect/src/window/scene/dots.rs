//! Where each element is, and where it has been.

use super::cache::{Cache, Held};
use super::{Field, Position, Request};
use crate::recording::{Kind, Stream};
use crate::value::key::{fingerprint, key_of};
use crate::value::{self, Part};
use anyhow::Result;
use rewind::Time;
use rewind::file::untyped::Value;
use std::collections::HashMap;
use std::sync::Arc;

/// In all the trails together. With more dots, each trail has fewer bends.
const MOST_SEGMENTS: usize = 20_000;

pub type Point = [f64; 3];

#[derive(Clone, Default)]
pub struct Dots {
    pub now: Arc<[Dot]>,
    /// The two ends of each stretch of a trail, and its age, from 0 to 1.
    pub segments: Vec<(Point, Point, f32)>,
    pub focus: Option<Point>,
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub at: Point,
    /// Made of its keys, or its positions in lists that have none.
    identity: u64,
    /// Whether it has just appeared or jumped here.
    is_new: bool,
}

/// The dots of the samples in the last scene, most of which the next needs too.
#[derive(Default)]
pub struct Memory {
    of: Option<Request>,
    old: HashMap<(usize, usize, Time), Arc<[Dot]>>,
    new: HashMap<(usize, usize, Time), Arc<[Dot]>>,
}

impl Memory {
    pub fn layers(
        &mut self,
        request: &Request,
        cache: &mut Cache,
    ) -> Result<Vec<(Position, [Dots; 2])>> {
        let is_like = |last: &Request| {
            last.first == request.first
                && last.second == request.second
                && last.layers == request.layers
        };
        self.old = std::mem::take(&mut self.new);
        if !self.of.as_ref().is_some_and(is_like) {
            self.old.clear();
            self.of = Some(request.clone());
        }
        let mut layers = Vec::new();
        for (layer, position) in request.layers.iter().enumerate() {
            let first = request.first.stream(&position.field.stream);
            let second = request.second.as_ref().and_then(|second| second.counterpart(first?));
            let mut both = [Dots::default(), Dots::default()];
            for (file, stream) in [first, second].into_iter().enumerate() {
                let Some(stream) = stream else { continue };
                both[file] = self.dots(request, [layer, file], stream, cache)?;
            }
            layers.push((position.clone(), both));
        }
        Ok(layers)
    }

    fn dots(
        &mut self,
        request: &Request,
        [layer, file]: [usize; 2],
        stream: &Stream,
        cache: &mut Cache,
    ) -> Result<Dots> {
        let position = &request.layers[layer];
        let Some(mut held) = cache.current(stream, request.time, request.clock)? else {
            return Ok(Dots::default());
        };
        let mut dots_of = |held: &Held| {
            let key = (layer, file, held.time());
            let dots = self.old.remove(&key).unwrap_or_else(|| read(position, stream, held));
            self.new.insert(key, dots.clone());
            dots
        };
        let focus =
            request.outline.focus.as_ref().filter(|focus| file == 0 && focus.stream == stream.name);
        let focus = focus.and_then(|focus| focused_point(position, focus, &held));
        let mut dots = Dots { now: dots_of(&held), segments: Vec::new(), focus };
        if stream.kind.is_momentary() {
            return Ok(dots);
        }

        let seconds = |held: &Held| stream.clock.seconds(held.time());
        let start = seconds(&held);
        let bends = MOST_SEGMENTS / request.layers.len() / dots.now.len().next_power_of_two();
        // Bends lie on a fixed grid of times, so that they stay put as the playhead moves.
        let cell =
            |held: &Held| (seconds(held) / request.trail_seconds * bends.max(1) as f64) as u64;
        let mut later = dots.now.clone();
        let mut later_cell = cell(&held);
        while !held.sample().is_cut()
            && start - seconds(&held) < request.trail_seconds
            && let Some(earlier) = cache.sample_before_if_ready(stream, &held)?
        {
            held = earlier;
            if cell(&held) != later_cell {
                let earlier = dots_of(&held);
                let age = ((start - seconds(&held)) / request.trail_seconds).min(1.0) as f32;
                dots.segments.extend(moves(&earlier, &later).map(|(from, to)| (from, to, age)));
                later = earlier;
                later_cell = cell(&held);
            }
        }
        Ok(dots)
    }
}

fn moves<'a>(earlier: &'a [Dot], later: &'a [Dot]) -> impl Iterator<Item = (Point, Point)> + 'a {
    let mut by_identity = None;
    later.iter().enumerate().filter(|(_, dot)| !dot.is_new).filter_map(move |(index, dot)| {
        let in_place = earlier.get(index).filter(|old| old.identity == dot.identity);
        let old = in_place.or_else(|| {
            let index = || earlier.iter().map(|old| (old.identity, old)).collect::<HashMap<_, _>>();
            by_identity.get_or_insert_with(index).get(&dot.identity).copied()
        })?;
        (old.at != dot.at).then_some((old.at, dot.at))
    })
}

fn read(position: &Position, stream: &Stream, held: &Held) -> Arc<[Dot]> {
    let mut dots = Vec::new();
    for_each_point(position, held.sample().value(), |elements, at| {
        let mut dot = Dot { at, identity: 0, is_new: false };
        for (depth, part) in elements.iter().enumerate() {
            let &Part::Element(list, index) = part else { continue };
            let element = list.get(index).expect("it was just visited");
            // A position says nothing once the list has grown or shrunk.
            let position = (list.iter().len() as u64) << 32 | index as u64;
            let own = key_of(element).map_or(position, |(_, key)| fingerprint(key));
            dot.identity = dot.identity.rotate_left(29) ^ own;
            if let (0, Kind::Objects, Value::Struct(object)) = (depth, stream.kind, element) {
                let is_set = |flag| matches!(object.get(flag), Some(Value::Bool(true)));
                dot.is_new = is_set("spawned") || is_set("cut");
            }
        }
        dots.push(dot);
    });
    dots.into()
}

fn for_each_point<'a>(
    position: &Position,
    root: Value<'a>,
    mut visit: impl FnMut(&[Part<'a>], Point),
) {
    position.field.path.select(root, |elements, value| {
        if let Some(at) = point(position, value) {
            visit(elements, at);
        }
    });
}

fn point(position: &Position, value: Value<'_>) -> Option<Point> {
    let coordinate = |axis: usize| value::number(position.axes.get(axis)?.follow(value, 0)?);
    Some([coordinate(0)?, coordinate(1)?, coordinate(2).unwrap_or(0.0)])
}

/// The path to the position of one dot.
pub fn field_of(position: &Position, held: &Held, dot: usize) -> Option<Field> {
    let mut path = None;
    let mut index = 0;
    for_each_point(position, held.sample().value(), |elements, _| {
        if index == dot {
            path = Some(position.field.path.choosing(elements));
        }
        index += 1;
    });
    Some(Field { path: path?, stream: position.field.stream.clone() })
}

/// The position of the element that the focus is in.
fn focused_point(position: &Position, focus: &Field, held: &Held) -> Option<Point> {
    let path = position.field.path.narrowed_to(&focus.path)?;
    point(position, path.follow(held.sample().value())?)
}
