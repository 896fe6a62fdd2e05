//! The stadium, the runner and the ghost.

use crate::common::{Align, Canvas, Color, SCREEN, hud, rgb, scatter};
use crate::game::{FINISH, HURDLE_HEIGHT, Race, Runner, hurdle_distance};
use macroquad::math::{Rect, Vec2, vec2};
use rewind::StepTrace;
use std::time::Duration;

/// How many steps fit in the chart.
pub const TRACE_STEPS: usize = 124;
const PIXELS_A_METRE: f32 = 56.0;
/// Where the runner's feet are on the screen.
const ANCHOR: Vec2 = vec2(580.0, 420.0);
const TRACK_TOP: f32 = 350.0;

pub fn scene(canvas: &mut Canvas, race: &Race, ghost: &Runner, best: Option<&Runner>) {
    let camera = race.runner.distance;
    let screen_x = |distance: f32| ANCHOR.x + (distance - camera) * PIXELS_A_METRE;
    stands(canvas, camera * PIXELS_A_METRE);

    canvas.rect(0.0, TRACK_TOP - 22.0, SCREEN.x, 22.0, rgb(0x3f8f5a));
    canvas.rect(0.0, TRACK_TOP, SCREEN.x, SCREEN.y - TRACK_TOP, rgb(0xb8483c));
    for y in [0.0, 40.0, 92.0, 150.0] {
        canvas.rect(0.0, TRACK_TOP + y, SCREEN.x, 2.5, rgb(0xf0d8cc));
    }
    for mark in ((camera as u32 / 5).saturating_sub(3)..).take(6).map(|i| i * 5) {
        let at = vec2(screen_x(mark as f32), TRACK_TOP + 20.0);
        canvas.line(at + vec2(4.0, -19.0), at + vec2(-4.0, 20.0), 2.5, rgb(0xf0d8cc));
        canvas.text(&format!("{mark} m"), at + vec2(14.0, 1.0), 14.0, Align::Left, rgb(0xf0d8cc));
    }
    for number in (race.next_hurdle().saturating_sub(2)..).take(4) {
        let foot = vec2(screen_x(hurdle_distance(number)), ANCHOR.y);
        hurdle(canvas, foot, race.fallen.contains(&number));
    }

    let finish = vec2(screen_x(FINISH), TRACK_TOP);
    canvas.line(finish + vec2(4.0, 0.0), finish + vec2(-26.0, 150.0), 9.0, hud::PAPER);

    for (ghost, name, tint) in [(Some(ghost), "1 s ago", hud::TIME), (best, "Best", rgb(0xffd257))]
    {
        let Some(ghost) = ghost else { continue };
        let x = screen_x(ghost.distance);
        athlete(canvas, ghost, x, |color| color.mix(tint, 0.8));
        let label = vec2(x, ANCHOR.y - (ghost.height + 2.15) * PIXELS_A_METRE);
        hud::panel(canvas, Rect::new(label.x - 42.0, label.y - 12.0, 84.0, 24.0));
        canvas.text(name, label, 11.0, Align::Centre, tint);
    }
    athlete(canvas, &race.runner, ANCHOR.x, |color| color);
}

/// A chart of how long the latest ticks took to step and record.
pub fn trace(canvas: &mut Canvas, trace: &StepTrace) {
    let micros = |time: Option<Duration>| time.unwrap_or_default().as_secs_f32() * 1e6;
    let [last, mean, usual, worst] =
        [trace.last(), trace.mean(), trace.percentile(95.0), trace.worst()].map(micros);
    hud::panel(canvas, Rect::new(544.0, 16.0, 400.0, 96.0));
    canvas.text("Step and record, microseconds", vec2(559.0, 32.0), 10.0, Align::Left, hud::PAPER);
    let summary = format!("Last {last:.1}  mean {mean:.1}  p95 {usual:.1}  worst {worst:.0}");
    canvas.text(&summary, vec2(559.0, 50.0), 10.0, Align::Left, hud::FAINT);
    for (age, time) in trace.iter().rev().enumerate() {
        let height = 1.0 + 38.0 * (micros(Some(time)) / (2.0 * usual)).min(1.0);
        canvas.rect(928.0 - age as f32 * 3.0, 102.0 - height, 2.0, height, hud::TIME);
    }
}

