//! How `Timers` shows itself to storage: the clock as words, and the tree as one shared value.

use super::Timers;
use super::tree::Tree;
use crate::state::impls::{own_snapshot, rebuild_by_clone};
use crate::state::{Inspector, Layout, Leaf, Packing, Rewind, Sink, Source, Step};
use core::any::type_name;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A version of the tree, as a container keeps it.
///
/// Versions share most of their nodes. The newest is counted in full, as the container's working
/// snapshot, and each stored one is charged for the nodes that it left behind in the one before.
struct Version<K, D> {
    tree: Tree<K, D>,
    /// Known only once storage shows the version before. Atomic so that containers stay `Sync`.
    left_behind: AtomicUsize,
}

impl<K, D> Clone for Version<K, D> {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), left_behind: self.left_behind.load(Relaxed).into() }
    }
}

impl<K: Ord + 'static, D: 'static> Rewind for Timers<K, D> {
    own_snapshot!();

    const __LANES: usize = u64::__LANES + u32::__LANES + 1;

    fn heap_bytes(snapshot: &Self) -> usize {
        snapshot.pending.bytes()
    }

    fn __describe<L: Layout>(layout: &mut L, _: Packing) {
        u64::__describe(layout, Packing::DELTA);
        u32::__describe(layout, Packing::PLAIN);
        layout.opaque::<Version<K, D>>(|version| version.left_behind.load(Relaxed));
    }

    fn __write<S: Sink>(snapshot: &Self, sink: &mut S) {
        u64::__write(&snapshot.now, sink);
        u32::__write(&snapshot.tick_rate, sink);
        let version = Version { tree: snapshot.pending.clone(), left_behind: 0.into() };
        sink.opaque(&version, |before| {
            if before.tree.is_same_version(&version.tree) {
                // Stored once more without its charge, which must not outlast the version before.
                return before.left_behind.load(Relaxed) == 0;
            }
            version.left_behind.store(before.tree.bytes_not_in(&version.tree), Relaxed);
            false
        });
    }

    fn __read<S: Source>(source: &mut S) -> Self {
        let (now, tick_rate) = (u64::__read(source), u32::__read(source));
        Self { now, tick_rate, pending: source.opaque::<Version<K, D>>().tree.clone() }
    }

    fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
        let field = |inspector: &mut I, name, leaf| {
            inspector.step(Step::Field(name), |inspector| inspector.leaf(leaf));
        };
        field(inspector, "now", Leaf::Unsigned(snapshot.now.into()));
        field(inspector, "tick_rate", Leaf::Unsigned(snapshot.tick_rate.into()));
        inspector.leaf(Leaf::Length(snapshot.len()));
        for (index, (_, _, period, due)) in snapshot.entries().into_iter().enumerate() {
            inspector.step(Step::Index(index), |inspector| {
                field(inspector, "key", Leaf::Opaque(type_name::<K>()));
                field(inspector, "due", Leaf::Unsigned(due.into()));
                field(inspector, "period", Leaf::Unsigned(period.map_or(0, u64::from).into()));
                field(inspector, "data", Leaf::Opaque(type_name::<D>()));
            });
        }
    }
}

rebuild_by_clone!([K: Ord + 'static, D: 'static] Timers<K, D>);
