//! The best run of any launch, as a ghost in a file.

use crate::game::{FINISH, Runner};
use rewind::{Config, History, HistoryCursor, Span, Time};
use std::path::PathBuf;

pub struct BestRun {
    file: PathBuf,
    /// As it was at this launch.
    best: Option<History<Runner>>,
    cursor: HistoryCursor<Runner>,
    ghost: Runner,
    /// This launch's run, until it reaches the finish.
    run: Option<History<Runner>>,
}

impl BestRun {
    pub fn load(file: PathBuf, start: &Runner) -> Self {
        let best = file.exists().then(|| History::load(&file));
        Self {
            file,
            best: best
                .and_then(|best| best.inspect_err(|error| eprintln!("No ghost: {error}")).ok()),
            cursor: HistoryCursor::new(),
            ghost: start.clone(),
            run: Some(History::new(Config::default().length(Span::MAX), start)),
        }
    }

    /// Where the best run was at this time, or at the finish.
    pub fn ghost(&self) -> Option<&Runner> {
        self.best.as_ref().map(|_| &self.ghost)
    }

    /// Is told of the race after each tick, in which it may have gone back.
    pub fn follow(&mut self, now: Time, runner: &Runner) {
        if let Some(best) = &self.best {
            self.cursor.seek(best, now, &mut self.ghost);
        }
        let Some(run) = &mut self.run else { return };
        if now > run.newest() {
            run.record(runner);
        } else {
            let mut copy = runner.clone();
            run.seek(now, &mut copy);
            run.resume(&mut copy);
        }
        if let Some(run) = self.run.take_if(|_| runner.distance >= FINISH)
            && self.best.as_ref().is_none_or(|best| run.newest() < best.newest())
            && let Err(error) = run.save(&self.file)
        {
            eprintln!("The ghost is not saved: {error}");
        }
    }
}
