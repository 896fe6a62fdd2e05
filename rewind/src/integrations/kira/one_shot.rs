use super::kira::sound::static_sound::StaticSoundData;
use super::kira::{PlaybackRate, Value};
use crate::containers::{Crossing, Direction};

/// The sound to play for a recorded event that the playhead has crossed: reversed if it was going
/// backward, and `speed` times as fast. There is none for a jump, so that a seek makes no noise.
///
/// Pass [`Playback::speed`](crate::Playback::speed). Its sign is ignored, it is clamped to between
/// 1/16 and 16, and zero or NaN counts as 1.
#[must_use]
pub fn one_shot<E>(
    sound: &StaticSoundData,
    crossing: Crossing<'_, E>,
    speed: f64,
) -> Option<StaticSoundData> {
    if crossing.jumped() || sound.num_frames() == 0 {
        return None;
    }
    let speed = if speed.abs() > 0.0 { speed.abs().clamp(1.0 / 16.0, 16.0) } else { 1.0 };
    let rate = match sound.settings.playback_rate {
        Value::Fixed(PlaybackRate(rate)) => Value::Fixed(PlaybackRate(rate * speed)),
        modulated => modulated,
    };
    let backward = crossing.direction() == Direction::Backward;
    Some(sound.playback_rate(rate).reverse(sound.settings.reverse != backward))
}
