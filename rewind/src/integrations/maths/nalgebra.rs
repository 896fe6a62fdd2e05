//! nalgebra's vectors, matrices and points of a fixed size, and its rotations and isometries.

use super::macros::{AXES, blended, measured, recorded};
use super::real::{self, Real};
use super::{matrix, rotation};
use crate::state::impls::array::named_shape;
use crate::state::impls::{lerp_in_place, own_snapshot, rebuild_by_clone, stored_as};
use crate::state::{
    Blend, Distance, FieldShape, LaneReader, Lerp, Packing, Rewind, Schema, ShapeId,
};
use core::any::Any;
use nalgebra_035::{
    ArrayStorage, Complex, Isometry, Point, Quaternion, Rotation, SMatrix, SVector, Scalar,
    Translation, Unit, UnitComplex, UnitQuaternion,
};

/// A number that can fill a vector.
pub trait Element: Rewind<Snapshot = Self> + Scalar + Copy {}

impl<T: Rewind<Snapshot = T> + Scalar + Copy> Element for T {}

impl<T: Element, const R: usize, const C: usize> Rewind for SMatrix<T, R, C> {
    own_snapshot!();
    stored_as!([[T; R]; C], |matrix: &Self| matrix.data.0, from_columns);

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        if C == 1 && R <= AXES.len() {
            named_shape::<T>(schema, packing, R, AXES)
        } else {
            <[[T; R]; C]>::__shape(schema, packing)
        }
    }
}

rebuild_by_clone!([T: Element, const R: usize, const C: usize] SMatrix<T, R, C>);

fn from_columns<T, const R: usize, const C: usize>(columns: [[T; R]; C]) -> SMatrix<T, R, C> {
    SMatrix::from_array_storage(ArrayStorage(columns))
}

impl<T: Element + Lerp, const R: usize, const C: usize> Lerp for SMatrix<T, R, C> {
    lerp_in_place!(|value, to, blend| {
        let (value, to) = (&mut value.data.0, &to.data.0);
        if C == 1 || !(turn::<f32, R, C>(value, to, blend) || turn::<f64, R, C>(value, to, blend)) {
            <[[T; R]; C]>::__lerp(value, to, blend);
        }
    });
}

/// Blends a matrix as a transform if it is made of `F`s, and returns whether it is.
#[inline]
fn turn<F: Real + 'static, const R: usize, const C: usize>(
    value: &mut dyn Any,
    to: &dyn Any,
    blend: Blend,
) -> bool {
    let ends = value.downcast_mut::<[[F; R]; C]>().zip(to.downcast_ref());
    ends.map(|(value, to)| *value = matrix::by_columns(*value, *to, blend)).is_some()
}

measured!([T: Element + Distance, const N: usize] SVector<T, N>, [T; N], |v: &Self| v.data.0[0]);

macro_rules! positions {
    ($($name:ident $field:ident)*) => {$(
        recorded!(
            [T: Element, const N: usize] $name<T, N>, [T; N], AXES,
            |value: &Self| value.$field.data.0[0], |parts| Self::from(from_columns([parts]))
        );
        blended!(
            [T: Element + Lerp, const N: usize] $name<T, N>,
            |value: &Self| value.$field.data.0[0], |parts| Self::from(from_columns([parts])),
            real::each
        );
        measured!(
            [T: Element + Distance, const N: usize] $name<T, N>, [T; N],
            |value: &Self| value.$field.data.0[0]
        );
    )*};
}

positions!(Point coords Translation vector);

/// A unit complex number is the first column of its rotation's matrix.
fn circle_arc<R: Real>([x, y]: [R; 2], [to_x, to_y]: [R; 2], blend: Blend) -> [R; 2] {
    matrix::by_columns([[x, y], [-y, x]], [[to_x, to_y], [-to_y, to_x]], blend)[0]
}

macro_rules! rotation {
    ($type:ty, [$real:ty; $n:literal], $names:expr, $split:expr, $join:expr, $blend:path) => {
        recorded!([] $type, [$real; $n], $names, $split, $join, rotation::read_unit::<$real, $n>);
        blended!([] $type, $split, $join, $blend);
    };
}

macro_rules! rotation_matrix {
    ($real:ty, $n:literal) => {
        recorded!(
            [] Rotation<$real, $n>, [[$real; $n]; $n], &[],
            |rotation: &Self| rotation.matrix().data.0,
            |columns| Self::from_matrix_unchecked(from_columns(columns))
        );
        blended!(
            [] Rotation<$real, $n>,
            |rotation: &Self| rotation.matrix().data.0,
            |columns| Self::from_matrix_unchecked(from_columns(columns)),
            matrix::by_columns
        );
    };
}

macro_rules! rotations {
    ($($real:ty)*) => {$(
        rotation!(
            UnitQuaternion<$real>, [$real; 4], AXES,
            |rotation: &Self| rotation.coords.data.0[0],
            |parts| Unit::new_unchecked(Quaternion::from(from_columns([parts]))),
            rotation::short_arc
        );
        rotation!(
            UnitComplex<$real>, [$real; 2], &["re", "im"],
            |rotation: &Self| [rotation.re, rotation.im],
            |[re, im]: [$real; 2]| Unit::new_unchecked(Complex { re, im }),
            circle_arc
        );
        rotation_matrix!($real, 2);
        rotation_matrix!($real, 3);
    )*};
}

rotations!(f32 f64);

impl<T: Element, R: Element, const N: usize> Rewind for Isometry<T, R, N> {
    own_snapshot!();
    stored_as!((Translation<T, N>, R), |pose: &Self| (pose.translation, pose.rotation));

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self {
        Self { translation: Translation::<T, N>::__read(from), rotation: R::__read(from) }
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.fields(&[
            FieldShape("translation", Translation::<T, N>::__shape, packing),
            FieldShape("rotation", R::__shape, packing),
        ])
    }
}

rebuild_by_clone!([T: Element, R: Element, const N: usize] Isometry<T, R, N>);

impl<T: Element + Lerp, R: Element + Lerp, const N: usize> Lerp for Isometry<T, R, N> {
    lerp_in_place!(|value, to, blend| {
        Translation::<T, N>::__lerp(&mut value.translation, &to.translation, blend);
        R::__lerp(&mut value.rotation, &to.rotation, blend)
    });
}

measured!(
    [T: Element + Distance, R: Element + Lerp, const N: usize] Isometry<T, R, N>, [T; N],
    |pose: &Self| pose.translation.vector.data.0[0]
);
