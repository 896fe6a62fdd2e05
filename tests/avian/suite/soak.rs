//! Random games, resumed at random ticks.

use super::*;
use crate::random::Random;

const LAST: u32 = 220;

/// What happens in a tick follows from the seed and the tick alone.
fn play(world: &mut World, seed: u64) {
    let tick = tick(world);
    let mut random = Random(seed * 1_000_003 + u64::from(tick) * 7_919);
    random.below(2);
    let mut tags: Vec<_> = world.query::<&Tag>().iter(world).map(|tag| tag.0).collect();
    tags.sort_unstable();
    let chosen = tags.get(random.below(tags.len())).map(|&tag| find(world, tag));
    // The lulls let piles fall asleep.
    match (random.below(if tick % 110 < 40 { 12 } else { 150 }), chosen) {
        (0..=2, _) => {
            let shape = [block(1.0, 0.6), ball(0.4)][random.below(4) / 3].clone();
            let (x, y) = (random.signed() * 5.0, 1.5 + random.signed());
            world.spawn((
                body(100 + tick, shape, x, y),
                spin(random.signed()),
                AngularDamping(3.0),
            ));
        }
        (3, Some(body)) => PLAIN(world, body),
        (4, Some(body)) => OURS(world, body),
        (5, Some(body)) => {
            world.get_mut::<LinearVelocity>(body).unwrap().0 = vector(random.signed(), 2.0);
        }
        _ => {}
    }
}

fn game(seed: u64, mut game: Game) -> Game {
    pyramid(&mut game, 3);
    game.app.add_systems(FixedUpdate, move |world: &mut World| play(world, seed));
    game
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(1, |count| count.parse().unwrap())
}

#[test]
fn every_resume_is_exact() {
    for seed in seeds() {
        println!("seed {seed}");
        let mut random = Random(seed);
        let mut game = game(seed, Game::new());
        let first = game.run_to(LAST);
        for _ in 0..3 {
            (0..3).for_each(|_| game.look_at(random.below(LAST as usize) as u32));
            game.resume_at(random.below(LAST as usize) as u32);
            game.assert_repeats(&first);
        }
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn the_light_way_loses_nothing_through_the_floor() {
    for seed in seeds() {
        println!("seed {seed}");
        let mut random = Random(seed);
        let mut game = game(seed, Game::light());
        for _ in 0..3 {
            let run = game.run_to(LAST);
            assert!(run[&LAST].values().all(|body| body.pose.translation.y > 0.1));
            game.resume_at(random.below(LAST as usize) as u32);
        }
    }
}
