//! Drives a `History` and the reference model with the same calls. The fuzzer shares this file.

use crate::game::{Game, GameSnapshot};
use crate::model::{Eighths, Model, Stored, any_range, span, time, times};
use crate::random::Random;
use rewind::{History, HistoryCursor, Moved, Rebuild, Rewind, Time, snapshot_checksum};
use std::mem;
use std::ops::Bound::{Included, Unbounded};

struct Pair {
    history: History<Game>,
    cursor: HistoryCursor<Game>,
    game: Game,
    model: Model<GameSnapshot>,
    /// What `game` should be.
    twin: Game,
    has_budget: bool,
    /// Clips that wait to be spliced in, or to take the history's place.
    clips: Vec<(History<Game>, Model<GameSnapshot>)>,
}

impl Stored for GameSnapshot {
    fn stored(&self, _: Option<&Self>) -> Self {
        Game::rebuild(self).stored()
    }

    fn looks_like(&self, other: &Self) -> bool {
        snapshot_checksum::<Game>(self) == snapshot_checksum::<Game>(other)
    }
}

/// Checks the calls that `script` stands for. Any bytes make a valid script.
pub fn check(script: &[u8]) {
    let Some((&[length, interval, budget], calls)) = script.split_first_chunk() else { return };
    let interval = [8, 8, 8, 1, 3, 12, 16, 24, 35, 400][usize::from(interval) % 10];
    let game = Game::default();
    let model = Model::new(i64::from(length).pow(2) / 12, interval, game.stored());
    let has_budget = budget < 48;
    let budget = if has_budget { usize::from(budget).pow(2) * 100 } else { usize::MAX };
    let history = History::new(model.config().memory_budget(budget), &game);
    let cursor = HistoryCursor::new();
    let twin = game.clone();
    let mut pair = Pair { history, cursor, twin, game, model, has_budget, clips: Vec::new() };
    for &[call, amount, seed] in calls.as_chunks().0 {
        pair.call(call, amount.into(), &mut Random(seed.into()));
        let Pair { history, model, .. } = &pair;
        let range = (history.oldest(), history.playhead(), history.newest(), history.is_rewound());
        assert_eq!(range, model.range());
        assert_same(&pair.game, &pair.twin);
    }
}

fn assert_same(actual: &Game, expected: &Game) {
    assert_eq!(format!("{actual:?}"), format!("{expected:?}"));
}

fn text(state: &GameSnapshot) -> String {
    format!("{:?}", Game::rebuild(state))
}

fn texts(samples: impl IntoIterator<Item = (Time, GameSnapshot)>) -> Vec<(Time, String)> {
    samples.into_iter().map(|(time, state)| (time, text(&state))).collect()
}

impl Pair {
    fn call(&mut self, call: u8, amount: i64, random: &mut Random) {
        let (oldest, playhead) = (self.model.oldest(), self.model.playhead());
        let anywhere = (oldest - 4 + (self.model.now - oldest + 8) * amount / 255).max(0);
        match call % 28 {
            0..=2 => self.record(None, random),
            3 => (0..amount / 2).for_each(|_| self.record(None, random)),
            4 | 5 => self.record(Some(amount % 30 - 4), random),
            6 => (0..amount).for_each(|_| self.store(None)),
            7 => self.change(random),
            8 | 9 => self.go(playhead - amount % 20, |h, game| h.rewind(span(amount % 20), game)),
            10 => self.go(playhead + amount % 20, |h, game| h.forward(span(amount % 20), game)),
            11 | 12 => self.go(anywhere, |history, game| history.seek(time(anywhere), game)),
            13 | 14 => {
                self.model.resume().inspect(|state| self.twin.restore(state));
                assert_eq!(self.history.resume(&mut self.game), time(self.model.now));
            }
            15 => {
                self.history.cancel(&mut self.game);
                self.model
                    .seek(i64::MAX, || unreachable!())
                    .inspect(|state| self.twin.restore(state));
            }
            16 if amount < 32 => {
                self.history.clear(&self.game);
                self.model.clear(self.twin.stored());
            }
            16 => {
                self.history.cut();
                self.model.cut = true;
            }
            17 => {
                let rebuilt = |state: GameSnapshot| text(&state);
                let sample = self.history.sample(time(anywhere));
                assert_eq!(sample.map(rebuilt), self.expected(anywhere).map(rebuilt));
            }
            20 => {
                self.history.sample_now(&self.game);
                self.model.sample_now(|| self.twin.stored());
                self.follow_budget();
            }
            21 => self.iterate(self.range(random), amount as usize % 4),
            22 | 23 => self.clip(self.range(random), random),
            24 => self.clip((Included(playhead), Unbounded), random),
            25..=27 if !self.clips.is_empty() => {
                let (clip, model) = self.clips.swap_remove(random.below(self.clips.len()));
                if amount < 64 {
                    // The history itself then serves as a clip, live or rewound as it may be.
                    let history = mem::replace(&mut self.history, clip.clip(..));
                    let model = mem::replace(&mut self.model, model.clip((Unbounded, Unbounded)));
                    self.clips.push((history, model));
                } else {
                    self.history.splice(clip).expect("the tick rates are equal");
                    self.model.splice(&model);
                    self.read_around(model.oldest());
                }
            }
            _ => {
                // A film shows exempt objects too.
                let mut copy = Game::default();
                self.cursor.seek(&self.history, time(anywhere), &mut copy);
                let state = self.expected(anywhere.clamp(oldest, self.model.now)).expect("held");
                let expected = Game::rebuild(&state);
                assert_same(&copy, &expected);
            }
        }
    }

