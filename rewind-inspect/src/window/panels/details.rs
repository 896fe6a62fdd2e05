//! Bytes by field, and facts about the file.

use crate::recording::Recording;
use crate::text::{counted, printable, shortened};
use crate::window::overview::Overview;
use crate::window::theme;
use eframe::egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui, vec2};
use indicatif::DecimalBytes;

pub fn bytes(ui: &mut Ui, recording: &Recording, overview: &Overview) {
    const ROW_HEIGHT: f32 = 22.0;
    let surveys = recording.streams.iter().zip(overview.surveys());
    let mut fields: Vec<_> =
        surveys.flat_map(|(stream, survey)| survey.bytes_by_field(stream)).collect();
    fields.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    let total: usize = fields.iter().map(|(_, bytes)| bytes).sum();
    let so_far = if overview.is_busy() { " so far" } else { "" };
    ui.weak(format!(
        "{} in {}{so_far}",
        DecimalBytes(total as u64),
        counted(fields.len(), "field")
    ));
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        fields.len(),
        |ui, visible| {
            for (name, bytes) in &fields[visible] {
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                let length = size.x * *bytes as f32 / fields[0].1 as f32;
                let bar = Rect::from_min_size(ui.cursor().min, vec2(length.max(1.0), size.y));
                ui.painter().rect_filled(bar, 3, theme::ACCENT.gamma_multiply(0.22));
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    let share = *bytes as f64 * 100.0 / total as f64;
                    ui.monospace(format!("{} {share:>5.1}% ", DecimalBytes(*bytes as u64)));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(6.0);
                        ui.add(Label::new(RichText::new(name).monospace()).truncate());
                    });
                });
            }
        },
    );
}

pub fn facts(ui: &mut Ui, recording: &Recording, overview: &Overview) {
    let fact = |ui: &mut Ui, heading: &str, text: &str| {
        ui.weak(shortened(printable(heading), 200));
        ui.label(text);
        ui.add_space(6.0);
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        fact(ui, "File", &printable(&recording.path.to_string_lossy()));
        for (key, value) in &recording.metadata {
            fact(ui, key, &shortened(printable(value), 2000));
        }
        for (stream, survey) in recording.streams.iter().zip(overview.surveys()) {
            let samples = counted(survey.samples, "sample");
            let text =
                format!("{samples}, at {} ticks a second,\n{}", stream.clock.0, stream.extent());
            fact(ui, &format!("{} ({})", stream.name, stream.kind.describe()), &text);
        }
    });
}
