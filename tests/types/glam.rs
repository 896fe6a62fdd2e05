//! The same checks on each version of glam.

macro_rules! version {
    ($module:ident, $glam:ident $(, $newer:ident)*) => {
        mod $module {
            use crate::support::{between, blend, quantized, round_trip};
            use ::$glam::*;

            #[test]
            fn every_type_comes_back() {
                round_trip(|tick| {
                    let x = [-0.0, f32::NAN, f32::from(tick) * 0.1][usize::from(tick % 3)];
                    let v = Vec4::new(x, 1.0, -x, f32::from(tick));
                    let m = Mat4::from_cols(v, v.wzyx(), v * 2.0, v * 3.0);
                    let (three, two) = (Mat3::from_mat4(m), Mat2::from_cols(v.xy(), v.zw()));
                    let affine = Affine3A::from_mat3_translation(three, v.wzy());
                    (
                        (v.xy(), v.xyz(), Vec3A::from(v.xyz()), v, v.as_dvec4()),
                        (v.as_ivec4(), v.as_u16vec4(), v.as_i64vec4(), BVec2::new(x > 1.0, true)),
                        (Quat::from_vec4(v), DQuat::from_vec4(v.as_dvec4())),
                        (two, three, Mat3A::from(three), m, m.as_dmat4()),
                        (affine, Affine2::from_mat2_translation(two, v.wx())),
                        ($($newer::splat(tick as _),)*),
                    )
                });
            }

            #[test]
            fn vectors_blend_only_when_asked() {
                let state = |x: f32| (Vec3::splat(x), DVec2::splat(x.into()), IVec2::splat(x as i32));
                assert_eq!(blend(state(0.0), state(8.0), 0.25), state(2.0));
                assert_eq!(between(state(0.0), state(8.0), 0.25), state(0.0));
            }

            #[test]
            fn rotations_stay_rotations() {
                let state = |angle: f32| {
                    let turn = Quat::from_rotation_y(angle);
                    (turn, Mat3::from_quat(turn), Mat4::from_quat(turn), Affine3A::from_quat(turn))
                };
                let (got, want) = (blend(state(0.0), state(2.0), 0.3), state(0.6));
                assert!(got.0.abs_diff_eq(want.0, 1e-4) && got.1.abs_diff_eq(want.1, 1e-4));
                assert!(got.2.abs_diff_eq(want.2, 1e-4) && got.3.abs_diff_eq(want.3, 1e-4));
            }

            #[test]
            fn quantize_rounds_vectors_and_normalises_quaternions() {
                assert_eq!(quantized(Vec2::new(0.2512, -1.004)), Vec2::new(0.25, -1.0));
                let turn = Quat::from_rotation_x(0.33);
                let read = quantized(turn);
                assert!(read != turn && read.abs_diff_eq(turn, 0.015));
                assert!((read.length() - 1.0).abs() < 1e-6);
            }
        }
    };
}

version!(v027, glam_027);
version!(v032, glam_032, I8Vec2, U8Vec3, USizeVec4, ISizeVec2);
version!(v033, glam_033, I8Vec2, U8Vec3, USizeVec4, ISizeVec2);
version!(v034, glam, I8Vec2, U8Vec3, USizeVec4, ISizeVec2);