    fn range(&self, random: &mut Random) -> Eighths {
        any_range(self.model.oldest(), self.model.now, |limit| random.below(limit))
    }

    /// Takes some from the back and then some from the front.
    fn iterate(&self, range: Eighths, skipped: usize) {
        let mut samples = self.history.iter(times(range));
        let mut expected = self.model.iter(range).into_iter();
        assert_eq!(samples.len(), expected.len());
        assert_eq!(texts(samples.by_ref().rev().take(3)), texts(expected.by_ref().rev().take(3)));
        let [step, most] = [skipped + 1, 8];
        assert_eq!(
            texts(samples.step_by(step).take(most)),
            texts(expected.step_by(step).take(most))
        );
    }

    fn clip(&mut self, range: Eighths, random: &mut Random) {
        let clip = self.history.clip(times(range));
        let model = self.model.clip(range);
        assert_eq!(
            (clip.oldest(), clip.playhead(), clip.newest(), clip.is_rewound()),
            model.range()
        );
        let distances = self.history.project::<u64>(times(range), |game| game.distance as u64);
        let expected = model.iter((Unbounded, Unbounded)).into_iter();
        assert!(distances.iter(..).eq(expected.map(|(time, game)| (time, game.distance as u64))));

        let within =
            model.oldest() + random.below((model.now - model.oldest() + 1) as usize) as i64;
        for at in [model.oldest(), within, (model.now - 1).max(model.oldest()), model.now] {
            let [ours, theirs] = [&clip, &self.history].map(|history| history.sample(time(at)));
            assert_eq!(ours.as_ref().map(text), theirs.as_ref().map(text));
        }
        self.clips.truncate(2);
        self.clips.insert(0, (clip, model));
    }

    fn read_around(&self, join: i64) {
        for at in (join - 1).max(0)..=join + 1 {
            let sample = self.history.sample(time(at));
            assert_eq!(sample.as_ref().map(text), self.expected(at).as_ref().map(text));
        }
    }

    fn change(&mut self, random: &mut Random) {
        self.twin.step(random);
        self.game.clone_from(&self.twin);
    }

    fn record(&mut self, dt: Option<i64>, random: &mut Random) {
        self.change(random);
        self.store(dt);
    }

    fn store(&mut self, dt: Option<i64>) {
        match dt {
            Some(dt) => self.history.record_after(span(dt), &self.game),
            None => self.history.record(&self.game),
        }
        self.model.record(dt, false, |_| self.twin.stored());
        self.follow_budget();
    }

    fn follow_budget(&mut self) {
        if self.has_budget {
            self.model.evict_to(self.history.oldest());
        }
    }

    fn go(&mut self, target: i64, call: impl FnOnce(&mut History<Game>, &mut Game) -> Moved) {
        let moved = call(&mut self.history, &mut self.game);
        let present = self.model.seek(target, || self.twin.capture());
        let playhead = self.model.playhead();
        assert_eq!((moved.time(), moved.clamped()), (time(playhead), playhead != target));
        let state = if playhead < self.model.now { self.expected(playhead) } else { present };
        state.inspect(|state| self.twin.restore(state));
    }

    fn expected(&self, at: i64) -> Option<GameSnapshot> {
        let (from, toward) = self.model.around(at)?;
        Some(
            toward.map_or_else(
                || from.clone(),
                |(to, t)| Game::interpolate(from, to[to.len() - 1], t),
            ),
        )
    }
}
