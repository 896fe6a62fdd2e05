//! Work on each chunk of a stream, which is kept when the file grows or another branch is chosen.

use crate::recording::Stream;
use anyhow::Result;
use eframe::egui::Context;
use rewind::file::untyped::Chunk;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

pub struct Scan<P> {
    chunks: Vec<Chunk>,
    /// One for each of the first chunks.
    pub pieces: Vec<P>,
    incoming: Option<Receiver<Result<P>>>,
    pub error: Option<String>,
}

impl<P> Default for Scan<P> {
    fn default() -> Self {
        Self { chunks: Vec::new(), pieces: Vec::new(), incoming: None, error: None }
    }
}

impl<P: Send + 'static> Scan<P> {
    /// Takes in what is ready. If the pieces have changed, it returns how many are as they were.
    pub fn keep_up(
        &mut self,
        context: &Context,
        stream: &Stream,
        work: impl Fn(&Stream, &Chunk) -> Result<P> + Send + 'static,
    ) -> Option<usize> {
        let before = self.pieces.len();
        // A chunk has one past, so the last speaks for them all.
        if self.chunks.last() != stream.chunks().last() {
            self.restart(context.clone(), stream.clone(), work);
        }
        let kept = self.pieces.len();
        while let Some(incoming) = &self.incoming {
            match incoming.try_recv() {
                Ok(Ok(piece)) => self.pieces.push(piece),
                Ok(Err(error)) => self.error = Some(error.to_string()),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.incoming = None,
            }
        }
        (kept < before || kept < self.pieces.len()).then_some(kept)
    }

    pub fn is_busy(&self) -> bool {
        self.incoming.is_some()
    }

    fn restart(
        &mut self,
        context: Context,
        stream: Stream,
        work: impl Fn(&Stream, &Chunk) -> Result<P> + Send + 'static,
    ) {
        let same = self.chunks.iter().zip(stream.chunks()).take_while(|(old, new)| old == new);
        self.pieces.truncate(same.count());
        self.chunks = stream.chunks().to_vec();
        self.error = None;
        let done = self.pieces.len();
        let (sender, incoming) = channel();
        self.incoming = Some(incoming);
        std::thread::spawn(move || {
            for chunk in &stream.chunks()[done..] {
                let piece = work(&stream, chunk);
                let has_failed = piece.is_err();
                if sender.send(piece).is_err() || has_failed {
                    break;
                }
                context.request_repaint_after(Duration::from_millis(100));
            }
            drop(sender);
            context.request_repaint();
        });
    }
}
