//! Every element as a dot, with its trail.

use super::axis;
use crate::recording::Recording;
use crate::text::counted;
use crate::window::scene::{Dots, Field, Point, Position, Stage, positions};
use crate::window::theme;
use eframe::egui::{
    Align, Color32, ComboBox, DragValue, Layout, Mesh, Painter, Pos2, Rect, RichText, Role, Shape,
    Stroke, Ui, Vec2, WidgetInfo,
};
use egui_plot::{Plot, PlotBounds, PlotPoint, PlotResponse, PlotTransform};

/// The axes that go across and up.
const PLANES: [(&str, [usize; 2]); 3] = [("x, y", [0, 1]), ("x, z", [0, 2]), ("z, y", [2, 1])];
const MOST_LAYERS_AT_FIRST: usize = 6;
/// How near the pointer must be to a dot to mean it, in pixels.
const REACH: f32 = 10.0;

pub struct Map {
    /// With whether each is shown.
    choices: Vec<(Position, bool)>,
    pub trail_seconds: f64,
    pub pointed: Option<(usize, usize)>,
    plane: usize,
    is_y_down: bool,
    /// It only grows, so that the view holds still as things move.
    seen: PlotBounds,
    is_fitted: bool,
    is_picking: bool,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            choices: Vec::new(),
            trail_seconds: 2.0,
            pointed: None,
            plane: 0,
            is_y_down: false,
            seen: PlotBounds::NOTHING,
            is_fitted: true,
            is_picking: false,
        }
    }
}

impl Map {
    /// Offers the recording's positions. Those that it had before stay as they were.
    pub fn offer(&mut self, recording: &Recording) {
        let choose = |(index, position): (usize, Position)| {
            let known = self.choices.iter().find(|choice| choice.0 == position);
            let is_shown =
                known.map_or(position.is_likely && index < MOST_LAYERS_AT_FIRST, |it| it.1);
            (position, is_shown)
        };
        self.choices = positions(recording).into_iter().enumerate().map(choose).collect();
    }

    pub fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    pub fn layers(&self) -> Vec<Position> {
        self.choices.iter().filter(|choice| choice.1).map(|choice| choice.0.clone()).collect()
    }

    /// Returns the field of a dot that was clicked.
    pub fn show(&mut self, ui: &mut Ui, recording: &Recording, stage: &Stage) -> Option<Field> {
        let layers = &stage.scene.layers;
        ui.horizontal(|ui| self.controls(ui, layers));
        let [across, up] = PLANES[self.plane].1;
        let flat = |point: Point| {
            Some(PlotPoint::new(point[across], point[up])).filter(|it| is_drawable(*it))
        };
        for dots in layers.iter().flat_map(|(_, both)| both) {
            let points =
                dots.now.iter().map(|dot| dot.at).chain(dots.segments.iter().map(|it| it.0));
            points.filter_map(flat).for_each(|point| self.seen.extend_with(&point));
        }
        let shown = self.show_axes(ui);
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Figure, true, "Map"));

        let painter = ui.painter_at(*shown.transform.frame());
        let longest_step = self.seen.width().max(self.seen.height()) * 0.4;
        let canvas = Canvas { painter, transform: shown.transform, flat: &flat, longest_step };
        let count: usize = layers.iter().map(|(_, both)| both[0].now.len()).sum();
        let radius = (6.5 - (count as f32).log10() * 1.3).clamp(1.5, 5.0);
        let mut nearest = (REACH, None);
        for (layer, (_, [first, second])) in layers.iter().enumerate() {
            canvas.draw(second, theme::SECOND_FILE, radius + 1.5);
            canvas.draw(first, theme::series(layer), radius);
            let Some(pointer) = shown.response.hover_pos() else { continue };
            for (index, dot) in first.now.iter().enumerate() {
                let distance = canvas.place(dot.at).map_or(f32::MAX, |at| at.distance(pointer));
                if distance < nearest.0 {
                    nearest = (distance, Some((layer, index)));
                }
            }
        }
        self.point_at(nearest.1, &shown.response, recording, stage)
    }

    /// The view fits all that has been seen, until the user moves it. A double click fits it anew.
    fn show_axes(&mut self, ui: &mut Ui) -> PlotResponse<()> {
        let plot =
            Plot::new("map").data_aspect(1.0).invert_y(self.is_y_down).grid_color(theme::GRID);
        let plot = plot.show_x(false).show_y(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.x_grid_spacer(axis::grid).y_grid_spacer(axis::grid);
        plot.y_axis_min_width(super::plots::AXIS_WIDTH).show(ui, |plot| {
            let (wheel, pinch) = plot.ctx().input(|it| (it.smooth_scroll_delta.y, it.zoom_delta()));
            let is_zoomed = plot.response().hovered() && (wheel != 0.0 || pinch != 1.0);
            if plot.response().double_clicked() {
                self.fit();
            } else if is_zoomed || plot.response().dragged() {
                self.is_fitted = false;
                plot.zoom_bounds_around_hovered([(wheel / 200.0).exp(); 2].into());
            } else if self.is_fitted && self.seen.is_finite() {
                let pixels = plot.response().rect.size().max(Vec2::splat(1.0));
                let pixels = [pixels.x, pixels.y].map(f64::from);
                let scale = (self.seen.width() / pixels[0]).max(self.seen.height() / pixels[1]);
                let [across, up] =
                    pixels.map(|it| it * if scale > 0.0 { scale } else { 0.02 } * 0.55);
                let PlotPoint { x, y } = self.seen.center();
                plot.set_plot_bounds(PlotBounds::from_min_max(
                    [x - across, y - up],
                    [x + across, y + up],
                ));
            }
        })
    }

    fn fit(&mut self) {
        self.seen = PlotBounds::NOTHING;
        self.is_fitted = true;
    }

    fn point_at(
        &mut self,
        dot: Option<(usize, usize)>,
        response: &eframe::egui::Response,
        recording: &Recording,
        stage: &Stage,
    ) -> Option<Field> {
        self.is_picking = dot.is_some() && (self.is_picking || response.clicked());
        // The scene names the dot, once it has been asked to.
        let is_named = std::mem::replace(&mut self.pointed, dot) == dot;
        let field = stage.scene.pointed.as_ref().filter(|_| is_named && dot.is_some())?;
        response
            .clone()
            .on_hover_text_at_pointer(recording.stream(&field.stream)?.name_of(&field.path));
        (stage.is_current() && std::mem::take(&mut self.is_picking)).then(|| field.clone())
    }

    pub fn show_menu(&mut self, ui: &mut Ui) {
        let mut has_changed = false;
        let menu = ComboBox::from_id_salt("layers").selected_text("Positions").height(400.0);
        let menu = menu.show_ui(ui, |ui| {
            for (position, is_shown) in &mut self.choices {
                has_changed |=
                    ui.checkbox(is_shown, RichText::new(&position.name).monospace()).changed();
            }
        });
        theme::name(&menu.response, "Positions");
        if has_changed {
            self.fit();
        }
    }

    fn controls(&mut self, ui: &mut Ui, layers: &[(Position, [Dots; 2])]) {
        self.show_menu(ui);
        let mut has_changed = false;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let seconds = DragValue::new(&mut self.trail_seconds).range(0.0..=10.0).speed(0.05);
            let seconds = ui.add(seconds.max_decimals(1).suffix(" s"));
            seconds.labelled_by(ui.weak("Trails").id);
            ui.checkbox(&mut self.is_y_down, "Flip");
            if layers.iter().any(|(position, _)| position.axes.len() > 2) {
                for (plane, (name, _)) in PLANES.iter().enumerate().rev() {
                    has_changed |= ui.selectable_value(&mut self.plane, plane, *name).changed();
                }
            } else {
                self.plane = 0;
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| legend(ui, layers));
        });
        if has_changed {
            self.fit();
        }
    }
}

