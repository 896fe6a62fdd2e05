//! `diff`.

use super::game::{Game, game_at, games, write_black_box};
use super::{Folder, assert_has, endless};
use rewind::file::Writer;
use rewind::{Events, History, Rewind, Timeline, Timers};
use std::collections::{BTreeMap, HashMap};

/// How the game differs from one in which `change` is made to each state from tick 120 on.
fn diff(change: impl Fn(&mut Game), status: i32, flags: &[&str]) -> String {
    let folder = Folder::new();
    folder.save("mine", games());
    folder.save(
        "theirs",
        games().enumerate().map(|(tick, mut game)| {
            if tick >= 120 {
                change(&mut game);
            }
            game
        }),
    );
    folder.answer(status, &[&["diff", "mine", "theirs"], flags].concat())
}

#[test]
fn equal_files_are_equal_though_they_hold_nan() {
    assert_eq!(diff(|_| {}, 0, &[]), "equal in 301 samples\n");
}

#[test]
fn it_gives_the_first_tick_and_each_field() {
    let change = |game: &mut Game| {
        game.player.hp += 1;
        game.foes[2].speed = 4.25;
    };
    let expected =
        "tick 120 (2 s)\n  player.hp: 40 against 41\n  foes[id=8].speed: 4.0 against 4.25\n";
    assert_eq!(diff(change, 1, &[]), expected);
    diff(change, 0, &["--to", "119"]);
    assert!(!diff(change, 1, &["--tolerance", "0.25"]).contains("speed"));
}

#[test]
fn a_difference_after_many_equal_chunks_is_found() {
    let folder = Folder::new();
    for (name, odd_tick) in [("mine", 0), ("theirs", 700)] {
        let mut history = History::new(endless(), &0);
        let mut log = Writer::create(folder.path(name)).unwrap();
        for tick in 1..=1000 {
            history.record(&if tick == odd_tick { -1 } else { tick });
            log.append("game", &history).unwrap();
        }
    }
    let expected = "tick 700 (11.667 s)\n  game: 700 against -1\n";
    assert_eq!(folder.answer(1, &["diff", "mine", "theirs"]), expected);
}

#[test]
fn elements_are_paired_by_key() {
    let lost = diff(|game| _ = game.foes.remove(0), 1, &[]);
    assert_eq!(lost.lines().count(), 2);
    assert_has(&lost, "foes[id=6]: {id: 6, at: {x: 360.0, y: 6.0}, speed: 3.0} against (absent)");
    assert_has(&diff(|game| game.foes.reverse(), 1, &[]), "foes: the same keys in another order");
}

#[test]
fn a_shorter_file_is_not_equal() {
    let folder = Folder::new();
    folder.save("mine", games());
    folder.save("theirs", (0..=200).map(game_at));
    let answer = folder.answer(1, &["diff", "mine", "theirs"]);
    assert_has(&answer, "no value differs in the 201 samples that both have");
    assert_has(&answer, "the first file ends at tick 300 (5 s), and the second at tick 200");
}

#[test]
fn the_order_of_a_hash_map_or_of_a_timeline_is_no_difference() {
    let folder = Folder::new();
    for name in ["one", "other"] {
        // Each map has a hasher of its own.
        let mut world: HashMap<u32, u32> = (0..50).map(|key| (key, key)).collect();
        folder.save(name, [world.clone()]);
        let timeline = Timeline::new(endless(), &mut world);
        timeline.save(folder.path(&format!("{name} timeline"))).unwrap();
    }
    folder.answer(0, &["diff", "one", "other"]);
    folder.answer(0, &["diff", "one timeline", "other timeline"]);
}

#[test]
fn files_of_two_builds_are_compared_by_name() {
    #[derive(Rewind)]
    struct Old {
        hp: u8,
        scores: BTreeMap<String, f32>,
    }
    #[derive(Rewind)]
    struct New {
        scores: HashMap<String, f64>,
        hp: i64,
        armour: u8,
    }
    let folder = Folder::new();
    folder.save("old", [Old { hp: 3, scores: [("red".into(), 0.5)].into() }]);
    folder.save("new", [New { hp: 3, scores: [("red".into(), 0.5)].into(), armour: 2 }]);
    let expected = "tick 0 (0 s)\n  armour: (absent) against 2\n";
    assert_eq!(folder.answer(1, &["diff", "old", "new"]), expected);
}

#[test]
fn other_tick_rates_are_refused() {
    let folder = Folder::new();
    folder.save("mine", [0]);
    History::new(endless().tick_rate(30), &0).save(folder.path("theirs")).unwrap();
    let refusal = folder.refusal(&["diff", "mine", "theirs"]);
    assert_has(&refusal, "60 ticks a second in one file, and 30 in the other");
}

#[test]
fn the_ends_of_a_range_and_the_clock_of_timers_are_compared() {
    #[derive(Rewind)]
    struct State(std::ops::RangeInclusive<u8>, Timers<u8, ()>);
    let folder = Folder::new();
    let mut timers = Timers::new(60);
    folder.save("mine", [State(1..=5, timers.clone())]);
    timers.advance().unwrap();
    folder.save("theirs", [State(1..=6, timers)]);
    let expected = "tick 0 (0 s)\n  0.end: 5 against 6\n  1.now: 0 against 1\n";
    assert_eq!(folder.answer(1, &["diff", "mine", "theirs"]), expected);
    assert_eq!(folder.answer(0, &["get", "mine", "0"]), "{start: 1, end: 5, exhausted: false}\n");
}

#[test]
fn a_black_box_is_compared_with_its_branch_or_with_a_save() {
    let folder = Folder::new();
    write_black_box(&folder.path("box"));
    let tries = folder.answer(1, &["diff", "box", "box", "--branch", "1"]);
    assert_has(&tries, "tick 101 (1.683 s)\n  game.name: \"level 1\" against \"first try\"");
    folder.save("save", games());
    assert_has(&folder.answer(1, &["diff", "save", "box"]), "no value differs in the 301 samples");

    let mut log = Writer::create(folder.path("other")).unwrap();
    ["a", "b"].iter().for_each(|name| log.append(name, &History::new(endless(), &0)).unwrap());
    log.finish().unwrap();
    assert_has(&folder.refusal(&["diff", "save", "other"]), "no track in common");
}

#[test]
fn events_beyond_the_end_of_one_file_are_no_difference_in_value() {
    let folder = Folder::new();
    for (name, ticks) in [("crashed", 15), ("whole", 30)] {
        let mut events = Events::new(endless());
        (1..=ticks).for_each(|tick| events.record((tick % 10 == 0).then_some(tick)));
        events.save(folder.path(name)).unwrap();
    }
    let answer = folder.answer(1, &["diff", "crashed", "whole"]);
    assert!(answer.starts_with("no value differs"), "{answer}");
    assert_has(&answer, "the first file ends at tick 15");
}
