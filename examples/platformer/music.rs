//! A looping tune, made from plucked notes because they sound so plainly backward in reverse.

use kira::{AudioManager, Frame, sound::static_sound::StaticSoundData};
use std::f32::consts::TAU;

const SAMPLE_RATE: u32 = 22_050;
/// The length of an eighth note, in samples.
const EIGHTH: usize = SAMPLE_RATE as usize / 4;
const REST: i8 = i8::MIN;

/// Each bar's bass note and melody, in semitones above A3.
const BARS: [(i8, [i8; 6]); 8] = [
    (-12, [12, REST, 15, 19, 17, 15]),
    (-16, [12, REST, 8, 12, 15, REST]),
    (-9, [10, REST, 15, 19, 22, 19]),
    (-14, [17, REST, 14, 10, REST, REST]),
    (-12, [12, 15, 19, 24, REST, 22]),
    (-16, [20, REST, 19, 17, 15, 12]),
    (-7, [17, REST, 20, 19, 17, 15]),
    (-5, [14, REST, 11, 7, 11, 14]),
];

/// The sound device, if the `sound` feature is on and there is one.
pub fn speaker() -> Option<AudioManager> {
    cfg!(feature = "sound").then(|| AudioManager::new(Default::default()).ok()).flatten()
}

pub fn tune() -> StaticSoundData {
    let mut samples = vec![0.0; BARS.len() * 6 * EIGHTH];
    for (bar, (bass, melody)) in BARS.into_iter().enumerate() {
        pluck(&mut samples, bar * 6, bass, 0.22);
        pluck(&mut samples, bar * 6 + 3, bass + 7, 0.14);
        for (eighth, note) in melody.into_iter().enumerate().filter(|&(_, note)| note != REST) {
            pluck(&mut samples, bar * 6 + eighth, note, 0.16);
        }
    }
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    }
    .loop_region(..)
}

/// Adds one note. A tail that passes the end rings on at the start, so the loop has no seam.
fn pluck(samples: &mut [f32], eighth: usize, note: i8, volume: f32) {
    let frequency = 220.0 * (f32::from(note) / 12.0).exp2();
    for offset in 0..SAMPLE_RATE as usize {
        let seconds = offset as f32 / SAMPLE_RATE as f32;
        let fade = (1.0 - seconds).powi(4);
        let phase = seconds * frequency * TAU;
        let wave = phase.sin() + 0.5 * fade * (2.0 * phase).sin();
        let attack = (seconds * 250.0).min(1.0);
        samples[(eighth * EIGHTH + offset) % samples.len()] += volume * attack * fade * wave;
    }
}
