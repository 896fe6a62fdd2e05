//! A survey of each stream, which fills in while the window is in use.

use super::work::Scan;
use crate::recording::Recording;
use crate::survey::Survey;
use eframe::egui::Context;

#[derive(Default)]
pub struct Overview {
    /// In the order of the recording's streams.
    streams: Vec<Tally>,
}

#[derive(Default)]
struct Tally {
    scan: Scan<Survey>,
    total: Survey,
    added: usize,
}

impl Overview {
    pub fn keep_up(&mut self, context: &Context, recording: &Recording) {
        self.streams.resize_with(recording.streams.len(), Tally::default);
        for (stream, tally) in recording.streams.iter().zip(&mut self.streams) {
            if let Some(kept) = tally.scan.keep_up(context, stream, Survey::of) {
                if kept < tally.added {
                    tally.total = Survey::default();
                    tally.added = 0;
                }
                for piece in &tally.scan.pieces[tally.added..] {
                    tally.total.add(piece);
                }
                tally.added = tally.scan.pieces.len();
            }
            // One at a time, to leave the other cores to the playhead.
            if tally.scan.is_busy() {
                break;
            }
        }
    }

    pub fn surveys(&self) -> impl Iterator<Item = &Survey> {
        self.streams.iter().map(|tally| &tally.total)
    }

    pub fn error(&self) -> Option<&str> {
        self.streams.iter().find_map(|tally| tally.scan.error.as_deref())
    }

    pub fn is_busy(&self) -> bool {
        self.streams.iter().any(|tally| tally.scan.is_busy())
    }
}
