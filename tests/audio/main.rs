//! Music and sounds, rendered through kira's mixer with no device.

#[path = "../common/counting.rs"]
#[allow(unsafe_code, dead_code)]
mod counting;
#[path = "../common/random.rs"]
#[allow(dead_code)]
mod random;
mod rig;
mod soundtrack;

use kira::sound::PlaybackPosition;
use kira::sound::static_sound::StaticSoundData;
use random::Random;
use rewind::kira_012::Music;
use rewind::{Direction, Span, Time};
use rig::{FRAME, RATE, Rig, sound};
use std::f64::consts::TAU;

/// Rises from 50 Hz by 40 Hz a second.
fn chirp(t: f64) -> f64 {
    0.5 * (TAU * (50.0 * t + 20.0 * t * t)).sin()
}

/// Each sample tells its own place in the track: a sixteenth for each second.
fn ramp(seconds: f64) -> StaticSoundData {
    sound(seconds, |t| t / 16.0)
}

fn place(samples: &[f32]) -> f64 {
    f64::from(samples[samples.len() - 1]) * 16.0
}

/// The worst difference from a wave of the time since the samples began, after the first frame.
fn error(samples: &[f32], wave: impl Fn(f64) -> f64) -> f64 {
    let errors = samples.iter().enumerate().skip(FRAME);
    errors
        .map(|(at, &x)| (f64::from(x) - wave(at as f64 / f64::from(RATE))).abs())
        .fold(0.0, f64::max)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, x| x.abs().max(peak))
}

fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).abs().max(most))
}

#[test]
fn a_chirp_comes_out_reversed_at_the_playbacks_speed() {
    for speed in [0.25, 1.0, 2.5, 8.0] {
        let mut rig = Rig::new(Music::new(sound(3.0, chirp)));
        assert!(error(&rig.frames(120), chirp) < 0.002);
        rig.playback.set_speed(speed);
        rig.playback.hold(true);
        let error = error(&rig.frames(12), |t| chirp(2.0 - speed * t));
        assert!(error < 0.01, "{error} at {speed}");
    }
}

#[test]
fn music_goes_on_from_the_matching_place() {
    type Command = fn(&mut rewind::Playback);
    let seek: Command = |playback| {
        playback.seek(Time::at_tick(15));
        playback.resume();
    };
    let cases: [(Command, f64); 3] =
        [(|it| it.resume(), 0.5), (|it| it.cancel(), 1.0), (seek, 0.25)];
    for (command, seconds) in cases {
        let mut rig = Rig::new(Music::new(sound(3.0, chirp)));
        rig.frames(60);
        rig.playback.hold(true);
        rig.frames(30);
        command(&mut rig.playback);
        assert!(error(&rig.frames(20), |t| chirp(seconds + t)) < 0.002, "from {seconds}");
    }
}

#[test]
fn a_hundred_rewinds_leave_the_music_within_a_frame_of_the_playhead() {
    let mut rng = Random(1);
    let mut rig = Rig::new(Music::new(ramp(15.0)));
    // The device asks for buffers that have nothing to do with the frames.
    let (buffer, mut owed) = (128, 0);
    let mut run = |rig: &mut Rig, frames: usize| {
        for _ in 0..frames {
            rig.update();
            owed += FRAME as isize;
            while owed > 0 {
                rig.render(buffer);
                owed -= buffer as isize;
            }
        }
        place(&rig.heard[..rig.heard.len() - owed.unsigned_abs()]) - rig.playhead_seconds()
    };
    run(&mut rig, 120);
    for _ in 0..100 {
        rig.playback.set_speed(1.625 + 1.375 * rng.signed());
        rig.playback.hold(true);
        run(&mut rig, 1 + rng.below(9));
        rig.playback.hold(false);
        let gap = run(&mut rig, 5 + rng.below(11));
        assert!(gap.abs() < 1.0 / 60.0, "{gap}");
    }
    assert!(rig.playhead_seconds() > 1.0);
}

#[test]
fn a_device_that_runs_fast_is_held_to_the_playhead_without_a_skip() {
    let mut rig = Rig::new(Music::new(ramp(15.0)));
    for _ in 0..600 {
        rig.update();
        rig.render(FRAME + 1);
    }
    assert!((place(&rig.heard) - 10.0).abs() < 1.0 / 60.0, "{}", place(&rig.heard));
    assert!(rig.heard.is_sorted());
}

