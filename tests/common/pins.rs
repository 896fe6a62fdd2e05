//! Compares checksums and the checker's findings with a file of released values.

use rewind::{Checker, Config, History, PartialChecksum, Rewind, snapshot_checksum};
use std::{fs, path::Path};

/// Pins the checksum of each value.
macro_rules! checksums {
    ($pins:ident: $($value:expr),* $(,)?) => {$(
        $pins.checksum(stringify!($value), rewind::checksum(&$value));
    )*};
}

/// Pins what the checker says when a step gives the left value at first, and then the right.
macro_rules! mismatches {
    ($pins:ident: $($first:expr => $second:expr),* $(,)?) => {$(
        let label = concat!(stringify!($first), " => ", stringify!($second));
        $pins.mismatch(label, [$first, $first, $second]);
    )*};
}

#[derive(Default)]
pub struct Pins {
    lines: Vec<String>,
}

impl Pins {
    pub fn checksum(&mut self, label: &str, checksum: Result<u64, PartialChecksum>) {
        let outcome = match checksum {
            Ok(value) => format!("{value:#018x}"),
            Err(partial) => {
                format!("{:#018x} without {:?}", partial.value(), partial.not_compared())
            }
        };
        self.push(&outcome, label);
    }

    /// Pins the checksum of a value as it is, and as it comes back from storage.
    pub fn stored<T: Rewind>(&mut self, label: &str, value: &T) {
        self.checksum(label, rewind::checksum(value));
        let mut history = History::new(Config::default(), value);
        history.record(value);
        history.record(value);
        let past = history.sample(rewind::Time::at_tick(1)).expect("it was recorded");
        self.checksum(&format!("{label}, stored"), snapshot_checksum::<T>(&past));
    }

    pub fn mismatch<T: Rewind>(&mut self, label: &str, [mut state, first, second]: [T; 3]) {
        let mut outcomes = [first, second].into_iter();
        let step = |state: &mut T, (): &()| *state = outcomes.next().expect("it steps twice");
        let report = Checker::every_tick().run(&mut state, [()], step);
        let mut outcome = report.mismatch().map_or("same".into(), |mismatch| {
            format!("{}: {} != {}", mismatch.path(), mismatch.recorded(), mismatch.replayed())
        });
        if !report.not_compared().is_empty() {
            outcome += &format!(" without {:?}", report.not_compared());
        }
        self.push(&outcome, label);
    }

    fn push(&mut self, outcome: &str, label: &str) {
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        self.lines.push(format!("{outcome}\t{label}"));
    }

    /// Labels are only for the reader, since compilers differ in how they print an expression.
    #[track_caller]
    pub fn assert_released(self, released: &str) {
        let outcome = |line: &str| line.split('\t').next().map(str::to_owned);
        let changed: Vec<_> = (released.lines().zip(&self.lines))
            .filter(|(released, now)| outcome(released) != outcome(now))
            .map(|(released, now)| format!("released: {released}\n     now: {now}\n"))
            .collect();
        if changed.is_empty() && released.lines().count() == self.lines.len() {
            return;
        }
        let test = std::thread::current().name().unwrap_or("pins").replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test + ".txt");
        fs::write(&path, self.lines.join("\n") + "\n").expect("the folder is cargo's own");
        panic!(
            "{} of {} released values changed, and there are now {}, listed in {}\n{}",
            changed.len(),
            released.lines().count(),
            self.lines.len(),
            path.display(),
            changed.concat()
        );
    }
}
