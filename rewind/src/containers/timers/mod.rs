//! The timers.
