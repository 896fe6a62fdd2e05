//! Nothing is lost in silence.

use crate::*;
use rewind::file::Writer;
use rewind::{Events, Timers};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone)]
struct Sound;

#[derive(Rewind)]
struct Game {
    score: u32,
    foes: Vec<Foe>,
}

#[derive(Rewind)]
enum Foe {
    Mute,
    Loud {
        #[rewind(clone)]
        cry: Option<Sound>,
    },
}

fn game() -> History<Game> {
    history_of([Game { score: 4, foes: Vec::new() }])
}

#[test]
fn an_opaque_field_is_refused_by_type_with_its_path_and_cure() {
    let words = ["`foes[].Loud.cry`", "Sound", "clone, serde", "clone, default = "];
    assert_fails(game().to_bytes(), ErrorKind::CannotStore, &words);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let file = Scratch::new();
    history_of([1]).save(&file).unwrap();
    assert_fails(game().save(&file), ErrorKind::CannotStore, &["run.rewind"]);
    assert_eq!(states(&History::<i32>::load(&file).unwrap()), [1]);
    assert_eq!(file.file_names(), ["run.rewind"]);

    let nowhere = file.path.join("ghost");
    assert_fails(history_of([1]).save(&nowhere), ErrorKind::Io, &["ghost"]);
    assert_fails(history_of([1]).save(file.folder.path()), ErrorKind::Io, &["not a regular file"]);
    let missing = History::<i32>::load(file.folder.path().join("missing")).unwrap_err();
    assert_eq!(missing.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn a_writer_goes_on_after_a_refusal() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    assert_fails(log.append("game", &game()), ErrorKind::CannotStore, &["cry"]);
    log.append("game", &history_of([1])).unwrap();
    assert_fails(
        log.append("game", &history_of([1.0])),
        ErrorKind::CannotStore,
        &["`game`", "another type"],
    );
    assert_fails(
        log.append("game", &Events::<i32>::new(keep_all())),
        ErrorKind::CannotStore,
        &["another type"],
    );
    log.finish().unwrap();
    assert_eq!(states(&History::<i32>::load(&file).unwrap()), [1]);
}

#[test]
fn a_file_that_is_only_to_be_looked_at_leaves_the_field_out() {
    #[derive(Rewind)]
    struct Score {
        score: u32,
    }
    let file = Scratch::new();
    let mut log = Writer::replace(&file).unwrap().inspect_only();
    log.append(
        "game",
        &history_of([Game { score: 4, foes: vec![Foe::Mute, Foe::Loud { cry: None }] }]),
    )
    .unwrap();
    log.finish().unwrap();
    assert_eq!(states(&History::<Score>::load(&file).unwrap())[0].score, 4);
    assert_fails(
        History::<Game>::load(&file),
        ErrorKind::Mismatch,
        &["`foes[].Loud.cry`", "left out"],
    );
}

#[test]
fn whatever_could_not_be_loaded_is_refused() {
    struct ByHand;
    impl Rewind for ByHand {
        type Snapshot = u8;
        fn capture(&self) -> u8 {
            0
        }
        fn restore(&mut self, _: &u8) {}
        fn interpolate(from: &u8, _: &u8, _: f32) -> u8 {
            *from
        }
    }
    #[derive(Rewind)]
    struct Alarms {
        timers: Timers<u8, Sound>,
    }
    #[derive(Rewind)]
    struct Speaker {
        #[rewind(skip)]
        _sound: Sound,
    }
    let refused = |result, words: &[&str]| assert_fails(result, ErrorKind::CannotStore, words);
    refused(history_of([(0, ByHand)]).to_bytes(), &["`1`", "cannot be seen into"]);
    refused(
        history_of([Alarms { timers: Timers::new(60) }]).to_bytes(),
        &["`timers`", "Rewind + Rebuild"],
    );
    refused(
        history_of([Rc::new(Speaker { _sound: Sound })]).to_bytes(),
        &["shared pointer", "default = "],
    );
    refused(history_of([BTreeSet::from([Rc::new(1)])]).to_bytes(), &["`[].key`", "shared pointer"]);
}

#[test]
fn a_failure_of_serde_is_an_error() {
    #[derive(Rewind)]
    struct Save<T> {
        #[rewind(clone, serde)]
        value: T,
    }
    let before_1970 = std::time::UNIX_EPOCH - std::time::Duration::from_secs(1);
    assert_fails(
        history_of([Save { value: before_1970 }]).to_bytes(),
        ErrorKind::CannotStore,
        &["SystemTime", "Serialize"],
    );
    let ambiguous = history_of([Save { value: vec![Some(None::<u8>)] }]);
    assert_fails(ambiguous.to_bytes(), ErrorKind::CannotStore, &["would load as `None`"]);
    let bytes = bytes_of([Save { value: String::from("text") }]);
    assert_fails(
        History::<Save<u8>>::from_bytes(&bytes),
        ErrorKind::Mismatch,
        &["`value`", "Deserialize"],
    );
}

#[test]
fn a_missing_folder_is_named_as_the_cause() {
    let file = Scratch::new();
    let path = file.as_ref().join("saves/best.rewind");
    assert_fails(history_of([1]).save(&path), ErrorKind::Io, &["best.rewind", "its folder"]);
    assert_fails(Writer::create(&path), ErrorKind::Io, &["best.rewind", "its folder"]);
}

#[test]
fn a_field_that_the_file_lacks_is_refused_with_those_that_it_has() {
    let loaded = History::<std::ops::Range<u8>>::from_bytes(&bytes_of([(1_u8, 2_u8)]));
    assert_fails(loaded, ErrorKind::Mismatch, &["`start`", "only {`0`, `1`}"]);
}
