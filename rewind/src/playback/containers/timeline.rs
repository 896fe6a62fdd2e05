use crate::containers::{Objects, Timeline, TimelineCursor};
use crate::playback::Playable;
use crate::playback::playable::clock_of;
use crate::state::Rewind;
use crate::time::Time;
use core::hash::Hash;
use core::marker::PhantomData;

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// This timeline and its world, for a [`Playback`](crate::Playback) to move.
    ///
    /// The objects hear of a start when the playhead leaves the present, and of an end when it
    /// resumes or returns there.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, W>(&'a mut self, world: &'a mut W) -> impl Playable
    where
        W: Objects<K, T, P> + ?Sized,
    {
        Live { timeline: self, world }
    }
}

struct Live<'a, K, T: Rewind, P, W: ?Sized> {
    timeline: &'a mut Timeline<K, T, P>,
    world: &'a mut W,
}

impl<K, T, P, W> Playable for Live<'_, K, T, P, W>
where
    K: Clone + Eq + Hash,
    T: Rewind,
    W: Objects<K, T, P> + ?Sized,
{
    clock_of!(self => self.timeline, playhead);

    fn seek(&mut self, time: Time) {
        self.timeline.seek(time, self.world);
    }

    fn resume(&mut self) {
        self.timeline.resume(self.world);
    }

    fn cancel(&mut self) {
        self.timeline.cancel(self.world);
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
        Cam { cursor: self, timeline, world, payload: PhantomData }
    }
}

struct Cam<'a, K, T: Rewind, P, Q, W: ?Sized> {
    cursor: &'a mut TimelineCursor<K, T>,
    timeline: &'a Timeline<K, T, P>,
    world: &'a mut W,
    payload: PhantomData<Q>,
}

impl<K, T, P, Q, W> Playable for Cam<'_, K, T, P, Q, W>
where
    K: Clone + Eq + Hash,
    T: Rewind,
    W: Objects<K, T, Q> + ?Sized,
{
    clock_of!(self => self.timeline, cursor);

    fn seek(&mut self, time: Time) {
        self.cursor.seek(self.timeline, time, self.world);
    }

    fn cancel(&mut self) {
        self.cursor.forget_playhead();
    }
}
