use crate::time::{Span, Time};

/// What one [`Playback::update`](super::Playback::update) did.
///
/// Each update that [`started`](Self::started) is matched by exactly one that
/// [`ended`](Self::ended). If one update reports both, the start came first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub(super) live: bool,
    pub(super) started: bool,
    pub(super) ended: bool,
    pub(super) clamped: bool,
    pub(super) jumped: bool,
    pub(super) progress: f32,
    pub(super) time: Time,
    /// How far the playhead was played, jumps aside.
    pub(crate) played: Span,
    pub(crate) dt: Span,
    pub(crate) tick_rate: u32,
}

impl Status {
    pub(super) const LIVE: Self = Self {
        live: true,
        started: false,
        ended: false,
        clamped: false,
        jumped: false,
        progress: 0.0,
        time: Time::ZERO,
        played: Span::ZERO,
        dt: Span::ZERO,
        tick_rate: 1,
    };

    /// Whether no playback is under way, so that the game should step and record.
    #[must_use]
    pub fn is_live(self) -> bool {
        self.live
    }

    /// Whether a playback began in this update.
    #[must_use]
    pub fn started(self) -> bool {
        self.started
    }

    /// Whether a playback finished in this update, by resuming or by returning to the present.
    #[must_use]
    pub fn ended(self) -> bool {
        self.ended
    }

    /// How far along the playback is, from 0 to 1 of what is really held. It is 0 while live.
    ///
    /// A rewind counts from the present to its limit, and a range from its `from` to its `to`. With
    /// nothing between the two, it is 0.
    #[must_use]
    pub fn progress(self) -> f32 {
        self.progress
    }

    /// Where the playhead is. While live, that is the present.
    #[must_use]
    pub fn time(self) -> Time {
        self.time
    }

    /// How fast time really went: 1 while live, negative going backward, and 0 when paused or
    /// waiting at a limit. It is always finite.
    #[must_use]
    pub fn speed(self) -> f64 {
        if self.live {
            1.0
        } else if self.played == Span::ZERO {
            0.0
        } else {
            self.played.as_ticks() / self.dt.as_ticks()
        }
    }

    /// Whether a limit kept the playhead from going as far as it was asked to.
    #[must_use]
    pub fn clamped(self) -> bool {
        self.clamped
    }

    /// Whether the playhead may have moved other than by playing: a seek, a scrub, the start of a
    /// range or of a lap, a resume, a cancel, a load or a splice. Music should seek.
    #[must_use]
    pub fn jumped(self) -> bool {
        self.jumped
    }
}
