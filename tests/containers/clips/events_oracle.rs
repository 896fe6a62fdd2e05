//! Drives `Events` and a plain list with the same calls. The fuzzer shares this file.

use crate::model::{Eighths, TICK, any_range, ends, span, time, times};
use crate::random::Random;
use rewind::{Config, Events};
use std::mem;
use std::ops::RangeBounds;

#[derive(Clone, Default)]
struct Model {
    log: Vec<(i64, u32)>,
    oldest: i64,
    playhead: i64,
    newest: i64,
    paused: bool,
}

impl Model {
    /// A log that is on the grid is clipped at whole ticks.
    fn clip(&self, range: Eighths, grid: i64) -> Self {
        let (start, end) = ends(range, self.oldest, self.newest);
        let oldest = start / grid * grid;
        let newest = (end + grid - 1) / grid * grid;
        let log = self.log.iter().filter(|(at, _)| (oldest..=newest).contains(at));
        Self { log: log.copied().collect(), oldest, playhead: newest, newest, paused: true }
    }

    fn splice(&mut self, clip: Self) {
        let replaces_join = clip.log.first().is_some_and(|&(at, _)| at == clip.oldest);
        self.log.retain(|&(at, _)| at < clip.oldest || at == clip.oldest && !replaces_join);
        self.log.extend(clip.log);
        self.oldest = self.oldest.min(clip.oldest);
        self.playhead = clip.newest;
        self.newest = clip.newest;
        self.paused = true;
    }
}

struct Pair {
    events: Events<u32>,
    model: Model,
    /// How far apart frames may end: a tick, or an eighth of one.
    grid: i64,
    last_event: u32,
    clips: Vec<(Events<u32>, Model)>,
}

/// Checks the calls that `script` stands for. Any bytes make a valid script.
pub fn check(script: &[u8]) {
    let Some((&[length, uneven, budget], calls)) = script.split_first_chunk() else { return };
    let budget = if budget < 48 { usize::from(budget) * 32 } else { usize::MAX };
    let config = Config::default().length(span(i64::from(length) * TICK)).memory_budget(budget);
    let grid = if uneven % 2 == 0 { TICK } else { 1 };
    let events = Events::new(config);
    let mut pair = Pair { events, model: Model::default(), grid, last_event: 0, clips: Vec::new() };
    if grid < TICK {
        // The log leaves the grid with this frame, which no later call drops.
        pair.record(1, 0);
        pair.events.clear();
        pair.model.oldest = 1;
    }
    for &[call, seed] in calls.as_chunks().0 {
        pair.call(call, &mut Random(seed.into()));
        assert_same(&pair.events, &pair.model);
    }
}

fn assert_same(events: &Events<u32>, model: &Model) {
    let expected = [model.oldest, model.playhead, model.newest].map(time);
    assert_eq!([events.oldest(), events.playhead(), events.newest()], expected);
    assert_eq!(events.is_rewound(), model.paused || model.playhead < model.newest);
    assert!(events.iter(..).eq(model.log.iter().map(|(at, event)| (time(*at), event))));
}

impl Pair {
    fn call(&mut self, call: u8, random: &mut Random) {
        let Model { oldest, newest, .. } = self.model;
        let range = any_range(oldest, newest, |limit| random.below(limit));
        match call % 10 {
            0..=2 => (0..random.below(12)).for_each(|_| {
                self.record(random.below(12) as i64 / self.grid * self.grid, random.below(3));
            }),
            3 | 4 => self.seek(ends(range, oldest, newest).1 / self.grid * self.grid),
            5 => {
                let expected = self.model.log.iter().filter(|(at, _)| range.contains(at));
                let read = self.events.iter(times(range)).rev();
                assert!(read.eq(expected.rev().map(|(at, event)| (time(*at), event))));
            }
            6 | 7 => {
                let clip = self.events.clip(times(range));
                let model = self.model.clip(range, self.grid);
                assert_same(&clip, &model);
                self.clips.truncate(2);
                self.clips.insert(0, (clip, model));
            }
            _ if self.clips.is_empty() => {}
            kind => {
                let (clip, model) = self.clips.swap_remove(random.below(self.clips.len()));
                if kind == 8 {
                    self.events.splice(clip).expect("the tick rates are equal");
                    self.model.splice(model);
                } else {
                    let events = mem::replace(&mut self.events, clip);
                    self.clips.push((events, mem::replace(&mut self.model, model)));
                }
            }
        }
    }

    fn record(&mut self, dt: i64, count: usize) {
        let Self { events, model, last_event, .. } = self;
        let happening = *last_event + 1..=*last_event + count as u32;
        *last_event += count as u32;
        events.record_after(span(dt), happening.clone());
        model.log.retain(|&(at, _)| at <= model.playhead);
        model.playhead += dt;
        model.newest = model.playhead;
        model.paused = false;
        model.log.extend(happening.map(|event| (model.newest, event)));
        // Eviction has tests of its own.
        model.oldest =
            (model.oldest..).find(|&at| time(at) == events.oldest()).expect("it is later");
        model.log.drain(..model.log.len() - events.iter(..).len());
    }

    fn seek(&mut self, to: i64) {
        let from = self.model.playhead;
        let mut heard = Vec::new();
        self.events.seek(time(to), |crossing| heard.push(*crossing.event()));
        if to < from {
            heard.reverse();
        }
        let crossed =
            self.model.log.iter().filter(|&&(at, _)| from.min(to) < at && at <= from.max(to));
        assert!(heard.iter().eq(crossed.map(|(_, event)| event)));
        self.model.playhead = to;
        self.model.paused = false;
    }
}
