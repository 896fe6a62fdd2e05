//! A 2D level of 300 objects, of which 12 at a time bounce under gravity.

use super::Random;
use glam::Vec2;
use rewind::Rewind;

pub const HOUR: usize = 60 * 60 * 60;

#[derive(Clone, Copy, Rewind)]
enum Mode {
    Idle,
    Rising,
    Falling,
}

#[derive(Clone, Rewind)]
pub struct Sprite {
    #[rewind(lerp, delta)]
    position: Vec2,
    #[rewind(lerp, delta)]
    velocity: Vec2,
    frame: u8,
    mode: Mode,
    facing_left: bool,
}

pub fn start(random: &mut Random) -> Vec<Sprite> {
    let place = |_| Sprite {
        position: Vec2::new(random.signed() * 400.0, random.signed() * 50.0 + 60.0),
        velocity: Vec2::ZERO,
        frame: 0,
        mode: Mode::Idle,
        facing_left: false,
    };
    (0..300).map(place).collect()
}

pub fn step(random: &mut Random, tick: usize, sprites: &mut [Sprite]) {
    if tick % 180 == 1 {
        sprites.iter_mut().for_each(|s| (s.mode, s.velocity) = (Mode::Idle, Vec2::ZERO));
        while sprites.iter().filter(|s| s.velocity != Vec2::ZERO).count() < 12 {
            let velocity = Vec2::new(random.signed() * 5.0, random.signed() * 4.0 + 8.0);
            let sprite = &mut sprites[random.below(300)];
            (sprite.mode, sprite.velocity) = (Mode::Rising, velocity);
        }
    }
    for sprite in sprites.iter_mut().filter(|sprite| !matches!(sprite.mode, Mode::Idle)) {
        sprite.velocity.y -= 9.81 / 60.0;
        sprite.position += sprite.velocity / 60.0;
        if sprite.position.y < 0.0 {
            (sprite.position.y, sprite.velocity.y) = (0.0, sprite.velocity.y * -0.9);
        }
        sprite.frame = (tick / 6 % 8) as u8;
        sprite.mode = if sprite.velocity.y > 0.0 { Mode::Rising } else { Mode::Falling };
        sprite.facing_left = sprite.velocity.x < 0.0;
    }
}
