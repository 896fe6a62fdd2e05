//! The platformer's art.

use crate::common::{Align, Canvas, Color, SCREEN, hud, rgb, scatter};
use crate::game::*;
use macroquad::math::{Rect, Vec2, vec2};

const GOLDEN: Color = rgb(0xffc83d);
const GREEN: Color = rgb(0x4df08c);
const GRASS: Color = rgb(0x6dbb4f);
const SOIL: Color = rgb(0x7a5240);
const STONE: Color = rgb(0x9a93a8);
const WOOD: Color = rgb(0xc58a4e);
const SHADE: Color = rgb(0x4b3a94);
const WHITE: Color = rgb(0xffffff);

pub fn scene(canvas: &mut Canvas, game: &Game) {
    backdrop(canvas, game);
    for platform in &game.platforms {
        plank(canvas, platform);
    }
    terrain(canvas);
    gatehouse(canvas, &game.door);
    exit(canvas, game.green.is_none());
    for gold in &game.gold {
        let spin = (game.ticks as f32 * 0.07 + gold.centre.x).cos();
        coin(canvas, gold.centre, 0.25 + 0.75 * spin.abs(), GOLDEN);
    }
    if let Some(green) = &game.green {
        for radius in [27.0, 19.0] {
            canvas.circle(green.centre, radius, GREEN.opacity(0.2));
        }
        coin(canvas, green.centre, 1.0, GREEN);
    }
    for enemy in &game.enemies {
        beetle(canvas, enemy);
    }
    if let Some(shadow) = &game.shadow {
        let mut figure = Canvas::default();
        hero(&mut figure, shadow);
        figure.tint(SHADE, 0.82);
        canvas.inset(&figure, Rect::new(0.0, 0.0, SCREEN.x, SCREEN.y));
    }
    hero(canvas, &game.player);
}

/// The coins collected, and what the player should do next.
pub fn status(canvas: &mut Canvas, game: &Game) {
    hud::panel(canvas, Rect::new(744.0, 16.0, 200.0, 56.0));
    let gold = format!("{}/{}", GOLD.len() - game.gold.len(), GOLD.len());
    let green = format!("{}/1", u8::from(game.green.is_none()));
    for (x, count, color) in [(772.0, gold, GOLDEN), (866.0, green, GREEN)] {
        coin(canvas, vec2(x, 44.0), 1.0, color);
        canvas.text(&count, vec2(x + 20.0, 44.0), 15.0, Align::Left, hud::PAPER);
    }
    let hint = match game.player.state {
        State::Dead => "Time has stopped. Hold R",
        State::Home => "Solved!",
        _ if game.green.is_some() && game.player.feet.x > EXIT.x => "Bring the green coin",
        _ if game.door.lift == 0.0 && (760.0..DOORWAY.x).contains(&game.player.feet.x) => {
            "Wait at the lever, then rewind"
        }
        _ => return,
    };
    hud::banner(canvas, hint, vec2(SCREEN.x / 2.0, 130.0));
}

fn backdrop(canvas: &mut Canvas, game: &Game) {
    canvas.sky(rgb(0x62b4e8), rgb(0xfff0c8).mix(rgb(0xffd9a0), 0.5));
    for (radius, opacity) in [(74.0, 0.15), (56.0, 0.25), (40.0, 1.0)] {
        canvas.circle(vec2(90.0, 170.0), radius, rgb(0xfff6d6).opacity(opacity));
    }
    for cloud in &game.clouds {
        let base = vec2(cloud.x - (SKY_WIDTH - SCREEN.x) / 2.0, cloud.y);
        let at = |x, y| base + vec2(x, y) * cloud.size;
        canvas.line(at(-52.0, 0.0), at(52.0, 0.0), 30.0 * cloud.size, WHITE);
        canvas.circle(at(-20.0, -16.0), 28.0 * cloud.size, WHITE);
        canvas.circle(at(20.0, -11.0), 21.0 * cloud.size, WHITE);
    }
    for (x, height) in
        [(60.0, 130.0), (300.0, 185.0), (500.0, 120.0), (720.0, 200.0), (930.0, 150.0)]
    {
        let peak = vec2(x, 370.0 - height);
        let foot = |side: f32| vec2(x + side * height * 1.25, 370.0);
        canvas.polygon([foot(-1.0), peak, foot(1.0)], rgb(0x93b4d2));
        canvas.polygon([foot(0.25), peak, foot(1.0)], rgb(0x86a6c8));
    }
    for (x, height) in [(90.0, 95.0), (430.0, 70.0), (800.0, 100.0)] {
        canvas.ellipse(vec2(x, 375.0), vec2(260.0, height), rgb(0x86bd94));
    }
    for (x, size) in [(24.0, 1.0), (104.0, 0.7), (296.0, 0.85), (592.0, 0.75), (756.0, 0.9)] {
        canvas.rect(x - 3.0, FLOOR - 30.0, 6.0, 30.0, rgb(0x5f8570));
        for tier in [0.0, 1.0, 2.0] {
            let base = vec2(x, FLOOR - (18.0 + tier * 20.0) * size);
            let half = vec2((27.0 - tier * 6.0) * size, 0.0);
            canvas
                .polygon([base - half, base - vec2(0.0, 38.0 * size), base + half], rgb(0x5ea37c));
        }
    }
    for step in 0..8u8 {
        let color = rgb(0x54404a).mix(rgb(0x241c30), f32::from(step) / 7.0);
        canvas.rect(SPIKES.x, FLOOR + 24.0 + f32::from(step) * 20.0, SPIKES.w, 60.0, color);
    }
}

