use crate::time::Span;
use core::fmt;

/// Why [`Timers`](super::Timers) refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimerError {
    /// A delay or period is zero or negative.
    #[non_exhaustive]
    NotPositive {
        /// The delay or period that was given.
        delay: Span,
    },
    /// The clock would have to go past its last tick, `u64::MAX`.
    EndOfTime,
}

impl fmt::Display for TimerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPositive { delay } => {
                write!(f, "a timer's delay must be positive, not {delay}")
            }
            Self::EndOfTime => write!(f, "the clock cannot go past tick {}", u64::MAX),
        }
    }
}

impl core::error::Error for TimerError {}
