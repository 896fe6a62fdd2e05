//! glam, in any mix of its versions.

use super::macros::{AXES, blended, measured, recorded};
use super::{matrix, real, rotation};

const COLUMNS: &[&str] = &["x_axis", "y_axis", "z_axis", "w_axis"];

macro_rules! vectors {
    ($glam:ident, $blend:path, $($scalar:ty: $($name:ident $n:literal)*;)*) => {$($(
        recorded!([] $glam::$name, [$scalar; $n], AXES, Self::to_array, Self::from_array);
        blended!([] $glam::$name, Self::to_array, Self::from_array, $blend);
        measured!([] $glam::$name, [$scalar; $n], Self::to_array);
    )*)*};
}

macro_rules! masks {
    ($glam:ident, $($name:ident $n:literal: $($axis:ident)*;)*) => {$(
        recorded!(
            [] $glam::$name, [bool; $n], AXES,
            |mask: &Self| [$(mask.$axis),*], |[$($axis),*]: [bool; $n]| Self { $($axis),* }
        );
    )*};
}

/// A type made of `$columns` vectors, blended as nested arrays.
macro_rules! columns {
    ($type:ty, [$column:ty; $columns:expr]) => {
        recorded!(
            [] $type, [$column; $columns], COLUMNS,
            |value: &Self| value.to_cols_array_2d().map(<$column>::from_array),
            |columns: [$column; $columns]| Self::from_cols_array_2d(&columns.map(Into::into))
        );
        blended!(
            [] $type, Self::to_cols_array_2d, |columns| Self::from_cols_array_2d(&columns),
            matrix::by_columns
        );
    };
}

macro_rules! affine {
    ($type:ty, $scalar:ty, $column:ty, $dimensions:literal) => {
        columns!($type, [$column; $dimensions + 1]);
        measured!([] $type, [$scalar; $dimensions], |affine: &Self| affine.translation.to_array());
    };
}

macro_rules! transforms {
    (
        $glam:ident, $scalar:ty, $quat:ident,
        $($matrix:ident: $matrix_column:ident $size:literal),*;
        $($affine:ident: $affine_column:ident $dimensions:literal),*
    ) => {
        recorded!(
            [] $glam::$quat, [$scalar; 4], AXES,
            |quat: &Self| quat.to_array(), Self::from_array, rotation::read_unit
        );
        blended!(
            [] $glam::$quat, |quat: &Self| quat.to_array(), Self::from_array, rotation::short_arc
        );
        $(columns!($glam::$matrix, [$glam::$matrix_column; $size]);)*
        $(affine!($glam::$affine, $scalar, $glam::$affine_column, $dimensions);)*
    };
}

/// What every version has.
macro_rules! glam {
    ($glam:ident) => {
        vectors! { $glam, real::straight,
            f32: Vec2 2 Vec3 3 Vec3A 3 Vec4 4;
            f64: DVec2 2 DVec3 3 DVec4 4;
        }
        vectors! { $glam, real::each,
            i16: I16Vec2 2 I16Vec3 3 I16Vec4 4;
            u16: U16Vec2 2 U16Vec3 3 U16Vec4 4;
            i32: IVec2 2 IVec3 3 IVec4 4;
            u32: UVec2 2 UVec3 3 UVec4 4;
            i64: I64Vec2 2 I64Vec3 3 I64Vec4 4;
            u64: U64Vec2 2 U64Vec3 3 U64Vec4 4;
        }
        masks! { $glam, BVec2 2: x y; BVec3 3: x y z; BVec4 4: x y z w; }
        transforms! { $glam, f32, Quat,
            Mat2: Vec2 2, Mat3: Vec3 3, Mat3A: Vec3 3, Mat4: Vec4 4;
            Affine2: Vec2 2, Affine3A: Vec3 3
        }
        transforms! { $glam, f64, DQuat,
            DMat2: DVec2 2, DMat3: DVec3 3, DMat4: DVec4 4;
            DAffine2: DVec2 2, DAffine3: DVec3 3
        }
    };
    ($glam:ident, since 0.32) => {
        glam!($glam);
        vectors! { $glam, real::each,
            i8: I8Vec2 2 I8Vec3 3 I8Vec4 4;
            u8: U8Vec2 2 U8Vec3 3 U8Vec4 4;
            isize: ISizeVec2 2 ISizeVec3 3 ISizeVec4 4;
            usize: USizeVec2 2 USizeVec3 3 USizeVec4 4;
        }
        affine!($glam::Affine3, f32, $glam::Vec3, 3);
    };
}

#[cfg(feature = "glam-027")]
glam!(glam_027);
#[cfg(feature = "glam-032")]
glam!(glam_032, since 0.32);
#[cfg(feature = "glam-033")]
glam!(glam_033, since 0.32);
#[cfg(feature = "glam-034")]
glam!(glam_034, since 0.32);
