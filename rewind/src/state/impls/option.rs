//! `Option` and `Result`. Values are blended only while the variant and the key stay the same.

use super::{entry_points, lerp_in_place, rebuild_from_empty};
use crate::state::{
    Blend, Capture, Distance, Inspector, Layout, Leaf, Lerp, Packing, Rebuild, Rewind, Sink, Source,
};

/// Whether two snapshots are of one object, as far as a key can tell.
#[inline]
fn same_object<T: Rewind>(a: &T::Snapshot, b: &T::Snapshot) -> bool {
    !T::__KEYED || T::__snapshot_key(a) == T::__snapshot_key(b)
}

impl<T: Rewind + Rebuild> Rewind for Option<T> {
    type Snapshot = Option<T::Snapshot>;

    const __LANES: usize = 1 + T::__LANES;

    entry_points!();

    #[inline]
    fn restore(&mut self, snapshot: &Self::Snapshot) {
        match (&mut *self, snapshot) {
            (Some(value), Some(snapshot)) => value.restore(snapshot),
            (Some(value), None) if !value.__is_exempt() => *self = None,
            (None, Some(snapshot)) if !T::__was_exempt(snapshot) => {
                *self = Some(T::rebuild(snapshot));
            }
            _ => {}
        }
    }

    #[inline]
    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.as_ref().map_or(0, T::heap_bytes)
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        self.as_ref().map(|value| value.__capture(capture))
    }

    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        match (self, snapshot) {
            (Some(value), Some(snapshot)) => value.__recapture(snapshot, capture),
            (_, snapshot) => *snapshot = self.__capture(capture),
        }
    }

    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot) {
        if let (Some(value), Some(snapshot)) = (self, snapshot) {
            value.__restore_shared(snapshot);
        }
    }

    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        blend_present::<T>(value.as_mut(), to.as_ref(), blend, T::__blend);
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.word(Packing::PLAIN);
        T::__describe(layout, packing);
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.variant(snapshot.is_some().into(), T::__LANES);
        write_present::<T>(snapshot.as_ref(), sink);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        let mut snapshot = None;
        Self::__reread(&mut snapshot, source);
        snapshot
    }

    #[inline]
    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        if source.word() == 0 {
            source.skip(T::__LANES);
            *snapshot = None;
        } else if let Some(snapshot) = snapshot {
            T::__reread(snapshot, source);
        } else {
            *snapshot = Some(T::__read(source));
        }
    }

    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        match snapshot {
            Some(snapshot) => inspect_variant::<T>("Some", snapshot, inspector),
            None => inspector.leaf(Leaf::Variant("None")),
        }
    }
}

rebuild_from_empty!([T] Option<T>);

impl<T: Lerp + Rebuild> Lerp for Option<T> {
    lerp_in_place!(|value, to, blend| {
        blend_present::<T>(value.as_mut(), to.as_ref(), blend, T::__lerp)
    });
}

impl<T: Distance + Rebuild> Distance for Option<T> {
    #[inline]
    fn distance_squared(from: &Self::Snapshot, to: &Self::Snapshot, period: Option<f64>) -> f64 {
        match (from, to) {
            (Some(from), Some(to)) => T::distance_squared(from, to, period),
            _ => 0.0,
        }
    }
}

impl<T: Rewind + Rebuild, E: Rewind + Rebuild> Rewind for Result<T, E> {
    type Snapshot = Result<T::Snapshot, E::Snapshot>;

    const __LANES: usize = 1 + T::__LANES + E::__LANES;

    entry_points!();

    fn restore(&mut self, snapshot: &Self::Snapshot) {
        match (&mut *self, snapshot) {
            (Ok(value), Ok(snapshot)) => value.restore(snapshot),
            (Err(error), Err(snapshot)) => error.restore(snapshot),
            (Ok(value), Err(snapshot)) if value.__is_exempt() || E::__was_exempt(snapshot) => {}
            (Err(error), Ok(snapshot)) if error.__is_exempt() || T::__was_exempt(snapshot) => {}
            _ => *self = Self::rebuild(snapshot),
        }
    }

    fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
        snapshot.as_ref().map_or_else(E::heap_bytes, T::heap_bytes)
    }

    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        match self {
            Ok(value) => Ok(value.__capture(capture)),
            Err(error) => Err(error.__capture(capture)),
        }
    }

    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        match (self, snapshot) {
            (Ok(value), Ok(snapshot)) => value.__recapture(snapshot, capture),
            (Err(error), Err(snapshot)) => error.__recapture(snapshot, capture),
            (_, snapshot) => *snapshot = self.__capture(capture),
        }
    }

    fn __restore_shared(&self, snapshot: &Self::Snapshot) {
        match (self, snapshot) {
            (Ok(value), Ok(snapshot)) => value.__restore_shared(snapshot),
            (Err(error), Err(snapshot)) => error.__restore_shared(snapshot),
            _ => {}
        }
    }

    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        blend_present::<T>(value.as_mut().ok(), to.as_ref().ok(), blend, T::__blend);
        blend_present::<E>(value.as_mut().err(), to.as_ref().err(), blend, E::__blend);
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.word(Packing::PLAIN);
        T::__describe(layout, packing);
        E::__describe(layout, packing);
    }

    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.variant(snapshot.is_err().into(), T::__LANES + E::__LANES);
        write_present::<T>(snapshot.as_ref().ok(), sink);
        write_present::<E>(snapshot.as_ref().err(), sink);
    }

    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        let is_ok = source.word() == 0;
        read_result::<T, E>(is_ok, source)
    }

    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        match (source.word() == 0, snapshot) {
            (true, Ok(value)) => {
                T::__reread(value, source);
                source.skip(E::__LANES);
            }
            (false, Err(error)) => {
                source.skip(T::__LANES);
                E::__reread(error, source);
            }
            (is_ok, snapshot) => *snapshot = read_result::<T, E>(is_ok, source),
        }
    }

    fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
        match snapshot {
            Ok(value) => inspect_variant::<T>("Ok", value, inspector),
            Err(error) => inspect_variant::<E>("Err", error, inspector),
        }
    }
}

impl<T: Rewind + Rebuild, E: Rewind + Rebuild> Rebuild for Result<T, E> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        snapshot.as_ref().map(T::rebuild).map_err(E::rebuild)
    }
}

/// `lerp` asks for the `Ok` value to be blended. An error follows its own attributes.
impl<T: Lerp + Rebuild, E: Rewind + Rebuild> Lerp for Result<T, E> {
    lerp_in_place!(|value, to, blend| {
        blend_present::<T>(value.as_mut().ok(), to.as_ref().ok(), blend, T::__lerp);
        blend_present::<E>(value.as_mut().err(), to.as_ref().err(), blend, E::__blend)
    });
}

#[inline]
fn blend_present<T: Rewind>(
    value: Option<&mut T::Snapshot>,
    to: Option<&T::Snapshot>,
    blend: Blend,
    apply: impl FnOnce(&mut T::Snapshot, &T::Snapshot, Blend),
) {
    if let (Some(value), Some(to)) = (value, to)
        && same_object::<T>(value, to)
    {
        apply(value, to, blend);
    }
}

#[inline]
fn write_present<T: Rewind>(snapshot: Option<&T::Snapshot>, sink: &mut impl Sink) {
    match snapshot {
        Some(snapshot) => T::__write(snapshot, sink),
        None => sink.skip(T::__LANES),
    }
}

fn read_result<T: Rewind, E: Rewind>(
    is_ok: bool,
    source: &mut impl Source,
) -> Result<T::Snapshot, E::Snapshot> {
    if is_ok {
        let value = T::__read(source);
        source.skip(E::__LANES);
        Ok(value)
    } else {
        source.skip(T::__LANES);
        Err(E::__read(source))
    }
}

fn inspect_variant<T: Rewind>(
    name: &'static str,
    snapshot: &T::Snapshot,
    inspector: &mut impl Inspector,
) {
    inspector.leaf(Leaf::Variant(name));
    T::__inspect(snapshot, inspector);
}
