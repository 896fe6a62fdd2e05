use super::{Shown, Sweep};
use crate::state::{Rebuild, Restore, Rewind};
use alloc::collections::BTreeMap;
use core::hash::Hash;

/// A place where objects live, as a [`Timeline`](super::Timeline) sees it: an ECS, a scene graph, a
/// physics world.
///
/// `K` is an object's key, `T` its recorded state, and `P` whatever the game hands over for safe
/// keeping while the object is gone. `HashMap` and `BTreeMap` implement it, with the object itself
/// as the payload.
///
/// A move first removes objects, newest first, then brings objects back, oldest first, and then
/// restores them all. Every [`start`](Self::start) is followed by exactly one [`end`](Self::end).
pub trait Objects<K, T: Rewind, P = ()> {
    /// Shows the timeline every object that it should record, each once, in any order. It is
    /// quickest when the order stays much the same.
    fn show(&mut self, shown: &mut Shown<'_, K, T>);

    /// Puts an object into an earlier state, usually with [`Rewind::restore`].
    fn restore_object(&mut self, key: &K, snapshot: &T::Snapshot);

    /// Takes out an object that does not exist at the playhead. What this returns is kept, and
    /// given to [`bring_back`](Self::bring_back) if the playhead returns to the object's life.
    fn remove(&mut self, key: &K) -> Option<P>;

    /// Puts back, under the same key, an object that exists at the playhead. A
    /// [`restore_object`](Self::restore_object) follows.
    ///
    /// `payload` is what [`remove`](Self::remove) returned or what
    /// [`Timeline::despawn`](super::Timeline::despawn) was given. Without one, make the object from
    /// the snapshot, for instance with [`Rebuild`].
    fn bring_back(&mut self, key: &K, snapshot: &T::Snapshot, payload: Option<P>);

    /// The timeline has taken charge of an object. A physics body would be made kinematic here.
    fn start(&mut self, _key: &K) {}

    /// Follows each restore of a move: 0 is the present, and 1 is as far back as can be reached.
    fn progress(&mut self, _key: &K, _progress: f32) {}

    /// The timeline gives an object back. `snapshot` is the state that the game goes on from, which
    /// was just restored. It is `None` if the object is about to be removed, is already gone, was
    /// exempted, or goes on from wherever the game has put it.
    fn end(&mut self, _key: &K, _snapshot: Option<&T::Snapshot>) {}

    /// A payload will never be needed: its life has left the window, or lay in an abandoned future.
    /// By now its key may belong to another object.
    fn discard(&mut self, _key: &K, _payload: P) {}

    /// Comes before the restores of a move that does not end the rewind. What it sees to gets no
    /// other call in that move, so only this crate's own worlds can see to anything.
    #[doc(hidden)]
    fn __sweep(&mut self, _sweep: &mut Sweep<'_, K, T>) {}
}

macro_rules! map_of_objects {
    () => {
        fn show(&mut self, shown: &mut Shown<'_, K, T>) {
            self.iter().for_each(|(key, object)| shown.object(key, object));
        }

        fn restore_object(&mut self, key: &K, snapshot: &T::Snapshot) {
            if let Some(object) = self.get_mut(key) {
                Restore::new().held(object, snapshot);
            }
        }

        fn remove(&mut self, key: &K) -> Option<T> {
            Self::remove(self, key)
        }

        fn bring_back(&mut self, key: &K, snapshot: &T::Snapshot, payload: Option<T>) {
            self.insert(key.clone(), payload.unwrap_or_else(|| T::rebuild(snapshot)));
        }
    };
}

impl<K: Clone + Ord + Hash, T: Rewind + Rebuild> Objects<K, T, T> for BTreeMap<K, T> {
    map_of_objects!();
}

#[cfg(feature = "std")]
impl<K, T, S> Objects<K, T, T> for std::collections::HashMap<K, T, S>
where
    K: Clone + Eq + Hash,
    T: Rewind + Rebuild,
    S: core::hash::BuildHasher,
{
    map_of_objects!();
}
