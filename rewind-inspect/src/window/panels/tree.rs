//! The state at the playhead.

use super::plots::Plots;
use crate::recording::Recording;
use crate::window::scene::{Field, Outline, Row, Stage, Tone};
use crate::window::theme;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, TextEdit, TextFormat,
    Ui, WidgetInfo, pos2, vec2,
};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 13.0;

#[derive(Default)]
pub struct Tree {
    pub outline: Outline,
    must_scroll: bool,
}

impl Tree {
    /// Opens the way to a field, and scrolls to it.
    pub fn reveal(&mut self, field: Field) {
        let is_on_the_way =
            |way: &Field| way.stream == field.stream && field.path.0.starts_with(&way.path.0);
        self.outline.toggled.retain(|id, _| !is_on_the_way(&id.field));
        self.outline.search.clear();
        self.outline.focus = Some(field);
        self.must_scroll = true;
    }

    pub fn show(&mut self, ui: &mut Ui, recording: &Recording, stage: &Stage, plots: &mut Plots) {
        let search =
            TextEdit::singleline(&mut self.outline.search).hint_text("Search names and values");
        let search = ui.add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)));
        search.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search"));
        let rows = &stage.scene.rows;
        if rows.is_empty() && stage.is_current() && !self.outline.search.trim().is_empty() {
            ui.weak("Nothing matches.");
        }
        if stage.is_stale(ui.ctx()) {
            ui.multiply_opacity(0.4);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if self.must_scroll && stage.is_current() {
            self.must_scroll = false;
            if let Some(index) = rows.iter().position(|row| self.is_focus(row)) {
                area = area.vertical_scroll_offset(
                    (index as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0),
                );
            }
        }
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let Some(stream) = recording.stream(&row.id.field.stream) else { continue };
                let name = stream.name_of(&row.id.field.path);
                let response = draw(ui, row, self.is_focus(row), plots.colour_of(&row.id.field));
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken(row, &name)));
                self.respond(&response, row, name, plots);
            }
        });
    }

    fn is_focus(&self, row: &Row) -> bool {
        row.id.group.is_none() && self.outline.focus.as_ref() == Some(&row.id.field)
    }

    fn respond(&mut self, response: &Response, row: &Row, name: String, plots: &mut Plots) {
        // An enum with fields can be both opened and plotted, so its arrow opens it.
        let is_on_arrow =
            response.interact_pointer_pos().is_some_and(|it| it.x < text_start(response.rect, row));
        match row.is_open {
            _ if !response.clicked() => {}
            Some(is_open) if is_on_arrow || row.tone == Tone::Summary => {
                self.outline.toggled.insert(row.id.clone(), !is_open);
            }
            _ if row.can_plot => plots.toggle(&row.id.field),
            _ => {}
        }
        response.context_menu(|ui| {
            if row.can_plot
                && ui
                    .button(if row.tone == Tone::Summary { "Plot its length" } else { "Plot" })
                    .clicked()
            {
                plots.toggle(&row.id.field);
            }
            for (action, text) in [("Copy the path", &name), ("Copy the value", &row.text)] {
                if ui.button(action).clicked() {
                    ui.copy_text(text.clone());
                }
            }
        });
        response.clone().on_hover_text(spoken(row, &name));
    }
}

/// All that the row says, in colour or in words.
fn spoken(row: &Row, name: &str) -> String {
    let mut text =
        if row.id.group.is_some() { format!("{name}{}", row.label) } else { name.into() };
    if !row.text.is_empty() {
        text += &format!(" = {}", row.text);
    }
    if row.has_changed {
        text += ", changed";
    }
    match row.other_text.as_deref() {
        Some("") => text + ", differs in the second file",
        Some(other) => text + &format!(", {other} in the second file"),
        None => text,
    }
}

fn text_start(rect: Rect, row: &Row) -> f32 {
    rect.left() + 20.0 + row.depth as f32 * INDENT
}

fn draw(ui: &mut Ui, row: &Row, is_focus: bool, plotted: Option<Color32>) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let painter = ui.painter_at(rect);
    if is_focus {
        painter.rect_filled(rect, 3, ui.visuals().selection.bg_fill);
    } else if response.hovered() {
        painter.rect_filled(rect, 3, theme::RAISED);
    }
    if row.has_changed {
        painter.vline(
            rect.left() + 1.0,
            rect.y_range().shrink(3.0),
            Stroke::new(2.0, theme::CHANGED),
        );
    }
    let start = text_start(rect, row);
    let marker = pos2(start - 9.0, rect.center().y);
    match (row.is_open, plotted) {
        (Some(is_open), _) => {
            let corners = [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)];
            let corners =
                corners.map(|corner| marker + if is_open { -corner.rot90() } else { corner });
            painter.add(Shape::convex_polygon(
                corners.into(),
                plotted.unwrap_or(theme::FAINT),
                Stroke::NONE,
            ));
        }
        (None, Some(colour)) => _ = painter.circle_filled(marker, 3.5, colour),
        (None, None) => {}
    }

    let colour = match row.tone {
        Tone::Fault => theme::FAULT,
        Tone::Summary => theme::FAINT,
        _ if row.has_changed => theme::CHANGED,
        Tone::Number => theme::ACCENT,
        Tone::Word => theme::WORD,
    };
    let mut job = LayoutJob {
        wrap: TextWrapping::truncate_at_width(rect.right() - start),
        ..LayoutJob::default()
    };
    job.append(&row.label, 0.0, TextFormat::simple(theme::mono(), theme::TEXT));
    if row.other_text.as_deref() == Some("") {
        job.append("≠", 6.0, TextFormat::simple(theme::mono(), theme::SECOND_FILE));
    }
    job.append(&row.text, 10.0, TextFormat::simple(theme::mono(), colour));
    if let Some(other) = &row.other_text {
        job.append(other, 10.0, TextFormat::simple(theme::mono(), theme::SECOND_FILE));
    }
    let text = painter.layout_job(job);
    let corner = Align2::LEFT_CENTER.anchor_size(pos2(start, rect.center().y), text.size()).min;
    painter.galley(corner, text, theme::TEXT);
    response
}
