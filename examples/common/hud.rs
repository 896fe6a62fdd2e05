//! What is drawn over every game.

use super::{Align, Binding, Canvas, Color, Key, Keys, SCREEN, TICK_RATE, rgb};
use macroquad::math::{Rect, Vec2, vec2};
use rewind::{Span, Time};

pub const INK: Color = rgb(0x171a2e);
pub const PAPER: Color = rgb(0xf6f3ea);
pub const FAINT: Color = rgb(0x9aa1c4);
pub const TROUGH: Color = rgb(0x343a5c);
/// The colour of everything to do with moving time.
pub const TIME: Color = rgb(0x5fd4ff);

/// Draws the strip along the bottom, and returns the height of its middle.
fn strip(canvas: &mut Canvas) -> f32 {
    canvas.rect(0.0, SCREEN.y - 36.0, SCREEN.x, 36.0, INK);
    SCREEN.y - 18.0
}

pub(super) fn caption(canvas: &mut Canvas, text: &str) {
    let middle = strip(canvas);
    canvas.text(text, vec2(SCREEN.x / 2.0, middle + 2.0), 17.0, Align::Centre, PAPER);
}

/// Lists the keys, and lights those that are held.
pub(super) fn keys(canvas: &mut Canvas, bindings: &[Binding], keyboard: &Keys) {
    const LETTER: f32 = 11.0;
    let middle = strip(canvas);
    let mut x = 16.0;
    for &(keys, action) in bindings {
        for &key in keys {
            let name = key_name(key);
            let cap = Rect::new(x, middle - 11.0, Canvas::text_width(&name, LETTER) + 16.0, 22.0);
            let (fill, ink) = if keyboard.held(key) { (TIME, INK) } else { (TROUGH, PAPER) };
            canvas.rounded(cap, 5.0, fill);
            canvas.text(&name, cap.center(), LETTER, Align::Centre, ink);
            x += cap.w + 4.0;
        }
        canvas.text(action, vec2(x + 6.0, middle), LETTER, Align::Left, FAINT);
        x += Canvas::text_width(action, LETTER) + 34.0;
    }
}

fn key_name(key: Key) -> String {
    match key {
        Key::Left => "←".into(),
        Key::Right => "→".into(),
        Key::Up => "↑".into(),
        Key::Down => "↓".into(),
        other => format!("{other:?}"),
    }
}

pub fn panel(canvas: &mut Canvas, area: Rect) {
    canvas.rounded(area, 9.0, INK);
}

/// A bar that is bright up to `filled` and dim from there to `dim`, both in `0..=1`.
pub fn bar(canvas: &mut Canvas, area: Rect, filled: f32, dim: f32) {
    for (share, color) in [(1.0, TROUGH), (dim, TROUGH.mix(TIME, 0.3)), (filled, TIME)] {
        let w = area.w * share.min(1.0);
        canvas.rounded(Rect { w, ..area }, area.h.min(w) / 2.0, color);
    }
}

/// How much of a history lies on each side of the playhead.
pub struct Gauge {
    behind: Span,
    ahead: Span,
    capacity: Span,
}

impl Gauge {
    /// The bar stands for `capacity`, or for all that is held if that is more.
    pub fn new(oldest: Time, playhead: Time, newest: Time, capacity: Span) -> Self {
        let capacity = capacity.max(newest - oldest);
        Self { behind: playhead - oldest, ahead: newest - playhead, capacity }
    }
}

/// The panel at the top left: a bar of the history that is left, and a note on its size.
pub fn history(canvas: &mut Canvas, gauge: &Gauge, note: &str) {
    let share = |span: Span| (span.as_ticks() / gauge.capacity.as_ticks()) as f32;
    panel(canvas, Rect::new(16.0, 16.0, 340.0, 56.0));
    let area = Rect::new(30.0, 29.0, 240.0, 10.0);
    bar(canvas, area, share(gauge.behind), share(gauge.behind + gauge.ahead));
    canvas.text(&duration(gauge.behind), vec2(342.0, 34.0), 12.0, Align::Right, PAPER);
    canvas.text(note, vec2(31.0, 55.0), 11.0, Align::Left, FAINT);
}

/// Washes the scene in blue and shows the rewind icon, with a label beside it.
pub fn rewinding(canvas: &mut Canvas, label: &str) {
    canvas.tint(rgb(0x2060f0), 0.26);
    let width = Canvas::text_width(label, 18.0) + 104.0;
    let area = Rect::new(SCREEN.x / 2.0 - 96.0, 16.0, width, 56.0);
    panel(canvas, area);
    for offset in [16.0, 42.0] {
        let tip = vec2(area.x + offset, area.center().y);
        canvas.polygon([tip, tip + vec2(26.0, -16.0), tip + vec2(26.0, 16.0)], TIME);
    }
    canvas.text(label, vec2(area.x + 85.0, area.center().y), 18.0, Align::Left, PAPER);
}

/// A line of text on its own panel.
pub fn banner(canvas: &mut Canvas, text: &str, centre: Vec2) {
    let size = vec2(Canvas::text_width(text, 16.0) + 40.0, 44.0);
    let corner = centre - size / 2.0;
    panel(canvas, Rect::new(corner.x, corner.y, size.x, size.y));
    canvas.text(text, centre, 16.0, Align::Centre, PAPER);
}

pub fn duration(span: Span) -> String {
    format!("{:.1} s", span.as_ticks() / f64::from(TICK_RATE))
}

pub fn size(bytes: usize) -> String {
    match bytes {
        ..10_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        10_000..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
