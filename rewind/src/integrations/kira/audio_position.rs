//! Keeps the audio thread's place in a track on the playhead, without clicks. It knows no audio
//! crate, and counts in seconds since the track began, as if no part of it looped.

use crate::playback::Status;
use crate::time::Time;

/// How long a crossfade lasts. It is shorter than a video frame, so scrubbing stays responsive.
pub const FADE: f64 = 0.006;
/// How long the music runs on when the game stops updating, as in a menu.
const PATIENCE: f64 = 0.25;
/// An error above this is mended by a crossfade, and a smaller one by bending the pitch.
const MAX_DRIFT: f64 = 0.1;
/// The most that the pitch is bent: a sixth of a semitone.
const MAX_BEND: f64 = 0.01;
/// The share of each new error in the drift. Cues arrive with the jitter of frames and buffers.
const SMOOTHING: f64 = 0.05;

/// What the game tells the audio thread after each update.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cue {
    /// Where the update's stretch of music begins.
    position: f64,
    rate: f64,
    /// The real time that the update stands for.
    duration: f64,
    /// A count and not a flag, because the audio thread sees only the latest cue.
    jumps: u64,
}

impl Cue {
    /// The cue that follows this one, for a track that begins at `start`.
    pub fn next(self, status: Status, start: Time) -> Self {
        let seconds = |ticks: f64| ticks / f64::from(status.tick_rate);
        Self {
            position: seconds((status.time() - start - status.played).as_ticks()),
            rate: status.speed(),
            duration: seconds(status.dt.as_ticks()),
            jumps: self.jumps + u64::from(status.jumped()),
        }
    }
}

/// A place in the track that moves. It is silent while it stands still.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    pub position: f64,
    pub rate: f64,
}

#[derive(Debug, Default)]
pub struct AudioPosition {
    cue: Cue,
    since_cue: f64,
    voice: Voice,
    /// The voice before the last crossfade, and how much of it is still heard.
    outgoing: (Voice, f64),
    must_crossfade: bool,
    drift: f64,
}

impl AudioPosition {
    pub fn obey(&mut self, cue: Cue) {
        let error = cue.position - self.voice.position;
        self.must_crossfade |= cue.jumps != self.cue.jumps
            || error.abs() > (MAX_DRIFT + cue.duration) * cue.rate.abs().max(1.0);
        self.drift += (error - self.drift) * SMOOTHING;
        (self.cue, self.since_cue) = (cue, 0.0);
    }

    /// The voices to mix into the next output frame, with their gains.
    pub fn advance(&mut self, dt: f64) -> impl Iterator<Item = (Voice, f32)> + use<> {
        let abandoned = self.since_cue > PATIENCE + self.cue.duration;
        let rate = if abandoned { 0.0 } else { self.cue.rate };
        let turns = rate.partial_cmp(&0.0) != self.voice.rate.partial_cmp(&0.0);
        if !turns && !self.must_crossfade {
            let bend = MAX_BEND * rate.abs();
            self.voice.rate = rate + self.drift.clamp(-bend, bend);
        } else if self.outgoing.1 == 0.0 {
            self.outgoing = (self.voice, 1.0);
            self.voice = Voice { position: self.cue.position + rate * self.since_cue, rate };
            (self.must_crossfade, self.drift) = (false, 0.0);
        }

        let (outgoing, share) = &mut self.outgoing;
        let heard = [(self.voice, 1.0 - *share as f32), (*outgoing, *share as f32)];
        *share = (*share - dt / FADE).max(0.0);
        outgoing.position += outgoing.rate * dt;
        self.voice.position += self.voice.rate * dt;
        self.since_cue += dt;
        heard.into_iter().filter(|&(voice, gain)| voice.rate != 0.0 && gain > 0.0)
    }
}
