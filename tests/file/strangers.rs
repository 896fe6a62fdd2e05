//! A file may come from a stranger.

use crate::containers::Balls;
use crate::everything::{Everything, Holders, Tile};
use crate::forge::{self, chunk, constant, file, lists, text, track, varints};
use crate::random::Random;
use crate::*;
use rewind::Timeline;
use std::collections::BTreeSet;

const U8: &[u8] = &[2, 1];
const TEXT: &[u8] = &[6];
/// Of shape 1.
const LIST: &[u8] = &[13, 0, 1];

fn one_sample<T: Rewind>(shapes: &[&[u8]], value: &[u8]) -> Result<T::Snapshot, FileError> {
    let history = History::<T>::from_bytes(&file(&[track(shapes), chunk(0, 1, value)]))?;
    Ok(states(&history).remove(0))
}

#[test]
fn a_file_can_be_written_from_the_specification() {
    let value = [lists(1, 3), text("é".as_bytes(), 3)].concat();
    assert_eq!(one_sample::<Vec<String>>(&[LIST, TEXT], &value).unwrap(), ["é"; 3]);
}

#[test]
fn there_is_room_to_grow() {
    let with = |record| {
        History::<u8>::from_bytes(&file(&[track(&[U8]), record, chunk(0, 1, &constant(7, 1))]))
    };
    assert_eq!(states(&with((200, vec![1, 2, 3])).unwrap()), [7]);
    assert_eq!(one_sample::<u8>(&[&[2, 1, 99]], &constant(7, 1)).unwrap(), 7);
    assert_fails(with((100, Vec::new())), ErrorKind::Newer, &["kind 100"]);
    assert_fails(one_sample::<u8>(&[&[99]], &[]), ErrorKind::Newer, &["shape"]);
    assert_fails(one_sample::<u8>(&[U8], &[0, 9]), ErrorKind::Newer, &["method"]);
}

#[test]
fn values_that_no_type_has_are_refused() {
    let malformed = |result: Result<(), FileError>, word| {
        assert_fails(result, ErrorKind::Damaged, &["malformed", word])
    };
    malformed(one_sample::<bool>(&[&[0]], &constant(2, 1)).map(drop), "kind");
    malformed(one_sample::<char>(&[&[1]], &constant(0xd800, 1)).map(drop), "kind");
    malformed(one_sample::<u8>(&[U8], &constant(256, 1)).map(drop), "kind");
    malformed(one_sample::<String>(&[TEXT], &text(&[0xff], 1)).map(drop), "UTF-8");
    malformed(
        one_sample::<Tile>(&[b"\x0b\0\x01\x03Air\x01\0", &[10, 0]], &constant(1, 1)).map(drop),
        "variant",
    );
    malformed(one_sample::<Vec<u8>>(&[LIST], &[]).map(drop), "shape");
}

#[test]
fn duplicate_keys_are_refused() {
    let set: [&[u8]; 4] = [&[13, 2, 1], b"\x0a\x02\x03key\x02\0\0\x03\0", U8, &[10, 0]];
    let members =
        |count| one_sample::<BTreeSet<u8>>(&set, &[lists(1, count), constant(5, count)].concat());
    assert_eq!(members(1).unwrap().len(), 1);
    assert_fails(members(2), ErrorKind::Mismatch, &["one key"]);

    #[derive(Clone, PartialEq, Eq, Hash, Rewind)]
    struct Anonymous {}
    let bytes = {
        let mut world =
            std::collections::BTreeMap::from([(everything::Id(1), 0_u8), (everything::Id(2), 0)]);
        Timeline::new(keep_all(), &mut world).to_bytes().unwrap()
    };
    assert_fails(Timeline::<Anonymous, u8>::from_bytes(&bytes), ErrorKind::Damaged, &["one key"]);
}

#[test]
fn deep_nesting_is_refused() {
    #[derive(Rewind)]
    struct Nest {
        a: Vec<Nest>,
    }
    let shapes: [&[u8]; 2] = [b"\x0a\x01\x01a\x01\0", &[13, 0, 0]];
    let nested = |depth| {
        one_sample::<Nest>(
            &shapes,
            &[lists(1, 1).repeat(depth), constant(0, 1), vec![0, 0]].concat(),
        )
    };
    nested(255).unwrap();
    let in_itself = |shape, level: Vec<u8>| one_sample::<u8>(&[shape], &level.repeat(2000));
    assert_fails(in_itself(&[13, 0, 0], lists(1, 1)), ErrorKind::Limit, &["too deep"]);
    assert_fails(in_itself(&[11, 0, 1, 0, 0, 0], constant(0, 1)), ErrorKind::Limit, &["too deep"]);
    assert_fails(nested(256), ErrorKind::Limit, &["too deep"]);
    assert_fails(nested(100_000), ErrorKind::Limit, &["too deep"]);
    assert_fails(one_sample::<Nest>(&[b"\x0a\x01\x01a\0\0"], &[]), ErrorKind::Limit, &["too deep"]);
}

