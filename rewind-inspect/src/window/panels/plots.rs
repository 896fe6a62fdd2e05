//! Fields over time, one above another.

use super::axis;
use super::bands::{self, Palette};
use crate::clock::seconds_text;
use crate::recording::Recording;
use crate::window::playhead::Playhead;
use crate::window::scene::Field;
use crate::window::theme;
use crate::window::trace::{Picture, Trace, View};
use eframe::egui::{
    Align, Align2, Color32, Context, Layout, Painter, PointerButton, Response, RichText, Role,
    ScrollArea, Shape, Ui, WidgetInfo, pos2,
};
use egui_plot::{GridMark, Plot, PlotBounds, PlotTransform};

pub const AXIS_WIDTH: f32 = 56.0;
const HEADING_HEIGHT: f32 = 24.0;
const BAND_HEIGHT: f32 = 26.0;
const TIME_AXIS_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct Plots {
    plots: Vec<FieldPlot>,
    /// The seconds that are shown, if not all are.
    pub zoom: Option<[f64; 2]>,
}

struct FieldPlot {
    field: Field,
    colour: usize,
    /// Of the first file and the second.
    traces: [Trace; 2],
    palette: Palette,
    is_bands: bool,
}

impl Plots {
    pub fn toggle(&mut self, field: &Field) {
        if self.plots.extract_if(.., |plot| plot.field == *field).count() == 0 {
            let colour = (0..)
                .find(|&colour| self.plots.iter().all(|plot| plot.colour != colour))
                .unwrap_or(0);
            let traces = Default::default();
            self.plots.push(FieldPlot {
                field: field.clone(),
                colour,
                traces,
                palette: Palette::starting_at(colour),
                is_bands: false,
            });
        }
    }

    pub fn colour_of(&self, field: &Field) -> Option<Color32> {
        self.plots.iter().find(|plot| plot.field == *field).map(|plot| theme::series(plot.colour))
    }

    pub fn is_empty(&self) -> bool {
        self.plots.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.plots.iter().flat_map(|plot| &plot.traces).any(Trace::is_busy)
    }

    pub fn keep_up(&mut self, context: &Context, first: &Recording, second: Option<&Recording>) {
        for plot in &mut self.plots {
            let stream = first.stream(&plot.field.stream);
            let streams = [stream, second.and_then(|second| second.counterpart(stream?))];
            for (trace, stream) in plot.traces.iter_mut().zip(streams) {
                match stream {
                    Some(stream) => trace.keep_up(context, stream, &plot.field.path),
                    None => *trace = Trace::default(),
                }
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, recording: &Recording, playhead: &mut Playhead) {
        let seconds = self.zoom.unwrap_or(playhead.extent());
        let count = self.plots.len();
        let bands = self.plots.iter().filter(|plot| plot.is_bands).count();
        let fixed = count as f32 * HEADING_HEIGHT + bands as f32 * BAND_HEIGHT + TIME_AXIS_HEIGHT;
        let line_height =
            ((ui.available_height() - fixed - 2.0) / (count - bands).max(1) as f32).max(48.0);
        let mut closed = None;
        let mut zoom = seconds;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, plot) in self.plots.iter_mut().enumerate() {
                let stream = recording.stream(&plot.field.stream);
                let name = stream.map_or(String::new(), |stream| stream.name_of(&plot.field.path));
                if plot.heading(ui, &name, playhead.seconds()) {
                    closed = Some(plot.field.clone());
                }
                let height = if plot.is_bands { BAND_HEIGHT } else { line_height };
                let (response, transform) =
                    plot.show(ui, seconds, height, index + 1 == count, &name);
                let x = transform.position_from_point_x(playhead.seconds());
                let frame = *transform.frame();
                ui.painter_at(frame).vline(x, frame.y_range(), (1.0, Color32::WHITE));
                steer(ui, &response, &transform, playhead, &mut zoom);
            }
        });
        closed.inspect(|field| self.toggle(field));
        let [from, to] = playhead.extent();
        let width = (zoom[1] - zoom[0]).max(4.0 / f64::from(playhead.clock.0));
        let left = zoom[0].min(to - width).max(from);
        self.zoom = (width < to - from).then_some([left, left + width]);
    }

    pub fn keep_in_view(&mut self, seconds: f64) {
        if let Some([left, right]) =
            self.zoom.filter(|zoom| !(zoom[0]..=zoom[1]).contains(&seconds))
        {
            let half = (right - left) / 2.0;
            self.zoom = Some([seconds - half, seconds + half]);
        }
    }
}

/// A click or a drag moves the playhead, the wheel zooms, and a drag with the other button pans.
fn steer(
    ui: &Ui,
    response: &Response,
    transform: &PlotTransform,
    playhead: &mut Playhead,
    zoom: &mut [f64; 2],
) {
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let at = transform.value_from_position(pointer).x;
    if response.double_clicked() {
        *zoom = playhead.extent();
        return;
    } else if response.clicked() || response.dragged_by(PointerButton::Primary) {
        playhead.jump_to_seconds(at.clamp(zoom[0], zoom[1]));
    }
    let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
    let factor = f64::from((wheel.y / 200.0).exp() * ui.input(|input| input.zoom_delta()));
    let dragged =
        if response.dragged_by(PointerButton::Secondary) { response.drag_delta().x } else { 0.0 };
    let shift = f64::from(wheel.x + dragged) * transform.dvalue_dpos()[0];
    if factor != 1.0 || shift != 0.0 {
        *zoom = zoom.map(|edge| at + (edge - at) / factor - shift);
    }
}

