//! Blending matrices so that a rotation stays a rotation.
//!
//! A matrix is split into a turn and a triangular stretch, which holds scale, shear and mirroring.
//! The turns are blended along their arc and the stretches in a straight line. What cannot be split
//! that way is blended entry by entry: a projection, a collapsed axis, a mirror at one end only.

use super::real::{Real, dot, mix, normalised, straight};
use super::rotation::short_arc;
use crate::state::Blend;
use core::array;

type Columns = [[f64; 3]; 3];

/// Blends a matrix as the transform that its shape suggests.
///
/// One more column than rows makes an affine transform, and so does a square whose last row is
/// `0 .. 0 1`. Any other square of 2 or 3 is a linear map.
pub(super) fn by_columns<R: Real, const ROWS: usize, const COLUMNS: usize>(
    from: [[R; ROWS]; COLUMNS],
    to: [[R; ROWS]; COLUMNS],
    blend: Blend,
) -> [[R; ROWS]; COLUMNS] {
    let is_affine = |matrix: &[[R; ROWS]; COLUMNS]| {
        (0..COLUMNS).all(|column| matrix[column][ROWS - 1] == f32::from(column == ROWS - 1).into())
    };
    let dimensions = match (ROWS, COLUMNS) {
        (3, 3) | (4, 4) if is_affine(&from) && is_affine(&to) => ROWS - 1,
        (2, 2 | 3) | (3, 3 | 4) => ROWS,
        _ => 0,
    };
    let linear = |matrix: &[[R; ROWS]; COLUMNS]| -> Columns {
        array::from_fn(|column| {
            array::from_fn(|row| {
                let inside = column.max(row) < dimensions;
                if inside { matrix[column][row].into() } else { f64::from(column == row) }
            })
        })
    };
    let mut value = array::from_fn(|column| {
        // A period wraps a translation, never an axis.
        let period = blend.period.filter(|_| column >= dimensions);
        straight(from[column], to[column], blend.with_period(period))
    });
    if let Some(turned) = turn(linear(&from), linear(&to), blend)
        && turned.as_flattened().iter().all(|&entry| R::nearest(entry).is_finite())
    {
        for (column, turned) in value.iter_mut().zip(turned).take(dimensions) {
            for (entry, turned) in column.iter_mut().zip(turned).take(dimensions) {
                *entry = R::nearest(turned);
            }
        }
    }
    value
}

/// `None` where a straight line is as good or better.
fn turn(from: Columns, to: Columns, blend: Blend) -> Option<Columns> {
    if from == to {
        return None;
    }
    let ((from_turn, from_stretch), (to_turn, to_stretch)) = (split(from)?, split(to)?);
    if from_turn == to_turn || from_stretch[2][2] * to_stretch[2][2] < 0.0 {
        return None;
    }
    let rows = rows(short_arc(from_turn, to_turn, blend));
    Some(array::from_fn(|column| {
        let stretch = mix(from_stretch[column], to_stretch[column], blend.t.into());
        rows.map(|row| dot(row, stretch))
    }))
}

/// The quaternion and the stretch, by Gram-Schmidt.
fn split(columns: Columns) -> Option<([f64; 4], Columns)> {
    let x = normalised(columns[0])?;
    let z = cross(x, normalised(columns[1])?);
    // Parallel columns leave only rounding noise to take a direction from.
    let z = normalised(z).filter(|_| dot(z, z) > 1e-12)?;
    let axes = [x, cross(z, x), z];
    Some((quaternion(axes)?, columns.map(|column| axes.map(|axis| dot(axis, column)))))
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Each candidate is the quaternion times one of its own parts. The longest is the most precise.
fn quaternion([x, y, z]: Columns) -> Option<[f64; 4]> {
    let candidates = [
        [1.0 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
        [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
        [x[2] + z[0], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
        [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
    ];
    let longest = (0..4).max_by(|&a, &b| candidates[a][a].total_cmp(&candidates[b][b]))?;
    normalised(candidates[longest])
}

/// The rows of a quaternion's matrix.
fn rows([x, y, z, w]: [f64; 4]) -> [[f64; 3]; 3] {
    [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y - z * w), 2.0 * (x * z + y * w)],
        [2.0 * (x * y + z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z - x * w)],
        [2.0 * (x * z - y * w), 2.0 * (y * z + x * w), 1.0 - 2.0 * (x * x + y * y)],
    ]
}
