//! Drives a `Replay` and a list of every tick with the same calls. The fuzzer shares this file.

use crate::model::{Eighths, TICK, any_range, ends, time, times};
use crate::random::Random;
use rewind::{Config, Rebuild, Replay, ReplayCursor, Rewind, Span};
use std::mem;
use std::ops::Bound::{Included, Unbounded};
use std::ops::RangeBounds;

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
struct Game {
    #[rewind(lerp, delta)]
    x: f32,
    shots: Vec<Shot>,
}

#[derive(Clone, Debug, PartialEq, Rewind)]
struct Shot {
    #[rewind(key)]
    id: u32,
    #[rewind(lerp, quantize = 0.5)]
    range: f32,
}

fn step(game: &mut Game, input: &u8) {
    game.x = game.x * 0.9 + f32::from(*input);
    game.shots.iter_mut().for_each(|shot| shot.range -= 0.3);
    game.shots.retain(|shot| shot.range > 0.0);
    if input.is_multiple_of(3) {
        game.shots.push(Shot { id: game.x.to_bits(), range: 2.0 });
    }
}

#[derive(Clone)]
struct Tick {
    number: i64,
    /// The one that led here.
    input: u8,
    state: Game,
    keyframe: bool,
    cut: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Present {
    Live,
    Kept,
    /// It has yet to be worked out.
    Unknown,
}

#[derive(Clone)]
struct Model {
    ticks: Vec<Tick>,
    playhead: i64,
    present: Present,
}

impl Model {
    fn oldest(&self) -> i64 {
        self.ticks[0].number * TICK
    }

    fn newest(&self) -> i64 {
        self.ticks[self.ticks.len() - 1].number * TICK
    }

    fn at(&self, eighths: i64) -> Game {
        let index = ((eighths - self.oldest()) / TICK) as usize;
        let from = self.ticks[index].state.capture();
        let to = self.ticks.get(index + 1).filter(|to| !to.cut && eighths % TICK > 0);
        let share = (eighths % TICK) as f32 / TICK as f32;
        Game::rebuild(
            &to.map_or(from.clone(), |to| Game::interpolate(&from, &to.state.capture(), share)),
        )
    }

    /// The ticks, with a keyframe for a present that is kept.
    fn frames(&self) -> Vec<Tick> {
        let mut ticks = self.ticks.clone();
        ticks.last_mut().expect("there is a tick").keyframe |= self.present == Present::Kept;
        ticks
    }

    fn paused(ticks: Vec<Tick>) -> Self {
        let last = ticks.iter().rfind(|tick| tick.keyframe).expect("the first is one").number;
        let is_known = last == ticks[ticks.len() - 1].number;
        let present = if is_known { Present::Kept } else { Present::Unknown };
        Self { ticks, playhead: last * TICK, present }
    }

    fn clip(&self, range: Eighths) -> Self {
        let (start, end) = ends(range, self.oldest(), self.newest());
        let mut ticks = self.frames();
        ticks.retain(|tick| tick.number * TICK < end + TICK);
        let first = ticks.iter().rposition(|tick| tick.keyframe && tick.number * TICK <= start);
        Self::paused(ticks.split_off(first.expect("the first is one")))
    }

    fn splice(&mut self, clip: &Self) {
        let mut frames = clip.frames();
        let first = &mut frames[0];
        if let Some(ours) = self.ticks.iter().find(|tick| tick.number == first.number) {
            first.input = ours.input;
            first.cut = ours.cut || !ours.keyframe || ours.state != first.state;
        }
        self.ticks.retain(|tick| tick.number < first.number);
        self.ticks.append(&mut frames);
        *self = Self::paused(mem::take(&mut self.ticks));
    }

