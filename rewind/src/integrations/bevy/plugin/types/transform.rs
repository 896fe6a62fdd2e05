use super::{bevy_transform, glam};
use crate::Adapter;
use crate::state::impls::{entry_points, lerp_in_place, rebuild_by_clone};
use crate::state::{Blend, Capture, Distance, Inspector, Layout, Lerp, Packing, Rewind};
use crate::state::{Sink, Source, Step};
use bevy_transform::components::Transform;
use glam::{Quat, Vec3};

/// The items of an impl whose snapshot is a `Transform`, but for how it is packed.
macro_rules! transform_snapshot {
    () => {
        type Snapshot = Transform;

        const __LANES: usize = 2 * Vec3::__LANES + Quat::__LANES;

        entry_points!();

        #[inline]
        fn __blend(value: &mut Transform, to: &Transform, blend: Blend) {
            Vec3::__lerp(&mut value.translation, &to.translation, blend);
            Quat::__lerp(&mut value.rotation, &to.rotation, blend.with_period(None));
            Vec3::__lerp(&mut value.scale, &to.scale, blend.with_period(None));
        }

        #[inline]
        fn __write<S: Sink>(snapshot: &Transform, sink: &mut S) {
            Vec3::__write(&snapshot.translation, sink);
            Quat::__write(&snapshot.rotation, sink);
            Vec3::__write(&snapshot.scale, sink);
        }

        #[inline]
        fn __read<S: Source>(source: &mut S) -> Transform {
            let (translation, rotation) = (Vec3::__read(source), Quat::__read(source));
            Transform { translation, rotation, scale: Vec3::__read(source) }
        }

        fn __inspect<I: Inspector>(snapshot: &Transform, inspector: &mut I) {
            let Transform { translation, rotation, scale } = snapshot;
            inspector.step(Step::Field("translation"), |it| Vec3::__inspect(translation, it));
            inspector.step(Step::Field("rotation"), |it| Quat::__inspect(rotation, it));
            inspector.step(Step::Field("scale"), |it| Vec3::__inspect(scale, it));
        }
    };
}

fn describe(layout: &mut impl Layout, [translation, rotation, scale]: [Option<f64>; 3]) {
    let packing = |step| Packing { delta: true, step };
    layout.field("translation", |layout| Vec3::__describe(layout, packing(translation)));
    layout.field("rotation", |layout| Quat::__describe(layout, packing(rotation)));
    layout.field("scale", |layout| Vec3::__describe(layout, packing(scale)));
}

/// Always blended and stored as differences. On a field, `quantize` applies to all three parts.
impl Rewind for Transform {
    transform_snapshot!();

    #[inline]
    fn restore(&mut self, snapshot: &Self) {
        *self = *snapshot;
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Self {
        *self
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        describe(layout, [packing.step; 3]);
    }
}

rebuild_by_clone!([] Transform);

impl Lerp for Transform {
    lerp_in_place!(|value, to, blend| Self::__blend(value, to, blend));
}

impl Distance for Transform {
    fn distance_squared(from: &Self, to: &Self, period: Option<f64>) -> f64 {
        <Vec3 as Distance>::distance_squared(&from.translation, &to.translation, period)
    }
}

/// An [`Adapter`] that stores a `Transform` rounded, in far fewer bytes. Pass it to
/// [`register_rewind_with`](super::super::RewindApp::register_rewind_with).
///
/// The translation is kept to `1 / TRANSLATION` of a unit, and each part of the rotation's
/// quaternion to `1 / ROTATION`. The scale is kept exactly. A zero does not compile.
#[derive(Clone, Copy, Debug)]
pub struct QuantizedTransform<const TRANSLATION: u32 = 1000, const ROTATION: u32 = 10_000>(
    Transform,
);

impl<const TRANSLATION: u32, const ROTATION: u32> Adapter
    for QuantizedTransform<TRANSLATION, ROTATION>
{
    type Value = Transform;
    type State = Self;

    #[inline]
    fn get(transform: &Transform) -> Self {
        const { assert!(TRANSLATION > 0 && ROTATION > 0, "a unit must have at least one step") };
        Self(*transform)
    }

    #[inline]
    fn set(transform: &mut Transform, state: Self) {
        *transform = state.0;
    }
}

impl<const TRANSLATION: u32, const ROTATION: u32> Rewind
    for QuantizedTransform<TRANSLATION, ROTATION>
{
    transform_snapshot!();

    #[inline]
    fn restore(&mut self, snapshot: &Transform) {
        self.0 = *snapshot;
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Transform {
        self.0
    }

    fn __describe<L: Layout>(layout: &mut L, _: Packing) {
        let step = |steps| Some(1.0 / f64::from(steps));
        describe(layout, [step(TRANSLATION), step(ROTATION), None]);
    }
}
