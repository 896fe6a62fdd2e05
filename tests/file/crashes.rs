//! A black box survives a panic, a kill and a full disk.

use crate::random::Random;
use crate::*;
use rewind::file::Writer;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, panic};

fn state(tick: u64) -> Vec<usize> {
    let random = &mut Random(tick);
    (0..40).map(|_| random.below(1 << 30)).collect()
}

/// Returns the last tick that it has.
fn check(file: &Scratch) -> u64 {
    let reader = Reader::open(file).unwrap();
    assert!(reader.is_damaged());
    let history: History<Vec<usize>> = reader.load("game").unwrap();
    assert!(states(&history).into_iter().eq((0..=history.newest().tick()).map(state)));
    history.newest().tick()
}

const CHILD: [&str; 4] = ["crashes::child", "--exact", "--ignored", "--nocapture"];

/// Plays until writing fails, and says each tick once it is appended.
#[test]
#[ignore = "the other tests run it as a process of its own"]
fn child() {
    let Some(path) = env::var_os("REWIND_BLACK_BOX") else { return };
    let mut log = Writer::create(path).unwrap();
    let mut history = History::new(Config::default().length(Span::ticks(5)), &state(0));
    for at in 1..100_000 {
        history.record(&state(at));
        if let Err(error) = log.append("game", &history) {
            assert_eq!(history.sample(tick(at)), Some(state(at)));
            assert!(log.flush().is_err() && log.finish().is_err());
            return println!("failed: {:?} {error}", error.kind());
        }
        println!("\nappended {at}");
    }
}

#[test]
fn a_kill_loses_at_most_a_second() {
    let random = &mut Random(1);
    for _ in 0..env::var("KILLS").map_or(20, |kills| kills.parse().unwrap()) {
        let file = Scratch::new();
        let mut command = Command::new(env::current_exe().unwrap());
        let mut child = command
            .args(CHILD)
            .env("REWIND_BLACK_BOX", &file.path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut appended =
            lines.filter_map(|line| line.strip_prefix("appended ")?.parse::<u64>().ok());
        let seen = appended.nth(61 + random.below(120)).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let last = appended.fold(seen, u64::max);
        let recovered = check(&file);
        assert!(recovered + 60 >= last, "{recovered} of {last}");
    }
}

/// A limit on the size of the child's files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_error_comes_back_from_a_call_and_harms_nothing() {
    let file = Scratch::new();
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh"]);
    let output = command
        .arg(env::current_exe().unwrap())
        .args(CHILD)
        .env("REWIND_BLACK_BOX", &file.path)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && said.contains("failed: Io") && said.contains("run.rewind"),
        "{said}"
    );
    assert!(check(&file) > 100);
}

#[test]
fn a_panic_loses_no_sample() {
    let file = Scratch::new();
    let crash = panic::catch_unwind(|| {
        let mut log = Writer::create(&file).unwrap();
        let mut history = History::new(Config::default(), &0);
        for at in 1.. {
            history.record(&(1000 / (100 - at)));
            log.append("game", &history).unwrap();
        }
    });
    assert!(crash.is_err());
    assert_eq!(History::<i32>::load(&file).unwrap().sample(tick(99)), Some(1000));
}
