use crate::containers::{Crossing, EventCursor, Events};
use crate::playback::Playable;
use crate::playback::playable::clock_of;
use crate::time::{Span, Time};

impl<E> Events<E> {
    /// This log and what hears its crossings, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with(&mut self, report: impl FnMut(Crossing<'_, E>)) -> impl Playable {
        Live { events: self, report }
    }
}

struct Live<'a, E, F> {
    events: &'a mut Events<E>,
    report: F,
}

impl<E, F: FnMut(Crossing<'_, E>)> Playable for Live<'_, E, F> {
    clock_of!(self => self.events, playhead);

    fn seek(&mut self, time: Time) {
        self.events.seek(time, &mut self.report);
    }

    fn play_to(&mut self, time: Time) {
        self.events.go(self.events.aim(time, Span::ZERO), false, &mut self.report);
    }

    fn resume(&mut self) {
        self.events.resume();
    }

    fn cancel(&mut self) {
        self.events.cancel(&mut self.report);
    }
}

impl EventCursor {
    /// A kill cam's events, for its [`Playback`](crate::Playback) to move.
    ///
    /// Its first jump and its end report nothing.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, E>(
        &'a mut self,
        events: &'a Events<E>,
        report: impl FnMut(Crossing<'_, E>),
    ) -> impl Playable {
        Cam { cursor: self, events, report }
    }
}

struct Cam<'a, E, F> {
    cursor: &'a mut EventCursor,
    events: &'a Events<E>,
    report: F,
}

impl<E, F: FnMut(Crossing<'_, E>)> Playable for Cam<'_, E, F> {
    clock_of!(self => self.events, cursor);

    fn seek(&mut self, time: Time) {
        self.cursor.seek(self.events, time, &mut self.report);
    }

    fn play_to(&mut self, time: Time) {
        // A cursor that was never placed plays from the present.
        if self.cursor.playhead().is_none() {
            self.seek(self.newest());
        }
        self.cursor.go(self.events, time, false, &mut self.report);
    }

    fn cancel(&mut self) {
        *self.cursor = EventCursor::new();
    }
}
