//! The window.

mod overview;
mod panels;
mod playhead;
mod scene;
mod session;
mod theme;
mod trace;
mod work;

use crate::text::printable;
use anyhow::{Result, anyhow};
use eframe::egui::{CentralPanel, Context, Key, Modifiers, Panel, RichText, Ui, ViewportBuilder};
use session::Session;
use std::path::PathBuf;
use work::{Job, Source};

/// What the window opens with.
#[derive(Default)]
pub struct Start {
    /// The recording.
    pub file: Option<PathBuf>,
    /// Whether to show it as it grows.
    pub follow: bool,
    /// One to lay over it.
    pub compare: Option<PathBuf>,
}

pub fn run(start: Start) -> Result<()> {
    // Whoever typed a wrong path is looking at the terminal.
    for path in start.file.iter().filter(|_| !start.follow).chain(&start.compare) {
        rewind::file::Reader::open(path)?;
    }
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([760.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        Ok(Box::new(Inspector::new(&creation.egui_ctx, start)) as Box<dyn eframe::App>)
    });
    eframe::run_native("rewind-inspect", options, create).map_err(|error| {
        anyhow!("cannot open a window, though the commands in --help need none: {error}")
    })
}

/// All that is in the window.
pub struct Inspector {
    session: Option<Session>,
    dialog: Option<Job<Option<(Side, PathBuf)>>>,
}

#[derive(Clone, Copy)]
enum Side {
    First,
    Second,
}

impl Inspector {
    /// Starts to open the files.
    pub fn new(context: &Context, start: Start) -> Self {
        theme::apply(context);
        let session = start.file.map(|path| Session::open(context, path, start.follow));
        let mut inspector = Self { session, dialog: None };
        if let Some(path) = start.compare {
            inspector.open(context, Side::Second, path);
        }
        inspector
    }

    /// Whether anything that has been asked for is still to be shown.
    pub fn is_busy(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_busy)
    }

    /// Draws a frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.take_files(&context);
        self.session.iter_mut().for_each(|session| session.begin_frame(&context));
        let recording = self.session.as_ref().and_then(Session::recording);
        Panel::top("top").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| {
                let is_pressed =
                    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::O));
                if ui.button("Open…").clicked() || is_pressed {
                    self.ask_for_file(&context, Side::First);
                }
                let Some(recording) = &recording else { return };
                if ui.button("Compare…").on_hover_text("Or drop a file with Shift held").clicked()
                {
                    self.ask_for_file(&context, Side::Second);
                }
                self.session.iter_mut().for_each(|session| session.show_controls(ui, recording));
            });
            self.session
                .iter_mut()
                .filter(|_| recording.is_some())
                .for_each(|it| it.show_notices(ui));
        });
        match (&mut self.session, &recording) {
            (Some(session), Some(recording)) => {
                session.show(ui, recording);
                session.ask_for_work(&context);
            }
            (session, _) => {
                let text = waiting_text(session.as_ref().map(|session| &session.first));
                CentralPanel::default_margins()
                    .show(ui, |ui| ui.centered_and_justified(|ui| ui.label(text.size(17.0))));
            }
        }
    }

    fn take_files(&mut self, context: &Context) {
        if let Some(Ok(Some((side, path)))) = Job::finished(&mut self.dialog) {
            self.open(context, side, path);
        }
        let (dropped, is_shifted) = context.input(|input| {
            let paths = input.raw.dropped_files.iter().map(|file| file.path().to_path_buf());
            (paths.collect::<Vec<_>>(), input.modifiers.shift)
        });
        let sides = [Side::First, Side::Second].into_iter().skip(usize::from(is_shifted));
        for (side, path) in sides.zip(dropped) {
            self.open(context, side, path);
        }
    }

    fn open(&mut self, context: &Context, side: Side, path: PathBuf) {
        match (side, &mut self.session) {
            (Side::Second, Some(session)) => {
                session.second = Some(Source::open(context, path, false))
            }
            _ => self.session = Some(Session::open(context, path, false)),
        }
    }

    fn ask_for_file(&mut self, context: &Context, side: Side) {
        let dialog = rfd::FileDialog::new()
            .add_filter("Recordings", &["rewind", "old"])
            .add_filter("All files", &["*"]);
        self.dialog.get_or_insert_with(|| {
            Job::start(context, move |_| Ok(dialog.pick_file().map(|path| (side, path))))
        });
    }
}

fn waiting_text(source: Option<&Source>) -> RichText {
    let Some(source) = source else {
        return RichText::new("Drop a recording here, or choose Open.").color(theme::FAINT);
    };
    let path = source.path.display();
    let (text, colour) = match &source.error {
        _ if source.is_busy() => (format!("Opening {path}"), theme::FAINT),
        Some(error) if source.wish.follow => {
            (format!("Waiting for a recording. {error}"), theme::FAINT)
        }
        Some(error) => (error.clone(), theme::FAULT),
        None => (format!("{path} has no samples"), theme::FAINT),
    };
    RichText::new(printable(&text)).color(colour)
}

impl eframe::App for Inspector {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