impl FieldPlot {
    /// Returns whether it was closed.
    fn heading(&self, ui: &mut Ui, name: &str, seconds: f64) -> bool {
        let size = [ui.available_width(), HEADING_HEIGHT].into();
        let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(AXIS_WIDTH);
            ui.label(RichText::new(name).monospace().color(theme::series(self.colour)));
            for (trace, colour) in self.traces.iter().zip([theme::TEXT, theme::SECOND_FILE]) {
                if let Some(text) = trace.text_at(seconds) {
                    ui.label(RichText::new(text).monospace().color(colour));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let close = ui.add(
                    eframe::egui::Button::new(RichText::new("×").color(theme::FAINT)).frame(false),
                );
                close.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Close the plot of {name}"))
                });
                close.clicked()
            })
        });
        row.inner.inner
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        seconds: [f64; 2],
        height: f32,
        has_axis: bool,
        name: &str,
    ) -> (Response, PlotTransform) {
        let view = View { seconds, width: f64::from((ui.available_width() - AXIS_WIDTH).max(1.0)) };
        let pictures = self.traces.each_mut().map(|trace| trace.picture(view));
        let heights =
            pictures.iter().flat_map(|picture| &picture.lines).flatten().map(|point| point[1]);
        let range = heights.clone().reduce(f64::min).zip(heights.reduce(f64::max));
        self.is_bands = range.is_none() && (self.is_bands || !pictures[0].bands.is_empty());
        let (low, high) =
            range.map_or((0.0, 1.0), |(low, high)| (low.max(-1e300), high.min(1e300)));
        let margin = if high > low { (high - low) * 0.1 } else { high.abs().max(10.0) * 0.1 };

        let plot = Plot::new(&self.field)
            .height(height + if has_axis { TIME_AXIS_HEIGHT } else { 0.0 })
            .min_size([1.0; 2].into())
            .show_axes([has_axis, true])
            .show_grid([true, false])
            .grid_color(theme::GRID)
            .y_axis_min_width(AXIS_WIDTH)
            .y_axis_formatter(|_, _| String::new())
            .x_axis_formatter(|mark, _| seconds_text(mark.value))
            .x_grid_spacer(|_| {
                let (marks, step_size) =
                    axis::marks(seconds, (seconds[1] - seconds[0]) * 90.0 / view.width);
                marks.map(|value| GridMark { value, step_size }).collect()
            });
        let plot =
            plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false);
        let colours = [theme::series(self.colour), theme::SECOND_FILE];
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [seconds[0], low - margin],
                [seconds[1], high + margin],
            ));
        });
        shown
            .response
            .widget_info(|| WidgetInfo::labeled(Role::Figure, true, spoken(name, pictures[0])));

        let frame = *shown.transform.frame();
        for (picture, colour) in pictures.iter().zip(colours).rev() {
            draw_lines(&ui.painter_at(frame), &shown.transform, picture, colour);
        }
        if range.is_some() {
            draw_extremes(ui.painter(), &shown.transform, [low, high]);
        }
        let lanes = if pictures[1].bands.is_empty() {
            [frame; 2]
        } else {
            frame.split_top_bottom_at_fraction(0.5).into()
        };
        for (picture, lane) in pictures.into_iter().zip(lanes) {
            bands::draw(&ui.painter_at(lane), lane, seconds, picture, &mut self.palette);
        }
        (shown.response, shown.transform)
    }
}

/// What the plot shows, for those who cannot see it.
fn spoken(name: &str, picture: &Picture) -> String {
    let heights = picture.lines.iter().flatten().map(|point| point[1]);
    let mut text = format!("Plot of {name}");
    if let Some((low, high)) = heights.clone().reduce(f64::min).zip(heights.reduce(f64::max)) {
        text += &format!(", from {low} to {high}");
    }
    for (_, label) in picture.bands.iter().take(8) {
        text += &format!(", {label}");
    }
    text + if picture.faults.is_empty() { "" } else { ", with NaN or infinity" }
}

/// Each stretch is a stroke of its own. Joined ones leave notches where the line doubles back.
fn draw_lines(painter: &Painter, transform: &PlotTransform, picture: &Picture, colour: Color32) {
    let place = |&point: &[f64; 2]| transform.position_from_point(&point.into());
    for line in &picture.lines {
        if let [lone] = &line[..] {
            painter.circle_filled(place(lone), 2.0, colour);
        }
        let stroke =
            |ends: &[_]| Shape::line_segment([&ends[0], &ends[1]].map(place), (1.5, colour));
        painter.extend(line.windows(2).map(stroke));
    }
}

/// In a plot this low, they say more than a grid would.
fn draw_extremes(painter: &Painter, transform: &PlotTransform, [low, high]: [f64; 2]) {
    let frame = transform.frame();
    for value in [low].into_iter().chain((high > low).then_some(high)) {
        let at = pos2(frame.left() - 6.0, transform.position_from_point_y(value));
        let text = axis::number_text(value);
        painter.hline(at.x + 3.0..=frame.left(), at.y, (1.0, theme::FAINT));
        painter.text(at, Align2::RIGHT_CENTER, text, theme::small(), theme::FAINT);
    }
}
