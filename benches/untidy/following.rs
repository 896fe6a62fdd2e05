//! What one blend of a list costs with `follow`, beside the same list with keys.

use crate::random::Random;
use crate::{Bench, timed};
use rewind::{Rebuild, Rewind};
use std::hint::black_box;
use std::time::Duration;

#[derive(Rewind, Clone, Copy)]
struct Bullet {
    #[rewind(lerp)]
    position: [f32; 2],
    velocity: [f32; 2],
    countdown: u16,
}

#[derive(Rewind)]
struct Keyed(#[rewind(key)] u32, Bullet);

#[derive(Rewind)]
struct Followed(#[rewind(follow)] Vec<Bullet>);

/// Two samples, four ticks apart.
fn samples(count: u32) -> [Vec<(u32, Bullet)>; 2] {
    let mut random = Random(2);
    let mut fire = |id| {
        let position = [random.signed() * 400.0, random.signed() * 400.0];
        let velocity = [random.signed() * 4.0, random.signed() * 4.0];
        (id, Bullet { position, velocity, countdown: 1 + random.below(100) as u16 })
    };
    let earlier: Vec<_> = (0..count).map(&mut fire).collect();
    let flown = earlier.iter().filter(|(_, it)| it.countdown > 4).map(|&(id, it)| {
        let position = [0, 1].map(|axis| it.position[axis] + 4.0 * it.velocity[axis]);
        (id, Bullet { position, countdown: it.countdown - 4, ..it })
    });
    let later = flown.chain((count..count + count / 25).map(fire)).collect();
    [earlier, later]
}

fn micros<T: Rewind + Rebuild>(states: [T; 2]) -> f64 {
    let [earlier, later] = states.map(|state| state.capture());
    let mut least = Duration::MAX;
    for _ in 0..30 {
        timed(&mut least, || _ = black_box(T::interpolate(&earlier, &later, 0.5)));
    }
    least.as_secs_f64() * 1e6
}

pub fn run_all(bench: &Bench) {
    if !bench.filters.is_empty() && !bench.filters.iter().any(|filter| filter == "follow") {
        return;
    }
    println!("\n| Bullets | A blend with `follow`, µs | With keys, µs |");
    println!("|---|---|---|");
    for count in [50, 500, 5000, 50_000] {
        let followed = samples(count).map(|all| Followed(all.iter().map(|it| it.1).collect()));
        let keyed =
            samples(count).map(|all| Vec::from_iter(all.iter().map(|it| Keyed(it.0, it.1))));
        println!("| {count} | {:.1} | {:.1} |", micros(followed), micros(keyed));
    }
}
