//! Damage is never a wrong value.

use crate::*;
use rewind::file::Writer;

/// A file of five chunks, which ends on 0 to 39 after a resume.
fn black_box() -> Vec<u8> {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut history = history_of([0_u64]);
    for step in 1..45 {
        history.record(&(history.newest().tick() + 1));
        if step == 25 {
            history.rewind(Span::ticks(5), &mut 0_u64);
            history.resume(&mut 0_u64);
        }
        log.append("main", &history).unwrap();
        if step % 10 == 0 {
            log.flush().unwrap();
        }
    }
    log.finish().unwrap();
    std::fs::read(&file).unwrap()
}

/// How many samples a reader recovers, which must all be right.
fn recovered(bytes: &[u8], cause: &str) -> usize {
    assert_fails(History::<u64>::from_bytes(bytes), ErrorKind::Damaged, &[cause, "Reader"]);
    let reader = Reader::from_bytes(bytes).unwrap();
    assert!(reader.damage().unwrap().to_string().contains(cause));
    let Some(track) = reader.tracks().next() else { return 0 };
    let values = states(&track.load::<History<u64>>().unwrap());
    assert_eq!(values, (0..=track.newest().tick()).collect::<Vec<_>>());
    values.len()
}

#[test]
fn a_file_that_is_cut_at_any_byte_gives_its_whole_chunks() {
    let bytes = black_box();
    let mut counts: Vec<_> =
        (16..bytes.len()).map(|length| recovered(&bytes[..length], "cut short")).collect();
    counts.dedup();
    assert_eq!(counts, [0, 11, 21, 25, 21, 26, 36, 40]);
    for length in 1..16 {
        assert_fails(
            History::<u64>::from_bytes(&bytes[..length]),
            ErrorKind::Damaged,
            &["cut short"],
        );
    }
}

#[test]
fn any_flipped_bit_is_found() {
    let bytes = black_box();
    for bit in (0..bytes.len() * 8).step_by(3) {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match bit / 8 {
            0..8 => assert_fails(
                History::<u64>::from_bytes(&bytes),
                ErrorKind::NotARecording,
                &["not a"],
            ),
            8..16 => {
                assert_fails(History::<u64>::from_bytes(&bytes), ErrorKind::Damaged, &["altered"])
            }
            _ => _ = recovered(&bytes, "altered"),
        }
    }
}

#[test]
fn a_record_that_is_lost_moved_or_added_is_found() {
    let bytes = black_box();
    let records = forge::records(&bytes);
    let without_a_chunk = [&bytes[..records[2].start], &bytes[records[2].end..]].concat();
    assert_eq!(recovered(&without_a_chunk, "altered"), 11);
    assert_eq!(recovered(&[&bytes[..], &[0]].concat(), "altered"), 40);
}

#[test]
fn a_file_that_changes_once_it_is_open_is_found_too() {
    let file = Scratch::new();
    let mut bytes = black_box();
    std::fs::write(&file, &bytes).unwrap();
    let reader = Reader::open(&file).unwrap();
    let at = forge::records(&bytes)[1].end - 1;
    bytes[at] ^= 1;
    std::fs::write(&file, &bytes).unwrap();
    assert_fails(
        reader.load::<History<u64>>("main"),
        ErrorKind::Damaged,
        &["run.rewind", "altered"],
    );
}

#[test]
fn an_empty_a_foreign_and_a_newer_file_each_have_their_own_message() {
    let load = History::<u64>::from_bytes;
    assert_fails(load(&[]), ErrorKind::Empty, &["empty"]);
    assert_fails(load(b"{}"), ErrorKind::NotARecording, &["not a `rewind` recording"]);
    let mut bytes = black_box();
    bytes[8] = 2;
    forge::repair(&mut bytes);
    assert_fails(load(&bytes), ErrorKind::Newer, &["newer", "version 2"]);
}

#[test]
fn a_replay_that_is_cut_short_never_plays_through_a_cut() {
    use containers::{Ball, push};
    let (replay, _) = containers::replay(47);
    let bytes = replay.to_bytes().unwrap();
    let mut ends = Vec::new();
    for record in &forge::records(&bytes)[1..] {
        let reader = Reader::from_bytes(&bytes[..record.end]).unwrap();
        let loaded: rewind::Replay<Ball, i8> = reader.load("main").unwrap();
        assert_eq!(loaded.sample(loaded.newest(), push), replay.sample(loaded.newest(), push));
        ends.push(loaded.newest().tick());
    }
    assert_eq!(ends, [0, 47, 47]);
}
