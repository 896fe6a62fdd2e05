//! The checksums of Bevy's types, as version 0.1.0 gave them. They are the same in every Bevy.

#[macro_use]
#[path = "../common/pins.rs"]
mod pins;

use std::collections::HashMap;
use std::time::Duration;

macro_rules! pin_bevy {
    ($plugin:ident: $ecs:ident, $state:ident, $time:ident, $transform:ident, $glam:ident) => {
        #[test]
        fn $plugin() {
            use rewind::{Adapter, $plugin::QuantizedTransform};
            use $ecs::entity::Entity;
            use $glam::{Quat, Vec3};
            use $state::state::{State, States};
            use $time::{Stopwatch, Timer, TimerMode::*};
            use $transform::components::Transform;

            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            struct Level(u8);

            impl States for Level {}

            let entity = |index: u32, generation: u32| {
                Entity::from_bits(u64::from(generation) << 32 | u64::from(!index))
            };
            let pose = Transform {
                translation: Vec3::new(1.0, -2.0, 0.123_456),
                rotation: Quat::from_xyzw(0.5, -0.5, 0.5, 0.5),
                scale: Vec3::new(3.0, 4.0, 5.0),
            };
            let timer = |mode, length, elapsed, paused| {
                let mut timer = Timer::new(Duration::from_millis(length), mode);
                timer.tick(Duration::from_millis(elapsed));
                if paused {
                    timer.pause();
                }
                timer
            };
            let watch = |elapsed, paused| {
                let mut watch = Stopwatch::new();
                watch.tick(Duration::from_millis(elapsed));
                if paused {
                    watch.pause();
                }
                watch
            };

            let mut pins = pins::Pins::default();
            checksums!(pins:
                entity(0, 0), entity(7, 3), Entity::PLACEHOLDER, vec![Some(entity(1, 0)), None],
                (0..40).map(|n| (entity(n / 2, n % 2), n)).collect::<HashMap<_, _>>(),
                Transform::IDENTITY, pose, Stopwatch::new(), watch(1500, false), watch(1500, true),
                timer(Once, 100, 30, false), timer(Once, 100, 30, true), timer(Once, 100, 130, false),
                timer(Repeating, 100, 30, false), timer(Repeating, 100, 330, false),
                State::new(Level(1)), (1_u8, State::new(Level(2))),
            );
            pins.stored("rounded", &QuantizedTransform::<4, 4>::get(&pose));
            pins.stored("exact", &(entity(7, 3), pose, watch(15, true), timer(Repeating, 9, 30, true)));
            mismatches!(pins:
                entity(1, 0) => entity(1, 1),
                pose => pose.with_translation(Vec3::X),
                pose => pose.with_rotation(Quat::IDENTITY),
                pose => pose.with_scale(Vec3::new(3.0, 4.0, 6.0)),
                watch(1, false) => watch(2, false),
                watch(1, false) => watch(1, true),
                timer(Once, 100, 30, false) => timer(Once, 100, 40, false),
                timer(Once, 100, 30, false) => timer(Once, 200, 30, false),
                timer(Once, 100, 30, false) => timer(Repeating, 100, 30, false),
                timer(Once, 100, 30, false) => timer(Once, 100, 30, true),
                timer(Repeating, 100, 30, false) => timer(Repeating, 100, 130, false),
                timer(Repeating, 100, 130, false) => timer(Repeating, 100, 230, false),
                State::new(Level(1)) => State::new(Level(2)),
            );
            pins.assert_released(include_str!("../released/values/bevy.txt"));
        }
    };
}

pin_bevy!(bevy_019: bevy_ecs_019, bevy_state_019, bevy_time_019, bevy_transform_019, glam_032);
pin_bevy!(bevy_020: bevy_ecs_020, bevy_state_020, bevy_time_020, bevy_transform_020, glam_033);
