//! The thread that encodes and writes for a `Writer`, and the queue that leads to it.

use super::destination::Destination;
use super::encoder::{Encoder, Message};
use crate::file::error::{FileError, Result};
use crate::file::journal::lock;
use alloc::{sync::Arc, vec::Vec};
use core::{mem, time::Duration};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, time::Instant};

/// Waking the thread costs more than a small sample does, so it sleeps until there is this much.
const WORTH_WAKING: usize = 512 << 10;
/// Beyond this the game waits for the disk, so that memory stays flat.
const MOST_QUEUED: usize = 32 << 20;
/// Game time stands still while a game is paused, so a black box is also flushed by the clock.
const LONGEST_UNFLUSHED: Duration = Duration::from_secs(1);

#[allow(clippy::large_enum_variant, reason = "nearly every job is a sample")]
enum Job {
    Encode(Message),
    Flush,
    Finish,
    Abandon,
}

#[derive(Default)]
struct Queue {
    jobs: Vec<Job>,
    bytes: usize,
    /// Whether a job is waiting that the game may wait for.
    is_urgent: bool,
    flushes_done: u64,
    /// How the thread ended, if it has.
    outcome: Option<Result<()>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    has_progress: Condvar,
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    flushes_asked: u64,
}

impl Worker {
    pub fn start(destination: Destination) -> Result<Self> {
        let shared = Arc::<Shared>::default();
        let own = shared.clone();
        let thread = thread::Builder::new()
            .name("rewind-writer".into())
            .stack_size(8 << 20)
            .spawn(move || {
                let mut ending = Ending { shared: &own, outcome: None };
                ending.outcome = Some(own.run(destination));
            })?;
        Ok(Self { shared, thread: Some(thread), flushes_asked: 0 })
    }

    /// The error that stopped the thread, if one has.
    pub fn check(&self) -> Result<()> {
        self.wait_while(|_| false).map(drop)
    }

    pub fn send(&self, message: Message) -> Result<()> {
        let bytes = if let Message::Sample(_, sample) = &message { sample.bytes() } else { 256 };
        let mut queue = self.wait_while(|queue| queue.bytes >= MOST_QUEUED)?;
        queue.jobs.push(Job::Encode(message));
        queue.bytes += bytes;
        if queue.bytes >= WORTH_WAKING {
            drop(queue);
            self.shared.has_work.notify_one();
        }
        Ok(())
    }

    /// Starts a flush, and returns its number.
    pub fn flush(&mut self) -> u64 {
        self.wake_for(Job::Flush);
        self.flushes_asked += 1;
        self.flushes_asked
    }

    pub fn wait_for(&self, flush: u64) -> Result<()> {
        self.wait_while(|queue| queue.flushes_done < flush).map(drop)
    }

    /// Ends the thread, after it has finished the file or without.
    pub fn stop(&mut self, finishes: bool) -> Result<()> {
        if let Some(thread) = self.thread.take() {
            self.wake_for(if finishes { Job::Finish } else { Job::Abandon });
            // A panic there has become its outcome.
            let _ = thread.join();
        }
        self.check()
    }

    fn wake_for(&self, job: Job) {
        let mut queue = lock(&self.shared.queue);
        queue.jobs.push(job);
        queue.is_urgent = true;
        drop(queue);
        self.shared.has_work.notify_one();
    }

    fn wait_while(&self, condition: impl Fn(&Queue) -> bool) -> Result<MutexGuard<'_, Queue>> {
        let waits = |queue: &mut Queue| queue.outcome.is_none() && condition(queue);
        let queue = self.shared.has_progress.wait_while(lock(&self.shared.queue), waits);
        let queue = queue.unwrap_or_else(PoisonError::into_inner);
        queue.outcome.clone().transpose()?;
        Ok(queue)
    }
}

impl Shared {
    fn run(&self, mut destination: Destination) -> Result<()> {
        let is_black_box = matches!(destination, Destination::Direct(_));
        let mut encoder = Encoder::new();
        destination.write(encoder.output())?;
        let mut unflushed_since = None;
        loop {
            for job in self.next_jobs() {
                match job {
                    Job::Encode(message) => {
                        // What a record supersedes stays on disk until its replacement follows.
                        let held_back = encoder.output().len();
                        let is_sample = matches!(message, Message::Sample(..));
                        encoder.take(message)?;
                        if is_sample && encoder.output().len() > held_back {
                            destination.write(encoder.output())?;
                        }
                        unflushed_since.get_or_insert_with(Instant::now);
                    }
                    Job::Flush => {
                        flush(&mut encoder, &mut destination)?;
                        unflushed_since = None;
                        lock(&self.queue).flushes_done += 1;
                        self.has_progress.notify_all();
                    }
                    Job::Finish => {
                        encoder.finish()?;
                        destination.write(encoder.output())?;
                        return Ok(destination.finish()?);
                    }
                    Job::Abandon => return Ok(()),
                }
            }
            if is_black_box
                && unflushed_since.take_if(|since| since.elapsed() >= LONGEST_UNFLUSHED).is_some()
            {
                flush(&mut encoder, &mut destination)?;
            }
        }
    }

    fn next_jobs(&self) -> Vec<Job> {
        let is_idle = |queue: &mut Queue| queue.bytes < WORTH_WAKING && !queue.is_urgent;
        let woken =
            self.has_work.wait_timeout_while(lock(&self.queue), LONGEST_UNFLUSHED / 4, is_idle);
        let (mut queue, _) = woken.unwrap_or_else(PoisonError::into_inner);
        queue.bytes = 0;
        queue.is_urgent = false;
        self.has_progress.notify_all();
        mem::take(&mut queue.jobs)
    }
}

fn flush(encoder: &mut Encoder, destination: &mut Destination) -> Result<()> {
    encoder.seal_all()?;
    Ok(destination.write(encoder.output())?)
}

/// Leaves an outcome however the thread ends, so that nothing waits for it in vain.
struct Ending<'a> {
    shared: &'a Shared,
    outcome: Option<Result<()>>,
}

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let panicked =
            || Err(FileError::from(io::Error::other("the thread that writes the file panicked")));
        let mut queue = lock(&self.shared.queue);
        queue.outcome = Some(self.outcome.take().unwrap_or_else(panicked));
        queue.jobs = Vec::new();
        self.shared.has_progress.notify_all();
    }
}