#[test]
fn nothing_clicks() {
    // It starts and ends at full swing, so every careless cut is a jump.
    let mut rig = Rig::new(Music::new(sound(1.0, |t| 0.5 * (TAU * 47.0 * t).cos())));
    let own_slope = (0.5 * TAU * 47.0 / f64::from(RATE)) as f32;
    rig.frames(70);
    for turn in 0..60 {
        match turn % 6 {
            0 => rig.playback.play(Direction::Backward),
            1 => rig.playback.play(Direction::Forward),
            2 => rig.playback.seek(Time::at_tick(turn)),
            3 => rig.playback.pause(),
            4 => rig.playback.loop_range(Time::at_tick(3), Time::at_tick(5)),
            _ => rig.playback.cancel(),
        }
        rig.frames(1 + turn as usize % 7);
    }
    rig.playback.rewind_and_resume(Span::MAX);
    rig.frames(150);
    rig.music = None;
    rig.frames(2);
    assert!(steepest(&rig.heard) < 2.2 * own_slope, "{}", steepest(&rig.heard) / own_slope);
    assert!(steepest(&rig.heard) > 0.9 * own_slope);
}

#[test]
fn a_rewind_goes_back_past_the_loop_point_and_into_the_intro() {
    let mut rig = Rig::new(Music::new(ramp(1.0).loop_region(0.25..0.75)));
    let expected = |t: f64| if t < 0.25 { t } else { 0.25 + (t - 0.25) % 0.5 };
    for held in [false, true] {
        rig.playback.hold(held);
        for _ in 0..if held { 15 } else { 16 } {
            let heard = place(&rig.frames(7));
            let t = rig.playhead_seconds();
            // The very seam lies between two places.
            if (t - 0.25) % 0.5 != 0.0 {
                assert!((heard - expected(t)).abs() < 0.001, "{heard} at {t}");
            }
        }
    }
}

#[test]
fn music_is_silent_while_time_stands_still_and_outside_the_track() {
    let music = Music::new(sound(0.5, |_| 0.5)).starting_at(Time::at_tick(10));
    let mut rig = Rig::new(music);
    assert_eq!(peak(&rig.frames(9)), 0.0);
    assert!(peak(&rig.frames(10)) > 0.49);
    rig.playback.pause();
    assert_eq!(peak(&rig.frames(5)[FRAME..]), 0.0);
    rig.playback.resume();
    assert!(peak(&rig.frames(22)) > 0.49);
    assert_eq!(peak(&rig.frames(5)), 0.0);
}

#[test]
fn music_waits_for_a_game_that_stops_updating() {
    let mut rig = Rig::new(Music::new(ramp(3.0)));
    rig.frames(30);
    assert_eq!(peak(&rig.render(60 * FRAME)[20 * FRAME..]), 0.0);
    assert!((place(&rig.frames(30)) - 1.0).abs() < 0.001);
}

#[test]
fn the_slice_and_the_volume_are_honoured() {
    let mut rig = Rig::new(Music::new(ramp(3.0).slice(2.0..).volume(-6.0206)));
    assert!((place(&rig.frames(30)) - 2.5 / 2.0).abs() < 0.001);
}

#[test]
fn a_reverb_is_heard_only_while_rewinding() {
    // A blip at each half second, with silence between for a tail to show in.
    let blips = sound(4.0, |t| if t % 0.5 < 0.05 { chirp(t) } else { 0.0 });
    let mut rigs = [0.0, 0.5].map(|mix| Rig::new(Music::new(blips.clone()).reverb(mix)));
    let mut difference = |held, frames| {
        let [dry, wet] = rigs.each_mut().map(|rig| {
            rig.playback.hold(held);
            rig.frames(frames)
        });
        dry.iter().zip(wet).map(|(dry, wet)| wet - dry).collect::<Vec<_>>()
    };
    assert_eq!(peak(&difference(false, 140)), 0.0);
    let rewinding = difference(true, 90);
    assert!(peak(&rewinding[..FRAME]) < 0.5 * peak(&rewinding[62 * FRAME..72 * FRAME]));
    assert!(peak(&rewinding[62 * FRAME..72 * FRAME]) > 0.01);
    assert_eq!(peak(&difference(false, 60)[20 * FRAME..]), 0.0);
}

#[test]
fn neither_following_nor_rendering_allocates() {
    let mut rig = Rig::new(Music::new(ramp(1.0)).reverb(0.5));
    rig.frames(30);
    rig.heard.reserve(20 * FRAME);
    rig.playback.hold(true);
    let ((), heap) = counting::count(|| {
        for _ in 0..20 {
            rig.update();
            rig.render(FRAME);
        }
    });
    assert_eq!(heap.allocations, 0);
}

#[test]
fn odd_speeds_give_finite_samples() {
    let mut rig = Rig::new(Music::new(sound(0.5, chirp).loop_region(..)).reverb(f32::INFINITY));
    rig.frames(30);
    rig.playback.loop_range(Time::ZERO, Time::MAX);
    for speed in [f64::INFINITY, f64::NAN, 1e-12, f64::NEG_INFINITY, 1e18] {
        rig.playback.set_speed(speed);
        assert!(rig.frames(2).iter().all(|x| x.is_finite()));
    }
}

