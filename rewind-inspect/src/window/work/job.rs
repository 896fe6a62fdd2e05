//! One piece of work with one result.

use crate::cursor::Progress;
use anyhow::{Result, anyhow, ensure};
use eframe::egui::Context;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// Dropping it stops the work.
pub struct Job<T> {
    result: Receiver<Result<T>>,
    /// The bits of an `f64`.
    fraction: Arc<AtomicU64>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        context: &Context,
        work: impl FnOnce(Progress<'_>) -> Result<T> + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let fraction = Arc::new(AtomicU64::new(0));
        let shown = Arc::downgrade(&fraction);
        let context = context.clone();
        std::thread::spawn(move || {
            _ = sender.send(work(&|done| {
                let is_wanted =
                    shown.upgrade().map(|it| it.store(done.to_bits(), Relaxed)).is_some();
                ensure!(is_wanted, "it was stopped");
                Ok(())
            }));
            context.request_repaint();
        });
        Self { result, fraction }
    }

    pub fn fraction_done(&self) -> f32 {
        f64::from_bits(self.fraction.load(Relaxed)) as f32
    }

    /// Empties the slot if its job has ended.
    pub fn finished(slot: &mut Option<Self>) -> Option<Result<T>> {
        let result = match slot.as_ref()?.result.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(anyhow!("the work ended with no result")),
        };
        *slot = None;
        Some(result)
    }
}
