//! One open file, with everything that is shown of it.

use super::overview::Overview;
use super::panels::{
    details, finder::Finder, map::Map, plots::Plots, time_bar, transport, tree::Tree,
};
use super::playhead::Playhead;
use super::scene::{Field, Request, Stage};
use super::theme;
use super::work::{Snapshot, Source};
use crate::text::printable;
use eframe::egui::{
    Align, CentralPanel, ComboBox, Context, Layout, Panel, RichText, ScrollArea, Ui,
};
use std::path::PathBuf;

pub struct Session {
    pub first: Source,
    pub second: Option<Source>,
    /// What the map's choices were taken from.
    known: Option<Snapshot>,
    playhead: Playhead,
    stage: Stage,
    overview: Overview,
    tab: Tab,
    tree: Tree,
    map: Map,
    plots: Plots,
    finder: Finder,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    State,
    Bytes,
    Info,
}

impl Session {
    pub fn open(context: &Context, path: PathBuf, follow: bool) -> Self {
        Self {
            first: Source::open(context, path, follow),
            second: None,
            known: None,
            playhead: Playhead::default(),
            stage: Stage::new(context),
            overview: Overview::default(),
            tab: Tab::State,
            tree: Tree::default(),
            map: Map::default(),
            plots: Plots::default(),
            finder: Finder::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.first.is_busy()
            || self.second.as_ref().is_some_and(Source::is_busy)
            || self.stage.is_busy()
            || self.overview.is_busy()
            || self.plots.is_busy()
            || self.finder.is_busy()
            || self.playhead.steps != 0
    }

    /// The first file, if there is anything in it to show.
    pub fn recording(&self) -> Option<Snapshot> {
        self.first.recording.clone().filter(|recording| !recording.streams.is_empty())
    }

    fn second_recording(&self) -> Option<Snapshot> {
        self.second.as_ref()?.recording.clone()
    }

    /// Takes in what the other threads have done, before anything is drawn.
    pub fn begin_frame(&mut self, context: &Context) {
        self.second.iter_mut().chain([&mut self.first]).for_each(Source::keep_up);
        self.stage.keep_up();
        let Some(first) = self.recording() else { return };
        if self.known.replace(first.clone()).as_ref() != Some(&first) {
            self.map.offer(&first);
        }
        let second = self.second_recording();
        let before = self.playhead.time;
        self.playhead.cover(&first, second.as_deref(), self.first.wish.follow);
        self.playhead.advance(context.input(|input| input.stable_dt).min(0.1).into(), &self.stage);
        transport::obey_keys(context, &mut self.playhead);
        if let Some(mut found) = self.finder.take_found() {
            self.playhead.jump(found.time_on(self.playhead.clock));
            let found = found.matches.swap_remove(0);
            self.reveal(Field { stream: found.stream, path: found.path });
        }
        if self.playhead.time != before {
            self.plots.keep_in_view(self.playhead.seconds());
        }
        self.ask_for_work(context);
    }

    /// Starts on whatever the user has asked for.
    pub fn ask_for_work(&mut self, context: &Context) {
        self.first.send_wish();
        let Some(first) = self.recording() else { return };
        let second = self.second_recording();
        self.overview.keep_up(context, &first);
        self.plots.keep_up(context, &first, second.as_deref());
        self.stage.ask(Request {
            first,
            second,
            time: self.playhead.time,
            clock: self.playhead.clock,
            is_playing: self.playhead.is_playing,
            outline: self.tree.outline.clone(),
            layers: self.map.layers(),
            trail_seconds: self.map.trail_seconds,
            pointed: self.map.pointed,
        });
        if self.playhead.is_playing || self.playhead.steps != 0 {
            context.request_repaint();
        }
    }

    fn reveal(&mut self, field: Field) {
        self.tab = Tab::State;
        self.tree.reveal(field);
    }

    /// Its part of the bar at the top.
    pub fn show_controls(&mut self, ui: &mut Ui, recording: &Snapshot) {
        ui.label(RichText::new(recording.file_name()).strong());
        if let Some(second) = self.second_recording() {
            ui.colored_label(theme::SECOND_FILE, second.file_name());
            if ui.button("First difference").clicked() {
                self.finder.find_difference(ui.ctx(), recording.clone(), second);
            }
        }
        if self.second.is_some() && ui.button("Stop comparing").clicked() {
            self.second = None;
        }
        if !recording.branches.is_empty() {
            self.show_branches(ui, recording);
        }
        ui.checkbox(&mut self.first.wish.follow, "Follow")
            .on_hover_text("Show the file as it grows");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.finder.show(ui, recording, &self.playhead);
        });
    }

    fn show_branches(&mut self, ui: &mut Ui, recording: &Snapshot) {
        const KEPT: &str = "As played";
        let chosen = recording.branch.map_or(KEPT.into(), |index| format!("Branch {}", index + 1));
        let wish = &mut self.first.wish.branch;
        let menu = ComboBox::from_id_salt("branch").selected_text(chosen).height(f32::INFINITY);
        let menu = menu.show_ui(ui, |ui| {
            ui.selectable_value(wish, None, KEPT);
            let height = ui.spacing().interact_size.y;
            let count = recording.branches.len();
            ScrollArea::vertical().max_height(400.0).show_rows(ui, height, count, |ui, visible| {
                for index in visible {
                    let times = recording.branches[index].describe();
                    ui.selectable_value(
                        wish,
                        Some(index),
                        format!("Branch {}, {times}", index + 1),
                    );
                }
            });
        });
        theme::name(&menu.response, "Line of play");
    }

    pub fn show_notices(&mut self, ui: &mut Ui) {
        self.finder.show_notice(ui);
        // A file that is being written has no end yet, which is no news.
        for source in
            [&self.first].into_iter().chain(&self.second).filter(|source| !source.wish.follow)
        {
            let recording = source.recording.as_ref();
            if let Some((recording, damage)) =
                recording.and_then(|it| Some((it, it.damage.as_ref()?)))
            {
                let text = format!(
                    "{}: {damage}. What comes before that is shown.",
                    recording.file_name()
                );
                ui.colored_label(theme::CHANGED, printable(&text));
            }
        }
        let unopened = self.second.as_ref().and_then(|second| second.error.as_deref());
        let errors = [
            self.first.error.as_deref(),
            unopened,
            self.stage.scene.error.as_deref(),
            self.overview.error(),
        ];
        if let Some(error) = errors.into_iter().flatten().next() {
            ui.colored_label(theme::FAULT, printable(error));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, recording: &Snapshot) {
        Panel::bottom("time").frame(theme::panel()).show(ui, |ui| {
            let marks =
                time_bar::marks(recording, &self.overview, &self.playhead, self.first.wish.follow);
            transport::show(ui, &mut self.playhead, &marks);
            let before = self.playhead.time;
            time_bar::show(ui, &mut self.playhead, &marks, self.plots.zoom);
            if self.playhead.time != before {
                self.plots.keep_in_view(self.playhead.seconds());
            }
        });
        let side = Panel::left("side").frame(theme::panel()).resizable(true);
        side.default_size(380.0).size_range(200.0..=900.0).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (tab, name) in
                    [(Tab::State, "State"), (Tab::Bytes, "Bytes"), (Tab::Info, "Info")]
                {
                    ui.selectable_value(&mut self.tab, tab, name);
                }
            });
            match self.tab {
                Tab::State => self.tree.show(ui, recording, &self.stage, &mut self.plots),
                Tab::Bytes => details::bytes(ui, recording, &self.overview),
                Tab::Info => details::facts(ui, recording, &self.overview),
            }
        });
        self.show_figures(ui, recording);
    }

    fn show_figures(&mut self, ui: &mut Ui, recording: &Snapshot) {
        let has_plots = !self.plots.is_empty();
        let plots = |ui: &mut Ui| match has_plots {
            true => self.plots.show(ui, recording, &mut self.playhead),
            false => {
                _ = ui.centered_and_justified(|ui| ui.weak("Click a value to plot it over time."))
            }
        };
        let centre = CentralPanel::no_frame().frame(theme::panel());
        if self.map.layers().is_empty() {
            if self.map.has_choices() {
                Panel::top("positions").frame(theme::panel()).show(ui, |ui| self.map.show_menu(ui));
            }
            centre.show(ui, plots);
            return;
        }
        let height = ui.available_height();
        let below = match has_plots {
            true => Panel::bottom("plots")
                .resizable(true)
                .default_size(height * 0.48)
                .max_size(height * 0.85),
            false => Panel::bottom("hint").exact_size(36.0),
        };
        below.frame(theme::panel()).show(ui, plots);
        if let Some(field) = centre.show(ui, |ui| self.map.show(ui, recording, &self.stage)).inner {
            self.reveal(field);
        }
    }
}
