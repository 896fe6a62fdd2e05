//! Tuples whose members differ in tick rate and interval, and are given the same uneven frames.

use crate::random::Random;
use proptest::prelude::*;
use rewind::{Config, Direction, Events, History, Playable, Playback, Span, Time};
use std::time::Duration;

/// A history of the frame's number, beside a plain list of the frames that it sampled.
struct Member {
    history: History<u32>,
    frame: u32,
    sampled: Vec<(u32, Time)>,
}

impl Member {
    fn new(tick_rate: u32, interval: i64) -> Self {
        let config = Config::default().tick_rate(tick_rate).interval(Span::ticks(interval));
        Self { history: History::new(config, &0), frame: 0, sampled: vec![(0, Time::ZERO)] }
    }

    fn record(&mut self, frame: u32, dt: Duration) {
        self.frame = frame;
        self.history.record_after(dt, &frame);
        let now = self.history.newest();
        if self.history.sample(now) == Some(frame) {
            self.sampled.push((frame, now));
        }
        self.sampled.retain(|&(_, time)| time >= self.history.oldest());
    }

    fn clear(&mut self) {
        self.history.clear(&self.frame);
        self.sampled = vec![(self.frame, self.history.newest())];
    }

    fn has(&self, frame: u32) -> bool {
        self.sampled.iter().any(|&(sampled, _)| sampled == frame)
    }

    fn playable(&mut self) -> impl Playable {
        self.history.with(&mut self.frame)
    }
}

/// Frames of `mean` nanoseconds, give or take `jitter`.
#[derive(Clone, Copy, Debug)]
struct Pace {
    mean: u64,
    jitter: u64,
}

/// At 60 Hz the first is seldom snapped to a tick, the second half the time, and the third always.
const PACES: [Pace; 5] = [
    Pace { mean: 16_666_667, jitter: 3_000_000 },
    Pace { mean: 16_683_350, jitter: 10_000 },
    Pace { mean: 16_655_000, jitter: 0 },
    Pace { mean: 20_000_000, jitter: 40_000 },
    Pace { mean: 6_944_444, jitter: 2_000_000 },
];

impl Pace {
    fn next(self, random: &mut Random) -> Duration {
        let jitter = random.below(self.jitter as usize * 2 + 1) as u64;
        Duration::from_nanos(self.mean - self.jitter + jitter)
    }
}

/// Holds rewind for one long frame and lets go. Returns where the playhead was.
fn hold_and_release(held_for: Duration, mut target: impl Playable) -> Time {
    let mut playback = Playback::new();
    playback.hold(true);
    let playhead = playback.update(held_for, &mut target).time();
    playback.hold(false);
    assert!(playback.update(Span::ZERO, target).is_live());
    playhead
}

/// The frame that both should go on from, if they have sampled one in common by `playhead`.
fn nearest_shared(first: &[(u32, Time)], second: &Member, playhead: Time) -> Option<u32> {
    let shared = first.iter().rfind(|&&(frame, time)| time <= playhead && second.has(frame));
    shared.map(|&(frame, _)| frame)
}

#[test]
fn sixty_and_fifty_hertz_resume_on_the_nearest_frame_that_both_sampled() {
    for seed in 0..100 {
        let mut random = Random(seed);
        let pace = PACES[seed as usize % PACES.len()];
        let mut a = Member::new(60, 1);
        let mut b = Member::new(50, 1);
        for frame in 1..=400 {
            let dt = pace.next(&mut random);
            a.record(frame, dt);
            b.record(frame, dt);
        }
        let held_for = pace.next(&mut random) * (1 + random.below(390) as u32);
        let playhead = hold_and_release(held_for, (a.playable(), b.playable()));
        let expected = nearest_shared(&a.sampled, &b, playhead).unwrap();
        assert_eq!([a.frame, b.frame], [expected; 2], "seed {seed}");
    }
}

