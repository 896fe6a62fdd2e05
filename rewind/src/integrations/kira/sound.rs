//! The half of `Music` that lives on the audio thread. It neither locks nor allocates.

use super::kira::command::CommandReader;
use super::kira::effect::Effect;
use super::kira::info::Info;
use super::kira::sound::static_sound::StaticSoundData;
use super::kira::sound::{EndPosition, PlaybackPosition, Sound};
use super::kira::{Decibels, Frame, Parameter, interpolate_frame};
use crate::integrations::kira::audio_position::{AudioPosition, Cue, FADE, Voice};
use crate::playback::soundtrack::fold;
use alloc::boxed::Box;
use core::ops::Range;

/// The most points that are averaged into one output frame at high speed.
const MAX_TAPS: f64 = 16.0;

/// The frame that kira takes a position to mean.
pub fn frame_index(position: PlaybackPosition, sample_rate: u32) -> usize {
    match position {
        PlaybackPosition::Seconds(at) => (at * f64::from(sample_rate)).round() as usize,
        PlaybackPosition::Samples(index) => index,
    }
}

/// A track's frames, readable at any place.
pub struct Recording {
    data: StaticSoundData,
    /// The part of the frames that is the track.
    slice: Range<usize>,
    looped: Option<Range<i64>>,
}

impl Recording {
    pub fn new(data: StaticSoundData) -> Result<Self, &'static str> {
        let (start, end) = data.slice.unwrap_or((0, data.frames.len()));
        let slice = start..end.min(data.frames.len());
        let index = |position| frame_index(position, data.sample_rate);
        let looped = data.settings.loop_region.map(|region| {
            let end = match region.end {
                EndPosition::EndOfAudio => slice.len(),
                EndPosition::Custom(end) => index(end).min(slice.len()),
            };
            index(region.start).min(end) as i64..end as i64
        });
        if data.sample_rate == 0 {
            Err("its sample rate is zero")
        } else if slice.is_empty() {
            Err("it has no frames")
        } else if looped.as_ref().is_some_and(Range::is_empty) {
            Err("its loop region holds none of its frames")
        } else {
            Ok(Self { data, slice, looped })
        }
    }

    /// Beyond either end the track dies away from its outermost frame, so that it cannot click.
    fn frame(&self, index: i64) -> Frame {
        let index = fold(index, self.looped.as_ref());
        let inside = index.clamp(0, self.slice.len() as i64 - 1);
        let frame = self.data.frames[self.slice.start + inside as usize];
        let beyond = index.abs_diff(inside) as f64 / f64::from(self.data.sample_rate);
        frame * (1.0 - beyond / FADE).max(0.0) as f32
    }

    fn at(&self, seconds: f64) -> Frame {
        let place = seconds * f64::from(self.data.sample_rate);
        let whole = place.floor();
        let [a, b, c, d] =
            [-1, 0, 1, 2].map(|step| self.frame((whole as i64).saturating_add(step)));
        interpolate_frame(a, b, c, d, (place - whole) as f32)
    }

    /// The mean of what a voice passes in one output frame, which tames aliasing at high speed.
    fn heard(&self, voice: Voice, dt: f64) -> Frame {
        let stride = voice.rate * dt;
        let taps = (stride.abs() * f64::from(self.data.sample_rate)).round().clamp(1.0, MAX_TAPS);
        let offset = |tap: u32| stride * ((f64::from(tap) + 0.5) / taps - 0.5);
        (0..taps as u32).fold(Frame::ZERO, |sum, tap| sum + self.at(voice.position + offset(tap)))
            / taps as f32
    }
}

pub struct MusicSound {
    recording: Recording,
    cues: CommandReader<Option<Cue>>,
    position: AudioPosition,
    volume: Parameter<Decibels>,
    reverb: Option<Box<dyn Effect>>,
    /// The gain that is left, once the handle has been dropped.
    fading_out: Option<f32>,
}

impl MusicSound {
    pub fn new(
        recording: Recording,
        cues: CommandReader<Option<Cue>>,
        reverb: Option<Box<dyn Effect>>,
    ) -> Self {
        let volume = Parameter::new(recording.data.settings.volume, Decibels::IDENTITY);
        Self {
            recording,
            cues,
            position: AudioPosition::default(),
            volume,
            reverb,
            fading_out: None,
        }
    }
}

impl Sound for MusicSound {
    fn on_start_processing(&mut self) {
        match self.cues.read() {
            Some(Some(cue)) => self.position.obey(cue),
            Some(None) => self.fading_out = Some(1.0),
            None => {}
        }
        if let Some(reverb) = &mut self.reverb {
            reverb.on_start_processing();
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let frames = out.len() as f64;
        self.volume.update(dt * frames, info);
        for (index, frame) in out.iter_mut().enumerate() {
            let volume = self.volume.interpolated_value((index + 1) as f64 / frames).as_amplitude();
            *frame = self.position.advance(dt).fold(Frame::ZERO, |sum, (voice, gain)| {
                sum + self.recording.heard(voice, dt) * (gain * volume)
            });
        }
        if let Some(reverb) = &mut self.reverb {
            reverb.process(out, dt, info);
        }
        if let Some(gain) = &mut self.fading_out {
            for frame in out {
                *gain = (*gain - (dt / FADE) as f32).max(0.0);
                *frame *= *gain;
            }
        }
    }

    fn finished(&self) -> bool {
        self.fading_out == Some(0.0)
    }
}
