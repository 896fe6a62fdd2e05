//! The whole recording from left to right, with what happened marked on it.

use super::axis;
use crate::clock::seconds_text;
use crate::recording::Recording;
use crate::window::overview::Overview;
use crate::window::playhead::Playhead;
use crate::window::theme;
use eframe::egui::{
    Align2, Color32, Rangef, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, remap, vec2,
};
use rewind::Time;

/// How near the pointer must be to a mark to mean it, in pixels.
const REACH: f32 = 4.0;

/// One kind of thing that happened.
pub struct Marks {
    pub name: &'static str,
    pub colour: Color32,
    pub times: Vec<Time>,
    /// Several may share a time.
    pub count: usize,
    /// The part of the bar's height that they take.
    lane: Rangef,
}

pub fn marks(
    recording: &Recording,
    overview: &Overview,
    playhead: &Playhead,
    is_live: bool,
) -> [Marks; 4] {
    let mut cuts = Vec::new();
    let mut events = Vec::new();
    for (stream, survey) in recording.streams.iter().zip(overview.surveys()) {
        let on_playhead = |&time: &Time| playhead.clock.convert(time, stream.clock);
        cuts.extend(survey.cuts.iter().map(on_playhead));
        events.extend(survey.events.iter().map(on_playhead));
    }
    // Tracks are cut together.
    cuts.sort();
    cuts.dedup();
    let resumes =
        recording.branches.iter().map(|it| playhead.clock.convert(it.from, it.clock)).collect();
    let end = recording.end(playhead.clock);
    let damage = end.filter(|_| recording.damage.is_some() && !is_live).into_iter().collect();
    let marks = |name, colour, times: Vec<Time>, [top, bottom]: [f32; 2]| Marks {
        name,
        colour,
        count: times.len(),
        times,
        lane: Rangef::new(top, bottom),
    };
    let count = overview.surveys().fold(0_usize, |sum, it| sum.saturating_add(it.event_count));
    [
        Marks { count, ..marks("event", theme::WORD, events, [0.6, 1.0]) },
        marks("cut", theme::CHANGED, cuts, [0.0, 1.0]),
        marks("resume", theme::RESUME, resumes, [0.0, 0.5]),
        marks("damaged end", theme::FAULT, damage, [-0.2, 1.2]),
    ]
}

/// `zoom` is the seconds that the plots show, if that is not all.
pub fn show(ui: &mut Ui, playhead: &mut Playhead, marks: &[Marks], zoom: Option<[f64; 2]>) {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, playhead.seconds(), "Time"));
    let bar = Rect::from_min_size(whole.min + vec2(6.0, 8.0), vec2(whole.width() - 12.0, 20.0));
    let clock = playhead.clock;
    let [from, to] = playhead.extent();
    let pixels = f64::from(bar.left())..=f64::from(bar.right());
    let x_of = |seconds: f64| remap(seconds, from..=to, pixels.clone()) as f32;
    let painter = ui.painter_at(whole);

    painter.rect_filled(bar, 3, theme::CANVAS);
    painter.rect_filled(
        bar.with_max_x(x_of(playhead.seconds())),
        3,
        theme::ACCENT.gamma_multiply(0.22),
    );
    if let Some([left, right]) = zoom {
        painter.hline(
            x_of(left) - 1.0..=x_of(right) + 1.0,
            bar.bottom() + 1.0,
            Stroke::new(2.0, theme::TEXT),
        );
    }
    for seconds in axis::marks([from, to], (to - from) * 90.0 / f64::from(bar.width().max(1.0))).0 {
        let x = x_of(seconds);
        painter.vline(x, bar.bottom()..=bar.bottom() + 4.0, Stroke::new(1.0, theme::GRID));
        let at = pos2(
            x.clamp(whole.left() + 10.0, (whole.right() - 16.0).max(whole.left() + 10.0)),
            bar.bottom() + 4.0,
        );
        painter.text(at, Align2::CENTER_TOP, seconds_text(seconds), theme::small(), theme::FAINT);
    }

    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let mut nearest = (REACH, None);
    for kind in marks {
        let height =
            bar.top() + bar.height() * kind.lane.min..=bar.top() + bar.height() * kind.lane.max;
        let mut last_pixel = None;
        for &time in &kind.times {
            let x = x_of(clock.seconds(time));
            if last_pixel.replace(x as i32) != Some(x as i32) {
                painter.vline(x, height.clone(), Stroke::new(2.0, kind.colour));
            }
            if let Some(distance) = pointer.map(|it| (it.x - x).abs()).filter(|&it| it <= nearest.0)
            {
                nearest = (distance, Some((kind.name, time)));
            }
        }
    }

    let x = x_of(playhead.seconds());
    painter.vline(x, whole.top()..=bar.bottom() + 2.0, Stroke::new(2.0, Color32::WHITE));
    let handle = vec![pos2(x - 6.0, whole.top()), pos2(x + 6.0, whole.top()), pos2(x, bar.top())];
    painter.add(Shape::convex_polygon(handle, Color32::WHITE, Stroke::NONE));

    let Some(pointer) = pointer else { return };
    let seconds = remap(pointer.x.into(), pixels, from..=to).clamp(from, to);
    match nearest.1 {
        Some((_, time)) if response.clicked() => playhead.jump(time),
        _ if response.clicked() || response.is_pointer_button_down_on() => {
            playhead.jump_to_seconds(seconds)
        }
        Some((name, time)) => {
            _ = response.on_hover_text_at_pointer(format!("{name} at {}", clock.describe(time)))
        }
        None => _ = response.on_hover_text_at_pointer(seconds_text(seconds)),
    }
}
