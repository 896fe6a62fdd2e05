//! Random commands over containers that differ in interval and length.

use crate::{Game, TICK, at};
use proptest::prelude::*;
use rewind::{Config, Direction, Events, Playback, Span};

fn command(playback: &mut Playback, (kind, a, b): (u8, u8, u8)) {
    let signed = f64::from(a) / 4.0 - 8.0;
    match kind {
        0 | 1 => playback.hold(a % 3 == 0),
        2 => playback.rewind_and_resume(Span::ticks(a.into())),
        3 => playback.play_range(at(a.into()), at(b.into())),
        4 => playback.loop_range(at(a.into()), at(b.into())),
        5 => playback.play(if a % 2 == 0 { Direction::Forward } else { Direction::Backward }),
        6 => playback.pause(),
        7 => playback.seek(at(a.into())),
        8 => playback.scrub(f32::from(a) / 60.0),
        9 => playback.nudge(TICK * signed),
        10 => playback.set_speed(signed),
        11 => playback.set_speed([f64::NAN, f64::INFINITY, 1e-9][usize::from(a % 3)]),
        12..=16 => playback.resume(),
        _ => playback.cancel(),
    }
}

proptest! {
    #![proptest_config(crate::seeded::seeded(100))]

    #[test]
    fn everything_stays_in_step_and_each_start_has_one_end(
        // Twelve ticks hold a sample that any two of these intervals share.
        (intervals, length) in ([1..5_i64, 1..5_i64], 12..60_i64),
        script in prop::collection::vec(((0..22_u8, 0..64_u8, 0..64_u8), 0..6_u8), 0..80),
    ) {
        let config = Config::default().length(Span::ticks(length));
        let mut a = Game::new(config.interval(Span::ticks(intervals[0])), 0);
        let mut b = Game::new(Config::default().interval(Span::ticks(intervals[1])), 0);
        let (mut events, mut playback) = (Events::new(config), Playback::new());
        // One event a tick, pushed as it happens and popped as it is undone.
        let (mut happened, mut open) = (Vec::new(), 0);
        for (next, frames) in script {
            command(&mut playback, next);
            for _ in 0..frames {
                let log = events.with(|crossing| match crossing.direction() {
                    Direction::Forward => happened.push(*crossing.event()),
                    Direction::Backward => assert_eq!(happened.pop(), Some(*crossing.event())),
                });
                let all = (a.history.with(&mut a.walker), b.history.with(&mut b.walker), log);
                let status = playback.update(TICK, all);

                open += i32::from(status.started()) - i32::from(status.ended());
                prop_assert_eq!(open, i32::from(!status.is_live()));
                prop_assert!((0.0..=1.0).contains(&status.progress()));
                let time = status.time();
                let playheads = [a.history.playhead(), b.history.playhead(), events.playhead()];
                prop_assert_eq!(playheads, [time; 3]);
                for x in [a.walker.x, b.walker.x] {
                    prop_assert!((x - (time - at(0)).as_ticks()).abs() < 1e-5);
                }
                prop_assert!(happened.iter().copied().eq(1..=time.tick()));
                if status.is_live() {
                    a.frame();
                    b.frame();
                    happened.push(time.tick() + 1);
                    events.record([time.tick() + 1]);
                }
            }
        }
    }
}
