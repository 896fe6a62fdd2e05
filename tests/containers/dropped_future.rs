//! After a resume, a container is as if the dropped future had never been played.

use crate::{TICK, at, every};
use rewind::{Config, Events, History, Replay, Rewind, Timeline};
use std::collections::BTreeMap;

#[derive(Rewind)]
struct Dot {
    #[rewind(lerp)]
    x: f32,
}

/// When the game calls `cut`, and how it comes back from tick 4. The present is tick 8.
#[derive(Clone, Copy, Debug)]
enum Story {
    BeforeAResume,
    BeforeACancel,
    WhileRewoundThenResume,
    WhileRewoundThenCancel,
}

impl Story {
    const ALL: [Self; 4] = [
        Self::BeforeAResume,
        Self::BeforeACancel,
        Self::WhileRewoundThenResume,
        Self::WhileRewoundThenCancel,
    ];

    fn cuts_first(self) -> bool {
        matches!(self, Self::BeforeAResume | Self::BeforeACancel)
    }

    fn resumes(self) -> bool {
        matches!(self, Self::BeforeAResume | Self::WhileRewoundThenResume)
    }

    fn keeps_the_cut(self) -> bool {
        !matches!(self, Self::BeforeAResume)
    }

    /// What a dot that moves by one a tick shows half a tick after it went on from `x`.
    fn half_a_tick_after(self, x: f32) -> f32 {
        if self.keeps_the_cut() { x } else { x + 0.5 }
    }
}

#[test]
fn a_history_drops_a_cut_with_the_present_that_it_was_made_in() {
    for story in Story::ALL {
        let mut dot = Dot { x: 0.0 };
        let mut history = History::new(every(4), &dot);
        let play = |history: &mut History<Dot>, dot: &mut Dot| {
            for _ in 0..8 {
                dot.x += 1.0;
                history.record(dot);
            }
        };
        play(&mut history, &mut dot);
        if story.cuts_first() {
            history.cut();
        }
        history.seek(at(4), &mut dot);
        if !story.cuts_first() {
            history.cut();
        }
        if story.resumes() {
            _ = history.resume(&mut dot)
        } else {
            history.cancel(&mut dot)
        }
        let expected = story.half_a_tick_after(dot.x);
        let time = history.newest() + TICK * 0.5;
        play(&mut history, &mut dot);
        assert_eq!(history.sample(time).unwrap().x, expected, "{story:?}");
    }
}

#[test]
fn a_timeline_drops_the_cuts_of_the_world_and_of_one_object() {
    type Dots = Timeline<u8, Dot, Dot>;
    let cuts: [fn(&mut Dots); 2] = [Dots::cut, |timeline| timeline.cut_object(&1)];
    for (story, cut) in Story::ALL.into_iter().flat_map(|story| cuts.map(|cut| (story, cut))) {
        let mut world = BTreeMap::from([(1, Dot { x: 0.0 })]);
        let mut timeline = Timeline::new(every(4), &mut world);
        let play = |timeline: &mut Dots, world: &mut BTreeMap<u8, Dot>| {
            for _ in 0..8 {
                world.values_mut().for_each(|dot| dot.x += 1.0);
                timeline.record(world);
            }
        };
        play(&mut timeline, &mut world);
        if story.cuts_first() {
            cut(&mut timeline);
        }
        timeline.seek(at(4), &mut world);
        if !story.cuts_first() {
            cut(&mut timeline);
        }
        if story.resumes() {
            _ = timeline.resume(&mut world)
        } else {
            timeline.cancel(&mut world)
        }
        let expected = story.half_a_tick_after(world[&1].x);
        let time = timeline.newest() + TICK * 0.5;
        play(&mut timeline, &mut world);
        assert_eq!(timeline.sample(&1, time).unwrap().x, expected, "{story:?}");
    }
}

#[test]
fn a_timeline_drops_the_jump_of_an_object_that_was_rewound_alone() {
    let mut world = BTreeMap::from([(1, Dot { x: 0.0 })]);
    let mut timeline = Timeline::new(every(1), &mut world);
    (0..8).for_each(|_| timeline.record(&mut world));
    timeline.rewind_object(&1, TICK * 2, &mut world);
    timeline.seek(at(4), &mut world);
    timeline.resume(&mut world);
    world.insert(1, Dot { x: 1.0 });
    timeline.record(&mut world);
    assert_eq!(timeline.sample(&1, at(4) + TICK * 0.5).unwrap().x, 0.5);
}

fn add(sum: &mut u32, input: &u32) {
    *sum = sum.wrapping_add(*input);
}

#[test]
fn a_replay_is_corrected_across_a_cut_that_was_dropped() {
    for story in Story::ALL {
        let mut sum = 8;
        let mut replay = Replay::new(every(4), &0_u32);
        (1..=8_u32).for_each(|tick| replay.record(&1, &tick));
        if story.cuts_first() {
            replay.cut();
        }
        replay.seek(at(4), &mut sum, add);
        if !story.cuts_first() {
            replay.cut();
        }
        if story.resumes() {
            _ = replay.resume(&mut sum)
        } else {
            replay.cancel(&mut sum)
        }
        assert_eq!(replay.is_keyframe_due(), story.keeps_the_cut(), "{story:?}");
        let corrected = replay.correct(at(2), |_, input| *input = 10, &mut sum, add);
        assert_eq!(corrected.is_err(), story.keeps_the_cut(), "{story:?}");
        assert!(corrected.is_err() || sum == 22);
    }
}

#[test]
fn a_replay_keeps_its_past_once_the_inputs_that_were_over_budget_are_dropped() {
    let mut sum = 0_u32;
    let mut replay = Replay::new(every(1_000_000).memory_budget(20_000), &sum);
    for tick in (0_u32..).map(|tick| tick.wrapping_mul(2_654_435_761).swap_bytes()) {
        add(&mut sum, &tick);
        replay.record(&tick, &sum);
        if replay.is_keyframe_due() {
            break;
        }
    }
    replay.seek(at(10), &mut sum, add);
    replay.resume(&mut sum);
    assert!(!replay.is_keyframe_due());
}

#[test]
fn events_resume_from_whole_ticks_again_once_their_uneven_frames_are_dropped() {
    let mut events = Events::new(Config::default());
    (0..8).for_each(|tick| events.record([tick]));
    events.record_after(TICK * 0.5, []);
    events.seek(at(6), |_| {});
    events.resume();
    events.rewind(TICK * 1.5, |_| {});
    assert_eq!(events.resume(), at(4));
}
