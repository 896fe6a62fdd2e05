//! How a file holds pending timers, with their keys and data.

use super::Timers;
use super::record::Version;
use super::tree::{Timer, Tree};
use crate::state::field::probe::Probe;
use crate::state::lanes::{Inside, Sink};
use crate::state::schema::{Element, KEEPS_NOTES, ListKind, StandIn};
use crate::state::{FieldShape, LaneReader, Lanes, Packing, Rebuild, Rewind, Schema};
use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId};
use core::num::NonZeroU64;

/// A key, the tick that it is due, its period or zero, and its data.
type Pending<K, D> = (K, u64, u64, D);

impl<K: Rewind + Rebuild + Ord + 'static, D: Rewind + Rebuild + 'static> Probe<Timers<K, D>> {
    #[doc(hidden)]
    pub fn describe_timers(schema: &mut Schema) {
        if KEEPS_NOTES {
            let timer = schema.fields(&[
                FieldShape("key", K::__shape, Packing::PLAIN),
                FieldShape("due", u64::__shape, Packing::PLAIN),
                FieldShape("period", u64::__shape, Packing::PLAIN),
                FieldShape("data", D::__shape, Packing::PLAIN),
            ]);
            let contents = schema.list_of(ListKind::Sequence, Element::of::<Pending<K, D>>(timer));
            let of = TypeId::of::<Version<K, D>>();
            schema.notes.stand_ins.push(StandIn {
                of,
                contents,
                inside: inside::<K, D>,
                make: make::<K, D>,
            });
        }
    }
}

fn inside<K: Rewind + 'static, D: Rewind + 'static>(
    version: &dyn Any,
    sink: &mut dyn Sink,
) -> Inside<'static> {
    let version: &Version<K, D> = version.downcast_ref().expect("it was found by its type");
    let mut all = Vec::with_capacity(version.tree.len());
    version.tree.visit_due(u64::MAX, &mut |timer, due| {
        all.push((
            timer.key.capture(),
            due,
            timer.period.map_or(0, u64::from),
            timer.data.capture(),
        ));
    });
    Inside::write(Lanes::LIST, sink, &|to| to.list::<Pending<K, D>, _>(&all, &all))
}

fn make<K, D>(from: &mut LaneReader<'_>) -> Option<Box<dyn Any>>
where
    K: Rewind + Rebuild + Ord + 'static,
    D: Rewind + Rebuild + 'static,
{
    let all = from.new_list::<Pending<K, D>>();
    let mut tree = Tree::EMPTY;
    for (key, due, period, data) in &all {
        let period = NonZeroU64::new(*period);
        tree.insert(Timer { key: K::rebuild(key), data: D::rebuild(data), period }, *due);
    }
    (tree.len() == all.len()).then(|| Box::new(Version::new(tree)) as _)
}
