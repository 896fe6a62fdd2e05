//! Loops over slices of numbers.
//!
//! A generic loop is compiled in the game's crate, which a debug build does not optimise. These are
//! compiled here, where one line in the game's profile has them optimised.

use crate::state::Rewind;
use alloc::vec::Vec;

/// What a list does to each of its elements.
pub trait Bulk<T: Rewind + ?Sized> {
    /// Replaces the snapshots from `first` on, and adds those that are missing.
    fn capture(&self, items: &[T], first: usize, snapshots: &mut Vec<T::Snapshot>)
    where
        T: Sized;

    /// The two are of one length.
    fn restore(&self, items: &mut [T], snapshots: &[T::Snapshot])
    where
        T: Sized;

    /// Only for numbers that lie side by side.
    fn write(&self, snapshots: &[T::Snapshot], lanes: &mut [u32]);

    /// The same. Returns how many there were room for.
    fn read(&self, lanes: &[u32], snapshots: &mut [T::Snapshot]) -> usize;
}

pub(crate) struct Numbers;

/// Each type has an impl of its own, since a generic one would be compiled where it is used.
macro_rules! bulk_numbers {
    ($type:ty) => {
        impl $crate::state::lanes::Bulk<$type> for $crate::state::lanes::Numbers {
            #[inline(never)]
            fn capture(&self, items: &[$type], first: usize, all: &mut alloc::vec::Vec<$type>) {
                let (kept, added) = items.split_at(items.len().min(all.len() - first));
                all[first..][..kept.len()].copy_from_slice(kept);
                all.extend_from_slice(added);
            }

            #[inline(never)]
            fn restore(&self, items: &mut [$type], snapshots: &[$type]) {
                items.copy_from_slice(snapshots);
            }

            #[inline(never)]
            fn write(&self, snapshots: &[$type], lanes: &mut [u32]) {
                $crate::state::lanes::dense::write::<$type>(snapshots, lanes);
            }

            #[inline(never)]
            fn read(&self, lanes: &[u32], snapshots: &mut [$type]) -> usize {
                $crate::state::lanes::dense::read::<$type>(lanes, snapshots)
            }
        }
    };
}
pub(crate) use bulk_numbers;
