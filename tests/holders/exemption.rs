//! Who is exempt, when the values are ones that the library made.

use crate::mob::{Mob, green, mob};
use crate::{at, history_of, rewound};
use rewind::{
    Checker, Config, HistoryCursor, Replay, Rewind, Span, Time, Timeline, TimelineCursor,
};
use std::collections::BTreeMap;

#[derive(Rewind, Debug, PartialEq)]
#[rewind(exempt_if = |hero| hero.0 > 0.0)]
struct Shielded(#[rewind(lerp)] f32);

#[test]
fn a_blend_does_not_lead_into_an_exemption() {
    let (mut history, mut hero) = history_of([0.0, 5.0, 0.0, 0.0].map(Shielded));
    history.seek(at(0.5), &mut hero);
    assert_eq!(hero, Shielded(0.0));
    history.cancel(&mut hero);
    assert_eq!(hero, Shielded(0.0));
}

#[test]
fn a_resume_does_not_go_on_from_a_blend_that_looks_exempt() {
    let (mut history, mut live) = history_of([0.0, 10.0, 12.0].map(|shield| mob(1, shield)));
    history.seek(at(0.5), &mut live);
    assert_eq!(live.shield, 5.0);
    history.resume(&mut live);
    assert_eq!(live, mob(1, 0.0));
}

#[test]
fn an_object_that_the_game_exempts_during_a_rewind_is_left_alone() {
    let (mut history, mut live) = history_of([0.0, 10.0, 12.0].map(|shield| mob(1, shield)));
    history.seek(at(0.5), &mut live);
    live.shield = 6.0;
    history.cancel(&mut live);
    assert_eq!(live, mob(1, 6.0));
}

#[test]
fn twins_that_look_exempt_both_come_back() {
    let (mut history, mut live) = history_of([0.0, 10.0, 12.0].map(|shield| [mob(1, shield); 2]));
    history.seek(at(0.5), &mut live);
    history.cancel(&mut live);
    assert_eq!(live, [mob(1, 12.0); 2]);
}

#[test]
fn an_object_that_was_rebuilt_from_a_blend_inside_its_owner_goes_on_rewinding() {
    let squad = |shield| Some((0_u8, vec![mob(1, shield)]));
    let (mut history, mut live) = history_of([squad(0.0), squad(10.0), None]);
    history.seek(at(0.5), &mut live);
    history.seek(Time::ZERO, &mut live);
    assert_eq!(live.unwrap().1[0].shield, 0.0);
}

#[test]
fn an_object_that_is_rewound_alone_does_not_stick() {
    let mut world = BTreeMap::from([(1, mob(1, 0.0))]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    for shield in [10.0, 10.0] {
        world.insert(1, mob(1, shield));
        timeline.record(&mut world);
    }
    timeline.rewind_object(&1, Span::ticks(1) * 1.5, &mut world);
    assert_eq!(world[&1].shield, 5.0);
    timeline.resume_object(&1, &mut world);
    assert_eq!(world[&1].shield, 0.0);
}

#[test]
fn an_exempt_object_comes_back_with_the_owner_that_it_went_with() {
    let (mut history, mut live) = history_of([None, Some(vec![green(1, 0.0)])]);
    history.seek(Time::ZERO, &mut live);
    assert_eq!(live, None);
    history.cancel(&mut live);
    assert_eq!(live, Some(vec![Mob { sprite: 0, ..green(1, 0.0) }]));
}

#[test]
fn a_place_whose_object_may_not_come_back_is_emptied() {
    assert_eq!(rewound(Some(green(1, 0.0)), Some(mob(2, 0.0))), None);
    let map = |mob| BTreeMap::from([(0_u8, mob)]);
    assert_eq!(rewound(map(green(1, 0.0)), map(mob(2, 0.0))), BTreeMap::new());
}

#[test]
fn a_cursor_plays_exempt_objects_into_an_empty_copy() {
    let (history, _) = history_of([vec![green(1, 0.0)], vec![green(1, 2.0)], vec![], vec![]]);
    let mut cursor = HistoryCursor::new();
    let mut copy = Vec::<Mob>::new();
    let shields = [0.0, 0.5, 1.0, 2.0].map(|time| {
        cursor.seek(&history, at(time), &mut copy);
        copy.first().map(|mob| mob.shield)
    });
    assert_eq!(shields, [Some(0.0), Some(1.0), Some(2.0), None]);
}

#[test]
fn a_timeline_cursor_moves_an_exempt_object() {
    let mut world = BTreeMap::from([(1, green(1, 0.0))]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    world.insert(1, green(1, 2.0));
    timeline.record(&mut world);
    let mut cursor = TimelineCursor::new();
    let mut copy = BTreeMap::<i32, Mob>::new();
    let shields = [0.0, 0.5].map(|time| {
        cursor.seek(&timeline, at(time), &mut copy);
        copy[&1].shield
    });
    assert_eq!(shields, [0.0, 1.0]);
}

/// A plain mob's shield counts the green one's, so it is right only if that was simulated too.
fn step((plain, green): &mut (Mob, Mob), (): &()) {
    green.shield += 10.0;
    plain.shield = green.shield * 2.0;
}

#[test]
fn a_replay_simulates_exempt_objects_and_then_leaves_them_as_they_were() {
    let mut game = (mob(1, 0.0), green(2, 0.0));
    let mut replay = Replay::new(Config::default().interval(Span::ticks(4)), &game);
    for _ in 0..7 {
        step(&mut game, &());
        replay.record(&(), &game);
    }
    replay.check(&mut game, step).assert_deterministic();
    replay.seek(Time::at_tick(2), &mut game, step);
    assert_eq!((game.0.shield, game.1.shield), (40.0, 70.0));

    // The state after the resume is not the one that the inputs led to.
    replay.resume(&mut game);
    for _ in 0..3 {
        step(&mut game, &());
        replay.record(&(), &game);
    }
    replay.check(&mut game, step).assert_deterministic();
    replay.seek(Time::at_tick(3), &mut game, step);
    assert_eq!((game.0.shield, game.1.shield), (160.0, 100.0));
    Checker::every_tick().run(&mut game, [(); 3], step).assert_deterministic();
}

#[test]
fn a_resume_that_leaves_nothing_alone_is_no_cut() {
    #[derive(Rewind)]
    struct Game(Mob, #[rewind(clone)] Vec<u8>);
    let step = |game: &mut Game, &push: &u8| game.0.shield += f32::from(push) * 10.0;
    let mut game = Game(mob(1, 0.0), Vec::new());
    let mut replay = Replay::new(Config::default().interval(Span::ticks(4)), &game);
    (0..6).for_each(|_| replay.record(&0, &game));
    replay.seek(Time::at_tick(3), &mut game, step);
    replay.resume(&mut game);
    replay.record(&0, &game);
    assert_eq!(replay.correct(Time::ZERO, |_, push| *push = 1, &mut game, step), Ok(true));
    assert_eq!(game.0.shield, 40.0);
}

#[test]
fn a_replay_keeps_what_its_steps_spawned_when_nothing_is_exempt() {
    let step = |mobs: &mut Vec<Mob>, &input: &u8| match input {
        1 => mobs.push(mob(7, 0.0)),
        2 => mobs.clear(),
        _ => {}
    };
    let mut mobs = Vec::new();
    let mut replay = Replay::new(Config::default().interval(Span::ticks(10)), &mobs);
    for input in [0, 1, 0, 0, 2, 0] {
        step(&mut mobs, &input);
        replay.record(&input, &mobs);
    }
    replay.rewind(Span::ticks(3), &mut mobs, step);
    assert_eq!(mobs, [mob(7, 0.0)]);
}
