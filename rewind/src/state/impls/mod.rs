//! A file for each family of std's types.

mod list;
mod number;
mod pointer;

/// The items of a `Rewind` impl for a type that is its own snapshot and holds between samples.
macro_rules! own_snapshot {
    () => {
        type Snapshot = Self;

        #[inline]
        fn capture(&self) -> Self {
            Clone::clone(self)
        }

        #[inline]
        fn restore(&mut self, snapshot: &Self) {
            Clone::clone_from(self, snapshot);
        }

        #[inline]
        fn interpolate(from: &Self, to: &Self, t: f32) -> Self {
            $crate::state::interpolate::<Self>(from, to, t)
        }

        #[inline]
        fn __recapture(&self, snapshot: &mut Self, _: &mut $crate::state::Capture) {
            Clone::clone_from(snapshot, self);
        }

        #[inline]
        fn __blend(_: &mut Self, _: &Self, _: $crate::state::Blend) {}
    };
}
pub(crate) use own_snapshot;
