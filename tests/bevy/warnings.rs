//! Collects the warnings that the current thread logs.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::cell::RefCell;

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Collector;

impl Log for Collector {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// The warnings since the last call. The first call starts listening.
pub fn take() -> Vec<String> {
    _ = log::set_logger(&Collector);
    log::set_max_level(LevelFilter::Warn);
    WARNINGS.take()
}
