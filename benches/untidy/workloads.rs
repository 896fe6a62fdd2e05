use crate::random::Random;
use crate::{Bench, scaled};
use rewind::Rewind;
use std::collections::{HashMap, VecDeque};

pub fn run_all(bench: &Bench) {
    bullets(bench);
    agents(bench);
    grids(bench);
    logs(bench);
    bench.run(
        "100,000 objects, of which 100 move",
        || vec![Bullet::default(); scaled(100_000)],
        |all, _| {
            all.iter_mut().step_by(1000).for_each(|it| it.position[0] += 0.37);
        },
    );
}

macro_rules! bullet {
    ($name:ident, $($key:ident)?) => {
        #[derive(Rewind, Clone, Default)]
        pub struct $name {
            #[rewind($($key)?)]
            id: u32,
            #[rewind(lerp, delta)]
            position: [f32; 2],
            velocity: [f32; 2],
            countdown: u16,
            damage: u8,
        }

        impl $name {
            pub fn fired(random: &mut Random) -> Self {
                Self {
                    id: random.below(1 << 31) as u32,
                    position: [random.signed() * 400.0, random.signed() * 400.0],
                    velocity: [random.signed() * 4.0, random.signed() * 4.0],
                    countdown: 30 + random.below(141) as u16,
                    damage: random.below(20) as u8,
                }
            }

            fn volley() -> Vec<Self> {
                let mut random = Random(2);
                (0..scaled(500)).map(|_| Self::fired(&mut random)).collect()
            }

            /// Returns whether it lives on.
            pub fn fly(&mut self) -> bool {
                self.position[0] += self.velocity[0];
                self.position[1] += self.velocity[1];
                self.countdown -= 1;
                self.countdown > 0
            }

            fn retain_and_fire(all: &mut Vec<Self>, random: &mut Random) {
                all.retain_mut(Self::fly);
                all.extend((0..scaled(5)).map(|_| Self::fired(random)));
            }
        }
    };
}

bullet!(Bullet,);
bullet!(Keyed, key);

fn bullets(bench: &Bench) {
    bench.run("500 bullets, `retain`, no key", Bullet::volley, Bullet::retain_and_fire);
    bench.run("500 bullets, `retain`, keyed", Keyed::volley, Keyed::retain_and_fire);
    bench.run("500 bullets, `swap_remove`, keyed", Keyed::volley, |all, random| {
        for index in (0..all.len()).rev() {
            if !all[index].fly() {
                all.swap_remove(index);
            }
        }
        all.extend((0..scaled(5)).map(|_| Keyed::fired(random)));
    });
    bench.run("500 keyed sprites, sorted each tick", Keyed::volley, |all, _| {
        // Each passes as many others, however crowded they are.
        let pace = 0.1 / scaled(1) as f32;
        all.iter_mut().for_each(|it| it.position[1] += it.velocity[1] * pace);
        all.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
    });
    let by_id = || Bullet::volley().into_iter().map(|it| (it.id, it)).collect::<HashMap<_, _>>();
    bench.run("500 bullets in a `HashMap`", by_id, |all, random| {
        all.retain(|_, bullet| bullet.fly());
        all.extend((0..scaled(5)).map(|_| Bullet::fired(random)).map(|it| (it.id, it)));
    });
}

#[derive(Rewind, Clone)]
enum Task {
    Idle,
    Wait(u16),
    Walk { to: [f32; 2], speed: f32 },
    Patrol(Vec<[f32; 2]>, u8),
    Chase(u32),
    Flee { from: u32, fear: f32 },
    Attack { target: u32, windup: u8 },
    Talk(String),
    Carry(u32, [f32; 2]),
    Dead,
}

#[derive(Rewind, Clone)]
struct Agent {
    #[rewind(lerp, delta)]
    position: [f32; 2],
    task: Task,
}

