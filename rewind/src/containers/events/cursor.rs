use super::playhead::Playhead;
use super::{Crossing, Events};
use crate::containers::Moved;
use crate::time::{Span, Time};

/// A second playhead over [`Events`], for a kill cam's sounds.
///
/// It does not borrow them, and stays valid while they record, evict or resume. It starts nowhere,
/// so its first move crosses nothing. It keeps no events, so it may be moved from one log to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventCursor {
    playhead: Option<Playhead>,
}

impl EventCursor {
    /// A cursor that has not been placed yet.
    #[must_use]
    pub const fn new() -> Self {
        Self { playhead: None }
    }

    /// Where the last move left it.
    #[must_use]
    pub fn playhead(&self) -> Option<Time> {
        self.playhead.map(|playhead| playhead.time)
    }

    /// Jumps to `time`, clamped to what is held, and reports the events in between.
    pub fn seek<E>(
        &mut self,
        events: &Events<E>,
        time: Time,
        report: impl FnMut(Crossing<'_, E>),
    ) -> Moved {
        self.go(events, time, true, report)
    }

    pub(crate) fn go<E>(
        &mut self,
        events: &Events<E>,
        time: Time,
        jumped: bool,
        report: impl FnMut(Crossing<'_, E>),
    ) -> Moved {
        let moved = events.aim(time, Span::ZERO);
        let playhead = self.playhead.get_or_insert(Playhead::at(moved.time()));
        playhead.cross(&events.log, moved.time(), jumped, report);
        moved
    }
}
