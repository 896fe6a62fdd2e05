use crate::containers::{History, HistoryCursor};
use crate::playback::Playable;
use crate::playback::playable::clock_of;
use crate::state::Rewind;
use crate::time::Time;

impl<T: Rewind> History<T> {
    /// This history and the value that it restores, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a, V>(&'a mut self, value: &'a mut V) -> impl Playable
    where
        V: Rewind<Snapshot = T::Snapshot> + ?Sized,
    {
        Live { history: self, value }
    }
}

struct Live<'a, T: Rewind, V: ?Sized> {
    history: &'a mut History<T>,
    value: &'a mut V,
}

impl<T: Rewind, V: Rewind<Snapshot = T::Snapshot> + ?Sized> Playable for Live<'_, T, V> {
    clock_of!(self => self.history, playhead);

    fn seek(&mut self, time: Time) {
        self.history.seek(time, self.value);
    }

    fn resume(&mut self) {
        self.history.resume(self.value);
    }

    fn cancel(&mut self) {
        self.history.cancel(self.value);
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
        Cam { cursor: self, history, copy }
    }
}

struct Cam<'a, T: Rewind, V: ?Sized> {
    cursor: &'a mut HistoryCursor<T>,
    history: &'a History<T>,
    copy: &'a mut V,
}

impl<T: Rewind, V: Rewind<Snapshot = T::Snapshot> + ?Sized> Playable for Cam<'_, T, V> {
    clock_of!(self => self.history, cursor);

    fn seek(&mut self, time: Time) {
        self.cursor.seek(self.history, time, self.copy);
    }

    fn cancel(&mut self) {
        *self.cursor = HistoryCursor::new();
    }
}
