//! What the derive needs at run time, most of it for fields that are not recorded through their
//! own type.
#![allow(missing_docs, reason = "what is undocumented is reachable only through `__private`")]

mod adapter;
mod array;
mod cloned;
mod gate;
mod gate_errors;
mod objects;
pub(crate) mod probe;
mod support;
mod via;

pub(crate) mod public {
    pub use super::adapter::{Adapter, Convert};

    /// Makes a struct or an enum recordable.
    ///
    /// It implements [`Rewind`](trait@crate::Rewind), [`Lerp`](crate::Lerp) and, where it can,
    /// [`Rebuild`](crate::Rebuild). For `Player` it also defines `PlayerSnapshot`, which has the
    /// recorded fields under the same names. It asks nothing of the type itself.
    ///
    /// ```
    /// use rewind::Rewind;
    ///
    /// #[derive(Rewind)]
    /// struct Player {
    ///     #[rewind(lerp, delta)]
    ///     height: f32,
    ///     health: u8,
    ///     #[rewind(skip)]
    ///     frames_drawn: u64,
    /// }
    ///
    /// let mut player = Player { height: 0.0, health: 3, frames_drawn: 0 };
    /// let start = player.capture();
    /// player = Player { height: 8.0, health: 2, frames_drawn: 60 };
    ///
    /// let halfway = Player::interpolate(&start, &player.capture(), 0.5);
    /// player.restore(&halfway);
    /// assert_eq!((player.height, player.health, player.frames_drawn), (4.0, 3, 60));
    /// ```
    ///
    /// # On a field
    ///
    /// | `#[rewind(...)]` | Meaning |
    /// |---|---|
    /// | none | Recorded and restored. Between samples it holds the earlier value. |
    /// | `lerp` | Blended between samples. |
    /// | `lerp(radians)`, `lerp(degrees)`, `lerp(wrap = 800.0)` | Blended the short way round. |
    /// | `lerp(max_jump = 5.0)` | Moving further in a tick is a teleport: the object is not blended. |
    /// | `delta` | Stored as its difference from earlier samples, bit for bit. |
    /// | `quantize = 0.001` | Floats are stored to the nearest multiple. Implies `delta`. |
    /// | `skip`, `skip, default = expr` | Never read and never overwritten. |
    /// | `clone` | Any `Clone` type, as it is. With `delta`, stored only when `PartialEq` sees a change. |
    /// | `clone, heap_bytes = path` | `fn(&T) -> usize`: the heap that the field owns, for `bytes()` and the budget. |
    /// | `with = MyAdapter` | A foreign type, through an [`Adapter`] or [`Convert`]. |
    /// | `key` | Identifies the object among its siblings in a list. |
    /// | `follow` | On a list whose elements have no key: works out which is which, to blend them. A later release may guess better. |
    /// | `heap` | Keeps a large array's snapshot off the stack, where the derive cannot see its size. |
    /// | `default = expr` | The field's value when a file lacks it. With `clone`, files leave it out. |
    /// | `alias = "old"` | The name that the field has in older files. A variant takes it too. |
    /// | `clone, serde` | Files store it through its `Serialize` and `Deserialize`. |
    ///
    /// # On a type
    ///
    /// | `#[rewind(...)]` | Meaning |
    /// |---|---|
    /// | `clone`, `clone, delta`, `clone, serde` | The whole type is recorded as one `Clone` value. It takes `heap_bytes` too. |
    /// | `exempt_if = path` | `fn(&Self) -> bool`. A restore leaves alone an object that is or was exempt. |
    /// | `after_restore = path` | `fn(&mut Self)`, run after each restore or rebuild. |
    /// | `snapshot(name = Saved, derive(Debug))` | The snapshot's name and further derives. |
    /// | `bound(T: Rewind)` | Replaces the bounds that the derive infers. |
    /// | `crate = path` | Where to find this crate, if it is renamed or re-exported. |
    #[cfg(feature = "derive")]
    pub use rewind_derive::Rewind;

    /// Makes `Box<dyn Trait>` recordable, given the types that implement the trait.
    ///
    /// Each listed type must be [`Rewind`](trait@crate::Rewind) and [`Rebuild`](crate::Rebuild), and
    /// follows its own attributes. For `Enemy` it defines `EnemySnapshot`, an enum with a variant for
    /// each type, and a box's snapshot is a box of that. It also makes `Any` a supertrait.
    ///
    /// ```
    /// use rewind::Rewind;
    ///
    /// #[rewind::implementors(Bat, Slime)]
    /// trait Enemy {
    ///     fn health(&self) -> u8;
    /// }
    ///
    /// #[derive(Rewind)]
    /// struct Bat(u8);
    /// #[derive(Rewind)]
    /// struct Slime;
    /// # impl Enemy for Bat { fn health(&self) -> u8 { self.0 } }
    /// # impl Enemy for Slime { fn health(&self) -> u8 { 1 } }
    ///
    /// let mut enemy: Box<dyn Enemy> = Box::new(Bat(3));
    /// let snapshot = enemy.capture();
    /// assert!(matches!(*snapshot, EnemySnapshot::Bat(BatSnapshot(3))));
    ///
    /// enemy = Box::new(Slime);
    /// enemy.restore(&snapshot);
    /// assert_eq!(enemy.health(), 3);
    /// ```
    ///
    /// A variant is named after its type, or as in `Archer = Shooter<Arrow>`. A `#[rewind(...)]`
    /// under this attribute takes `snapshot(...)` and `crate = path`, as under the derive.
    ///
    /// Recording an object whose type is not listed panics and names the type. The container keeps
    /// all that it had.
    #[cfg(feature = "derive")]
    pub use rewind_derive::implementors;
}

pub(crate) mod private {
    pub use super::adapter::With;
    pub use super::array::{BySize, OnHeap, is_large};
    pub use super::cloned::{CloneAlways, CloneIfChanged, StatedHeap};
    pub use super::gate::*;
    pub use super::objects::*;
    pub use super::support::*;
    pub use super::via::{Direct, Fresh, RebuildVia, Via};
    pub use crate::state::identity::following::{List, follow};
    pub use alloc::boxed::Box;

    /// For a glob import, which is never unused and hides none of the user's names.
    pub mod probing {
        pub use super::super::probe::{Probe as __RewindProbe, Unknown as _};
    }
}
