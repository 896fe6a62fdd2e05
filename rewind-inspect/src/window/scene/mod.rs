//! All that is shown of the instant at the playhead. A thread of its own makes it, so drawing it
//! never touches a sample.

mod cache;
mod dots;
mod positions;
mod rows;

pub use dots::{Dots, Point};
pub use positions::{Position, positions};
pub use rows::{Outline, Row, Tone};

use super::work::Snapshot;
use crate::clock::Clock;
use crate::path::Path;
use anyhow::Result;
use cache::Cache;
use eframe::egui::Context;
use rewind::Time;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// A path, with the name of its stream in the first file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub stream: String,
    pub path: Path,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub first: Snapshot,
    pub second: Option<Snapshot>,
    pub time: Time,
    pub clock: Clock,
    pub is_playing: bool,
    pub outline: Outline,
    pub layers: Vec<Position>,
    pub trail_seconds: f64,
    /// The layer and the dot that the pointer is over.
    pub pointed: Option<(usize, usize)>,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub rows: Vec<Row>,
    /// For each layer, the first file's dots and the second's.
    pub layers: Vec<(Position, [Dots; 2])>,
    pub pointed: Option<Field>,
    /// The nearest times on each side at which any track has a sample.
    pub earlier: Option<Time>,
    pub later: Option<Time>,
    pub error: Option<String>,
}

pub struct Stage {
    pub scene: Scene,
    asked: Option<Request>,
    unanswered: usize,
    /// When the scene was last new or current.
    fresh_at: Instant,
    is_partial: bool,
    requests: Sender<Request>,
    answers: Receiver<Answer>,
}

struct Answer {
    scene: Scene,
    /// How many requests it stands for.
    requests: usize,
    /// Whether its trails are still to come.
    is_partial: bool,
}

impl Stage {
    pub fn new(context: &Context) -> Self {
        let (requests, waiting) = channel();
        let (answered, answers) = channel();
        let context = context.clone();
        std::thread::spawn(move || {
            serve(&waiting, |answer| {
                _ = answered.send(answer);
                context.request_repaint();
            });
        });
        Self {
            scene: Scene::default(),
            asked: None,
            unanswered: 0,
            fresh_at: Instant::now(),
            is_partial: false,
            requests,
            answers,
        }
    }

    pub fn ask(&mut self, request: Request) {
        if self.asked.as_ref() != Some(&request) {
            if self.is_current() {
                self.fresh_at = Instant::now();
            }
            self.asked = Some(request.clone());
            self.unanswered += usize::from(self.requests.send(request).is_ok());
        }
    }

    pub fn keep_up(&mut self) {
        for answer in self.answers.try_iter() {
            self.scene = answer.scene;
            self.fresh_at = Instant::now();
            self.unanswered -= answer.requests;
            self.is_partial = answer.is_partial;
        }
    }

    /// Whether the scene is of what was last asked for.
    pub fn is_current(&self) -> bool {
        self.unanswered == 0
    }

    /// Whether the scene has been out of date for long enough to be misread.
    pub fn is_stale(&self, context: &Context) -> bool {
        const PATIENCE: Duration = Duration::from_millis(100);
        if self.is_current() {
            return false;
        }
        context.request_repaint_after(PATIENCE);
        self.fresh_at.elapsed() >= PATIENCE
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current() || self.is_partial
    }
}

fn serve(waiting: &Receiver<Request>, answer: impl Fn(Answer)) {
    let mut cache = Cache::default();
    let mut memory = dots::Memory::default();
    let mut unfinished = None;
    loop {
        let mut asked: Vec<_> = waiting.try_iter().collect();
        if asked.is_empty() && unfinished.is_none() {
            let Ok(request) = waiting.recv() else { return };
            asked.push(request);
        }
        let requests = asked.len();
        let request = asked.pop().or(unfinished.take()).expect("one was waited for");
        // The state is sent first, and then again with the trails that lie in earlier chunks.
        cache.begin_scene(requests == 0);
        let scene = build(&request, &mut cache, &mut memory);
        let scene = scene
            .unwrap_or_else(|error| Scene { error: Some(error.to_string()), ..Scene::default() });
        let is_partial = cache.end_scene();
        answer(Answer { scene, requests, is_partial });
        unfinished = is_partial.then_some(request);
    }
}

fn build(request: &Request, cache: &mut Cache, memory: &mut dots::Memory) -> Result<Scene> {
    let mut scene = Scene::default();
    let mut tracks = Vec::new();
    for stream in &request.first.streams {
        let time = stream.clock.convert(request.time, request.clock);
        let now = cache.sample_at(stream, time)?;
        let before =
            now.as_ref().map(|now| cache.sample_before(stream, now)).transpose()?.flatten();
        let on_playhead = |time| request.clock.convert(time, stream.clock);
        let taken = [&now, &before].into_iter().flatten().map(|it| on_playhead(it.time()));
        scene.earlier = taken.filter(|&taken| taken < request.time).chain(scene.earlier).max();
        let next = cache::time_after(stream, now.as_ref()).map(on_playhead);
        scene.later = next.into_iter().filter(|&next| next > request.time).chain(scene.later).min();
        if request.is_playing {
            cache.unpack_ahead(stream, time);
        }
        let other = request.second.as_ref().and_then(|second| second.counterpart(stream));
        let other =
            other.map(|other| cache.current(other, request.time, request.clock)).transpose()?;
        let now = now.filter(|now| stream.lasts(now.time(), time));
        tracks.push(rows::AtPlayhead { stream, time, now, before, other: other.flatten() });
    }
    scene.rows = rows::build(&tracks, &request.outline);
    scene.layers = memory.layers(request, cache)?;
    scene.pointed = request.pointed.and_then(|(layer, dot)| {
        let position = request.layers.get(layer)?;
        let track = tracks.iter().find(|track| track.stream.name == position.field.stream)?;
        dots::field_of(position, track.now.as_ref()?, dot)
    });
    Ok(scene)
}
