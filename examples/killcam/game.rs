//! The rules of the shooter. Nothing here knows that it is being filmed.

use crate::common::{DT, scatter};
use macroquad::math::{Vec2, vec2};
use std::f32::consts::TAU;

pub const WIDTH: f32 = 960.0;
pub const HEIGHT: f32 = 504.0;
pub const BLAST_TICKS: f32 = 36.0;
const DRONES: usize = 3;
const HIT_RADIUS: f32 = 17.0;
const RESPAWN_TICKS: u16 = 60;
const SHIELD_TICKS: u16 = 330;

#[derive(Clone, Copy)]
pub struct Input {
    pub turn: i8,
    pub thrust: bool,
    pub fire: bool,
}

#[derive(Clone, Debug, Default, PartialEq, rewind::Rewind)]
pub struct Arena {
    pub ship: Option<Ship>,
    pub drones: Vec<Drone>,
    pub bullets: Vec<Bullet>,
    pub blasts: Vec<Blast>,
    pub score: u32,
    pub deaths: u32,
    respawn_in: u16,
    last_id: u32,
}

/// Something that drifts, and comes back in at the other side of the screen.
#[derive(Clone, Copy, Debug, PartialEq, rewind::Rewind)]
pub struct Motion {
    #[rewind(lerp(wrap = WIDTH), delta)]
    x: f32,
    #[rewind(lerp(wrap = HEIGHT), delta)]
    y: f32,
    #[rewind(lerp, delta)]
    pub velocity: Vec2,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Ship {
    pub motion: Motion,
    #[rewind(lerp(radians))]
    pub heading: f32,
    pub thrusting: bool,
    pub shield: u16,
    reload: u16,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Drone {
    #[rewind(key)]
    id: u32,
    pub motion: Motion,
    #[rewind(lerp(radians))]
    pub aim: f32,
    reload: u16,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Bullet {
    #[rewind(key)]
    pub id: u32,
    pub motion: Motion,
    pub hostile: bool,
    ticks_left: u16,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Blast {
    #[rewind(key)]
    pub id: u32,
    pub centre: Vec2,
    #[rewind(lerp)]
    pub age: f32,
}

impl Motion {
    fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { x: position.x.rem_euclid(WIDTH), y: position.y.rem_euclid(HEIGHT), velocity }
    }

    pub fn position(&self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The shortest way to `other`, which may be across an edge.
    pub fn offset_to(&self, other: &Self) -> Vec2 {
        let size = vec2(WIDTH, HEIGHT);
        (other.position() - self.position() + size / 2.0).rem_euclid(size) - size / 2.0
    }

    fn drift(&mut self) {
        *self = Self::new(self.position() + self.velocity * DT, self.velocity);
    }
}

impl Arena {
    pub fn update(&mut self, input: Input) {
        self.fly_ship(input);
        self.fly_drones();
        for bullet in &mut self.bullets {
            bullet.motion.drift();
            bullet.ticks_left -= 1;
        }
        self.bullets.retain(|bullet| bullet.ticks_left > 0);
        self.blasts.iter_mut().for_each(|blast| blast.age += 1.0);
        self.blasts.retain(|blast| blast.age < BLAST_TICKS);

        for drone in std::mem::take(&mut self.drones) {
            if self.is_shot(drone.motion, false) {
                self.score += 1;
            } else {
                self.drones.push(drone);
            }
        }
        let exposed = self.ship.as_ref().filter(|ship| ship.shield == 0).map(|ship| ship.motion);
        if exposed.is_some_and(|motion| self.is_shot(motion, true)) {
            (self.ship, self.respawn_in) = (None, RESPAWN_TICKS);
            self.deaths += 1;
        }
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn fly_ship(&mut self, input: Input) {
        self.respawn_in = self.respawn_in.saturating_sub(1);
        if self.respawn_in > 0 {
            return;
        }
        let ship = self.ship.get_or_insert(Ship {
            motion: Motion::new(vec2(WIDTH / 3.0, HEIGHT / 2.0), Vec2::ZERO),
            heading: 0.0,
            thrusting: false,
            shield: SHIELD_TICKS,
            reload: 0,
        });
        ship.heading = (ship.heading + f32::from(input.turn) * 4.0 * DT).rem_euclid(TAU);
        ship.thrusting = input.thrust;
        if input.thrust {
            ship.motion.velocity += Vec2::from_angle(ship.heading) * 380.0 * DT;
        }
        ship.motion.velocity *= 0.98;
        ship.motion.drift();
        ship.shield = ship.shield.saturating_sub(1);
        ship.reload = ship.reload.saturating_sub(1);
        if input.fire && ship.reload == 0 {
            ship.reload = 11;
            let (from, heading) = (ship.motion, ship.heading);
            self.shoot(from, heading, false);
        }
    }

    fn fly_drones(&mut self) {
        if self.drones.len() < DRONES {
            let id = self.next_id();
            let edge = vec2(WIDTH * scatter(id), 0.0);
            let velocity = Vec2::from_angle(0.6 + 2.0 * scatter(id + 1000)) * 70.0;
            let reload = 40 + (60.0 * scatter(id + 2000)) as u16;
            self.drones.push(Drone { id, motion: Motion::new(edge, velocity), aim: 0.0, reload });
        }
        let mut shots = Vec::new();
        for drone in &mut self.drones {
            drone.motion.drift();
            let Some(ship) = &self.ship else { continue };
            drone.aim = drone.motion.offset_to(&ship.motion).to_angle();
            drone.reload -= 1;
            if drone.reload == 0 {
                drone.reload = 80;
                shots.push((drone.motion, drone.aim));
            }
        }
        for (from, aim) in shots {
            self.shoot(from, aim, true);
        }
    }

    fn shoot(&mut self, from: Motion, angle: f32, hostile: bool) {
        let (speed, ticks_left) = if hostile { (210.0, 170) } else { (520.0, 60) };
        let direction = Vec2::from_angle(angle);
        let motion = Motion::new(from.position() + direction * 20.0, direction * speed);
        let id = self.next_id();
        self.bullets.push(Bullet { id, motion, hostile, ticks_left });
    }

    /// Turns a bullet that has reached `target` into a blast, and says whether there was one.
    fn is_shot(&mut self, target: Motion, by_hostile: bool) -> bool {
        let hits = |bullet: &Bullet| {
            bullet.hostile == by_hostile && bullet.motion.offset_to(&target).length() < HIT_RADIUS
        };
        let Some(index) = self.bullets.iter().position(hits) else { return false };
        let id = self.bullets.remove(index).id;
        self.blasts.push(Blast { id, centre: target.position(), age: 0.0 });
        true
    }
}