fn terrain(canvas: &mut Canvas) {
    for x in (0..12).map(|i| SPIKES.x + i as f32 * 20.0) {
        let (tip, base) = (vec2(x + 10.0, SPIKES.y - 10.0), SPIKES.y + 20.0);
        canvas.polygon([vec2(x, base), tip, vec2(x + 20.0, base)], rgb(0xd9dde8));
        canvas.polygon([vec2(x + 10.0, base), tip, vec2(x + 20.0, base)], rgb(0x9aa1b8));
    }
    for (index, block) in (0..).zip(GROUND.into_iter().chain(LEDGES)) {
        canvas.rect(block.x, block.y, block.w, block.h + 4.0, SOIL);
        for pebble in 0..(block.w * (block.h - 16.0) / 2200.0) as u32 {
            let random = |salt| scatter(index * 1000 + pebble * 3 + salt);
            let offset = vec2(random(0), random(1)) * (block.size() - vec2(30.0, 40.0));
            let radii = vec2(1.6, 1.0) * (2.0 + 4.0 * random(2));
            canvas.ellipse(block.point() + offset + vec2(15.0, 36.0), radii, rgb(0x684436));
        }
        for tuft in 0..(block.w / 10.0) as u32 {
            let centre = block.point() + vec2(5.0 + tuft as f32 * 10.0, 8.0);
            canvas.circle(centre, 5.0 + 1.5 * scatter(tuft), rgb(0x4f9a44));
        }
        canvas.rounded(Rect::new(block.x - 3.0, block.y, block.w + 6.0, 8.0), 4.0, GRASS);
    }
}

fn plank(canvas: &mut Canvas, platform: &Platform) {
    let shake = match platform.footing {
        Footing::Crumbling { ticks_left } => (f32::from(ticks_left) * 1.7).sin() * 2.0,
        _ => 0.0,
    };
    let body = platform.body().offset(vec2(shake, 0.0));
    canvas.rounded(body, 3.0, WOOD.mix(hud::INK, 0.35));
    for x in [1.0, 21.0, 41.0] {
        canvas.rounded(Rect::new(body.x + x, body.y, 18.0, 10.0), 2.0, WOOD);
    }
}

fn gatehouse(canvas: &mut Canvas, door: &Door) {
    let mortar = STONE.mix(hud::INK, 0.3);
    canvas.rect(TOWER.x + 4.0, DOORWAY.y, TOWER.w - 8.0, DOORWAY.h, STONE.mix(hud::INK, 0.6));
    let gate = door.body();
    canvas.rect(gate.x, gate.y, gate.w, gate.h, WOOD);
    for y in [14.0, 38.0, 62.0] {
        canvas.rect(gate.x, gate.y + y, gate.w, 5.0, SOIL);
    }
    canvas.rect(TOWER.x, TOWER.y, TOWER.w, TOWER.h, mortar);
    for row in 0..10 {
        let split = if row % 2 == 0 { 17.0 } else { 31.0 };
        let y = TOWER.y + row as f32 * 14.0;
        canvas.rect(TOWER.x, y, split - 1.0, 12.0, STONE);
        canvas.rect(TOWER.x + split + 1.0, y, TOWER.w - split - 1.0, 12.0, STONE);
    }
    for x in [0.0, 18.0, 36.0] {
        canvas.rect(TOWER.x + x, TOWER.y - 10.0, 12.0, 10.0, STONE);
    }

    // The dial on the tower and the lever both show the time that the door has left.
    let left = f32::from(door.ticks_left) / f32::from(DOOR_TICKS);
    let dial = vec2(TOWER.center().x, TOWER.y + 44.0);
    canvas.circle(dial, 19.0, hud::INK);
    canvas.circle(dial, 16.0, hud::PAPER);
    let rim = |turn: f32| dial + Vec2::from_angle((turn - 0.25) * std::f32::consts::TAU) * 14.0;
    for slice in (0..24).map(|i| i as f32) {
        let corners = [dial, rim(left * slice / 24.0), rim(left * (slice + 1.0) / 24.0)];
        canvas.polygon(corners, rgb(0xe8584f));
    }
    canvas.line(dial, rim(left), 2.5, hud::INK);
    let pivot = vec2(LEVER.center().x, LEVER.bottom() - 3.0);
    let knob = pivot + Vec2::from_angle(-2.2 + 1.3 * left) * 26.0;
    canvas.line(pivot, knob, 4.0, hud::TROUGH);
    canvas.circle(knob, 5.5, rgb(0xe8584f));
    canvas.rounded(Rect::new(LEVER.x, LEVER.bottom() - 8.0, LEVER.w, 8.0), 3.0, mortar);
}

