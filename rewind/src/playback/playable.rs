use super::followed_by::FollowedBy;
use crate::time::{Span, Time};

/// A past together with the state that it restores: what a [`Playback`](super::Playback) moves.
///
/// Each container has a `with` method that makes one for a single call, such as
/// `history.with(&mut game)`. Implement it to put a container of your own under the controller.
///
/// # Several in step
///
/// A tuple of up to eight is itself `Playable`, on the clock of its first member. Members are lined
/// up by their presents, so they may have been created at different times, and may have different
/// tick rates. A tuple resumes from the latest time at which *every* member can, and goes back no
/// further than the earliest such time. Intervals of 2 and 3 ticks resume on multiples of 6.
///
/// The search for such a time looks at 64 samples at most. If it finds none, the first member
/// resumes from its own last sample, and each of the others from its last one at or before that.
/// They then go on up to an interval apart. If another member does not go back as far as that sample,
/// the first resumes from its next one, or from the present. If there is no shared time near the
/// start, the tuple goes back as far as every member holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be played: it does not implement `Playable`",
    note = "pair a container with what it restores: `history.with(&mut game)`",
    note = "to move several in step, pass a tuple of such pairs"
)]
pub trait Playable {
    /// Ticks in a second. It must not be zero.
    fn tick_rate(&self) -> u32;

    /// The earliest time that can be reached.
    fn oldest(&self) -> Time;

    /// The present. It stays where it is while time is moved.
    fn newest(&self) -> Time;

    /// The time that the state shows.
    fn playhead(&self) -> Time;

    /// Jumps to `time`, clamped to `oldest()..=newest()`, and restores the state there.
    ///
    /// It should cost little when `time` is close to the playhead.
    fn seek(&mut self, time: Time);

    /// Goes on from [`resume_point`](Self::resume_point) of the playhead, and drops the future.
    /// At the present it must change nothing.
    fn resume(&mut self);

    /// Returns to the present.
    fn cancel(&mut self);

    /// Moves to `time` by playing through what lies between. Only sounds and the like need to tell
    /// this from [`seek`](Self::seek), which is the default.
    fn play_to(&mut self, time: Time) {
        self.seek(time);
    }

    /// The latest time at or before `time` that the game can go on from. The default is the whole
    /// tick, or the present. Given one of its own results, it must return it unchanged.
    fn resume_point(&self, time: Time) -> Time {
        if time >= self.newest() { self.newest() } else { Time::at_tick(time.tick()) }
    }

    /// How long ago `time` really was, in ticks, if frames were recorded as `Duration`s. The default
    /// is `None`, and a wrapper should pass it on.
    ///
    /// It differs from `newest() - time` by what snapping to whole ticks took from those frames. A
    /// tuple needs it to find the same frame at two tick rates.
    fn measured_age(&self, _time: Time) -> Option<Span> {
        None
    }

    /// If the past is paused at its end, as a clip is and one just loaded or spliced, writes that end
    /// into the state and returns `true`. Every update starts with this.
    ///
    /// The default does nothing, and a wrapper should pass it on.
    fn write_paused_end(&mut self) -> bool {
        false
    }

    /// Adds a group with a rewind speed of its own: `follower` is always `speed` times as far from
    /// its present as `self` is.
    ///
    /// The follower limits nothing. It waits at its own oldest time, and resumes from its own last
    /// sample. At a speed that is zero, negative or NaN it stays at its present.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    fn followed_by(self, follower: impl Playable, speed: impl Into<f64>) -> impl Playable
    where
        Self: Sized,
    {
        FollowedBy { leader: self, follower, speed: speed.into() }
    }
}

/// The methods of a `Playable` impl that follow from its container's clock.
macro_rules! clock_of {
    ($self:ident => $container:expr) => {
        fn tick_rate(&$self) -> u32 {
            $container.tick_rate()
        }

        fn oldest(&$self) -> $crate::time::Time {
            $container.oldest()
        }

        fn newest(&$self) -> $crate::time::Time {
            $container.newest()
        }

        fn playhead(&$self) -> $crate::time::Time {
            $container.playhead()
        }

        fn resume_point(&$self, time: $crate::time::Time) -> $crate::time::Time {
            $container.resume_point(time)
        }

        fn measured_age(&$self, time: $crate::time::Time) -> Option<$crate::time::Span> {
            $container.measured_age(time)
        }
    };
}
pub(crate) use clock_of;

impl<P: Playable + ?Sized> Playable for &mut P {
    clock_of!(self => (**self));

    fn seek(&mut self, time: Time) {
        P::seek(self, time);
    }

    fn resume(&mut self) {
        P::resume(self);
    }

    fn cancel(&mut self) {
        P::cancel(self);
    }

    fn play_to(&mut self, time: Time) {
        P::play_to(self, time);
    }

    fn write_paused_end(&mut self) -> bool {
        P::write_paused_end(self)
    }
}