fn legend(ui: &mut Ui, layers: &[(Position, [Dots; 2])]) {
    ui.set_clip_rect(ui.max_rect().intersect(ui.clip_rect()));
    for (layer, (position, [dots, _])) in layers.iter().enumerate() {
        let count = if position.field.path.leads_to_many() {
            format!(" ×{}", dots.now.len())
        } else {
            String::new()
        };
        ui.label(
            RichText::new(format!("{}{count}", position.name))
                .monospace()
                .color(theme::series(layer)),
        );
        let lost = dots.now.iter().filter(|dot| !dot.at.iter().all(|it| it.is_finite())).count();
        if lost > 0 {
            ui.colored_label(theme::FAULT, format!("{} at NaN or infinity", counted(lost, "dot")));
        }
    }
}

fn is_drawable(point: PlotPoint) -> bool {
    // Beyond this, the distance between two points could overflow.
    point.x.abs() < 1e150 && point.y.abs() < 1e150
}

struct Canvas<'a> {
    painter: Painter,
    transform: PlotTransform,
    flat: &'a dyn Fn(Point) -> Option<PlotPoint>,
    /// One that goes farther has wrapped round an edge or been put back, and leaves no trail.
    longest_step: f64,
}

impl Canvas<'_> {
    fn place(&self, point: Point) -> Option<Pos2> {
        Some(self.transform.position_from_point(&(self.flat)(point)?)).filter(|it| it.is_finite())
    }

    fn draw(&self, dots: &Dots, colour: Color32, radius: f32) {
        let frame = self.transform.frame().expand(radius);
        let mut trails = Mesh::default();
        trails.reserve_vertices(dots.segments.len() * 6);
        trails.reserve_triangles(dots.segments.len() * 4);
        for &(from, to, age) in &dots.segments {
            if from.iter().zip(to).all(|(from, to)| (from - to).abs() <= self.longest_step)
                && let (Some(from), Some(to)) = (self.place(from), self.place(to))
                && frame.intersects(Rect::from_two_pos(from, to))
            {
                add_stroke(
                    &mut trails,
                    [from, to],
                    radius * 0.4 + 0.4,
                    colour.gamma_multiply(0.8 - 0.7 * age),
                );
            }
        }
        self.painter.add(trails);
        let visible =
            dots.now.iter().filter_map(|dot| self.place(dot.at)).filter(|at| frame.contains(*at));
        self.painter.extend(visible.map(|at| Shape::circle_filled(at, radius, colour)));
        if let Some(at) = dots.focus.and_then(|point| self.place(point)) {
            self.painter.circle_stroke(at, radius + 4.0, Stroke::new(1.5, Color32::WHITE));
        }
    }
}

/// It fades to its edges, which smooths them at a fraction of the cost of a `Shape` for each.
fn add_stroke(mesh: &mut Mesh, [from, to]: [Pos2; 2], half_width: f32, colour: Color32) {
    let side = (to - from).normalized().rot90() * half_width;
    let first = mesh.vertices.len() as u32;
    for end in [from, to] {
        mesh.colored_vertex(end - side, Color32::TRANSPARENT);
        mesh.colored_vertex(end, colour);
        mesh.colored_vertex(end + side, Color32::TRANSPARENT);
    }
    mesh.indices.extend([0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4].map(|corner| first + corner));
}
