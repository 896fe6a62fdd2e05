//! Play, pause, steps and speed, by button and by key.

use super::time_bar::Marks;
use crate::text::counted;
use crate::window::playhead::{Playhead, SPEEDS};
use crate::window::theme;
use Glyph::{Arrow, Bar};
use eframe::egui::{
    Align, Button, ComboBox, Context, Key, Layout, Modifiers, RichText, Role, Shape, Stroke, Ui,
    WidgetInfo, vec2,
};
use rewind::Span;

pub fn obey_keys(context: &Context, playhead: &mut Playhead) {
    if context.text_edit_focused() {
        return;
    }
    let second = Span::ticks(playhead.clock.0.into());
    context.input_mut(|input| {
        // With shift first, as a key without it matches both.
        for (key, way) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
            for _ in 0..input.count_and_consume_key(Modifiers::SHIFT, key) {
                playhead.jump(playhead.shown_time() + second * f64::from(way));
            }
            for _ in 0..input.count_and_consume_key(Modifiers::NONE, key) {
                playhead.step(way);
            }
        }
        for key in [Key::Space, Key::Home, Key::End, Key::ArrowUp, Key::ArrowDown] {
            for _ in 0..input.count_and_consume_key(Modifiers::NONE, key) {
                match key {
                    Key::Space => playhead.toggle(),
                    Key::Home => playhead.jump(playhead.oldest),
                    Key::End => playhead.jump(playhead.newest),
                    Key::ArrowUp => playhead.change_speed(1),
                    _ => playhead.change_speed(-1),
                }
            }
        }
    });
}

pub fn show(ui: &mut Ui, playhead: &mut Playhead, marks: &[Marks]) {
    ui.horizontal(|ui| {
        if button(ui, &[Bar(-6.0), Arrow(5.0, -4.0)], "To the start", "Home") {
            playhead.jump(playhead.oldest);
        }
        if button(ui, &[Arrow(1.0, -6.0), Bar(4.0)], "Step back", "Left") {
            playhead.step(-1);
        }
        let (icon, name): (&[_], _) = match playhead.is_playing {
            true => (&[Bar(-4.0), Bar(-2.0), Bar(2.0), Bar(4.0)], "Pause"),
            false => (&[Arrow(-4.0, 6.0)], "Play"),
        };
        if button(ui, icon, name, "Space") {
            playhead.toggle();
        }
        if button(ui, &[Bar(-4.0), Arrow(-1.0, 6.0)], "Step on", "Right") {
            playhead.step(1);
        }
        if button(ui, &[Arrow(-5.0, 4.0), Bar(6.0)], "To the end", "End") {
            playhead.jump(playhead.newest);
        }
        let speeds = ComboBox::from_id_salt("speed").width(60.0).height(300.0);
        let speeds = speeds.selected_text(format!("{}×", playhead.speed)).show_ui(ui, |ui| {
            for speed in SPEEDS.into_iter().rev() {
                ui.selectable_value(&mut playhead.speed, speed, format!("{speed}×"));
            }
        });
        theme::name(&speeds.response.on_hover_text("Speed (Up, Down)"), "Speed");
        ui.add_space(8.0);
        ui.label(
            RichText::new(playhead.clock.describe(playhead.shown_time())).monospace().size(14.0),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for kind in marks.iter().rev().filter(|kind| !kind.times.is_empty()) {
                ui.label(
                    RichText::new(counted(kind.count, kind.name))
                        .color(kind.colour)
                        .font(theme::small()),
                );
                ui.add_space(6.0);
            }
        });
    });
}

/// A part of an icon, by its distance from the middle. The toolkit's own fonts lack these icons.
enum Glyph {
    Bar(f32),
    /// From its base to its tip.
    Arrow(f32, f32),
}

fn button(ui: &mut Ui, icon: &[Glyph], name: &str, key: &str) -> bool {
    let response = ui.add(Button::new("").min_size(vec2(32.0, 24.0)));
    let at = |x, y| response.rect.center() + vec2(x, y);
    ui.painter().extend(icon.iter().map(|glyph| match *glyph {
        Bar(x) => Shape::line_segment([at(x, -5.5), at(x, 5.5)], (2.0, theme::TEXT)),
        Arrow(base, tip) => Shape::convex_polygon(
            vec![at(base, -5.5), at(tip, 0.0), at(base, 5.5)],
            theme::TEXT,
            Stroke::NONE,
        ),
    }));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.on_hover_text(format!("{name} ({key})")).clicked()
}
