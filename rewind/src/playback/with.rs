//! Each container's and each cursor's `with`, which pairs it with what it restores.

use super::Playable;
use super::paired::{Act, Action, KillCam, Paired};
use crate::containers::{
    Crossing, EventCursor, Events, History, HistoryCursor, Objects, Replay, ReplayCursor, Timeline,
    TimelineCursor,
};
use crate::state::{Rebuild, Rewind};
use crate::time::Span;
use core::hash::Hash;

impl<T: Rewind> History<T> {
    /// This history and the value that it restores, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, V>(&'a mut self, value: &'a mut V) -> Paired<'a, Self, impl Act<Self>>
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        Paired::new(self, move |history, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = history.seek(time, value),
            Action::Resume => _ = history.resume(value),
            Action::Cancel => history.cancel(value),
        })
    }
}

impl<T: Rewind> HistoryCursor<T> {
    /// A kill cam, for a [`Playback`](crate::Playback) of its own: it plays `history` into `copy`
    /// while the game goes on recording.
    ///
    /// Its end, by resume or by cancel, frees the cursor's memory and changes nothing else.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, V>(&'a mut self, history: &'a History<T>, copy: &'a mut V) -> impl Playable
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        KillCam::new(self, Self::playhead, history, move |cursor, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = cursor.seek(history, time, copy),
            Action::Resume | Action::Cancel => *cursor = Self::new(),
        })
    }
}

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// This timeline and its world, for a [`Playback`](crate::Playback) to move.
    ///
    /// The objects hear of a start when the playhead leaves the present, and of an end when it
    /// resumes or returns there.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, W>(&'a mut self, world: &'a mut W) -> Paired<'a, Self, impl Act<Self>>
    where
        W: Objects<K, T, P> + ?Sized,
    {
        Paired::new(self, move |timeline, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = timeline.seek(time, world),
            Action::Resume => _ = timeline.resume(world),
            Action::Cancel => timeline.cancel(world),
        })
    }
}

impl<K: Clone + Eq + Hash, T: Rewind> TimelineCursor<K, T> {
    /// A kill cam, for a [`Playback`](crate::Playback) of its own: it plays `timeline` into a second
    /// world while the game goes on recording.
    ///
    /// Its end, by resume or by cancel, leaves that world as it is, ready for the next playback.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, P, Q, W>(
        &'a mut self,
        timeline: &'a Timeline<K, T, P>,
        world: &'a mut W,
    ) -> impl Playable
    where
        W: Objects<K, T, Q> + ?Sized,
    {
        KillCam::new(self, Self::playhead, timeline, move |cursor, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = cursor.seek(timeline, time, world),
            Action::Resume | Action::Cancel => cursor.forget_playhead(),
        })
    }
}

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// This replay, the game and its step function, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, V>(
        &'a mut self,
        value: &'a mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> Paired<'a, Self, impl Act<Self>>
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        Paired::new(self, move |replay, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = replay.seek(time, value, &mut step),
            Action::Resume => _ = replay.resume(value),
            // Unlike `cancel`, this can work out the end of a clip.
            Action::Cancel => _ = replay.seek(replay.newest(), value, &mut step),
        })
    }
}

impl<T: Rewind> ReplayCursor<T> {
    /// A kill cam, for a [`Playback`](crate::Playback) of its own: it plays `replay` into `copy`
    /// while the game goes on recording.
    ///
    /// Its end, by resume or by cancel, frees the cursor's memory and changes nothing else.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, I, V>(
        &'a mut self,
        replay: &'a Replay<T, I>,
        copy: &'a mut V,
        mut step: impl FnMut(&mut V, &I),
    ) -> impl Playable
    where
        I: Rewind + Rebuild,
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        KillCam::new(self, Self::playhead, replay, move |cursor, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => {
                cursor.seek(replay, time, copy, &mut step);
            }
            Action::Resume | Action::Cancel => *cursor = Self::new(),
        })
    }
}

impl<E> Events<E> {
    /// This log and what hears its crossings, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with(
        &mut self,
        mut report: impl FnMut(Crossing<'_, E>),
    ) -> Paired<'_, Self, impl Act<Self>> {
        Paired::new(self, move |events, action| match action {
            Action::Seek(time) => _ = events.seek(time, &mut report),
            Action::PlayTo(time) => _ = events.go(events.aim(time, Span::ZERO), false, &mut report),
            Action::Resume => _ = events.resume(),
            Action::Cancel => events.cancel(&mut report),
        })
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
        mut report: impl FnMut(Crossing<'_, E>),
    ) -> impl Playable {
        KillCam::new(self, Self::playhead, events, move |cursor, action| match action {
            Action::Seek(time) => _ = cursor.seek(events, time, &mut report),
            Action::PlayTo(time) => {
                // A cursor that was never placed plays from the present.
                if cursor.playhead().is_none() {
                    cursor.seek(events, events.newest(), &mut report);
                }
                cursor.go(events, time, false, &mut report);
            }
            Action::Resume | Action::Cancel => *cursor = Self::new(),
        })
    }
}
