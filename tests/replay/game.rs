//! A small deterministic game in which every input leaves a lasting trace.

use rewind::{Config, Replay, Rewind, Span};
use std::cell::Cell;

#[derive(Rewind, Clone, Debug, Default, PartialEq)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
pub struct Game {
    pub ticks: u64,
    #[rewind(lerp, delta)]
    pub x: f32,
    pub seed: u32,
    pub shots: Vec<Shot>,
}

#[derive(Rewind, Clone, Debug, PartialEq)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
pub struct Shot {
    #[rewind(key)]
    pub id: u64,
    #[rewind(lerp)]
    pub range: f32,
}

#[derive(Rewind, Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub stick: f32,
    pub fire: bool,
}

thread_local! {
    static STEPS: Cell<u64> = const { Cell::new(0) };
}

pub fn step(game: &mut Game, input: &Input) {
    STEPS.set(STEPS.get() + 1);
    game.ticks += 1;
    game.x += input.stick * 0.1;
    game.seed = game.seed.wrapping_mul(31).wrapping_add(input.stick.to_bits() >> 20);
    game.shots.iter_mut().for_each(|shot| shot.range -= 0.3);
    game.shots.retain(|shot| shot.range > 0.0);
    if input.fire {
        game.shots.push(Shot { id: game.ticks, range: 2.0 });
    }
}

/// How many steps `work` takes.
pub fn steps_in(work: impl FnOnce()) -> u64 {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}

pub fn scripted(tick: u64) -> Input {
    Input { stick: (tick % 7) as f32 - 2.0, fire: tick.is_multiple_of(3) }
}

/// The state after so many ticks of an uninterrupted run.
pub fn uninterrupted(ticks: u64, input: impl Fn(u64) -> Input) -> Game {
    let mut game = Game::default();
    (0..ticks).for_each(|tick| step(&mut game, &input(tick)));
    game
}

pub fn every(ticks: i64) -> Config {
    Config::default().interval(Span::ticks(ticks))
}

pub fn play(replay: &mut Replay<Game, Input>, game: &mut Game, ticks: u64) {
    for _ in 0..ticks {
        let input = scripted(game.ticks);
        step(game, &input);
        replay.record(&input, game);
    }
}

pub fn played(config: Config, ticks: u64) -> (Replay<Game, Input>, Game) {
    let mut game = Game::default();
    let mut replay = Replay::new(config, &game);
    play(&mut replay, &mut game, ticks);
    (replay, game)
}