#[track_caller]
fn assert_stops_within_its_limits<T: Rewind>(records: &[(u8, Vec<u8>)], limit: &str) {
    const MEMORY: usize = 4 << 20;
    let bytes = file(records);
    let limits = Limits::default().memory(MEMORY).work(8 << 20);
    let (result, peak) = counting::peak(|| load_within::<History<T>>(&bytes, limits));
    assert_fails(result, ErrorKind::Limit, &[limit, "Limits"]);
    assert!(peak <= MEMORY + bytes.len(), "it took {peak} bytes");
}

#[test]
fn a_tiny_file_cannot_claim_a_huge_state() {
    let huge = [constant(1 << 30, 1), varints(&[1]), constant(0, 1), constant(0, 1)].concat();
    assert_stops_within_its_limits::<Vec<u8>>(&[track(&[LIST, U8]), chunk(0, 1, &huge)], "memory");

    let copies = [lists(1, 10_000), text(&[b'x'; 10_000], 10_000)].concat();
    assert_stops_within_its_limits::<Vec<String>>(
        &[track(&[LIST, TEXT]), chunk(0, 1, &copies)],
        "work",
    );

    // Each struct has two of the next, and none takes a byte.
    let doubling: Vec<Vec<u8>> =
        (1..60).map(|next| vec![10, 2, 0, next, 0, 0, next, 0]).chain([vec![10, 0]]).collect();
    let doubling: Vec<&[u8]> = doubling.iter().map(Vec::as_slice).collect();
    assert_stops_within_its_limits::<()>(&[track(&doubling), chunk(0, 1, &[])], "memory");

    #[derive(Rewind)]
    struct Grown {
        #[rewind(default = vec![0; 10_000])]
        added: Vec<u8>,
    }
    assert_stops_within_its_limits::<Vec<Grown>>(
        &[track(&[LIST, &[10, 0]]), chunk(0, 1, &lists(1, 100))],
        "memory",
    );
}

#[test]
fn a_tiny_file_cannot_claim_an_endless_past() {
    let value = [lists(1, 1000), constant(1, 1000)].concat();
    let chunks = (0..100).map(|number| chunk(number << 15, 1 << 15, &value));
    let records: Vec<_> = [track(&[LIST, U8])].into_iter().chain(chunks).collect();
    assert_stops_within_its_limits::<Vec<u8>>(&records, "work");
}

#[test]
fn the_loaded_container_counts_against_the_limit() {
    let random = &mut Random(1);
    let bytes = bytes_of((0..40_000).map(|_| [0; 8].map(|_| random.signed())));
    let within =
        |memory| load_within::<History<[f32; 8]>>(&bytes, Limits::default().memory(memory));
    let (loaded, peak) = counting::peak(|| within(usize::MAX).unwrap());
    assert!(loaded.bytes() > peak / 3);
    assert_fails(within(peak - bytes.len()), ErrorKind::Limit, &["memory"]);
    within(peak * 2).unwrap();
}

/// `fuzz/files.rs` does this at length.
#[test]
fn altered_files_with_right_checksums_never_panic() {
    let history = bytes_of((4..7).map(Everything::at));
    let timeline = containers::balls().0.to_bytes().unwrap();
    let replay = containers::replay(30).0.to_bytes().unwrap();
    let holders = bytes_of((8..12).map(Holders::at));
    let limits = Limits::default().memory(8 << 20).work(16 << 20);
    let random = &mut Random(1);
    let mut loads = 0;
    for _ in 0..300 {
        let [history, holders, timeline, replay] =
            [&history, &holders, &timeline, &replay].map(|bytes| {
                let mut bytes = bytes.clone();
                let at = random.below(bytes.len());
                bytes[at] =
                    [bytes[at].wrapping_add(1), 0, random.below(256) as u8][random.below(3)];
                forge::repair(&mut bytes);
                bytes
            });
        if let Ok(mut loaded) = load_within::<History<Everything>>(&history, limits) {
            loaded.resume(&mut Everything::at(0));
            loads += 1;
        }
        if let Ok(mut loaded) = load_within::<History<Holders>>(&holders, limits) {
            loaded.resume(&mut Holders::at(3));
        }
        loads += usize::from(load_within::<Balls>(&timeline, limits).is_ok());
        loads += usize::from(
            load_within::<rewind::Replay<containers::Ball, i8>>(&replay, limits).is_ok(),
        );
    }
    assert!((50..800).contains(&loads), "{loads} reached the end");
}
