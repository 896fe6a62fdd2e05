//! mint's vectors, points, quaternions and matrices, over any number.

use super::macros::{AXES, blended, measured, recorded};
use super::{matrix, real, rotation};
use crate::state::{Blend, Distance, Lerp, Rewind};
use core::array;
use mint_05 as mint;

fn parts<V: Copy + Into<Parts>, Parts>(value: &V) -> Parts {
    (*value).into()
}

macro_rules! vectors {
    ($($name:ident $n:literal)*) => {$(
        recorded!(
            [T: Rewind<Snapshot = T> + Copy + 'static] mint::$name<T>, [T; $n], AXES,
            parts::<Self, [T; $n]>, Self::from
        );
        blended!(
            [T: Lerp<Snapshot = T> + Copy + 'static] mint::$name<T>,
            parts::<Self, [T; $n]>, Self::from, real::each
        );
        measured!(
            [T: Distance<Snapshot = T> + Copy + 'static] mint::$name<T>, [T; $n],
            parts::<Self, [T; $n]>
        );
    )*};
}

vectors!(Vector2 2 Vector3 3 Vector4 4 Point2 2 Point3 3);

type Grid<T, const INNER: usize, const OUTER: usize> = [[T; INNER]; OUTER];

fn transposed<T: Copy, const A: usize, const B: usize>(grid: Grid<T, A, B>) -> Grid<T, B, A> {
    array::from_fn(|outer| array::from_fn(|inner| grid[inner][outer]))
}

fn by_rows<R: real::Real, const COLUMNS: usize, const ROWS: usize>(
    from: Grid<R, COLUMNS, ROWS>,
    to: Grid<R, COLUMNS, ROWS>,
    blend: Blend,
) -> Grid<R, COLUMNS, ROWS> {
    transposed(matrix::by_columns(transposed(from), transposed(to), blend))
}

macro_rules! matrices {
    ($blend:path, $($name:ident $inner:literal $outer:literal)*) => {$(
        recorded!(
            [T: Rewind<Snapshot = T> + Copy + 'static] mint::$name<T>, [[T; $inner]; $outer], AXES,
            parts::<Self, Grid<T, $inner, $outer>>, Self::from
        );
        blended!([] mint::$name<f32>, parts::<Self, Grid<f32, $inner, $outer>>, Self::from, $blend);
        blended!([] mint::$name<f64>, parts::<Self, Grid<f64, $inner, $outer>>, Self::from, $blend);
    )*};
}

matrices! { matrix::by_columns,
    ColumnMatrix2 2 2 ColumnMatrix2x3 2 3 ColumnMatrix2x4 2 4
    ColumnMatrix3x2 3 2 ColumnMatrix3 3 3 ColumnMatrix3x4 3 4
    ColumnMatrix4x2 4 2 ColumnMatrix4x3 4 3 ColumnMatrix4 4 4
}

matrices! { by_rows,
    RowMatrix2 2 2 RowMatrix2x3 3 2 RowMatrix2x4 4 2
    RowMatrix3x2 2 3 RowMatrix3 3 3 RowMatrix3x4 4 3
    RowMatrix4x2 2 4 RowMatrix4x3 3 4 RowMatrix4 4 4
}

macro_rules! quaternions {
    ($($real:ty)*) => {$(
        recorded!(
            [] mint::Quaternion<$real>, [$real; 4], AXES,
            parts::<Self, [$real; 4]>, Self::from, rotation::read_unit::<$real, 4>
        );
        blended!(
            [] mint::Quaternion<$real>, parts::<Self, [$real; 4]>, Self::from, rotation::short_arc
        );
    )*};
}

quaternions!(f32 f64);
