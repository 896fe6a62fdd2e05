//! A game loop whose sound goes through kira's mixer into a buffer.

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Frame};
use rewind::kira_012::{Music, MusicHandle, one_shot};
use rewind::{Config, Events, Playback, Span, Status};

pub const RATE: u32 = 12_000;
/// Samples in a video frame.
pub const FRAME: usize = RATE as usize / 60;

pub struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Sound at another rate than the device's, whose left channel is a function of the time.
pub fn sound(seconds: f64, wave: impl Fn(f64) -> f64) -> StaticSoundData {
    let sample_rate = 16_000;
    let frames = (0..(seconds * f64::from(sample_rate)) as u32)
        .map(|index| Frame::from_mono(wave(f64::from(index) / f64::from(sample_rate)) as f32))
        .collect();
    StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None }
}

pub struct Rig {
    pub manager: AudioManager<Offline>,
    pub music: Option<MusicHandle>,
    pub playback: Playback,
    pub events: Events<StaticSoundData>,
    pub heard: Vec<f32>,
}

impl Rig {
    pub fn silent() -> Self {
        let manager = AudioManager::new(AudioManagerSettings::default()).unwrap();
        let events = Events::new(Config::default());
        Self { manager, music: None, playback: Playback::new(), events, heard: Vec::new() }
    }

    pub fn new(music: Music) -> Self {
        let mut rig = Self::silent();
        rig.music = Some(rig.manager.play(music).unwrap());
        rig
    }

    /// The game's half of a frame.
    pub fn update(&mut self) -> Status {
        let speed = self.playback.speed();
        let sounds = self.events.with(|crossing| {
            if let Some(sound) = one_shot(crossing.event(), crossing, speed) {
                self.manager.play(sound).unwrap();
            }
        });
        let status = self.playback.update(Span::ticks(1), sounds);
        if let Some(music) = &mut self.music {
            music.follow(status);
        }
        if status.is_live() {
            self.events.record([]);
        }
        status
    }

    /// The device's half: one buffer.
    pub fn render(&mut self, samples: usize) -> &[f32] {
        let renderer = self.manager.backend_mut().0.as_mut().unwrap();
        let start = self.heard.len();
        self.heard.resize(start + samples, 0.0);
        renderer.on_start_processing();
        renderer.process(&mut self.heard[start..], 1);
        &self.heard[start..]
    }

    /// Runs frames, and returns their sound.
    pub fn frames(&mut self, count: usize) -> Vec<f32> {
        let frame = |_| {
            self.update();
            self.render(FRAME).to_vec()
        };
        (0..count).flat_map(frame).collect()
    }

    pub fn playhead_seconds(&self) -> f64 {
        (self.events.playhead() - rewind::Time::ZERO).as_ticks() / 60.0
    }
}
