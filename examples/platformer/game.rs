//! The rules of the platformer. Nothing here knows that time can move.

use crate::common::{DT, SCREEN};
use macroquad::math::{Rect, Vec2, vec2};

const GRAVITY: f32 = 1700.0;
const RUN_SPEED: f32 = 230.0;
const JUMP_SPEED: f32 = 610.0;
const CRUMBLE_TICKS: u8 = 24;
/// Too short to run from the lever to the door.
pub const DOOR_TICKS: u16 = 20;
/// Clouds leave the screen before they wrap.
pub const SKY_WIDTH: f32 = SCREEN.x + 240.0;

pub const FLOOR: f32 = 330.0;
pub const GROUND: [Rect; 2] = [area(0.0, FLOOR, 330.0, 210.0), area(570.0, FLOOR, 390.0, 210.0)];
pub const LEDGES: [Rect; 2] = [area(150.0, 240.0, 110.0, 16.0), area(620.0, 240.0, 100.0, 16.0)];
pub const TOWER: Rect = area(800.0, 110.0, 48.0, 140.0);
pub const DOORWAY: Rect = area(812.0, 250.0, 24.0, 80.0);
pub const SPIKES: Rect = area(330.0, 484.0, 240.0, 60.0);
pub const LEVER: Rect = area(624.0, 212.0, 24.0, 28.0);
pub const EXIT: Rect = area(886.0, 270.0, 44.0, 60.0);

const fn area(x: f32, y: f32, w: f32, h: f32) -> Rect {
    Rect { x, y, w, h }
}

/// The box of something that stands at `feet`.
fn standing(feet: Vec2, width: f32, height: f32) -> Rect {
    area(feet.x - width / 2.0, feet.y - height, width, height)
}

/// Unlike `Rect::overlaps`, boxes that only touch do not count.
fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).is_some_and(|shared| shared.w > 0.0 && shared.h > 0.0)
}

