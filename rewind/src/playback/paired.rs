//! The two kinds of `Playable` behind every `with`. A closure holds all that differs from one
//! container to the next.

use super::Playable;
use super::playable::clock_of;
use crate::containers::{Events, History, Replay, Timeline};
use crate::state::{Rebuild, Rewind};
use crate::time::{Span, Time};

/// A call of one of [`Playable`]'s methods that move time.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Seek(Time),
    PlayTo(Time),
    Resume,
    Cancel,
}

/// The methods of [`Playable`] that a container can answer without what it restores.
pub(super) trait Container {
    fn tick_rate(&self) -> u32;
    fn oldest(&self) -> Time;
    fn newest(&self) -> Time;
    fn playhead(&self) -> Time;
    fn resume_point(&self, time: Time) -> Time;
    fn measured_age(&self, time: Time) -> Option<Span>;
}

impl<T: Rewind> Container for History<T> {
    clock_of!(self => self);
}

impl<K, T: Rewind, P> Container for Timeline<K, T, P> {
    clock_of!(self => self);
}

impl<T: Rewind, I: Rewind + Rebuild> Container for Replay<T, I> {
    clock_of!(self => self);
}

impl<E> Container for Events<E> {
    clock_of!(self => self);
}

/// The methods of a `Playable` impl that move time, given a field `act` and what it acts on.
macro_rules! actions_on {
    ($field:ident) => {
        fn seek(&mut self, time: Time) {
            (self.act)(self.$field, Action::Seek(time));
        }

        fn play_to(&mut self, time: Time) {
            (self.act)(self.$field, Action::PlayTo(time));
        }

        fn resume(&mut self) {
            (self.act)(self.$field, Action::Resume);
        }

        fn cancel(&mut self) {
            (self.act)(self.$field, Action::Cancel);
        }
    };
}

/// Moves a container's own playhead.
pub(super) struct Paired<'a, C, F> {
    container: &'a mut C,
    act: F,
}

impl<'a, C, F: FnMut(&mut C, Action)> Paired<'a, C, F> {
    pub fn new(container: &'a mut C, act: F) -> Self {
        Self { container, act }
    }
}

impl<C: Container, F: FnMut(&mut C, Action)> Playable for Paired<'_, C, F> {
    clock_of!(self => self.container);
    actions_on!(container);
}

/// Moves a cursor over a container that it only reads.
pub(super) struct KillCam<'a, U, C, F> {
    cursor: &'a mut U,
    playhead: fn(&U) -> Option<Time>,
    container: &'a C,
    act: F,
}

impl<'a, U, C, F: FnMut(&mut U, Action)> KillCam<'a, U, C, F> {
    pub fn new(
        cursor: &'a mut U,
        playhead: fn(&U) -> Option<Time>,
        container: &'a C,
        act: F,
    ) -> Self {
        Self { cursor, playhead, container, act }
    }
}

impl<U, C: Container, F: FnMut(&mut U, Action)> Playable for KillCam<'_, U, C, F> {
    fn tick_rate(&self) -> u32 {
        self.container.tick_rate()
    }

    fn oldest(&self) -> Time {
        self.container.oldest()
    }

    fn newest(&self) -> Time {
        self.container.newest()
    }

    /// It is at the present until it is placed.
    fn playhead(&self) -> Time {
        (self.playhead)(self.cursor).unwrap_or_else(|| self.newest())
    }

    /// No game goes on from it, so any time will do.
    fn resume_point(&self, time: Time) -> Time {
        time.min(self.newest())
    }

    fn measured_age(&self, time: Time) -> Option<Span> {
        self.container.measured_age(time)
    }

    actions_on!(cursor);
}
