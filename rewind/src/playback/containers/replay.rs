use crate::containers::{Replay, ReplayCursor};
use crate::playback::Playable;
use crate::playback::playable::clock_of;
use crate::state::{Rebuild, Rewind};
use crate::time::Time;

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    /// This replay, the game and its step function, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, V>(
        &'a mut self,
        value: &'a mut V,
        step: impl FnMut(&mut V, &I),
    ) -> impl Playable
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        Live { replay: self, value, step }
    }
}

struct Live<'a, T: Rewind, I: Rewind, V: ?Sized, F> {
    replay: &'a mut Replay<T, I>,
    value: &'a mut V,
    step: F,
}

impl<T, I, V, F> Playable for Live<'_, T, I, V, F>
where
    T: Rewind,
    I: Rewind + Rebuild,
    V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    F: FnMut(&mut V, &I),
{
    clock_of!(self => self.replay);

    fn playhead(&self) -> Time {
        self.replay.playhead()
    }

    fn seek(&mut self, time: Time) {
        self.replay.seek(time, self.value, &mut self.step);
    }

    fn resume(&mut self) {
        self.replay.resume(self.value);
    }

    fn cancel(&mut self) {
        self.replay.cancel(self.value);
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
        step: impl FnMut(&mut V, &I),
    ) -> impl Playable
    where
        I: Rewind + Rebuild,
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        Cam { cursor: self, replay, copy, step }
    }
}

struct Cam<'a, T: Rewind, I: Rewind, V: ?Sized, F> {
    cursor: &'a mut ReplayCursor<T>,
    replay: &'a Replay<T, I>,
    copy: &'a mut V,
    step: F,
}

impl<T, I, V, F> Playable for Cam<'_, T, I, V, F>
where
    T: Rewind,
    I: Rewind + Rebuild,
    V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    F: FnMut(&mut V, &I),
{
    clock_of!(self => self.replay, cursor);

    fn seek(&mut self, time: Time) {
        self.cursor.seek(self.replay, time, self.copy, &mut self.step);
    }

    fn cancel(&mut self) {
        *self.cursor = ReplayCursor::new();
    }
}
