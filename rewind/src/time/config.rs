use super::span::Length;
use super::{IntoSpan, Span};
use core::fmt;
use core::time::Duration;

/// How much of the past a container keeps, and how finely.
///
/// The default is 60 ticks a second, 10 seconds, a sample every tick and no memory budget. The
/// setters may come in any order.
///
/// ```
/// use rewind::{Config, Span};
/// use std::time::Duration;
///
/// let config = Config::default().length(Duration::from_secs(30)).interval(Span::ticks(3));
/// # assert_ne!(config, Config::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Config {
    tick_rate: u32,
    length: Length,
    interval: Length,
    memory_budget: Option<usize>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            tick_rate: 60,
            length: Length::Seconds(Duration::from_secs(10)),
            interval: Length::Ticks(Span::ticks(1)),
            memory_budget: None,
        }
    }
}

impl Config {
    /// Ticks in a second. It serves only to convert a `Duration`, and must not be zero.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// How far back time can go. [`Span::MAX`] keeps everything. It must not be negative.
    pub fn length(self, length: impl IntoSpan) -> Self {
        Self { length: length.__length(), ..self }
    }

    /// The time between samples. It must be positive, and may be fractional or exceed the length.
    pub fn interval(self, interval: impl IntoSpan) -> Self {
        Self { interval: interval.__length(), ..self }
    }

    /// The heap memory, in bytes, above which the oldest samples are given up.
    ///
    /// The newest sample and the working copies are always kept, whatever the budget.
    pub fn memory_budget(self, bytes: usize) -> Self {
        Self { memory_budget: Some(bytes), ..self }
    }

    /// What [`tick_rate`](Self::tick_rate) has set.
    #[must_use]
    pub fn get_tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// What [`length`](Self::length) has set. A `Duration` is converted at the tick rate.
    #[must_use]
    pub fn get_length(&self) -> Span {
        self.length.at_rate(self.tick_rate)
    }

    /// What [`interval`](Self::interval) has set. A `Duration` is converted at the tick rate.
    #[must_use]
    pub fn get_interval(&self) -> Span {
        self.interval.at_rate(self.tick_rate)
    }

    /// What [`memory_budget`](Self::memory_budget) has set, if anything.
    #[must_use]
    pub fn get_memory_budget(&self) -> Option<usize> {
        self.memory_budget
    }

    pub(crate) fn settings(self) -> Result<Settings, ConfigError> {
        let Self { tick_rate, memory_budget, .. } = self;
        let length = self.get_length();
        let interval = self.get_interval();
        if tick_rate == 0 {
            Err(ConfigError::new("tick_rate", "must be at least 1"))
        } else if length < Span::ZERO {
            Err(ConfigError::new("length", "must not be negative"))
        } else if interval <= Span::ZERO {
            Err(ConfigError::new(
                "interval",
                "must be positive (a `Duration` within 1/1024 tick of zero is zero)",
            ))
        } else {
            Ok(Settings { tick_rate, length, interval, memory_budget })
        }
    }
}

/// A [`Config`] that has been checked and converted to ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub tick_rate: u32,
    pub length: Span,
    pub interval: Span,
    pub memory_budget: Option<usize>,
}

impl Settings {
    pub fn span(&self, length: impl IntoSpan) -> Span {
        length.__length().at_rate(self.tick_rate)
    }

    pub fn frame_time(&self, dt: impl IntoSpan) -> FrameTime {
        let span = self.span(dt).max(Span::ZERO);
        let lost = match dt.__length() {
            Length::Ticks(_) => None,
            Length::Seconds(duration) => Some(Span::unsnapped(duration, self.tick_rate) - span),
        };
        FrameTime { span, lost }
    }

    pub fn config(&self) -> Config {
        Config {
            tick_rate: self.tick_rate,
            length: Length::Ticks(self.length),
            interval: Length::Ticks(self.interval),
            memory_budget: self.memory_budget,
        }
    }
}

/// How long a frame took, in ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameTime {
    /// Never negative.
    pub span: Span,
    /// If it was given as a `Duration`, what snapping took from it.
    pub lost: Option<Span>,
}

/// A setting that no container can honour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    setting: &'static str,
    rule: &'static str,
}

impl ConfigError {
    pub(crate) fn new(setting: &'static str, rule: &'static str) -> Self {
        Self { setting, rule }
    }

    /// The name of the setter whose value was refused.
    #[must_use]
    pub fn setting(&self) -> &'static str {
        self.setting
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "impossible config: `{}` {}", self.setting, self.rule)
    }
}

impl core::error::Error for ConfigError {}
