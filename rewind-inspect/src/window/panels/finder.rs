//! Jumps to the first tick that meets a condition, or at which two files differ.

use crate::compare::compare;
use crate::cursor::Stretch;
use crate::found::Found;
use crate::search::Condition;
use crate::text::printable;
use crate::value::differences::Tolerance;
use crate::window::playhead::Playhead;
use crate::window::theme;
use crate::window::work::{Job, Snapshot};
use eframe::egui::{
    Context, Key, Label, Modifiers, ProgressBar, RichText, Role, TextEdit, TextStyle, Ui,
    WidgetInfo, vec2,
};
use rewind::{Span, Time};
use std::time::Duration;

#[derive(Default)]
pub struct Finder {
    condition: String,
    job: Option<Job<Outcome>>,
    notice: Option<Result<String, String>>,
}

struct Outcome {
    found: Option<Found>,
    notice: String,
}

impl Finder {
    /// It is laid out from right to left.
    pub fn show(&mut self, ui: &mut Ui, recording: &Snapshot, playhead: &Playhead) {
        let wants_next = ui.button("Next").on_hover_text("The first after the playhead").clicked();
        let wants_first =
            ui.button("Find").on_hover_text("The first in the file (Enter)").clicked();
        let edit = TextEdit::singleline(&mut self.condition)
            .font(TextStyle::Monospace)
            .margin(vec2(6.0, 4.0));
        let is_alone = recording.streams.iter().all(|stream| stream.is_alone);
        let hint = if is_alone { "nan, or player.hp < 0" } else { "nan, or track.player.hp < 0" };
        let edit = ui.add(edit.hint_text(hint).desired_width(250.0));
        edit.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Condition"));
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            edit.request_focus();
        }
        let is_entered = edit.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !(wants_next || wants_first || is_entered) {
            return;
        }
        // Far less than the gap between any two samples.
        let after = playhead.time + Span::ticks(1) * 1e-6;
        let from = if wants_next { after } else { Time::ZERO };
        let clock = playhead.clock;
        let recording = recording.clone();
        let condition = self.condition.clone();
        self.job = Some(Job::start(ui.ctx(), move |progress| {
            let range = |own: crate::clock::Clock| own.convert(from, clock)..=Time::MAX;
            let found = Condition::parse(&recording, &condition)?.first(range, progress)?;
            let notice =
                found.as_ref().map_or("Not found".into(), |found| describe("Found", found, " ="));
            Ok(Outcome { found, notice })
        }));
    }

    pub fn find_difference(&mut self, context: &Context, first: Snapshot, second: Snapshot) {
        self.job = Some(Job::start(context, move |progress| {
            let comparison =
                compare([&first, &second], Stretch::default(), Tolerance(None), progress)?;
            let notice = match &comparison.first {
                Some(found) => describe("They first differ", found, ":"),
                None if comparison.is_equal() => "The files are equal".into(),
                None => format!("No value differs, but {}", comparison.gaps.join("; ")),
            };
            Ok(Outcome { found: comparison.first, notice })
        }));
    }

    pub fn take_found(&mut self) -> Option<Found> {
        let outcome = Job::finished(&mut self.job)?;
        self.notice =
            Some(outcome.as_ref().map(|it| it.notice.clone()).map_err(|it| format!("{it:#}")));
        outcome.ok()?.found
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn show_notice(&mut self, ui: &mut Ui) {
        if self.job.is_none() && self.notice.is_none() {
            return;
        }
        ui.horizontal(|ui| {
            if ui.small_button(if self.job.is_some() { "Stop" } else { "Dismiss" }).clicked() {
                self.job = None;
                self.notice = None;
            }
            if let Some(job) = &self.job {
                ui.add(ProgressBar::new(job.fraction_done()).desired_height(8.0));
                ui.ctx().request_repaint_after(Duration::from_millis(50));
            } else if let Some(notice) = &self.notice {
                let (Ok(text) | Err(text)) = notice;
                let colour = if notice.is_ok() { theme::TEXT } else { theme::FAULT };
                ui.add(
                    Label::new(RichText::new(printable(text)).color(colour).monospace()).truncate(),
                );
            }
        });
    }
}

fn describe(lead: &str, found: &Found, separator: &str) -> String {
    let first = &found.matches[0];
    let more = match found.matches.len() - 1 + found.unnamed {
        0 => String::new(),
        more => format!(", and {more} more"),
    };
    format!(
        "{lead} at {}: {}{separator} {}{more}",
        found.clock.describe(found.time),
        first.name,
        first.text
    )
}