fn agents(bench: &Bench) {
    let crowd = || vec![Agent { position: [0.0; 2], task: Task::Idle }; scaled(200)];
    bench.run("200 agents with a ten-variant enum", crowd, |all, random| {
        for agent in all {
            let spot = [random.signed() * 100.0, random.signed() * 100.0];
            let other = random.below(200) as u32;
            match (random.below(600), &mut agent.task) {
                (0, task) => *task = Task::Idle,
                (1, task) => *task = Task::Wait(600),
                (2, task) => *task = Task::Walk { to: spot, speed: 0.01 },
                (3, task) => *task = Task::Patrol(vec![spot; 4], 0),
                (4, task) => *task = Task::Chase(other),
                (5, task) => *task = Task::Flee { from: other, fear: 1.0 },
                (6, task) => *task = Task::Attack { target: other, windup: 0 },
                (7, task) => *task = Task::Talk(format!("Hello, {other}")),
                (8, task) => *task = Task::Carry(other, spot),
                (9, task) => *task = Task::Dead,
                (_, Task::Wait(ticks)) => *ticks -= 1,
                (_, Task::Walk { to, speed }) => agent.position[0] += to[0] * *speed,
                (_, Task::Flee { fear, .. }) => *fear *= 0.99,
                (_, Task::Attack { windup, .. }) => *windup = (*windup + 1) % 30,
                _ => {}
            }
        }
    });
}

#[derive(Rewind, Clone, Copy, PartialEq)]
enum Tile {
    Air,
    Sand,
    Rock,
    Water,
}

const TILES: [Tile; 4] = [Tile::Air, Tile::Sand, Tile::Rock, Tile::Water];

fn scatter<T: Copy>(kinds: [T; 4], count: usize) -> Vec<T> {
    let mut random = Random(3);
    (0..count).map(|_| kinds[random.below(4)]).collect()
}

fn tile_map<T: Rewind + rewind::Rebuild + Copy>(bench: &Bench, name: &str, kinds: [T; 4]) {
    bench.run(
        &format!("256×256 tiles of {name}"),
        || scatter(kinds, scaled(256 * 256)),
        |all, random| {
            (0..scaled(4))
                .for_each(|_| all[random.below(scaled(256 * 256))] = kinds[random.below(4)]);
        },
    );
}

fn falling_sand<T>(bench: &Bench, name: &str, [air, sand, ..]: [T; 4])
where
    T: Rewind + rewind::Rebuild + Copy + PartialEq,
{
    let width = || scaled(320);
    bench.run(
        &format!("320×180 falling sand of {name}"),
        || vec![air; width() * 180],
        |all, random| {
            let width = width();
            for cell in (0..all.len() - width).rev() {
                if all[cell] == sand && all[cell + width] == air {
                    all.swap(cell, cell + width);
                }
            }
            (0..scaled(40)).for_each(|_| all[random.below(width)] = sand);
        },
    );
}

fn grids(bench: &Bench) {
    tile_map(bench, "`u8`", [0_u8, 1, 2, 3]);
    tile_map(bench, "an enum", TILES);
    bench.run(
        "256 rows of 256 tiles of an enum",
        || vec![scatter(TILES, 256); scaled(256)],
        |all, random| {
            (0..scaled(4)).for_each(|_| {
                all[random.below(scaled(256))][random.below(256)] = TILES[random.below(4)]
            });
        },
    );
    falling_sand(bench, "`u8`", [0_u8, 1, 2, 3]);
    falling_sand(bench, "an enum", TILES);
    bench.run(
        "4,000 `(u8, u8)`, all random",
        || vec![(0_u8, 0_u8); scaled(4000)],
        |all, random| {
            all.fill_with(|| (random.below(256) as u8, random.below(256) as u8));
        },
    );
}

fn logs(bench: &Bench) {
    let line = |random: &mut Random| format!("The goblin hits you for {}.", random.below(100));
    let full =
        || (0..scaled(200)).map(|seed| line(&mut Random(seed as u64))).collect::<VecDeque<_>>();
    bench.run("A deque of 200 strings, one in and one out", full, |all, random| {
        all.pop_front();
        all.push_back(line(random));
    });
    bench.run("A log in one growing `String`", String::new, |log, random| {
        (0..scaled(1)).for_each(|_| *log += &line(random));
    });
    let trail = || (0..scaled(500)).map(|at| [at as f32 * 0.37; 2]).collect::<VecDeque<_>>();
    bench.run("A trail of 500 points", trail, |all, random| {
        all.pop_back();
        all.push_front(all[0].map(|at| at + random.signed()));
    });
    let queue = || {
        let mut units: Vec<_> = (0..scaled(1000) as u32).map(|id| (id, Vec::new())).collect();
        units[0].1 = (0..scaled(8000) as u32).collect();
        units
    };
    bench.run("1,000 units, one with a long list, rotated", queue, |all, _| all.rotate_left(1));
}