#[test]
fn a_follower_at_another_rate_resumes_on_its_leaders_frame() {
    for seed in 0..20 {
        let mut random = Random(seed);
        let mut leader = Member::new(60, 1);
        // It is quick enough to sample every frame.
        let mut follower = Member::new(250, 1);
        for frame in 1..=200 {
            let dt = PACES[seed as usize % PACES.len()].next(&mut random);
            leader.record(frame, dt);
            follower.record(frame, dt);
        }
        let both = leader.playable().followed_by(follower.playable(), 1);
        hold_and_release(Duration::from_secs(1), both);
        assert!(leader.frame < 160);
        assert_eq!(follower.frame, leader.frame, "seed {seed}");
    }
}

#[test]
fn frames_that_snap_to_ticks_stay_in_step_with_a_slower_fixed_step() {
    let mut fast = Member::new(60, 1);
    let mut slow = Member::new(30, 1);
    for frame in 1..=600 {
        fast.record(frame, Duration::from_micros(16_667));
        if frame % 2 == 0 {
            slow.record(frame, Duration::from_micros(33_333));
        }
    }
    hold_and_release(Duration::from_secs(9), (fast.playable(), slow.playable()));
    assert_eq!([fast.frame, slow.frame], [60; 2]);
}

const RATES: [u32; 5] = [60, 50, 60, 144, 30];

proptest! {
    #![proptest_config(crate::seeded::seeded(150))]

    #[test]
    fn any_rates_intervals_and_clears_resume_together(
        rates in [0..RATES.len(), 0..RATES.len(), 0..RATES.len()],
        intervals in [1..5_i64, 1..3_i64],
        (pace, seed, events_lead) in (0..PACES.len(), any::<u64>(), any::<bool>()),
        rounds in prop::collection::vec((0..120_u32, 0..8_u8, 0..8_u32, 1..100_u32), 1..10),
    ) {
        let mut random = Random(seed);
        let mut a = Member::new(RATES[rates[0]], intervals[0]);
        let mut b = Member::new(RATES[rates[1]], intervals[1]);
        let mut events = Events::new(Config::default().tick_rate(RATES[rates[2]]));
        // The frames that are multiples of three have an event.
        let mut happened = Vec::new();
        for (frames, cleared, frames_after_clear, held_for) in rounds {
            for left in (0..frames).rev() {
                let frame = a.frame + 1;
                let dt = PACES[pace].next(&mut random);
                a.record(frame, dt);
                b.record(frame, dt);
                let event = frame.is_multiple_of(3).then_some(frame);
                happened.extend(event);
                events.record_after(dt, event);
                match cleared {
                    0 if left == frames_after_clear => a.clear(),
                    1 | 2 if left == frames_after_clear => b.clear(),
                    _ => {}
                }
            }

            let present = a.frame;
            let log = events.with(|crossing| match crossing.direction() {
                Direction::Forward => happened.push(*crossing.event()),
                Direction::Backward => assert_eq!(happened.pop(), Some(*crossing.event())),
            });
            let held_for = PACES[pace].next(&mut random) * held_for;
            let mut playback = Playback::new();
            playback.hold(true);
            let playhead = {
                let pair = (a.playable(), b.playable());
                let mut all: Box<dyn Playable> =
                    if events_lead { Box::new((log, pair)) } else { Box::new((pair, log)) };
                let playhead = playback.update(held_for, &mut *all).time();
                playback.hold(false);
                playback.update(Span::ZERO, &mut *all);
                playhead
            };

            let shared = nearest_shared(&a.sampled, &b, playhead);
            if let Some(frame) = shared.filter(|_| !events_lead && a.frame != present) {
                prop_assert_eq!([a.frame, b.frame], [frame; 2]);
            }
            prop_assert!(a.has(a.frame) || a.frame == present);
            prop_assert!(b.frame <= a.frame, "{} is after {}", b.frame, a.frame);
            prop_assert!(happened.iter().copied().eq((3..=a.frame).step_by(3)), "{}", a.frame);
            if b.frame != a.frame {
                // They share no sample, so they are out of step from here on.
                prop_assert!(!b.has(a.frame));
                break;
            }
            for member in [&mut a, &mut b] {
                member.sampled.retain(|&(frame, _)| frame <= member.frame);
            }
        }
    }
}
