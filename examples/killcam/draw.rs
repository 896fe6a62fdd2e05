//! The shooter's art, and the inset that shows the kill cam.

use crate::common::{Align, Canvas, Color, SCREEN, hud, rgb, scatter};
use crate::game::{Arena, BLAST_TICKS, Blast, Drone, HEIGHT, Ship, WIDTH};
use macroquad::math::{Rect, Vec2, vec2};
use std::f32::consts::TAU;

const FRIEND: Color = rgb(0x7dffc4);
const FOE: Color = rgb(0xff5577);
const FIRE: Color = rgb(0xffb347);

pub fn scene(canvas: &mut Canvas, arena: &Arena) {
    space(canvas);
    for bullet in &arena.bullets {
        let (head, color) = (bullet.motion.position(), if bullet.hostile { FOE } else { FRIEND });
        let tail = bullet.motion.velocity.normalize();
        canvas.line(head, head - tail * 30.0, 8.0, color.opacity(0.22));
        canvas.line(head, head - tail * 10.0, 6.0, color);
        canvas.circle(head, 2.2, hud::PAPER);
    }
    for drone in &arena.drones {
        copies(drone.motion.position()).for_each(|centre| saucer(canvas, drone, centre));
    }
    if let Some(ship) = &arena.ship {
        copies(ship.motion.position()).for_each(|centre| fighter(canvas, ship, centre));
    }
    for blast in &arena.blasts {
        explosion(canvas, blast);
    }
}

pub fn score(canvas: &mut Canvas, arena: &Arena) {
    let text = format!("Score {}   Deaths {}", arena.score, arena.deaths);
    canvas.text(&text, vec2(SCREEN.x - 24.0, 34.0), 14.0, Align::Right, hud::PAPER);
}

/// Draws `past` in the corner, over a scrub bar that stands at `progress`.
pub fn inset(canvas: &mut Canvas, past: &Arena, progress: f32, label: &str) {
    let view = Rect::new(552.0, 244.0, 384.0, 216.0);
    let frame = Rect::new(view.x - 8.0, view.y - 32.0, view.w + 16.0, view.h + 62.0);
    canvas.rounded(
        Rect::new(frame.x - 2.0, frame.y - 2.0, frame.w + 4.0, frame.h + 4.0),
        11.0,
        hud::TIME,
    );
    hud::panel(canvas, frame);
    let mut picture = Canvas::default();
    scene(&mut picture, past);
    picture.tint(hud::TIME, 0.12);
    canvas.inset(&picture, view);

    let title = vec2(view.x + 10.0, view.y - 16.0);
    canvas.circle(title, 5.0, FOE);
    canvas.text("Kill cam", title + vec2(14.0, 0.0), 12.0, Align::Left, hud::PAPER);
    canvas.text(label, vec2(view.right() - 4.0, title.y), 12.0, Align::Right, hud::FAINT);
    let bar = Rect::new(view.x + 8.0, view.bottom() + 12.0, view.w - 16.0, 6.0);
    hud::bar(canvas, bar, progress, 0.0);
    canvas.circle(vec2(bar.x + bar.w * progress, bar.center().y), 7.0, hud::PAPER);
}

/// Everywhere that something shows: near an edge, that is on the other side too.
fn copies(position: Vec2) -> impl Iterator<Item = Vec2> {
    let visible = Rect::new(-40.0, -40.0, WIDTH + 80.0, HEIGHT + 80.0);
    (0..9u8)
        .map(|i| vec2(f32::from(i % 3) - 1.0, f32::from(i / 3) - 1.0))
        .map(move |shift| position + shift * vec2(WIDTH, HEIGHT))
        .filter(move |&copy| visible.contains(copy))
}

fn space(canvas: &mut Canvas) {
    canvas.sky(rgb(0x0b0d24), rgb(0x2a1848));
    for star in 0..110 {
        let at = vec2(scatter(star * 3), scatter(star * 3 + 1)) * SCREEN;
        let brightness = scatter(star * 3 + 2).powi(2);
        canvas.circle(at, 0.8 + brightness, rgb(0x4a4a80).mix(hud::PAPER, brightness * 0.7));
    }
    let planet = vec2(150.0, 500.0);
    for (radius, color) in [(186.0, 0x2c2258), (176.0, 0x45408c), (172.0, 0x2f2a68)] {
        canvas.circle(planet, radius, rgb(color));
    }
    for (x, y, radius) in [(-70.0, -100.0, 24.0), (50.0, -120.0, 14.0), (80.0, -45.0, 32.0)] {
        canvas.ellipse(planet + vec2(x, y), vec2(radius, radius * 0.8), rgb(0x282358));
    }
}

fn fighter(canvas: &mut Canvas, ship: &Ship, centre: Vec2) {
    let at = |x, y| centre + Vec2::from_angle(ship.heading).rotate(vec2(x, y));
    if ship.shield > 0 {
        canvas.circle(centre, 30.0, FRIEND.opacity(0.06 + f32::from(ship.shield.min(60)) / 500.0));
    }
    if ship.thrusting {
        canvas.polygon([at(-9.0, -6.0), at(-36.0, 0.0), at(-9.0, 6.0)], FIRE);
        canvas.polygon([at(-9.0, -3.0), at(-24.0, 0.0), at(-9.0, 3.0)], hud::PAPER);
    }
    for (side, color) in [(-1.0, FRIEND), (1.0, FRIEND.mix(hud::INK, 0.35))] {
        canvas.polygon([at(23.0, 0.0), at(-16.0, 16.0 * side), at(-9.0, 0.0)], color);
    }
    canvas.line(at(1.0, 0.0), at(7.0, 0.0), 6.0, hud::INK);
}

fn saucer(canvas: &mut Canvas, drone: &Drone, centre: Vec2) {
    let corner = |i: u8| Vec2::from_angle(drone.aim + (f32::from(i) + 0.5) * TAU / 6.0);
    canvas.line(centre, centre + Vec2::from_angle(drone.aim) * 24.0, 6.0, FOE.mix(hud::PAPER, 0.5));
    for (radius, color) in [(18.0, FOE), (13.0, FOE.mix(hud::INK, 0.65))] {
        canvas.polygon((0..6).map(|i| centre + corner(i) * radius), color);
    }
    canvas.circle(centre, 5.0, FIRE);
}

fn explosion(canvas: &mut Canvas, blast: &Blast) {
    let left = 1.0 - blast.age / BLAST_TICKS;
    let reach = 12.0 + 70.0 * (1.0 - left * left);
    canvas.circle(blast.centre, reach * 0.8, FIRE.opacity(0.45 * left));
    canvas.circle(blast.centre, 18.0 * left, hud::PAPER);
    for spark in 0..16 {
        let direction = Vec2::from_angle(spark as f32 * TAU / 16.0);
        let tip = direction * reach * (0.6 + 0.7 * scatter(blast.id * 16 + spark));
        canvas.line(blast.centre + tip * 0.7, blast.centre + tip, 4.0 * left, FIRE);
    }
}
