//! Files that are not ours, text that would be taken for something else, and awkward states.

use super::{Folder, assert_has, history_of};
use rewind::Rewind;
use rewind::file::Writer;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

#[test]
fn a_file_that_is_not_ours_gets_one_line() {
    let folder = Folder::new();
    std::fs::write(folder.path("notes"), "These are some notes on the game.").unwrap();
    std::fs::write(folder.path("blank"), "").unwrap();
    for (file, cause) in [
        ("notes", "not a `rewind` recording"),
        ("blank", "empty"),
        (".", "regular file"),
        ("lost", "lost"),
    ] {
        for arguments in [&["info", file][..], &["find", file, "nan"], &["export", file], &[file]] {
            assert_has(&folder.refusal(arguments), cause);
        }
    }
}

#[test]
fn a_file_with_no_samples_is_not_searched() {
    let folder = Folder::new();
    Writer::create(folder.path("run")).unwrap().finish().unwrap();
    for arguments in [&["find", "run", "nan"][..], &["get", "run"], &["diff", "run", "run"]] {
        assert_has(&folder.refusal(arguments), "run has no samples");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_points_to_the_commands() {
    let folder = Folder::new();
    folder.save("run", [0]);
    assert_has(&folder.refusal(&["run"]), "cannot open a window");
}

#[test]
fn no_text_of_a_game_commands_the_terminal() {
    const TEXT: &str = "\u{1b}[2J\u{9b}1m\u{7}\r\u{202e}";
    let folder = Folder::new();
    for (file, score) in [("run", f32::NAN), ("other", 0.0)] {
        let state =
            (BTreeMap::from([(TEXT.to_owned(), score)]), format!("{TEXT}{score}"), '\u{1b}');
        let mut log = Writer::create(folder.path(file)).unwrap();
        log.set_metadata(TEXT, TEXT).unwrap();
        log.append(TEXT, &history_of([state])).unwrap();
        log.append(&format!("{TEXT}{file}"), &history_of([0])).unwrap();
        log.finish().unwrap();
    }
    let every_entry = format!("{TEXT}.0[]");
    for arguments in [
        &["info", "run"][..],
        &["get", "run"],
        &["get", "run", TEXT],
        &["get", "run", TEXT, "--json"],
        &["get", "run", &every_entry],
        &["find", "run", "nan"],
        &["diff", "run", "other"],
        &["export", "run", "--csv"],
        &["export", "run", "--json"],
    ] {
        let outcome = folder.run(arguments);
        let all = outcome.out + &outcome.errors;
        assert_has(&all, "[2J");
        assert!(all.chars().all(|it| it == '\n' || matches!(it, ' '..='~')), "{all:?}");
    }
}

#[test]
fn no_cell_is_a_formula() {
    let folder = Folder::new();
    let texts = ["=1+1", "+1", "-1", "@A1", " =A1", "\t=A1", "a,\"b\"\n=c", "é"];
    folder.save("run", texts.map(|text| (text.to_owned(), -1)));
    let table = folder.answer(0, &["export", "run"]);
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    let cells: Vec<_> = rows.map(|row| format!("{}|{}", &row[1], &row[2])).collect();
    let expected = ["'=1+1", "'+1", "'-1", "'@A1", "' =A1", "'\t=A1", "a,\"b\"\n=c", "é"];
    assert_eq!(cells, expected.map(|text| format!("{text}|-1")));
}

#[test]
fn a_path_that_is_printed_can_be_typed() {
    let folder = Folder::new();
    let keys = ["", "a b", "]", "\"", "it's", "é\n", "7", "1_0", "10"];
    let state: BTreeMap<_, _> = keys.map(String::from).into_iter().zip(0..).collect();
    folder.save("run", [(state, BTreeMap::from([((1, -2), 100)]))]);
    let listed =
        folder.answer(0, &["get", "run", "0[]"]) + &folder.answer(0, &["get", "run", "1[]"]);
    assert_eq!(listed.lines().count(), keys.len() + 1);
    for (path, value) in listed.lines().map(|line| line.rsplit_once(" = ").unwrap()) {
        assert_eq!(folder.answer(0, &["get", "run", path]).trim_end(), value, "{path}");
    }
}

#[derive(Rewind)]
struct Link {
    weight: f32,
    next: Weak<RefCell<Link>>,
}

/// Each link leads to the next, and the last to the first.
fn ring(length: usize, last_weight: f32) -> Vec<Rc<RefCell<Link>>> {
    let link = |_| Rc::new(RefCell::new(Link { weight: 1.0, next: Weak::new() }));
    let links: Vec<_> = (0..length).map(link).collect();
    for (link, next) in links.iter().zip(links.iter().cycle().skip(1)) {
        link.borrow_mut().next = Rc::downgrade(next);
    }
    links[length - 1].borrow_mut().weight = last_weight;
    links
}

#[test]
fn a_long_ring_of_pointers_is_gone_round_once() {
    const LENGTH: usize = 20_000;
    let folder = Folder::new();
    folder.save("mine", [ring(LENGTH, f32::NAN)]);
    folder.save("theirs", [ring(LENGTH, 2.0)]);
    for flags in [&[][..], &["--json"]] {
        let text = folder.answer(0, &[&["get", "mine"], flags].concat());
        assert_eq!(text.matches("weight").count(), LENGTH);
    }
    assert_eq!(folder.answer(0, &["find", "mine", "nan"]).matches("NaN").count(), 1);
    assert_has(&folder.answer(1, &["diff", "mine", "theirs"]), "weight: NaN against 2.0");
}

#[test]
fn a_serde_field_is_shown_whole_and_searched() {
    #[derive(Clone, serde::Serialize, serde::Deserialize, Rewind)]
    #[rewind(clone, serde)]
    struct Rng {
        seed: u64,
        spare: f32,
    }
    let folder = Folder::new();
    folder.save("run", [0.5, f32::NAN].map(|spare| (Rng { seed: u64::MAX, spare },)));
    let expected =
        "tick 1 (0.017 s)\n  0 = {\"seed\":\"18446744073709551615\",\"spare\":\"NaN\"}\n";
    assert_eq!(folder.answer(0, &["find", "run", "nan"]), expected);
    assert_has(&folder.refusal(&["get", "run", "0.seed"]), "stored through serde");
}