fn exit(canvas: &mut Canvas, unlocked: bool) {
    let inside = if unlocked { GREEN } else { hud::TROUGH };
    for (margin, color) in [(6.0, STONE), (0.0, inside)] {
        let radius = EXIT.w / 2.0 + margin;
        let spring = EXIT.y + EXIT.w / 2.0;
        canvas.circle(vec2(EXIT.center().x, spring), radius, color);
        canvas.rect(EXIT.x - margin, spring, radius * 2.0, FLOOR - spring, color);
    }
    if !unlocked {
        canvas.circle(EXIT.center(), 9.0, GREEN);
        canvas.circle(EXIT.center(), 6.5, inside);
    }
}

fn coin(canvas: &mut Canvas, centre: Vec2, width: f32, color: Color) {
    for (radius, color) in
        [(11.0, color.mix(SOIL, 0.45)), (9.0, color), (4.5, color.mix(WHITE, 0.6))]
    {
        canvas.ellipse(centre, vec2(radius * width, radius), color);
    }
}

fn beetle(canvas: &mut Canvas, enemy: &Enemy) {
    let at = |x: f32, y: f32| enemy.feet + vec2(x * enemy.speed.signum(), -y);
    let step = (enemy.feet.x * 0.3).sin() * 3.0;
    for (x, swing) in [(-9.0, step), (0.0, -step), (9.0, step)] {
        canvas.line(at(x, 9.0), at(x + swing, 1.5), 3.0, hud::INK);
    }
    canvas.ellipse(at(-1.0, 15.0), vec2(16.0, 11.0), rgb(0x8a3fb8));
    for (x, y) in [(-9.0, 16.0), (-1.0, 20.0), (1.0, 12.0)] {
        canvas.circle(at(x, y), 2.5, rgb(0xd9a2f5));
    }
    canvas.circle(at(13.0, 12.0), 7.5, hud::INK);
    canvas.circle(at(15.0, 14.0), 3.0, WHITE);
}

fn hero(canvas: &mut Canvas, player: &Player) {
    const COAT: Color = rgb(0x28407c);
    const SCARF: Color = rgb(0xf0483e);
    const SKIN: Color = rgb(0xffd6b0);
    let at = |x: f32, y: f32| player.feet + vec2(x * player.facing, -y);
    let stride = match player.state {
        State::Grounded if player.velocity.x != 0.0 => (player.feet.x * 0.09).sin() * 8.0,
        State::Grounded | State::Home => 3.0,
        State::Airborne | State::Dead => 8.0,
    };
    let trail = vec2(-6.0 - player.velocity.x.abs() * 0.06, 19.0 + player.velocity.y * 0.02);
    canvas.line(at(-2.0, 27.0), at(trail.x, trail.y + 4.0), 5.0, SCARF);
    for side in [-1.0, 1.0] {
        canvas.line(at(0.0, 13.0), at(side * stride, 2.5), 5.0, hud::INK);
    }
    canvas.line(at(0.0, 22.0), at(0.0, 16.0), 14.0, COAT);
    canvas.line(at(0.0, 22.0), at(-stride, 15.0), 4.5, COAT.mix(WHITE, 0.3));
    canvas.circle(at(-1.0, 37.0), 9.5, rgb(0x5a3020));
    canvas.circle(at(1.5, 34.0), 8.0, SKIN);
    canvas.line(at(-5.0, 26.5), at(5.0, 26.0), 4.5, SCARF);
    if player.state == State::Dead {
        canvas.text("×", at(4.5, 35.5), 10.0, Align::Centre, hud::INK);
    } else {
        canvas.circle(at(5.0, 35.0), 1.6, hud::INK);
    }
}
