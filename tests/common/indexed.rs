use rewind::{Objects, Rewind, Shown};

/// The simplest world that a `Timeline` can serve: an object's key is its index.
pub struct Indexed<'a, T>(pub &'a mut [T]);

impl<T: Rewind> Objects<u32, T> for Indexed<'_, T> {
    fn show(&mut self, shown: &mut Shown<'_, u32, T>) {
        self.0.iter().zip(0..).for_each(|(object, key)| shown.object(&key, object));
    }

    fn restore_object(&mut self, key: &u32, snapshot: &T::Snapshot) {
        self.0[*key as usize].restore(snapshot);
    }

    fn remove(&mut self, _: &u32) -> Option<()> {
        unreachable!("every object is there from the start")
    }

    fn bring_back(&mut self, _: &u32, _: &T::Snapshot, _: Option<()>) {
        unreachable!("no object is despawned")
    }
}
