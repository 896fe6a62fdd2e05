//! One rigid body, marked in each of the ways that are measured.

use glam::{Quat, Vec3};
use rewind::{Rebuild, Rewind};

pub trait Body: Rewind + Rebuild + Copy + From<[f32; 13]> {
    const NAME: &str;
}

macro_rules! body {
    ($type:ident, $name:literal, pose($($pose:tt)*), speed($($speed:tt)*)) => {
        #[derive(Clone, Copy, Rewind)]
        pub struct $type {
            #[rewind(lerp, $($pose)*)]
            position: Vec3,
            #[rewind(lerp, $($pose)*)]
            rotation: Quat,
            #[rewind(lerp, $($speed)*)]
            linear: Vec3,
            #[rewind(lerp, $($speed)*)]
            angular: Vec3,
        }

        impl Body for $type {
            const NAME: &str = $name;
        }

        impl From<[f32; 13]> for $type {
            fn from(raw: [f32; 13]) -> Self {
                let [position, linear, angular] = [0, 7, 10].map(|at| Vec3::from_slice(&raw[at..]));
                Self { position, rotation: Quat::from_slice(&raw[3..]), linear, angular }
            }
        }
    };
}

body!(Plain, "plain", pose(), speed());
body!(Lossless, "lossless", pose(delta), speed(delta));
body!(Quantized, "quantized", pose(quantize = 0.001), speed(quantize = 0.01));