    fn drop_future(&mut self) {
        self.ticks.retain(|tick| tick.number * TICK <= self.playhead);
        self.playhead = self.newest();
        self.present = Present::Live;
    }
}

struct Pair {
    replay: Replay<Game, u8>,
    game: Game,
    cursor: ReplayCursor<Game>,
    model: Model,
    clips: Vec<(Replay<Game, u8>, Model)>,
}

/// Checks the calls that `script` stands for. Any bytes make a valid script.
pub fn check(script: &[u8]) {
    let Some((&[length, interval, budget], calls)) = script.split_first_chunk() else { return };
    let config = Config::default()
        .length(Span::ticks(length.into()))
        .interval(Span::ticks(i64::from(interval % 12) + 1))
        .memory_budget(if budget < 48 { usize::from(budget) * 400 } else { usize::MAX });
    let game = Game::default();
    let first = Tick { number: 0, input: 0, state: game.clone(), keyframe: true, cut: true };
    let model = Model { ticks: vec![first], playhead: 0, present: Present::Live };
    let replay = Replay::new(config, &game);
    let mut pair = Pair { replay, game, cursor: ReplayCursor::new(), model, clips: Vec::new() };
    for &[call, seed] in calls.as_chunks().0 {
        pair.call(call, &mut Random(seed.into()));
        assert_same_times(&pair.replay, &pair.model);
    }
}

fn assert_same_times(replay: &Replay<Game, u8>, model: &Model) {
    let expected = [model.oldest(), model.playhead, model.newest()].map(time);
    assert_eq!([replay.oldest(), replay.playhead(), replay.newest()], expected);
    assert_eq!(replay.is_rewound(), model.present != Present::Live);
}

impl Pair {
    fn call(&mut self, call: u8, random: &mut Random) {
        let oldest = self.model.oldest();
        let newest = self.model.newest();
        let range = any_range(oldest, newest, |limit| random.below(limit));
        let anywhere = oldest + random.below((newest - oldest + 1) as usize) as i64;
        match call % 16 {
            0..=2 => (0..random.below(20)).for_each(|_| self.record(random.below(9) as u8, false)),
            3 => self.record(1, true),
            4 | 5 => self.seek(anywhere),
            6 => self.seek(newest),
            7 => {
                self.replay.resume(&mut self.game);
                self.model.drop_future();
                assert_eq!(self.game, self.model.at(self.model.playhead));
            }
            8 => {
                self.replay.sample_now(&self.game);
                let last = self.model.ticks.last_mut().expect("there is a tick");
                last.keyframe |= self.model.present == Present::Live;
                self.follow_eviction();
            }
            9 => self.read(range, anywhere),
            10 | 11 => self.clip(range),
            12 => self.clip((Included(self.model.playhead), Unbounded)),
            _ if self.clips.is_empty() => {}
            13 => {
                let (clip, model) = self.clips.swap_remove(random.below(self.clips.len()));
                self.clips
                    .push((mem::replace(&mut self.replay, clip.clip(..)), self.model.clone()));
                self.model = model.clip((Unbounded, Unbounded));
            }
            _ => {
                let (clip, model) = self.clips.swap_remove(random.below(self.clips.len()));
                let spliced = self.replay.splice(clip);
                assert_eq!(spliced.is_ok(), model.oldest() <= newest);
                if spliced.is_ok() {
                    self.model.splice(&model);
                    self.read(
                        (Unbounded, Unbounded),
                        (model.oldest() - 3).max(self.model.oldest()),
                    );
                }
            }
        }
    }

    fn record(&mut self, input: u8, jumps: bool) {
        let cut = jumps || self.replay.is_rewound();
        step(&mut self.game, &input);
        if jumps {
            self.game.x = -5.0;
            self.replay.cut();
        }
        let keyframe = self.replay.is_keyframe_due();
        self.replay.record(&input, &self.game);
        self.model.drop_future();
        self.model.playhead += TICK;
        let number = self.model.playhead / TICK;
        self.model.ticks.push(Tick { number, input, state: self.game.clone(), keyframe, cut });
        self.follow_eviction();
    }

    fn follow_eviction(&mut self) {
        self.model.ticks.retain(|tick| time(tick.number * TICK) >= self.replay.oldest());
    }

    fn seek(&mut self, to: i64) {
        self.replay.seek(time(to), &mut self.game, step);
        self.model.playhead = to;
        self.model.present = if to < self.model.newest() { Present::Kept } else { Present::Live };
        assert_eq!(self.game, self.model.at(to));
    }

    fn read(&mut self, range: Eighths, at: i64) {
        let mut keyframes = self.model.frames();
        keyframes.retain(|tick| tick.keyframe && range.contains(&(tick.number * TICK)));
        let expected = keyframes.into_iter().map(|tick| (time(tick.number * TICK), tick.state));
        let read =
            self.replay.iter(times(range)).map(|(time, state)| (time, Game::rebuild(&state)));
        assert!(read.rev().eq(expected.rev()));
        let inputs = self.model.ticks[1..].iter().map(|tick| tick.input);
        assert!(self.replay.inputs(..).map(|(_, input)| input).eq(inputs));

        let mut copy = Game::default();
        self.cursor.seek(&self.replay, time(at), &mut copy, step);
        assert_eq!(copy, self.model.at(at));
    }

    fn clip(&mut self, range: Eighths) {
        let clip = self.replay.clip(times(range));
        let model = self.model.clip(range);
        assert_same_times(&clip, &model);
        assert_eq!(clip.clip(..).check(&mut Game::default(), step).mismatch(), None);
        for at in (model.oldest()..=model.newest()).rev().step_by(13) {
            let state = clip.sample(time(at), step).map(|state| Game::rebuild(&state));
            assert_eq!(state, Some(self.model.at(at)));
        }
        self.clips.truncate(2);
        self.clips.insert(0, (clip, model));
    }
}
