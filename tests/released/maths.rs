//! The maths crates' types, each filled with 1, 2, 3 and so on.

use crate::pins::Pins;
use std::array::from_fn;

fn count<T: From<u8>, const N: usize>() -> [T; N] {
    from_fn(|index| T::from(index as u8 + 1))
}

fn grid<const INNER: usize, const OUTER: usize>() -> [[f32; INNER]; OUTER] {
    from_fn(|outer| from_fn(|inner| (outer * INNER + inner + 1) as f32))
}

/// As `count`, but for the last.
fn other<const N: usize>() -> [f32; N] {
    from_fn(|index| if index + 1 == N { -0.5 } else { index as f32 + 1.0 })
}

macro_rules! made_by {
    ($pins:ident, $make:ident($parts:expr): $($type:ident)*) => {$(
        $pins.checksum(stringify!($type), rewind::checksum(&$type::$make($parts)));
    )*};
}

macro_rules! every_glam {
    ($pins:ident) => {
        made_by!($pins, from_array(count()):
            Vec2 Vec3 Vec3A Vec4 DVec2 DVec3 DVec4 Quat DQuat
            I16Vec2 I16Vec3 I16Vec4 U16Vec2 U16Vec3 U16Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4
            I64Vec2 I64Vec3 I64Vec4 U64Vec2 U64Vec3 U64Vec4
        );
        made_by!($pins, from_cols_array(&count()):
            Mat2 Mat3 Mat3A Mat4 Affine2 Affine3A DMat2 DMat3 DMat4 DAffine2 DAffine3
        );
        checksums!($pins:
            BVec2::new(true, false), BVec3::new(true, false, false),
            BVec4::new(true, true, false, true), Vec2::new(-f32::NAN, -0.0), IVec2::NEG_ONE,
        );
    };
}

macro_rules! newer_glam {
    ($pins:ident) => {
        every_glam!($pins);
        made_by!($pins, from_array(count()):
            U8Vec2 U8Vec3 U8Vec4 ISizeVec2 ISizeVec3 ISizeVec4 USizeVec2 USizeVec3 USizeVec4
        );
        made_by!($pins, from_array(from_fn(|index| 1 - index as i8)): I8Vec2 I8Vec3 I8Vec4);
        made_by!($pins, from_cols_array(&count()): Affine3);
    };
}

#[test]
fn glam() {
    let mut pins = Pins::default();
    {
        use glam_027::*;
        every_glam!(pins);
    }
    {
        use glam_032::*;
        newer_glam!(pins);
    }
    {
        use glam_033::*;
        newer_glam!(pins);
    }
    use ::glam::*;
    newer_glam!(pins);
    pins.stored(
        "not of unit length",
        &(Quat::from_array(count()), Mat3A::from_cols_array(&count())),
    );
    mismatches!(pins:
        Vec3A::from_array(count()) => Vec3A::from_array(other()),
        Quat::from_array(count()) => Quat::from_array(other()),
        BVec2::TRUE => BVec2::new(true, false),
        Mat4::from_cols_array(&count()) => Mat4::from_cols_array(&other()),
        Affine2::from_cols_array(&count()) => Affine2::from_cols_array(&other()),
        Affine3A::from_cols_array(&count()) => Affine3A::from_cols_array(&other()),
    );
    pins.assert_released(include_str!("values/maths-glam.txt"));
}

#[test]
fn mint() {
    use ::mint::*;
    let mut pins = Pins::default();
    made_by!(pins, from(count::<f32, _>()): Vector2 Vector3 Vector4 Point2 Point3 Quaternion);
    made_by!(pins, from(count::<f64, _>()): Vector3 Quaternion);
    made_by!(pins, from(count::<i16, _>()): Vector2 Point3);
    checksums!(pins:
        ColumnMatrix2::from(grid::<2, 2>()), ColumnMatrix2x3::from(grid::<2, 3>()),
        ColumnMatrix2x4::from(grid::<2, 4>()), ColumnMatrix3x2::from(grid::<3, 2>()),
        ColumnMatrix3::from(grid::<3, 3>()), ColumnMatrix3x4::from(grid::<3, 4>()),
        ColumnMatrix4x2::from(grid::<4, 2>()), ColumnMatrix4x3::from(grid::<4, 3>()),
        ColumnMatrix4::from(grid::<4, 4>()), RowMatrix2::from(grid::<2, 2>()),
        RowMatrix2x3::from(grid::<3, 2>()), RowMatrix2x4::from(grid::<4, 2>()),
        RowMatrix3x2::from(grid::<2, 3>()), RowMatrix3::from(grid::<3, 3>()),
        RowMatrix3x4::from(grid::<4, 3>()), RowMatrix4x2::from(grid::<2, 4>()),
        RowMatrix4x3::from(grid::<3, 4>()), RowMatrix4::from(grid::<4, 4>()),
    );
    mismatches!(pins:
        Point3::from(count::<f32, 3>()) => Point3::from(other::<3>()),
        Quaternion::from(count::<f32, 4>()) => Quaternion::from(other::<4>()),
        RowMatrix2x3::from(count::<f32, 6>()) => RowMatrix2x3::from(other::<6>()),
    );
    pins.assert_released(include_str!("values/maths-mint.txt"));
}

#[test]
fn nalgebra() {
    use ::nalgebra::*;
    let turn = |parts: [f32; 4]| UnitQuaternion::new_unchecked(Quaternion::from(parts));
    let spin = |[re, im]: [f32; 2]| UnitComplex::new_unchecked(Complex { re, im });
    let rotation =
        |parts: [f32; 4]| Rotation2::from_matrix_unchecked(Matrix2::from_iterator(parts));
    let pose = |at: [f32; 3], parts| Isometry3::from_parts(at.into(), turn(parts));
    let mut pins = Pins::default();
    checksums!(pins:
        Vector1::new(1_u8), Vector3::from(count::<f32, 3>()), Vector4::from(count::<f64, 4>()),
        Vector6::from(count::<i32, 6>()), RowVector3::new(1_u8, 2, 3), Matrix2x3::from(grid::<2, 3>()),
        Matrix4::from(grid::<4, 4>()), Point2::from(count::<f32, 2>()),
        Point5::from(count::<u8, 5>()), Translation3::from(count::<f64, 3>()),
        turn(count()), turn(count()).cast::<f64>(), spin(count()), spin(count()).cast::<f64>(),
        rotation(count()), Rotation3::from_matrix_unchecked(Matrix3::from(grid::<3, 3>())),
        pose(count(), other()), Isometry2::from_parts([5.0, 6.0].into(), spin(count())),
        IsometryMatrix2::from_parts([5.0, 6.0].into(), rotation(count())),
    );
    pins.stored("pose", &pose(count(), other()));
    mismatches!(pins:
        Vector4::from(count::<f32, 4>()) => Vector4::from(other::<4>()),
        Vector6::from(count::<f32, 6>()) => Vector6::from(other::<6>()),
        Matrix2x3::from(grid::<2, 3>()) => Matrix2x3::from_iterator(other::<6>()),
        Point5::from(count::<f32, 5>()) => Point5::from(other::<5>()),
        spin(count()) => spin(other()),
        rotation(count()) => rotation(other()),
        pose(count(), count()) => pose(other(), count()),
        pose(count(), count()) => pose(count(), other()),
    );
    pins.assert_released(include_str!("values/maths-nalgebra.txt"));
}
