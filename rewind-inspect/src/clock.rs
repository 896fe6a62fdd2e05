//! Times as people type and read them.

use anyhow::{Context, Result, bail};
use rewind::{Span, Time};
use std::time::Duration;

/// A track's tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock(pub u32);

impl Clock {
    pub fn seconds(self, time: Time) -> f64 {
        ticks(time) / f64::from(self.0)
    }

    pub fn at_seconds(self, seconds: f64) -> Time {
        Time::ZERO
            + self.span(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
    }

    pub fn span(self, duration: Duration) -> Span {
        Span::from_duration(duration, self.0)
    }

    /// The same instant as `time` on the `other` clock.
    pub fn convert(self, time: Time, other: Self) -> Time {
        if self == other { time } else { self.at_seconds(other.seconds(time)) }
    }

    /// As in `tick 150 (2.5 s)`.
    pub fn describe(self, time: Time) -> String {
        format!("tick {} ({})", tick_text(time), seconds_text(self.seconds(time)))
    }
}

/// A time that was typed, before it is known which clock it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypedTime {
    Ticks(Span),
    Elapsed(Duration),
}

impl TypedTime {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        if text.starts_with('-') {
            bail!("a time cannot be negative");
        }
        let ticks = parse_ticks(text.strip_prefix("tick").unwrap_or(&text).trim()).map(Self::Ticks);
        ticks
            .or_else(|| parse_elapsed(&text).map(Self::Elapsed))
            .context("a time is a tick, as in 150, or has a unit, as in 2.5s, 500ms or 1:30")
    }

    pub fn on(self, clock: Clock) -> Time {
        Time::ZERO
            + match self {
                Self::Ticks(ticks) => ticks,
                Self::Elapsed(duration) => clock.span(duration),
            }
    }
}

fn parse_ticks(text: &str) -> Option<Span> {
    // The whole part is read apart, as an `f64` cannot hold every tick.
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let whole = Time::at_tick(whole.parse().ok()?) - Time::ZERO;
    Some(whole + Span::ticks(1) * decimal(&format!("0.{fraction}"))?)
}

/// A number with a unit, or what a stopwatch shows.
pub fn parse_elapsed(text: &str) -> Option<Duration> {
    let seconds = if text.contains(':') {
        let mut parts = text.split(':').map(decimal);
        let first = parts.next()??;
        let rest =
            parts.map(|part| part.filter(|&part| part < 60.0)).collect::<Option<Vec<_>>>()?;
        (rest.len() <= 2).then(|| rest.iter().fold(first, |sum, part| sum * 60.0 + part))?
    } else {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
        let unit = match unit {
            "ms" => 0.001,
            "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        decimal(number.trim_end())? * unit
    };
    Duration::try_from_secs_f64(seconds).ok()
}

fn decimal(text: &str) -> Option<f64> {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.parse().ok())?
}

pub fn ticks(time: Time) -> f64 {
    time.tick() as f64 + time.fraction()
}

/// It is rounded up, so that asking for the time that was printed gives the same sample.
pub fn tick_text(time: Time) -> String {
    let thousandths = u128::from(time.tick()) * 1000 + (time.fraction() * 1000.0).ceil() as u128;
    trim_zeros(format!("{}.{:03}", thousandths / 1000, thousandths % 1000))
}

/// As in `2.5 s`, `1:30` or `1:02:03.25`.
pub fn seconds_text(seconds: f64) -> String {
    let millis = (seconds * 1000.0).round() as u64;
    let hours = millis / 3_600_000;
    let minutes = millis / 60_000 % 60;
    let seconds = millis / 1000 % 60;
    let millis = millis % 1000;
    match (hours, minutes) {
        (0, 0) => trim_zeros(format!("{seconds}.{millis:03}")) + " s",
        (0, _) => trim_zeros(format!("{minutes}:{seconds:02}.{millis:03}")),
        _ => trim_zeros(format!("{hours}:{minutes:02}:{seconds:02}.{millis:03}")),
    }
}

fn trim_zeros(decimal: String) -> String {
    decimal.trim_end_matches('0').trim_end_matches('.').into()
}
