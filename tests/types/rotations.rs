//! The arithmetic of blending, which every maths crate shares.

use crate::support::{between, blend, quantized};
use glam::{Affine2, Affine3A, DQuat, DVec3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rewind::{Lerp, Rewind};

fn rotation() -> impl Strategy<Value = Quat> {
    prop::array::uniform3(-4.0_f32..4.0).prop_map(|axis| Quat::from_scaled_axis(axis.into()))
}

fn scale() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(0.1_f32..3.0).prop_map(Vec3::from)
}

fn lerp<T: Lerp<Snapshot = T>>(from: T, to: T, t: f32) -> T {
    <T as Lerp>::lerp(&from, &to, t)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_quaternion_turns_at_a_steady_rate(
        from in rotation(), axis in scale(), angle in -3.1_f64..3.1, negate: bool, t in 0.0_f32..1.0,
    ) {
        let from = from.as_dquat().normalize();
        let turned = |angle| from * DQuat::from_axis_angle(DVec3::from(axis).normalize(), angle);
        let to = if negate { -turned(angle) } else { turned(angle) };
        let (got, want) = (lerp(from, to, t), turned(angle * f64::from(t)));
        prop_assert!(2.0 * (got - want).length() < 4e-5, "{got} is not {want}");
    }

    #[test]
    fn a_transform_blends_as_its_parts_do(
        turns in [rotation(), rotation()], scales in [scale(), scale()], mirror in 0_usize..4,
        t in 0.0_f32..1.0,
    ) {
        prop_assume!(turns[0].dot(turns[1]).abs() > 1e-3);
        let mirror = Vec3::from_array(std::array::from_fn(|axis| if axis == mirror { -1.0 } else { 1.0 }));
        let pose = |turn, scale: Vec3| Mat4::from_scale_rotation_translation(scale * mirror, turn, scale);
        let got = lerp(pose(turns[0], scales[0]), pose(turns[1], scales[1]), t);
        let want = pose(lerp(turns[0], turns[1], t), lerp(scales[0], scales[1], t));
        prop_assert!(got.abs_diff_eq(want, 1e-3), "{got} is not {want}");
    }

    #[test]
    fn finite_matrices_never_blend_to_nan(
        entries in prop::array::uniform18(prop::sample::select(
            vec![0.0_f32, 0.0, 1.0, -1.0, 0.5, 1e-40, 1e30, f32::MAX, f32::MIN],
        )),
    ) {
        let (from, to) = (Mat3::from_cols_slice(&entries), Mat3::from_cols_slice(&entries[9..]));
        prop_assert!(lerp(from, to, 0.4).is_finite());
    }
}

#[test]
fn a_negated_quaternion_takes_the_short_arc() {
    let middle = blend(Quat::from_rotation_z(0.1), -Quat::from_rotation_z(0.2), 0.5);
    assert!(middle.abs_diff_eq(Quat::from_rotation_z(0.15), 1e-6));
}

#[test]
fn an_unchanged_value_keeps_its_bits() {
    let almost_unit = Quat::from_xyzw(0.1, -0.0, 0.3, 0.95);
    let value = (
        almost_unit,
        Vec3::new(-0.0, 0.1, 1e30),
        Vec4::new(f32::INFINITY, f32::NAN, -0.0, 0.1),
        Mat3::from_rotation_x(0.7) * 1.1,
    );
    assert_eq!(format!("{:?}", blend(value, value, 0.3)), format!("{value:?}"));

    let moved = |x| Affine3A::from_rotation_translation(Quat::from_rotation_x(0.7), Vec3::splat(x));
    assert_eq!(blend(moved(0.0), moved(8.0), 0.25), moved(2.0));
}

#[test]
fn a_value_with_no_direction_holds() {
    let zero = Quat::from_array([0.0; 4]);
    assert_eq!(blend(zero, Quat::IDENTITY, 0.5), zero);
    assert_eq!(blend(Quat::IDENTITY, Quat::NAN, 0.5), Quat::IDENTITY);
    assert_eq!(blend(Vec2::ZERO, Vec2::new(f32::INFINITY, 2.0), 0.5), Vec2::Y);
    assert_eq!(blend(Vec2::MIN, Vec2::MAX, 0.5), Vec2::ZERO);
    assert_eq!(quantized(zero), zero);
    assert!(quantized(Quat::NAN).is_nan());
}

#[test]
fn flat_transforms_turn_in_their_plane() {
    for flip in [1.0, -1.0] {
        let pose = |angle: f32| {
            let affine = Affine2::from_scale_angle_translation(
                Vec2::new(flip, 2.0),
                angle,
                Vec2::splat(angle),
            );
            (affine, Mat3::from(affine), affine.matrix2)
        };
        let (got, want) = (blend(pose(0.0), pose(3.0), 0.25), pose(0.75));
        assert!(got.0.abs_diff_eq(want.0, 1e-4) && got.1.abs_diff_eq(want.1, 1e-4));
        assert!(got.2.abs_diff_eq(want.2, 1e-4));
        assert_eq!(got.1.row(2), Vec3::Z);
    }
}

#[test]
fn shear_is_kept_through_a_turn() {
    let sheared = |angle| Mat2::from_angle(angle) * Mat2::from_cols_array(&[1.0, 0.0, 0.5, 1.0]);
    assert!(blend(sheared(0.0), sheared(2.0), 0.5).abs_diff_eq(sheared(1.0), 1e-5));
}

#[test]
fn what_is_no_rigid_turn_blends_entry_by_entry() {
    let lens = |zoom: f32| Mat4::from_cols(Vec4::X * zoom, Vec4::Y, Vec4::NEG_W, Vec4::Z * zoom);
    let flipped = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    for (from, to) in [(lens(1.0), lens(3.0)), (Mat4::IDENTITY, flipped), (Mat4::ZERO, flipped)] {
        assert_eq!(blend(from, to, 0.25), from * 0.75 + to * 0.25);
    }
}

#[test]
fn vectors_wrap_and_jump() {
    #[derive(Rewind)]
    struct Ship(#[rewind(lerp(wrap = 800.0, max_jump = 50.0))] Vec2);

    let middle = |to| between(Ship(Vec2::new(790.0, 0.0)), Ship(to), 0.75).0;
    assert_eq!(middle(Vec2::new(10.0, 40.0)), Vec2::new(5.0, 30.0));
    assert_eq!(middle(Vec2::new(30.0, 40.0)), Vec2::new(790.0, 0.0));
}
