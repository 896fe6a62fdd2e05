//! A `no_std` game whose past must read back as the same bits on every target.

#![no_std]

extern crate alloc;

use alloc::{format, string::String, vec::Vec};
use rewind::{Config, History, Rewind, Span, checksum};

const TICKS: u32 = 400;
const KEPT: u32 = 300;
const STEP: f32 = 0.001;

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
struct Exact {
    #[rewind(delta)]
    tick: u32,
    #[rewind(delta)]
    random: u64,
    #[rewind(lerp, delta)]
    clock: f64,
    spawned: usize,
    banner: String,
}

#[derive(Clone, Rewind)]
struct Ball {
    #[rewind(key)]
    id: usize,
    #[rewind(lerp, quantize = STEP)]
    position: [f32; 2],
    #[rewind(lerp, delta)]
    velocity: [f32; 2],
    #[rewind(lerp(radians), quantize = STEP)]
    angle: f32,
}

#[derive(Clone, Default, Rewind)]
struct Game {
    exact: Exact,
    balls: Vec<Ball>,
}

impl Exact {
    /// A number below `limit`.
    fn draw(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 40) as usize % limit
    }
}

impl Game {
    fn step(&mut self) {
        let Self { exact, balls } = self;
        exact.tick += 1;
        exact.clock += 1.0 / 60.0;
        if exact.tick % 7 == 0 {
            exact.banner = format!("ball {} left", balls.remove(exact.draw(balls.len())).id);
        }
        while balls.len() < 70 + exact.tick as usize / 40 {
            exact.spawned += 1;
            let velocity = [0; 2].map(|_| exact.draw(2000) as f32 / 100.0 - 10.0);
            balls.push(Ball { id: exact.spawned, position: [0.0, 5.0], velocity, angle: 0.0 });
        }
        for Ball { position: [x, y], velocity: [across, up], angle, .. } in balls {
            *up = if *y < 0.0 { up.abs() * 0.9 } else { *up - 9.8 / 60.0 };
            *x += *across / 60.0;
            *y += *up / 60.0;
            *angle = (*angle + across.abs() / 60.0) % core::f32::consts::TAU;
        }
    }

    fn assert_restores(&self, original: &Self) {
        assert_eq!(self.exact, original.exact);
        assert_eq!(self.balls.len(), original.balls.len());
        for (ball, original) in self.balls.iter().zip(&original.balls) {
            assert_eq!((ball.id, ball.velocity), (original.id, original.velocity));
            for (stored, exact) in ball.position.iter().zip(original.position) {
                assert!((stored - exact).abs() <= STEP * 0.51);
            }
        }
    }
}

/// Rewinds through every tick and half tick, resumes, and does it again. Returns a checksum of
/// every state on the way.
///
/// # Panics
///
/// If a restored tick differs from the game's own copy of it.
pub fn record_and_rewind() -> u64 {
    let config = Config::default().length(Span::ticks(KEPT.into()));
    let half_tick = Span::ticks(1) * 0.5;
    let mut game = Game::default();
    let mut history = History::new(config, &game);
    let mut total = 0;
    let mut add = |game: &Game| {
        total = checksum(&(total, checksum(game).unwrap())).unwrap();
    };
    for _ in 0..2 {
        let mut copies = Vec::new();
        for _ in 0..TICKS {
            copies.push(game.clone());
            game.step();
            history.record(&game);
        }
        for copy in copies.iter().rev().take(KEPT as usize - 1) {
            history.rewind(half_tick, &mut game);
            add(&game);
            history.rewind(half_tick, &mut game);
            game.assert_restores(copy);
            add(&game);
        }
        history.resume(&mut game);
    }
    total
}

/// A file of the game, and a checksum of the history that it was made from.
#[cfg(feature = "std")]
pub fn save() -> (Vec<u8>, u64) {
    let mut game = Game::default();
    let mut history = History::new(Config::default(), &game);
    for _ in 0..TICKS {
        game.step();
        history.record(&game);
    }
    (history.to_bytes().unwrap(), checksum_of_samples(&history))
}

/// The same checksum, after loading a file, and saving and loading it once more.
#[cfg(feature = "std")]
pub fn load(file: &[u8]) -> u64 {
    let again = History::<Game>::from_bytes(file).unwrap().to_bytes().unwrap();
    checksum_of_samples(&History::from_bytes(&again).unwrap())
}

#[cfg(feature = "std")]
fn checksum_of_samples(history: &History<Game>) -> u64 {
    let each = history
        .iter(..)
        .map(|(time, game)| (time, rewind::snapshot_checksum::<Game>(&game).unwrap()));
    checksum(&each.collect::<Vec<_>>()).unwrap()
}
