//! How things look, and are read out.

use eframe::egui::{
    Color32, Context, CornerRadius, FontId, Frame, Response, Stroke, TextStyle, Theme, vec2,
};

pub const CANVAS: Color32 = Color32::from_rgb(0x10, 0x13, 0x19);
pub const PANEL: Color32 = Color32::from_rgb(0x18, 0x1c, 0x25);
pub const RAISED: Color32 = Color32::from_rgb(0x27, 0x2d, 0x3b);
pub const GRID: Color32 = Color32::from_rgb(0x39, 0x42, 0x55);
pub const TEXT: Color32 = Color32::from_rgb(0xdc, 0xe1, 0xeb);
pub const FAINT: Color32 = Color32::from_rgb(0x8d, 0x97, 0xab);
pub const ACCENT: Color32 = Color32::from_rgb(0x5a, 0xb4, 0xff);
pub const WORD: Color32 = Color32::from_rgb(0x8f, 0xdc, 0xa4);
pub const CHANGED: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
pub const SECOND_FILE: Color32 = Color32::from_rgb(0xff, 0x92, 0x4c);
pub const RESUME: Color32 = Color32::from_rgb(0xc4, 0x9b, 0xff);
pub const FAULT: Color32 = Color32::from_rgb(0xff, 0x5d, 0x6e);

/// For the nth plot, layer or variant. None is like the second file's colour, or a fault's.
pub fn series(index: usize) -> Color32 {
    const SERIES: [Color32; 7] = [
        ACCENT,
        WORD,
        RESUME,
        CHANGED,
        Color32::from_rgb(0x4f, 0xd8, 0xd4),
        Color32::from_rgb(0xf2, 0x9d, 0xd5),
        Color32::from_rgb(0xb9, 0xc4, 0xd8),
    ];
    SERIES[index % SERIES.len()]
}

pub fn small() -> FontId {
    FontId::proportional(12.0)
}

pub fn mono() -> FontId {
    FontId::monospace(12.5)
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(vec2(10.0, 8.0))
}

/// For a screen reader, where the screen has no label.
pub fn name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Monospace, mono());
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = CANVAS;
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = ACCENT.gamma_multiply(0.35);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, GRID),
            (&mut widgets.active, GRID),
            (&mut widgets.open, GRID),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}
