//! `info`, `get`, `find` and `export`, on honest files.

use super::game::{games, write_black_box};
use super::{Folder, assert_has, counting, cut_short};
use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader};
use std::process::{ExitCode, Stdio};

/// `run` has one track, and `box` has four.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.save("run", games());
    write_black_box(&folder.path("box"));
    folder
}

#[test]
fn info_lists_tracks_times_metadata_branches_and_bytes() {
    let info = folder().answer(0, &["info", "box"]);
    for part in [
        "build: 1.4.2",
        "track game (History)\n  from tick 0 (0 s) to tick 300 (5 s), at 60 ticks a second\n  \
         301 samples, 1 cut",
        "track crates (Timeline)",
        "track race (Replay keyframes)",
        "track race:inputs (Replay inputs)",
        "track sounds (Events)",
        "%  game.foes[].at.x\n",
        "1: from tick 100 (1.667 s) to tick 120 (2 s)",
    ] {
        assert_has(&info, part);
    }
}

#[test]
fn get_follows_positions_keys_and_every_element() {
    let folder = folder();
    for (path, time, expected) in [
        ("player.hp", "150", "25"),
        ("main.player.hp", "150", "25"),
        ("foes[0].id", "99", "5"),
        ("foes[0].id", "100", "6"),
        ("foes[id=8].at", "10", "{x: 40.0, y: 8.0}"),
        ("foes[ id = 7 ].speed", "150", "NaN"),
        ("player.state", "300", "Dead {cause: \"poison\"}"),
        ("player.state.cause", "300", "\"poison\""),
        (
            "foes[].at.y",
            "100",
            "foes[id=6].at.y = 6.0\nfoes[id=7].at.y = 7.0\nfoes[id=8].at.y = 8.0",
        ),
    ] {
        assert_eq!(folder.answer(0, &["get", "run", path, "--at", time]).trim_end(), expected);
    }
    let gone = folder.run(&["get", "run", "foes[id=5]"]);
    assert_eq!((gone.status, &*gone.out), (1, ""));
    assert_has(&gone.errors, "there is no `foes[id=5]` at tick 300");
}

#[test]
fn a_time_may_be_typed_in_many_ways() {
    let folder = folder();
    for time in ["150", " 150 ", "tick 150", "2.5s", "2.5 S", "2500ms", "0:02.5", "0:00:02.5"] {
        assert_eq!(folder.answer(0, &["get", "run", "foes[0].at.x", "--at", time]), "450.0\n");
    }
    for (time, cause) in [("-1", "negative"), ("2,5s", "as in 2.5s"), ("1:75", "as in 2.5s")] {
        let outcome = folder.run(&["get", "run", "name", "--at", time]);
        assert_eq!(outcome.status, 2);
        assert_has(&outcome.errors, cause);
    }
    let late = folder.refusal(&["get", "run", "name", "--at", "1:30"]);
    assert_has(&late, "tick 5400 (1:30) is outside the track, which runs from tick 0");
}

#[test]
fn every_container_is_read() {
    let folder = folder();
    for (path, time, expected) in [
        ("game.player.hp", "10", "95"),
        ("crates[key=12].x", "250", "250.0"),
        ("race", "120", "100"),
        ("race:inputs", "77", "true"),
        ("sounds[0]", "180", "\"bell 2\""),
    ] {
        assert_eq!(folder.answer(0, &["get", "box", path, "--at", time]).trim_end(), expected);
    }
    folder.answer(1, &["get", "box", "sounds[0]", "--at", "181"]);
    assert_has(&folder.answer(0, &["find", "box", "race:inputs"]), "tick 77 ");
    assert_has(&folder.answer(0, &["find", "box", "sounds[] == 'bell 3'"]), "tick 270 ");
}

#[test]
fn a_branch_is_read_by_its_number() {
    let folder = folder();
    let get = ["get", "box", "game.name", "--at", "110", "--branch", "1"];
    assert_eq!(folder.answer(0, &get), "\"first try\"\n");
    assert_eq!(folder.answer(0, &get[..5]), "\"level 1\"\n");
    assert_has(&folder.refusal(&["info", "box", "--branch", "2"]), "has no branch 2; it has 1");
}