#[derive(Clone, Copy)]
pub struct Input {
    pub run: i8,
    pub jump: bool,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Game {
    pub player: Player,
    /// A second figure, which touches nothing but the lever.
    pub shadow: Option<Player>,
    pub enemies: Vec<Enemy>,
    pub platforms: [Platform; 2],
    pub clouds: [Cloud; 4],
    pub gold: Vec<Coin>,
    #[rewind(skip)]
    pub green: Option<Coin>,
    pub door: Door,
    #[rewind(delta)]
    pub ticks: u32,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Player {
    #[rewind(lerp, delta)]
    pub feet: Vec2,
    #[rewind(delta)]
    pub velocity: Vec2,
    pub facing: f32,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, rewind::Rewind)]
pub enum State {
    Grounded,
    Airborne,
    Dead,
    Home,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Enemy {
    #[rewind(lerp, delta)]
    pub feet: Vec2,
    pub speed: f32,
    #[rewind(key)]
    beat: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Platform {
    #[rewind(lerp, delta)]
    pub corner: Vec2,
    pub footing: Footing,
}

#[derive(Clone, Copy, Debug, PartialEq, rewind::Rewind)]
pub enum Footing {
    Firm,
    Crumbling { ticks_left: u8 },
    Falling { speed: f32 },
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Cloud {
    #[rewind(lerp(wrap = SKY_WIDTH), delta)]
    pub x: f32,
    pub y: f32,
    pub size: f32,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Coin {
    pub centre: Vec2,
}

#[derive(Clone, Debug, PartialEq, rewind::Rewind)]
pub struct Door {
    #[rewind(lerp)]
    pub lift: f32,
    pub ticks_left: u16,
}

pub const GOLD: [Vec2; 7] = [
    vec2(180.0, 214.0),
    vec2(230.0, 214.0),
    vec2(385.0, 290.0),
    vec2(450.0, 215.0),
    vec2(515.0, 290.0),
    vec2(700.0, 214.0),
    vec2(770.0, 300.0),
];

impl Game {
    pub fn new() -> Self {
        let enemy = |x, speed, beat| Enemy { feet: vec2(x, FLOOR), speed, beat };
        let clouds =
            [(210.0, 130.0, 1.0), (520.0, 165.0, 0.6), (760.0, 105.0, 0.85), (1050.0, 150.0, 0.7)];
        Self {
            player: Player {
                feet: vec2(50.0, FLOOR),
                velocity: Vec2::ZERO,
                facing: 1.0,
                state: State::Grounded,
            },
            shadow: None,
            enemies: vec![enemy(290.0, -60.0, [140.0, 305.0]), enemy(640.0, 70.0, [600.0, 775.0])],
            platforms: [355.0, 485.0]
                .map(|x| Platform { corner: vec2(x, FLOOR), footing: Footing::Firm }),
            clouds: clouds.map(|(x, y, size)| Cloud { x, y, size }),
            gold: GOLD.map(|centre| Coin { centre }).into(),
            // Too deep to jump back from, and there are spikes beneath it.
            green: Some(Coin { centre: vec2(450.0, 430.0) }),
            door: Door { lift: 0.0, ticks_left: 0 },
            ticks: 0,
        }
    }

    /// The world stands still once the player is dead or home.
    pub fn is_over(&self) -> bool {
        matches!(self.player.state, State::Dead | State::Home)
    }

    pub fn update(&mut self, input: Input) {
        self.ticks += 1;
        self.enemies.iter_mut().for_each(Enemy::patrol);
        self.platforms.iter_mut().for_each(Platform::update);
        for cloud in &mut self.clouds {
            cloud.x = (cloud.x + 22.0 * cloud.size * DT) % SKY_WIDTH;
        }
        let pulled = self.shadow.iter().chain([&self.player]).any(Player::is_at_the_lever);
        self.door.update(pulled, self.player.body());
        self.move_player(input);
        self.meet_enemies();

        let body = self.player.body();
        self.gold.retain(|coin| !coin.touches(body));
        self.green.take_if(|coin| coin.touches(body));
        if overlap(body, SPIKES) {
            self.player.state = State::Dead;
        } else if self.green.is_none() && EXIT.contains(body.center() - vec2(14.0, 0.0)) {
            self.player.state = State::Home;
        }
    }

    fn move_player(&mut self, input: Input) {
        let player = &mut self.player;
        let run = f32::from(input.run);
        if input.run != 0 {
            player.facing = run;
        }
        player.velocity.x = run * RUN_SPEED;
        if input.jump && player.state == State::Grounded {
            player.velocity.y = -JUMP_SPEED;
        }
        player.velocity.y += GRAVITY * DT;

        let walls = [GROUND[0], GROUND[1], TOWER, self.door.body()];
        let before = player.feet;
        player.feet.x = (before.x + player.velocity.x * DT).clamp(12.0, SCREEN.x - 12.0);
        if walls.iter().any(|&wall| overlap(wall, player.body())) {
            player.feet.x = before.x;
        }
        player.feet.y += player.velocity.y * DT;
        player.state = State::Airborne;
        for floor in walls.into_iter().chain(LEDGES) {
            player.land_on(floor, before.y);
        }
        for platform in &mut self.platforms {
            let holds = !matches!(platform.footing, Footing::Falling { .. });
            if holds
                && player.land_on(platform.body(), before.y)
                && platform.footing == Footing::Firm
            {
                platform.footing = Footing::Crumbling { ticks_left: CRUMBLE_TICKS };
            }
        }
        let bumped_head = walls.iter().any(|&wall| overlap(wall, player.body()));
        if bumped_head {
            (player.feet.y, player.velocity.y) = (before.y, 0.0);
        }
    }

    fn meet_enemies(&mut self) {
        let player = &mut self.player;
        let touches = |enemy: &Enemy| overlap(standing(enemy.feet, 28.0, 24.0), player.body());
        let Some(index) = self.enemies.iter().position(touches) else { return };
        if player.velocity.y > 0.0 {
            self.enemies.remove(index);
            player.velocity.y = -0.7 * JUMP_SPEED;
        } else {
            player.state = State::Dead;
        }
    }
}

impl Player {
    fn body(&self) -> Rect {
        standing(self.feet, 20.0, 40.0)
    }

    pub fn is_at_the_lever(&self) -> bool {
        overlap(self.body(), LEVER)
    }

    /// Stands on `floor` if the feet have just come down through its top.
    fn land_on(&mut self, floor: Rect, height_before: f32) -> bool {
        let lands = height_before <= floor.y && overlap(floor, self.body());
        if lands {
            (self.feet.y, self.velocity.y, self.state) = (floor.y, 0.0, State::Grounded);
        }
        lands
    }
}

impl Enemy {
    fn patrol(&mut self) {
        self.feet.x += self.speed * DT;
        if !(self.beat[0]..self.beat[1]).contains(&self.feet.x) {
            self.speed = -self.speed;
        }
    }
}

impl Platform {
    pub fn body(&self) -> Rect {
        area(self.corner.x, self.corner.y, 60.0, 14.0)
    }

    fn update(&mut self) {
        match &mut self.footing {
            Footing::Crumbling { ticks_left: 0 } => self.footing = Footing::Falling { speed: 0.0 },
            Footing::Crumbling { ticks_left } => *ticks_left -= 1,
            Footing::Falling { speed } if self.corner.y < SCREEN.y => {
                *speed += 0.4 * GRAVITY * DT;
                self.corner.y += *speed * DT;
            }
            _ => {}
        }
    }
}

impl Coin {
    fn touches(&self, body: Rect) -> bool {
        overlap(body, standing(self.centre + vec2(0.0, 12.0), 24.0, 24.0))
    }
}

impl Door {
    pub fn body(&self) -> Rect {
        DOORWAY.offset(vec2(0.0, -self.lift))
    }

    fn update(&mut self, pulled: bool, player: Rect) {
        self.ticks_left = if pulled { DOOR_TICKS } else { self.ticks_left.saturating_sub(1) };
        let open = self.ticks_left > 0 || overlap(player, DOORWAY);
        self.lift = (self.lift + if open { 5.0 } else { -5.0 }).clamp(0.0, DOORWAY.h - 6.0);
    }
}
