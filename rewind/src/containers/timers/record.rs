//! How `Timers` is recorded: the clock as numbers, and the tree as one shared value.

use super::Timers;
use super::tree::Tree;
use crate::state::impls::{heap_of_parts, own_snapshot, rebuild_by_clone};
use crate::state::lanes::{Inside, Sink, Whole};
use crate::state::schema::{Element, ListKind, Shape};
use crate::state::{Counting, LaneReader, LaneWriter, Lanes, Packing, Rewind, Schema, ShapeId};
use alloc::{vec, vec::Vec};
use core::any::type_name;
use core::num::NonZero;

/// A version of the tree, as a container keeps it. Versions share most of their nodes.
pub(super) struct Version<K, D> {
    pub tree: Tree<K, D>,
}

impl<K, D> Version<K, D> {
    pub fn new(tree: Tree<K, D>) -> Self {
        Self { tree }
    }
}

impl<K, D> Clone for Version<K, D> {
    fn clone(&self) -> Self {
        Self::new(self.tree.clone())
    }
}

/// What can be seen of one timer: the tick that it is due, and its period or zero.
type Pending = (u64, u64);

impl<K: Ord + 'static, D: 'static> Whole for Version<K, D> {
    type Value = Self;

    fn is_same(before: &Self, version: &Self) -> bool {
        before.tree.is_same_version(&version.tree)
    }

    fn heap_bytes(version: &Self) -> usize {
        version.tree.bytes()
    }

    fn shared_bytes(before: &Self, version: &Self) -> usize {
        before.tree.bytes() - before.tree.bytes_not_in(&version.tree)
    }

    fn inside<'a>(version: &'a Self, sink: &mut dyn Sink) -> Inside<'a> {
        let mut pending: Vec<Pending> = Vec::with_capacity(version.tree.len());
        version.tree.visit_due(u64::MAX, &mut |timer, due| {
            pending.push((due, timer.period.map_or(0, u64::from)));
        });
        Inside::write(Lanes::LIST, sink, &|to| <Vec<Pending>>::__write(&pending, to))
    }
}

impl<K: Ord + 'static, D: 'static> Rewind for Timers<K, D> {
    own_snapshot!();

    const __LANES: Lanes = Lanes::of_fields(&[u64::__LANES, u32::__LANES, Lanes::OPAQUE]);

    heap_of_parts!();

    fn __heap_bytes(snapshot: &Self, counting: Counting) -> usize {
        match counting {
            Counting::All => snapshot.pending.bytes(),
            Counting::WorkingCopy => 0,
        }
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let ticks = u64::__shape(schema, Packing::PLAIN);
        // Keys and data need not be `Rewind`.
        let key = schema.add(Shape::Opaque(type_name::<K>()));
        let data = schema.add(Shape::Opaque(type_name::<D>()));
        let timer = vec![("key", key), ("due", ticks), ("period", ticks), ("data", data)];
        let timer = Element::of::<Pending>(schema.add(Shape::Struct(timer)));
        let pending = schema.list_of(ListKind::Sequence, timer);
        let pending = schema.whole::<Version<K, D>>(pending);
        let pending = schema.with_cure(
            pending,
            "a file holds `Timers` only if their keys and data are `Rewind + Rebuild`, and a field of \
             a derived type names them as `Timers<K, D>`, with no alias",
        );
        let fields = vec![
            ("now", u64::__shape(schema, Packing::DELTA)),
            ("tick_rate", NonZero::<u32>::__shape(schema, Packing::PLAIN)),
            ("", pending),
        ];
        schema.add(Shape::Struct(fields))
    }

    fn __write(snapshot: &Self, to: &mut LaneWriter<'_>) {
        u64::__write(&snapshot.now, to);
        u32::__write(&snapshot.tick_rate, to);
        let version = Version::new(snapshot.pending.clone());
        to.standing_in(Lanes::WHOLE, snapshot, &version, |version, to| {
            to.whole::<Version<K, D>>(version)
        });
    }

    fn __read(from: &mut LaneReader<'_>) -> Self {
        Self {
            now: u64::__read(from),
            tick_rate: u32::__read(from),
            pending: from.whole::<Version<K, D>>().tree.clone(),
        }
    }
}

rebuild_by_clone!([K: Ord + 'static, D: 'static] Timers<K, D>);
