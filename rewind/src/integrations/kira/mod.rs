//! Audio on kira. All but `audio_position` is compiled once for each version, against the crate that its
//! parent names `kira`.

#[cfg(feature = "kira-012")]
mod audio_position;

/// Music and sounds that follow the playhead, on kira 0.12.
#[cfg(feature = "kira-012")]
#[path = "."]
pub mod kira_012 {
    use ::kira_012 as kira;

    mod music;
    mod one_shot;
    mod sound;

    pub use music::{Music, MusicError, MusicHandle};
    pub use one_shot::one_shot;
}