#[test]
fn unplayable_music_is_refused_with_the_reason() {
    let cases = [
        (ramp(0.0), "it has no frames"),
        (StaticSoundData { sample_rate: 0, ..ramp(1.0) }, "its sample rate is zero"),
        (ramp(1.0).loop_region(2.0..), "its loop region holds none of its frames"),
    ];
    for (data, reason) in cases {
        let Err(kira::PlaySoundError::IntoSoundError(error)) =
            Rig::silent().manager.play(Music::new(data))
        else {
            panic!("it played, although {reason}");
        };
        assert_eq!(error.to_string(), format!("cannot play the music: {reason}"));
    }
}

#[test]
fn dropping_the_handle_frees_the_sound() {
    let mut rig = Rig::new(Music::new(ramp(1.0).loop_region(..)));
    rig.frames(5);
    assert_eq!(rig.manager.main_track().num_sounds(), 1);
    rig.music = None;
    rig.frames(3);
    assert_eq!(rig.manager.main_track().num_sounds(), 0);
}

#[test]
fn a_one_shot_plays_reversed_when_crossed_backward_and_not_on_a_jump() {
    let mut rig = Rig::silent();
    rig.frames(40);
    rig.events.record([ramp(1.0)]);
    rig.playback.set_speed(2);
    rig.playback.hold(true);
    assert!(error(&rig.frames(20), |t| (1.0 - 2.0 * t) / 16.0) < 0.0001);
    rig.frames(12);
    rig.playback.cancel();
    assert_eq!(peak(&rig.frames(5)), 0.0);

    rig.playback.play_range(Time::at_tick(40), Time::MAX);
    rig.frames(1);
    assert!(error(&rig.frames(20), |t| 2.0 * t / 16.0) < 0.0001);
}

/// All that is heard of a one-shot whose event is crossed backward, and then of it crossed forward.
fn crossed(sound: StaticSoundData) -> [Vec<f32>; 2] {
    let mut rig = Rig::silent();
    rig.frames(100);
    rig.events.record([sound]);
    rig.playback.hold(true);
    let backward = rig.frames(80);
    rig.playback.play_range(Time::at_tick(100), Time::MAX);
    let forward = rig.frames(80);
    [backward, forward].map(|heard| heard.into_iter().filter(|sample| *sample != 0.0).collect())
}

#[test]
fn a_one_shot_crossed_backward_is_what_it_plays_forward_reversed() {
    let whole = sound(1.0, |t| (1.0 + t) / 16.0);
    for (sound, from, to) in [
        (whole.start_position(0.25), 0.25, 1.0),
        (whole.start_position(PlaybackPosition::Samples(12_000)), 0.75, 1.0),
        (whole.slice(0.25..0.75), 0.25, 0.75),
        (whole.slice(0.25..0.75).start_position(0.125), 0.375, 0.75),
        (whole.reverse(true).start_position(0.25), 0.75, 0.0),
        (whole.slice(0.25..0.75).reverse(true).start_position(0.125), 0.625, 0.25),
        (whole.playback_rate(-1.0).start_position(0.25), 0.25, 0.0),
        (whole.playback_rate(-1.0).reverse(true).start_position(0.25), 0.75, 1.0),
    ] {
        let [backward, forward] = crossed(sound);
        for (heard, from, to) in [(forward, from, to), (backward, to, from)] {
            let seconds = heard.len() as f64 / f64::from(RATE);
            assert!((seconds - f64::abs(to - from)).abs() < 0.001, "{seconds} s for {from}..{to}");
            // The resampler rings at the very end.
            let heard = &heard[..heard.len() - 8];
            let wave = |t: f64| (1.0 + from + t.copysign(to - from)) / 16.0;
            assert!(error(heard, wave) < 0.0001, "{from}..{to}");
        }
    }
}

#[test]
fn a_one_shot_that_starts_beyond_its_end_is_silent() {
    for reverse in [false, true] {
        let sound = sound(1.0, |_| 0.5).reverse(reverse).start_position(1.0);
        assert_eq!(crossed(sound), [[]; 2]);
    }
}

#[test]
fn a_trimmed_one_shot_with_a_loop_goes_round_the_same_part_backward() {
    for start in [0.25, 0.625] {
        let sound = sound(1.0, |t| (1.0 + t) / 16.0).start_position(start).loop_region(0.5..0.75);
        let [backward, _] = crossed(sound);
        let lap = &backward[RATE as usize / 4 + 8..RATE as usize / 2 - 8];
        assert!(error(lap, |t| (1.75 - t) / 16.0) < 0.0002, "from {start}");
    }
}
