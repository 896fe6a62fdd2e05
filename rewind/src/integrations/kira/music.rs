use super::kira::command::{CommandWriter, command_writer_and_reader};
use super::kira::effect::EffectBuilder;
use super::kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use super::kira::sound::static_sound::StaticSoundData;
use super::kira::sound::{Sound, SoundData};
use super::kira::{Mix, Tween};
use super::sound::{MusicSound, Recording};
use crate::integrations::kira::audio_position::Cue;
use crate::playback::Status;
use crate::time::Time;
use alloc::boxed::Box;
use core::fmt;
use core::time::Duration;

const REVERB_FADE: Duration = Duration::from_millis(250);

/// A track that follows the playhead: backward while time goes backward, at the playback's speed.
///
/// Play it on an `AudioManager` or on any of its tracks, and pass each update's [`Status`] to the
/// [`MusicHandle`]. It is silent until the first one.
///
/// Of the sound's settings it uses the slice, the loop region and the volume. The playhead decides
/// the position and the rate. For panning or a volume that changes, play it on a track of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Music {
    data: StaticSoundData,
    start: Time,
    reverb: f32,
}

impl Music {
    /// Music that begins at tick 0.
    pub fn new(data: StaticSoundData) -> Self {
        Self { data, start: Time::ZERO, reverb: 0.0 }
    }

    /// Sets the game time at which the track begins. Before that there is silence.
    pub fn starting_at(self, start: Time) -> Self {
        Self { start, ..self }
    }

    /// Fades in a reverb, over a quarter of a second, while time goes backward.
    ///
    /// `mix` is clamped to between 0 (none) and 1 (nothing but reverb). NaN is 0.
    pub fn reverb(self, mix: f32) -> Self {
        Self { reverb: if mix > 0.0 { mix.min(1.0) } else { 0.0 }, ..self }
    }
}

impl SoundData for Music {
    type Error = MusicError;
    type Handle = MusicHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, MusicHandle), MusicError> {
        let sample_rate = self.data.sample_rate;
        let recording = Recording::new(self.data).map_err(MusicError)?;
        let (cues, reader) = command_writer_and_reader();
        let (effect, reverb) = (self.reverb > 0.0)
            .then(|| {
                let (mut effect, handle) = ReverbBuilder::new().mix(Mix::DRY).build();
                // A sound is not told the device's rate in time to allocate. The rate only sets the
                // size of the simulated room, so a usual one serves.
                effect.init(sample_rate.clamp(44_100, 48_000), 0);
                (effect, (handle, self.reverb))
            })
            .unzip();
        let handle =
            MusicHandle { cues, cue: Cue::default(), start: self.start, reverb, backward: false };
        Ok((Box::new(MusicSound::new(recording, reader, effect)), handle))
    }
}

/// Steers [`Music`] that is playing. Dropping it fades the music out.
#[derive(Debug)]
#[must_use = "the music stops when its handle is dropped"]
pub struct MusicHandle {
    /// `None` tells the sound to stop.
    cues: CommandWriter<Option<Cue>>,
    cue: Cue,
    start: Time,
    reverb: Option<(ReverbHandle, f32)>,
    backward: bool,
}

impl MusicHandle {
    /// Call it with the result of every [`Playback::update`](crate::Playback::update), live or not.
    ///
    /// It neither blocks nor allocates. If the calls stop, the music waits after a quarter of a
    /// second.
    pub fn follow(&mut self, status: Status) {
        self.cue = self.cue.next(status, self.start);
        self.cues.write(Some(self.cue));
        let backward = status.speed() < 0.0;
        if core::mem::replace(&mut self.backward, backward) != backward
            && let Some((reverb, mix)) = &mut self.reverb
        {
            let fade = Tween { duration: REVERB_FADE, ..Tween::default() };
            reverb.set_mix(if backward { Mix(*mix) } else { Mix::DRY }, fade);
        }
    }
}

impl Drop for MusicHandle {
    fn drop(&mut self) {
        self.cues.write(None);
    }
}

/// Why a sound cannot be played as [`Music`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MusicError(&'static str);

impl fmt::Display for MusicError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot play the music: {}", self.0)
    }
}

impl core::error::Error for MusicError {}
