use super::live_value::LiveValue;
use super::recording::Recording;
use super::state_cache::StateCache;
use crate::state::{Rebuild, Rewind};
use crate::time::Time;

/// What is kept while the value does not hold the present.
pub(super) struct Away<S> {
    /// `None` in a clip whose end has yet to be worked out. The playhead is then at its last keyframe.
    pub present: Option<S>,
    /// The cut that was pending on leaving the present. It returns or is dropped with that present.
    pub cut: bool,
    /// Whether the present came from the game's value, and not from a clip.
    pub was_live: bool,
    /// Whether the value has yet to be given any of this past.
    pub paused: bool,
    pub playhead: Time,
    /// Holds the state at the playhead's tick, unless that is the present or the present is unknown.
    pub cache: StateCache<S>,
    pub live: LiveValue<S>,
}

impl<S> Away<S> {
    pub fn new(present: Option<S>, cut: bool, playhead: u64) -> Self {
        Self {
            present,
            cut,
            was_live: true,
            paused: false,
            playhead: Time::at_tick(playhead),
            cache: StateCache::new(),
            live: LiveValue::new(),
        }
    }

    /// At the last keyframe, with the end still to be read or worked out.
    pub fn paused<T: Rewind<Snapshot = S>, I: Rewind + Rebuild>(
        recording: &Recording<T, I>,
    ) -> Self {
        let last = recording.keyframe_times().len() - 1;
        let away = Self::new(None, false, recording.segment(last).start);
        Self { was_live: false, paused: true, ..away }
    }

    /// The present, and whether it is a cut.
    pub fn present(&self) -> Option<(&S, bool)> {
        Some((self.present.as_ref()?, self.cut))
    }
}
