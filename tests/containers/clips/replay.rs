use crate::{TICK, at, every};
use rewind::{Config, Events, Playback, Replay, ReplayCursor, Rewind};

fn step(total: &mut i32, input: &i32) {
    *total += input;
}

fn played(config: Config, ticks: i32) -> Replay<i32, i32> {
    let mut replay = Replay::new(config, &0);
    (1..=ticks).for_each(|total| replay.record(&1, &total));
    replay
}

#[test]
fn a_clip_with_no_state_for_its_end_waits_at_its_last_keyframe() {
    let clip = || played(every(4), 20).clip(at(5)..=at(14));
    assert_eq!([clip().oldest(), clip().playhead(), clip().newest()], [4, 12, 14].map(at));
    let mut total = 0;
    assert_eq!((clip().resume(&mut total), total), (at(12), 12));

    let mut total = 0;
    let mut waiting = clip();
    waiting.cancel(&mut total);
    assert_eq!((total, waiting.is_rewound(), waiting.newest()), (12, true, at(14)));
    waiting.forward(TICK, &mut total, step);
    waiting.cancel(&mut total);
    assert_eq!((total, waiting.is_rewound()), (14, false));

    let mut total = 0;
    assert!(Playback::new().update(TICK, clip().with(&mut total, step)).is_live());
    assert_eq!(total, 14);
}

#[test]
fn sample_now_takes_a_keyframe_on_which_a_pending_cut_falls() {
    let mut replay = played(every(4), 6);
    let mut cursor = ReplayCursor::new();
    let mut copy = 0;
    cursor.seek(&replay, at(6), &mut copy, step);
    replay.cut();
    replay.sample_now(&100);
    cursor.seek(&replay, at(6), &mut copy, step);
    assert_eq!(copy, 100);

    (101..=102).for_each(|total| replay.record(&1, &total));
    assert!(
        replay.iter(..).eq([(0, 0), (4, 4), (6, 100), (8, 102)].map(|(tick, it)| (at(tick), it)))
    );
    replay.check(&mut 102, step).assert_deterministic();
}

#[test]
fn a_replay_refuses_a_gap_and_both_refuse_another_tick_rate() {
    let mut replay = played(every(4), 6);
    let error = replay.splice(played(every(4), 20).clip(at(8)..)).unwrap_err();
    assert!(error.to_string().contains("starts at tick 8 into a replay that ends at tick 6"));
    assert_eq!(error.into_clip().newest(), at(20));
    assert!(replay.splice(played(every(4).tick_rate(30), 9)).is_err());
    assert_eq!((replay.newest(), replay.is_rewound()), (at(6), false));

    let mut events = Events::new(every(1));
    events.record(['a']);
    assert!(events.splice(Events::new(every(1).tick_rate(30))).is_err());
    assert_eq!(events.iter(..).len(), 1);
}

#[derive(Rewind)]
#[rewind(exempt_if = Self::is_green)]
struct Counter {
    total: i32,
    green: bool,
}

impl Counter {
    fn is_green(&self) -> bool {
        self.green
    }
}

#[test]
fn an_exempt_object_that_keeps_a_clips_end_from_the_game_makes_a_cut() {
    let step = |counter: &mut Counter, _: &()| counter.total += 1;
    let mut game = Counter { total: 50, green: true };
    let mut replay = Replay::<_, ()>::new(every(4), &Counter { total: 0, green: false }).clip(..);
    replay.cancel(&mut game);
    step(&mut game, &());
    replay.record(&(), &game);
    assert_eq!(replay.sample(at(1), step).map(|counter| counter.total), Some(51));
}
