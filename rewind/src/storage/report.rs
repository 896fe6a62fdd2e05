use super::columns::Role;
use super::layout;
use super::row::{self, Visitor};
use super::simd::{self, Kernel, Vector};
use super::store::Store;
use super::table::Table;
use crate::state::Schema;
use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::cmp::Reverse;
use core::fmt;

/// Which fields fill a container's memory. It prints as a table, followed by the `clone` fields
/// whose heap memory is not counted.
///
/// A field is named by its path, with `[]` for the elements of a collection or a box, as in
/// `enemies[].position`. The paths, the figures and the table's layout may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryReport {
    fields: Vec<(String, usize)>,
    uncounted: Vec<String>,
    total: usize,
}

impl MemoryReport {
    pub(super) fn new(store: &Store, schema: &Schema, total: usize) -> Self {
        let mut bits = BTreeMap::<String, u64>::new();
        for (table, names) in store.tables.iter().zip(layout::paths(schema)) {
            // A lane that several variants share goes by what their paths have in common.
            let mut shared = vec![None::<&str>; table.lanes()];
            for (lane, name) in names.iter().enumerate() {
                let path = &mut shared[table.holder(lane)];
                *path = Some(path.map_or(name, |other| common_path(other, name)));
                if let Role::Whole(pool) = table.roles[lane] {
                    *bits.entry(name.clone()).or_default() +=
                        table.pools[pool as usize].bytes() as u64 * 8;
                }
            }
            for (name, lane_bits) in shared.into_iter().flatten().zip(simd::run(BitsByLane(table)))
            {
                *bits.entry(name.into()).or_default() += lane_bits;
            }
        }
        let mut fields: Vec<_> =
            bits.into_iter().map(|(name, n)| (name, (n / 8) as usize)).collect();
        fields.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Self { fields, uncounted: schema.uncounted_paths(), total }
    }

    /// Adds what the same fields take in another store.
    pub(super) fn plus(mut self, other: Self) -> Self {
        let mut fields: BTreeMap<_, _> = other.fields.into_iter().collect();
        self.fields.drain(..).for_each(|(path, bytes)| *fields.entry(path).or_default() += bytes);
        self.fields.extend(fields);
        self.fields.sort_by_key(|&(_, bytes)| Reverse(bytes));
        self
    }

    /// The fields of several reports, each under its part's name.
    pub(crate) fn of_parts<'a>(parts: impl Iterator<Item = (&'a str, Self)>, total: usize) -> Self {
        let mut fields = Vec::new();
        let mut uncounted = Vec::new();
        for (part, report) in parts {
            let under_part = |path: &str| {
                let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
                [part, dot, path].concat()
            };
            fields.extend(report.fields().map(|(path, bytes)| (under_part(path), bytes)));
            uncounted.extend(report.uncounted.iter().map(|path| under_part(path)));
        }
        fields.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Self { fields, uncounted, total }
    }

    /// The same fields, as part of a container that holds more besides.
    #[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
    pub(crate) fn with_total(self, total: usize) -> Self {
        Self { total, ..self }
    }

    /// A report whose fields are whole containers.
    #[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
    pub(crate) fn of_containers(
        parts: impl IntoIterator<Item = (&'static str, usize)>,
        total: usize,
    ) -> Self {
        let mut fields: Vec<_> = parts.into_iter().map(|(name, n)| (name.into(), n)).collect();
        fields.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Self { fields, uncounted: Vec::new(), total }
    }

    /// Each field's path and the bytes that its past takes, largest first.
    ///
    /// A value that is not inside any field has an empty path.
    pub fn fields(&self) -> impl Iterator<Item = (&str, usize)> {
        self.fields.iter().map(|(path, bytes)| (path.as_str(), *bytes))
    }

    /// The container's `bytes()`: the fields, and also working copies, indexes and spare room.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.total
    }
}

fn common_path<'a>(mut path: &'a str, other: &str) -> &'a str {
    while !other.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')) {
        let Some((parent, _)) = path.rsplit_once('.') else { return "" };
        path = parent;
    }
    path
}

struct BitsByLane<'a>(&'a Table);

impl Kernel for BitsByLane<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<u64> {
        let columns = &self.0.columns;
        let mut lanes = vec![0; columns.size.lanes];
        let mut spare = Vec::new();
        let streams = self.0.tracks().map(|track| &track.stream);
        for (stream, record) in
            streams.flat_map(|stream| stream.records_before(stream.end()).map(move |r| (stream, r)))
        {
            let mut bits = stream.bits(&record, &mut spare);
            for _ in 0..if record.is_keyframe() { 2 } else { 1 } {
                row::read::<V>(columns.size, &mut bits, &mut lanes);
            }
        }
        lanes
    }
}

impl<V> Visitor<V> for Vec<u64> {
    fn cost(&mut self, lane: usize, bits: usize) {
        self[lane] += bits as u64;
    }
}

impl fmt::Display for MemoryReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = self.total.saturating_sub(self.fields().map(|(_, bytes)| bytes).sum());
        let rows = || {
            let fields = self.fields().map(|(path, bytes)| (named(path), bytes));
            fields.chain([("(working memory)", rest), ("total", self.total)])
        };
        let width = rows().map(|(path, _)| path.chars().count()).max().unwrap_or(0);
        write!(f, "{:width$} {:>12} {:>7}", "field", "bytes", "share")?;
        for (path, bytes) in rows() {
            let share = 100.0 * bytes as f64 / self.total.max(1) as f64;
            write!(f, "\n{path:width$} {bytes:>12} {share:>6.1}%")?;
        }
        if !self.uncounted.is_empty() {
            let paths: Vec<_> = self.uncounted.iter().map(|path| named(path)).collect();
            write!(f, "\nNot counted: any heap memory owned by {}.", paths.join(", "))?;
            f.write_str(
                "\nState it with `#[rewind(clone, heap_bytes = ...)]`, or remove `clone`. For trait \
                 objects, list their types with `#[rewind::implementors(...)]`.",
            )?;
        }
        Ok(())
    }
}

fn named(path: &str) -> &str {
    if path.is_empty() { "(value)" } else { path }
}
