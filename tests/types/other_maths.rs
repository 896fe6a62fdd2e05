//! nalgebra and mint.

use crate::support::{blend, quantized, round_trip};
use nalgebra::{
    Isometry2, Isometry3, Matrix2x3, Point3, Rotation3, SVector, UnitComplex, UnitQuaternion,
    Vector2, Vector3,
};

#[test]
fn nalgebra_comes_back() {
    round_trip(|tick| {
        let (x, turn) = (f32::from(tick), Vector3::new(0.1, 0.2, f64::from(tick)));
        (
            (Vector2::new(tick, 3), Point3::new(x, -0.0, 2.0), SVector::<f32, 40>::repeat(x)),
            (Matrix2x3::new(x, 1.0, 2.0, 3.0, 4.0, -x), Rotation3::new(turn)),
            (Isometry2::new(Vector2::new(x, 1.0), x), Isometry3::new(turn * 2.0, turn)),
        )
    });
}

#[test]
fn nalgebra_blends() {
    let state = |x: f32| (Vector2::new(x as u8, 1), Point3::new(x, 0.0, -x));
    assert_eq!(blend(state(0.0), state(8.0), 0.25), state(2.0));

    let pose = |x: f32| {
        let pose = Isometry3::new(Vector3::x() * x, Vector3::y() * x);
        let turn = pose.rotation.to_rotation_matrix();
        (pose, pose.to_homogeneous(), turn, UnitComplex::new(2.0 + x))
    };
    let (got, want) = (blend(pose(0.0), pose(2.0), 0.75), pose(1.5));
    assert!((got.0.to_homogeneous() - want.1).norm() < 1e-4 && (got.1 - want.1).norm() < 1e-4);
    assert!((got.2.matrix() - want.2.matrix()).norm() < 1e-4);
    assert!((got.3.complex() - want.3.complex()).norm_sqr() < 1e-8);
}

#[test]
fn nalgebra_rotations_are_of_unit_length_after_quantize() {
    let flat = quantized(Isometry2::new(Vector2::new(0.2512_f64, 0.0), 0.33));
    assert_eq!(flat.translation.x, 0.25);
    assert!((flat.rotation.norm_sqr() - 1.0).abs() < 1e-12);
    let turn = quantized(UnitQuaternion::new(Vector3::x() * 0.33_f32));
    assert!((turn.coords.norm() - 1.0).abs() < 1e-6 && (turn.angle() - 0.33).abs() < 0.02);
}

#[test]
fn mint_comes_back() {
    round_trip(|tick| {
        let x = f32::from(tick);
        (
            (mint::Vector3::from([x, -0.0, 1.0]), mint::Point2::from([tick, 1])),
            mint::Quaternion::from([x, 1.0, 2.0, 3.0]),
            mint::RowMatrix2x3::from([[x, 1.0, 2.0], [3.0, 4.0, -x]]),
        )
    });
}

#[test]
fn mint_blends() {
    let point = |x: f64| mint::Point2::from([x, -x]);
    assert_eq!(blend(point(0.0), point(8.0), 0.25), point(2.0));

    let pose = |angle: f32| {
        let ((sin, cos), (half_sin, half_cos)) = (angle.sin_cos(), (angle / 2.0).sin_cos());
        let rows = mint::RowMatrix2x3::from([[2.0 * cos, -sin, angle], [2.0 * sin, cos, 0.0]]);
        (
            mint::Quaternion::from([0.0, 0.0, half_sin, half_cos]),
            rows,
            mint::ColumnMatrix2x3::from(rows),
        )
    };
    let entries = |(turn, rows, columns): (
        mint::Quaternion<_>,
        mint::RowMatrix2x3<_>,
        mint::ColumnMatrix2x3<_>,
    )| {
        [&<[f32; 4]>::from(turn)[..], &<[f32; 6]>::from(rows), &<[f32; 6]>::from(columns)].concat()
    };
    let (got, want) = (entries(blend(pose(0.0), pose(2.0), 0.25)), entries(pose(0.5)));
    assert!(got.iter().zip(&want).all(|(a, b)| (a - b).abs() < 1e-4), "{got:?} is not {want:?}");
}
