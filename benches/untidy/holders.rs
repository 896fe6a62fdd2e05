//! Slot maps and trait objects.

use crate::random::Random;
use crate::{Bench, scaled};
use rewind::Rewind;
use slotmap::SlotMap;

#[derive(Rewind, Clone)]
struct Bullet {
    id: u32,
    #[rewind(lerp, delta)]
    position: [f32; 2],
    velocity: [f32; 2],
    countdown: u16,
    damage: u8,
}

impl Bullet {
    fn fired(random: &mut Random) -> Self {
        Self {
            id: random.below(1 << 31) as u32,
            position: [random.signed() * 400.0, random.signed() * 400.0],
            velocity: [random.signed() * 4.0, random.signed() * 4.0],
            countdown: 30 + random.below(141) as u16,
            damage: random.below(20) as u8,
        }
    }
}

#[rewind::implementors(Bullet, Walker, Turret)]
trait Enemy {
    /// Returns whether it lives on.
    fn act(&mut self) -> bool;

    fn boxed(&self) -> Box<dyn Enemy>;
}

impl Clone for Box<dyn Enemy> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

#[derive(Rewind, Clone)]
struct Walker {
    #[rewind(lerp, delta)]
    position: [f32; 2],
    speed: f32,
    health: u16,
}

#[derive(Rewind, Clone)]
struct Turret {
    position: [f32; 2],
    #[rewind(lerp(radians), delta)]
    aim: f32,
    #[rewind(delta)]
    reload: u8,
}

macro_rules! enemies {
    ($($type:ty: |$it:ident| $act:expr;)*) => {$(
        impl Enemy for $type {
            fn act(&mut self) -> bool {
                let $it = self;
                $act
            }

            fn boxed(&self) -> Box<dyn Enemy> {
                Box::new(self.clone())
            }
        }
    )*};
}

enemies! {
    Bullet: |it| {
        it.position[0] += it.velocity[0];
        it.position[1] += it.velocity[1];
        it.countdown -= 1;
        it.countdown > 0
    };
    Walker: |it| {
        it.position[0] += it.speed;
        true
    };
    Turret: |it| {
        it.aim += 0.01;
        it.reload = (it.reload + 1) % 90;
        true
    };
}

fn spawn(kind: usize, random: &mut Random) -> Box<dyn Enemy> {
    let bullet = Bullet::fired(random);
    let Bullet { position, velocity: [speed, aim], .. } = bullet;
    match kind % 3 {
        0 => Box::new(bullet),
        1 => Box::new(Walker { position, speed, health: 100 }),
        _ => Box::new(Turret { position, aim, reload: 0 }),
    }
}

pub fn run_all(bench: &Bench) {
    let volley = || {
        let mut random = Random(2);
        let mut all = SlotMap::new();
        (0..scaled(500)).for_each(|_| _ = all.insert(Bullet::fired(&mut random)));
        all
    };
    bench.run("500 bullets in a `SlotMap`", volley, |all, random| {
        all.retain(|_, bullet| bullet.act());
        (0..scaled(5)).for_each(|_| _ = all.insert(Bullet::fired(random)));
    });

    let horde = || {
        let mut random = Random(2);
        (0..scaled(200)).map(|kind| spawn(kind, &mut random)).collect::<Vec<_>>()
    };
    bench.run("200 `Box<dyn Enemy>`, replaced in place", horde, |all, random| {
        for enemy in all {
            if !enemy.act() {
                *enemy = spawn(0, random);
            }
        }
    });
    bench.run("200 `Box<dyn Enemy>`, `retain`, no key", horde, |all, random| {
        all.retain_mut(|enemy| enemy.act());
        all.remove(random.below(all.len()));
        (all.len()..scaled(200)).for_each(|_| all.push(spawn(random.below(3), random)));
    });
}
