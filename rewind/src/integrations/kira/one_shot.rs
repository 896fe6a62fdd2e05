use super::kira::sound::static_sound::StaticSoundData;
use super::kira::{PlaybackRate, Value};
use super::sound::frame_index;
use crate::containers::{Crossing, Direction};

/// The sound to play for a recorded event that the playhead has crossed: reversed if it was going
/// backward, and `speed` times as fast. There is none for a jump, so that a seek makes no noise.
///
/// Backward it is the part that plays forward, so it ends at the sound's `start_position`.
///
/// Pass [`Playback::speed`](crate::Playback::speed). Its sign is ignored, it is clamped to between
/// 1/16 and 16, and zero or NaN counts as 1.
#[must_use]
pub fn one_shot<E>(
    sound: &StaticSoundData,
    crossing: Crossing<'_, E>,
    speed: f64,
) -> Option<StaticSoundData> {
    let skipped = frame_index(sound.settings.start_position, sound.sample_rate);
    if crossing.jumped() || skipped >= sound.num_frames() {
        return None;
    }
    let speed = if speed.abs() > 0.0 { speed.abs().clamp(1.0 / 16.0, 16.0) } else { 1.0 };
    let rate = match sound.settings.playback_rate {
        Value::Fixed(PlaybackRate(rate)) => Value::Fixed(PlaybackRate(rate * speed)),
        modulated => modulated,
    };
    let sound = sound.playback_rate(rate);
    Some(if crossing.direction() == Direction::Backward { reversed(sound, skipped) } else { sound })
}

/// Kira counts a start position from whichever end it plays from, so it has to become a slice.
fn reversed(mut sound: StaticSoundData, skipped: usize) -> StaticSoundData {
    let (start, end) = sound.slice.unwrap_or((0, sound.frames.len()));
    let settings = &mut sound.settings;
    let first = if settings.reverse { end - 1 - skipped } else { start + skipped };
    // A negative rate turns the sound round, but does not change where it begins.
    let mut descends = settings.reverse;
    if let Value::Fixed(PlaybackRate(rate)) = &mut settings.playback_rate {
        descends ^= rate.is_sign_negative();
        *rate = rate.abs();
    }
    // A loop never gets back to where it began, and its region is counted from the slice.
    if settings.loop_region.is_none() {
        sound.slice = Some(if descends { (start, first + 1) } else { (first, end) });
    }
    sound.start_position(0.0).reverse(!descends)
}
