//! Slot maps and trait objects.

use crate::random::Random;
use crate::workloads::Bullet;
use crate::{Bench, scaled};
use rewind::Rewind;
use slotmap::SlotMap;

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
    Bullet: |it| it.fly();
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
    let position = [random.signed() * 400.0, random.signed() * 400.0];
    match kind % 3 {
        0 => Box::new(Bullet::fired(random)),
        1 => Box::new(Walker { position, speed: random.signed() * 4.0, health: 100 }),
        _ => Box::new(Turret { position, aim: random.signed(), reload: 0 }),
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
        all.retain(|_, bullet| bullet.fly());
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
