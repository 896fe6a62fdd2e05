//! The two kinds of `Playable` behind every `with`. A closure holds all that differs from one
//! container to the next.

use super::Playable;
use super::playable::clock_of;
use crate::containers::{Events, History, Replay, Timeline};
use crate::state::{Rebuild, Rewind};
use crate::time::{Span, Time};
use core::fmt;

/// A call of one of [`Playable`]'s methods that move time.
#[derive(Clone, Copy)]
pub enum Action {
    Seek(Time),
    PlayTo(Time),
    Resume,
    Cancel,
}

/// Carries out an [`Action`] on a `C` and what it restores. No other crate can name it.
pub trait Act<C>: FnMut(&mut C, Action) {}

impl<C, F: FnMut(&mut C, Action)> Act<C> for F {}

/// The methods of [`Playable`] that a container can answer without what it restores.
pub trait Pairable {
    fn tick_rate(&self) -> u32;
    fn oldest(&self) -> Time;
    fn newest(&self) -> Time;
    fn playhead(&self) -> Time;
    fn resume_point(&self, time: Time) -> Time;
    fn measured_age(&self, time: Time) -> Option<Span>;
    fn is_paused(&self) -> bool;
}

macro_rules! container {
    () => {
        clock_of!(self => self);

        fn is_paused(&self) -> bool {
            self.is_paused()
        }
    };
}

impl<T: Rewind> Pairable for History<T> {
    container!();
}

impl<K, T: Rewind, P> Pairable for Timeline<K, T, P> {
    container!();
}

impl<T: Rewind, I: Rewind + Rebuild> Pairable for Replay<T, I> {
    container!();
}

impl<E> Pairable for Events<E> {
    container!();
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

/// A container together with what it restores, for a [`Playback`](super::Playback) to move. Each
/// container's `with` makes one.
pub struct Paired<'a, C, F> {
    container: &'a mut C,
    act: F,
}

impl<'a, C, F: FnMut(&mut C, Action)> Paired<'a, C, F> {
    pub(crate) fn new(container: &'a mut C, act: F) -> Self {
        Self { container, act }
    }
}

impl<'a, C: Pairable, F: Act<C>> Paired<'a, C, F> {
    /// Shows `hook` the container just before a resume drops its future, which is the last chance to
    /// `clip` that. A resume at the present drops nothing, and does not call it.
    ///
    /// ```
    /// use rewind::{Config, History, Playback, Span};
    ///
    /// let mut x = 100;
    /// let mut history = History::new(Config::default(), &0);
    /// (1..=x).for_each(|x| history.record(&x));
    ///
    /// let mut playback = Playback::new();
    /// let mut abandoned = None;
    /// for key_down in [true, true, false] {
    ///     playback.hold(key_down);
    ///     let keep = |past: &History<i32>| abandoned = Some(past.clip(past.playhead()..));
    ///     playback.update(Span::ticks(1), history.with(&mut x).before_resume(keep));
    /// }
    /// assert!(abandoned.unwrap().iter(..).map(|(_, x)| x).eq([98, 99, 100]));
    /// ```
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn before_resume(self, mut hook: impl FnMut(&C)) -> Paired<'a, C, impl Act<C>> {
        let Self { container, mut act } = self;
        Paired::new(container, move |container: &mut C, action| {
            if matches!(action, Action::Resume) && container.playhead() < container.newest() {
                hook(container);
            }
            act(container, action);
        })
    }
}

impl<C: Pairable, F: Act<C>> Playable for Paired<'_, C, F> {
    clock_of!(self => self.container);
    actions_on!(container);

    fn write_paused_end(&mut self) -> bool {
        let is_paused = self.container.is_paused();
        if is_paused {
            self.cancel();
        }
        is_paused
    }
}

impl<C: fmt::Debug, F> fmt::Debug for Paired<'_, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paired").field("container", &self.container).finish_non_exhaustive()
    }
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

impl<U, C: Pairable, F: FnMut(&mut U, Action)> Playable for KillCam<'_, U, C, F> {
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
