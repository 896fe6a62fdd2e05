use super::Rewind;

/// Loose variables, borrowed for one call: `&mut T`, or a tuple of such borrows. Sealed.
///
/// See [`History::from_locals`](crate::History::from_locals).
pub trait Locals: Rewind + Sealed {
    /// The same state without the borrows.
    type Owned: Rewind<Snapshot = Self::Snapshot>;
}

pub trait Sealed {}

impl<T: Rewind> Sealed for &mut T {}

impl<T: Rewind> Locals for &mut T {
    type Owned = T;
}