fn stands(canvas: &mut Canvas, scroll: f32) {
    const SHIRTS: [u32; 5] = [0x8f6a86, 0x9c8a6c, 0x4f7ca4, 0x5c8c8c, 0x8c8cac];
    canvas.sky(rgb(0x27356e), rgb(0xffb08a));
    // Each layer repeats every `spacing` pixels, and further ones scroll more slowly.
    let layer = |speed: f32, spacing: f32| {
        let first = (scroll * speed / spacing) as u32;
        (first..first + (SCREEN.x / spacing) as u32 + 3)
            .map(move |index| (index, (index as f32 - 0.5) * spacing - scroll * speed))
    };
    for (_, x) in layer(0.1, 300.0) {
        canvas.rect(x - 3.0, 140.0, 6.0, 80.0, hud::TROUGH);
        canvas.rounded(Rect::new(x - 27.0, 124.0, 54.0, 26.0), 4.0, hud::TROUGH);
        for lamp in 0..8u8 {
            let offset = vec2(f32::from(lamp % 4), f32::from(lamp / 4)) * 12.0;
            canvas.circle(vec2(x - 18.0, 131.0) + offset, 4.0, rgb(0xfff6d0));
        }
    }
    for row in 0..4 {
        let y = 196.0 + row as f32 * 24.0;
        canvas.rect(0.0, y, SCREEN.x, 40.0, rgb(0x2a2f52).mix(rgb(0x414872), row as f32 / 3.0));
        for (index, x) in layer(0.25 + row as f32 * 0.04, 26.0) {
            let seat = scatter(index * 4 + row);
            if seat < 0.8 {
                let shirt = rgb(SHIRTS[(seat * 100.0) as usize % SHIRTS.len()]);
                canvas.rounded(Rect::new(x - 7.0, y + 13.0, 14.0, 16.0), 4.0, shirt);
                canvas.circle(vec2(x, y + 8.0), 4.5, rgb(0xb89888).mix(rgb(0x6c4c44), seat));
            }
        }
    }
    for (index, x) in layer(0.6, 240.0) {
        let board = rgb(if index % 2 == 0 { 0x1f2547 } else { 0x272e58 });
        canvas.rect(x - 120.0, 292.0, 240.0, 38.0, board);
    }
}

fn hurdle(canvas: &mut Canvas, foot: Vec2, fallen: bool) {
    let up =
        if fallen { vec2(1.0, -0.06) } else { vec2(0.0, -1.0) } * HURDLE_HEIGHT * PIXELS_A_METRE;
    let (far, near) = (foot + vec2(9.0, -22.0), foot + vec2(-9.0, 16.0));
    for post in [far, near] {
        canvas.line(post, post + up.perp() * -0.35, 4.0, hud::TROUGH);
        canvas.line(post, post + up, 4.0, rgb(0xdde2ee));
    }
    for stripe in 0..5u8 {
        let at = |i: u8| far.lerp(near, f32::from(i) / 5.0) + up;
        let color = if stripe % 2 == 0 { hud::PAPER } else { hud::INK };
        canvas.line(at(stripe), at(stripe + 1), 8.0, color);
    }
}

fn athlete(canvas: &mut Canvas, runner: &Runner, x: f32, paint: impl Fn(Color) -> Color) {
    const SKIN: Color = rgb(0xe8b088);
    let effort = (runner.speed / 5.0).min(1.0);
    let phase = if runner.height > 0.0 { 1.3 } else { runner.distance * 2.1 };
    let hip = vec2(x, ANCHOR.y - 50.0 + 4.0 * effort - runner.height * PIXELS_A_METRE);
    let shoulder = hip + vec2(9.0 * effort, -30.0);
    // Angles are measured forward from straight down.
    let reach = |angle: f32, length: f32| vec2(angle.sin(), angle.cos()) * length;
    let limbs = |canvas: &mut Canvas, side: f32, skin: Color| {
        let swing = phase.sin() * side * effort;
        let (thigh, bend) =
            (0.25 * effort + 0.9 * swing, effort * (0.9 + 0.7 * phase.cos() * side));
        let knee = hip + reach(thigh, 25.0);
        let ankle = knee + reach(thigh - bend, 24.0);
        canvas.line(hip, knee, 9.0, paint(skin));
        canvas.line(knee, ankle, 7.0, paint(skin));
        canvas.line(hip, hip.lerp(knee, 0.45), 12.0, paint(hud::INK));
        canvas.line(ankle, ankle + reach(thigh - bend + 1.5, 8.0), 7.0, paint(hud::PAPER));
        let elbow = shoulder + reach(-swing, 17.0);
        canvas.line(shoulder, elbow, 6.5, paint(skin));
        canvas.line(elbow, elbow + reach(0.2 - swing + 1.4 * effort, 16.0), 6.0, paint(skin));
    };
    canvas.ellipse(vec2(x, ANCHOR.y + 3.0), vec2(24.0, 5.0), hud::INK.opacity(0.25));
    limbs(canvas, -1.0, SKIN.mix(hud::INK, 0.25));
    canvas.line(hip.lerp(shoulder, 0.2), shoulder, 17.0, paint(rgb(0xffd23f)));
    let head = shoulder + vec2(2.0 + 3.0 * effort, -17.0);
    canvas.circle(head + vec2(-2.0, -2.0), 10.0, paint(rgb(0x3a2420)));
    canvas.circle(head + vec2(1.0, 1.0), 8.5, paint(SKIN));
    limbs(canvas, 1.0, SKIN);
}
