use super::{Crossing, Events};
use crate::containers::Moved;
use crate::time::{Span, Time};

/// A second playhead over [`Events`], for a kill cam's sounds.
///
/// It does not borrow them, and stays valid while they record, evict or resume. It starts nowhere,
/// so its first move crosses nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventCursor {
    playhead: Option<Time>,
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
        self.playhead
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
        if let Some(from) = self.playhead.replace(moved.time()) {
            events.cross(from, moved.time(), jumped, report);
        }
        moved
    }
}
