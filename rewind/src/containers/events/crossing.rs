use crate::time::Time;

/// A way through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the oldest time.
    Backward,
    /// Towards the present.
    Forward,
}

/// A recorded event that a playhead has just passed.
#[derive(Debug, PartialEq, Eq)]
pub struct Crossing<'a, E> {
    pub(super) event: &'a E,
    pub(super) time: Time,
    pub(super) direction: Direction,
    pub(super) jumped: bool,
}

impl<'a, E> Crossing<'a, E> {
    /// What was recorded.
    #[must_use]
    pub fn event(self) -> &'a E {
        self.event
    }

    /// When it was recorded.
    #[must_use]
    pub fn time(self) -> Time {
        self.time
    }

    /// Backward if the event is now undone, forward if it has happened again.
    #[must_use]
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// Whether the playhead jumped over it (a seek or a cancel) and did not play through
    /// it. Leave out sounds then, but still add or remove what lasts, such as a scorch mark.
    #[must_use]
    pub fn jumped(self) -> bool {
        self.jumped
    }
}

impl<E> Clone for Crossing<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Crossing<'_, E> {}