#[test]
fn a_wrong_path_suggests_the_nearest() {
    let folder = folder();
    folder.save("map", [std::collections::BTreeMap::from([(String::from("red"), 1)])]);
    for (file, path, meant) in [
        ("run", "player.ph", "player.hp"),
        ("run", "plyer.hp", "player.hp"),
        ("run", "hp", "player.hp"),
        ("run", "foes[2].Speed", "foes[2].speed"),
        ("run", "foes.speed", "foes[].speed"),
        ("run", "foes[di=7]", "foes[id=7]"),
        ("run", "game.player.hp", "player.hp"),
        ("run", "foes.0.speed", "foes[0].speed"),
        ("run", "plyer.nothing", "player"),
        ("map", "red", "[key=red]"),
        ("box", "player.hp", "game.player.hp"),
        ("box", "gaem.name", "game.name"),
    ] {
        assert_has(&folder.refusal(&["get", file, path]), &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn find_gives_the_first_tick_and_the_values() {
    let folder = folder();
    for (condition, expected) in [
        ("nan", "tick 150 (2.5 s)\n  foes[id=7].speed = NaN\n"),
        ("foes[].speed == NaN", "tick 150 (2.5 s)\n  foes[id=7].speed = NaN\n"),
        ("player.hp < 0", "tick 202 (3.367 s)\n  player.hp = -1\n"),
        ("player.hp<=-1.5", "tick 204 (3.4 s)\n  player.hp = -2\n"),
        ("foes[].at.x > 900", "tick 226 (3.767 s)\n  foes[id=8].at.x = 904.0\n"),
        ("player.is_grounded", "tick 30 (0.5 s)\n  player.is_grounded = true\n"),
        (
            "player.state != Running",
            "tick 202 (3.367 s)\n  player.state = Dead {cause: \"poison\"}\n",
        ),
    ] {
        assert_eq!(folder.answer(0, &["find", "run", condition]), expected);
    }
    assert_eq!(folder.answer(1, &["find", "run", "player.hp > 100"]), "not found\n");
    assert_eq!(folder.answer(1, &["find", "run", "nan", "--to", "149"]), "not found\n");
    assert_has(&folder.answer(0, &["find", "run", "nan", "--from", "3s"]), "tick 180 ");
    assert_has(&folder.answer(0, &["find", "run", "player.hp", "==", "-3"]), "tick 206 ");
}

#[test]
fn find_goes_on_from_chunk_to_chunk() {
    let folder = folder();
    for (condition, from, tick) in [
        ("nan", "0", 150),
        ("nan", "199", 199),
        ("game.foes[].at.x > 900", "0", 226),
        ("game.player.state == Dead", "0", 202),
        ("game.player.state.cause == poison", "0", 202),
        ("crates[].x == 299", "10", 299),
    ] {
        let answer = folder.answer(0, &["find", "box", condition, "--from", from]);
        assert_has(&answer, &format!("tick {tick} "));
    }
}

#[test]
fn a_condition_that_could_never_hold_is_an_error() {
    let folder = folder();
    for (condition, cause) in [
        ("player.state == Daed", "did you mean `Dead`?"),
        ("player.hp < few", "with a number that is written out, not with `few`"),
        ("!player.is_grounded", "write `player.is_grounded == false`"),
        ("player > 0", "has fields, so compare one of them"),
        ("foes[].speed > nan", "use `== nan`"),
        ("player.hp", "one of == != < <= > >= must follow"),
        ("player.hp < 0 && nan", "follows the value"),
    ] {
        assert_has(&folder.refusal(&["find", "run", condition]), cause);
    }
    assert_has(&folder.refusal(&["find", "run", "nan", "--from", "1h"]), "nothing was recorded");
}

#[test]
fn export_writes_a_row_for_each_sample() {
    let folder = folder();
    let export = ["export", "run", "name", "foes[id=5].at", "--from", "99", "--to", "100"];
    assert_eq!(
        folder.answer(0, &[&export[..], &["--csv"]].concat()),
        "tick,name,foes[id=5].at.x,foes[id=5].at.y\n99,level 1,247.5,5.0\n100,level 1,,\n"
    );
    let json = folder.answer(0, &[&export[..], &["--json"]].concat());
    assert_eq!(
        serde_json::from_str::<Json>(&json).unwrap(),
        json!([
            {"tick": 99, "name": "level 1", "foes[id=5].at": {"x": 247.5, "y": 5.0}},
            {"tick": 100, "name": "level 1", "foes[id=5].at": null},
        ])
    );
    assert_eq!(folder.answer(0, &["export", "box"]).lines().count(), 302);
}

#[test]
fn json_loses_no_number() {
    let folder = Folder::new();
    let floats = (f32::NAN, f64::NEG_INFINITY, 0.1_f32, 0.1 + 0.2_f64);
    folder.save("run", [(floats, u64::MAX, i64::MIN, (1_u64 << 53) - 1)]);
    assert_eq!(
        folder.answer(0, &["get", "run", "--json"]),
        "[[\"NaN\",\"-Infinity\",0.1,0.30000000000000004],\"18446744073709551615\",\
         \"-9223372036854775808\",9007199254740991]\n"
    );
    folder.answer(1, &["find", "run", "1 == 18446744073709551614"]);
}

#[test]
fn a_damaged_file_is_shown_as_far_as_it_goes() {
    let folder = folder();
    cut_short(&folder.path("box"));
    let outcome = folder.run(&["export", "box", "game.player.hp"]);
    assert_eq!((outcome.status, outcome.errors.lines().count()), (0, 1));
    assert_has(&outcome.errors, "warning: box: ");
    let rows: Vec<_> = outcome.out.lines().skip(1).collect();
    assert!((100..300).contains(&rows.len()));
    for (tick, row) in (0..).zip(rows) {
        assert_eq!(row, format!("{tick},{}", 100 - tick / 2));
    }
    assert_has(&folder.answer(0, &["info", "box"]), "\ndamaged: ");
}

#[test]
fn output_that_nobody_reads_ends_quietly() {
    let folder = Folder::new();
    folder.save("run", (0..2000).map(|tick| format!("{tick:0>500}")));
    for format in ["--csv", "--json"] {
        let mut command = folder.command(&["export", "run", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
    }
}

#[test]
fn find_and_export_take_no_more_memory_for_a_longer_file() {
    let folder = Folder::new();
    let peaks = |ticks: u32| {
        let state = |tick| [tick as f32; 40];
        let mut history = rewind::History::new(rewind::Config::default(), &state(0));
        let mut log = rewind::file::Writer::create(folder.path("run")).unwrap();
        for tick in 1..ticks {
            history.record(&state(tick));
            log.append("game", &history).unwrap();
        }
        log.finish().unwrap();
        let path = folder.path("run");
        let path = path.to_str().unwrap();
        [(["find", path, "nan"], 1), (["export", path, "--json"], 0)].map(|(arguments, status)| {
            let arguments = ["rewind-inspect"].into_iter().chain(arguments).map(Into::into);
            let run = || rewind_inspect::run(arguments, &mut std::io::sink());
            let (ended_with, peak) = counting::peak(run);
            assert_eq!(ended_with, ExitCode::from(status));
            peak
        })
    };
    // Each chunk has an entry in the index. The samples would be 160 bytes a tick.
    for (short, long) in peaks(1000).into_iter().zip(peaks(10_000)) {
        assert!(long < short + 9000 * 8, "{short} and {long}");
    }
}

#[test]
fn each_sample_file_is_read_by_each_command() {
    let folder = Folder::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/file/version-1");
    let paths: Vec<_> = std::fs::read_dir(samples).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(paths.len() >= 6);
    for path in paths.iter().map(|path| path.to_str().unwrap()) {
        assert_has(&folder.answer(0, &["info", path]), "\ntrack ");
        assert_has(&folder.answer(0, &["diff", path, path]), "equal in ");
        let json = folder.answer(0, &["export", path, "--json"]);
        let rows = serde_json::from_str::<Vec<Json>>(&json).unwrap().len();
        let table = folder.answer(0, &["export", path]);
        let records = csv::Reader::from_reader(table.as_bytes()).into_records();
        assert_eq!(records.map(Result::unwrap).count(), rows);
    }
}

#[test]
fn each_help_has_examples() {
    let folder = Folder::new();
    for command in ["info", "get", "find", "diff", "export"] {
        let example = format!("\n  rewind-inspect {command} ");
        assert_has(&folder.answer(0, &[command, "--help"]), &example);
        assert_has(&folder.answer(0, &["--help"]), &example);
    }
}

#[test]
fn a_slip_in_the_arguments_is_named() {
    let folder = folder();
    assert_has(&folder.refusal(&["inf", "run"]), "did you mean `info`?");
    assert_has(&folder.refusal(&["run", "box"]), "`--compare`");
    assert_has(&folder.run(&["get", "box", "--branch", "0"]).errors, "numbered from 1");
    assert_has(&folder.run(&["find", "box", "race > 60"]).errors, "only at keyframes");
}
