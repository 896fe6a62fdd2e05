use super::{bevy_transform, glam};
use crate::Adapter;
use crate::state::impls::{entry_points, has_no_cells, measured_by, rebuild_by_clone};
use crate::state::{Blend, Capture, Distance, FieldShape, LaneReader, LaneWriter, Lanes, Lerp};
use crate::state::{Packing, Restore, Rewind, Schema, ShapeId};
use bevy_transform::components::Transform;
use glam::{Quat, Vec3};

/// The items of an impl whose snapshot is a `Transform`, but for how it is packed.
macro_rules! transform_snapshot {
    () => {
        type Snapshot = Transform;

        const __LANES: Lanes = <(Vec3, Quat, Vec3)>::__LANES;

        entry_points!();
        has_no_cells!();

        #[inline]
        fn __blend(value: &mut Transform, to: &Transform, blend: Blend) {
            Vec3::__lerp(&mut value.translation, &to.translation, blend);
            Quat::__lerp(&mut value.rotation, &to.rotation, blend.with_period(None));
            Vec3::__lerp(&mut value.scale, &to.scale, blend.with_period(None));
        }

        #[inline]
        fn __write(snapshot: &Transform, to: &mut LaneWriter<'_>) {
            Vec3::__write(&snapshot.translation, to);
            Quat::__write(&snapshot.rotation, to);
            Vec3::__write(&snapshot.scale, to);
        }

        #[inline]
        fn __read(from: &mut LaneReader<'_>) -> Transform {
            let (translation, rotation) = (Vec3::__read(from), Quat::__read(from));
            Transform { translation, rotation, scale: Vec3::__read(from) }
        }
    };
}

fn shape(schema: &mut Schema, [translation, rotation, scale]: [Option<f64>; 3]) -> ShapeId {
    let packing = |step| Packing { delta: true, step };
    schema.fields(&[
        FieldShape("translation", Vec3::__shape, packing(translation)),
        FieldShape("rotation", Quat::__shape, packing(rotation)),
        FieldShape("scale", Vec3::__shape, packing(scale)),
    ])
}

/// Always blended and stored as differences. On a field, `quantize` applies to all three parts.
impl Rewind for Transform {
    crate::state::offers_rebuild!();
    transform_snapshot!();

    #[inline]
    fn __restore(&mut self, snapshot: &Self, _: Restore<'_>) {
        *self = *snapshot;
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Self {
        *self
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        shape(schema, [packing.step; 3])
    }
}

rebuild_by_clone!([] Transform);

impl Lerp for Transform {
    crate::__lerp_as_marked!();
}

measured_by!([] Transform, |from, to, period| {
    <Vec3 as Distance>::distance_squared(&from.translation, &to.translation, period)
});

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
    fn __restore(&mut self, snapshot: &Transform, _: Restore<'_>) {
        self.0 = *snapshot;
    }

    #[inline]
    fn __capture(&self, _: &mut Capture) -> Transform {
        self.0
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let step = |steps| Some(1.0 / f64::from(steps));
        shape(schema, [step(TRANSLATION), step(ROTATION), None])
    }
}
