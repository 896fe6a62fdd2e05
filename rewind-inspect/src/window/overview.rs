//! A survey of each stream, which fills in while the window is in use.

use super::work::Scan;
use crate::recording::Recording;
use crate::survey::Survey;
use eframe::egui::Context;

#[derive(Default)]
pub struct Overview {
    /// In the order of the recording's streams.
    streams: Vec<Progress>,
}

#[derive(Default)]
struct Progress {
    scan: Scan<Survey>,
    total: Survey,
    added: usize,
}

impl Overview {
    pub fn keep_up(&mut self, context: &Context, recording: &Recording) {
        self.streams.resize_with(recording.streams.len(), Progress::default);
        for (stream, progress) in recording.streams.iter().zip(&mut self.streams) {
            if let Some(kept) = progress.scan.keep_up(context, stream, Survey::of) {
                if kept < progress.added {
                    progress.total = Survey::default();
                    progress.added = 0;
                }
                for piece in &progress.scan.pieces[progress.added..] {
                    progress.total.add(piece);
                }
                progress.added = progress.scan.pieces.len();
            }
            // One at a time, to leave the other cores to the playhead.
            if progress.scan.is_busy() {
                break;
            }
        }
    }

    pub fn surveys(&self) -> impl Iterator<Item = &Survey> {
        self.streams.iter().map(|progress| &progress.total)
    }

    pub fn error(&self) -> Option<&str> {
        self.streams.iter().find_map(|progress| progress.scan.error.as_deref())
    }

    pub fn is_busy(&self) -> bool {
        self.streams.iter().any(|progress| progress.scan.is_busy())
    }
}
