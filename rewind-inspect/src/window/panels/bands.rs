//! The stretches of a plot in which an enum, a flag or a fault holds.

use crate::window::theme;
use crate::window::trace::Picture;
use eframe::egui::{Align2, Color32, Painter, Rangef, Rect, pos2, remap};
use std::sync::Arc;

/// Gives each label a colour, in the order that they are first drawn.
pub struct Palette {
    labels: Vec<Arc<str>>,
    first_colour: usize,
}

impl Palette {
    pub fn starting_at(first_colour: usize) -> Self {
        Self { labels: Vec::new(), first_colour }
    }

    /// For the band, and for its text.
    fn colours(&mut self, label: &Arc<str>) -> [Color32; 2] {
        const MOST_LABELS: usize = 64;
        if &**label == "false" {
            return [theme::RAISED, theme::FAINT];
        }
        let known = self.labels.iter().position(|known| known == label);
        let index = known.unwrap_or(self.labels.len());
        if known.is_none() && index < MOST_LABELS {
            self.labels.push(label.clone());
        }
        let colour = theme::series(self.first_colour + index);
        [theme::CANVAS.lerp_to_gamma(colour, 0.75), Color32::BLACK]
    }
}

pub fn draw(
    painter: &Painter,
    lane: Rect,
    [start, end]: [f64; 2],
    picture: &Picture,
    palette: &mut Palette,
) {
    let pixels = f64::from(lane.left())..=f64::from(lane.right());
    let x_of = |time: f64| remap(time.clamp(start, end), start..=end, pixels.clone()) as f32;
    // Nothing is too brief to see.
    let rect_of = |[from, to]: [f64; 2]| {
        let across = Rangef::new(x_of(from), x_of(to).max(x_of(from) + 1.5));
        Rect::from_x_y_ranges(across, lane.y_range())
    };
    for (span, label) in &picture.bands {
        let [fill, ink] = palette.colours(label);
        let rect = rect_of(*span);
        painter.rect_filled(rect, 0, fill);
        if rect.width() > 8.0 + 6.5 * label.chars().count() as f32 {
            let at = pos2(rect.left() + 4.0, rect.center().y);
            painter.text(at, Align2::LEFT_CENTER, label, theme::small(), ink);
        }
    }
    for span in picture.faults.iter().filter(|span| span[1] >= start && span[0] <= end) {
        let rect = rect_of(*span);
        painter.rect_filled(rect, 0, theme::FAULT.gamma_multiply(0.22));
        painter.vline(rect.left(), rect.y_range(), (1.5, theme::FAULT));
    }
}
