//! Reading with none of the game's types.

use super::everything::Everything;
use super::*;
use rewind::file::Writer;
use rewind::file::untyped::{Series, ShapeKind, TrackKind, Value};
use rewind::{Events, Replay};
use std::cell::RefCell;
use std::rc::{Rc, Weak};

fn open(bytes: Vec<u8>) -> Reader {
    Reader::from_bytes(bytes).unwrap()
}

fn series_of<T: Rewind>(values: impl IntoIterator<Item = T>) -> Series {
    open(bytes_of(values)).track("main").unwrap().samples()
}

/// A shared pointer is followed `links` times.
fn show(value: Value<'_>, links: usize) -> String {
    let join = |parts: Vec<String>| parts.join(" ");
    match value {
        Value::Struct(fields) => {
            let field = |(name, value)| format!("{name}:{}", show(value, links));
            format!("{{{}}}", join(fields.iter().map(field).collect()))
        }
        Value::List(list) => format!("[{}]", join(list.iter().map(|it| show(it, links)).collect())),
        Value::Variant(variant) => format!("{}{}", variant.name(), show(variant.contents(), links)),
        Value::Shared(_) if links == 0 => "&..".into(),
        Value::Shared(shared) => {
            format!("&{}", shared.target().map_or("gone".into(), |it| show(it, links - 1)))
        }
        leaf => format!("{leaf:?}"),
    }
}

fn shown(series: &Series, part: impl Fn(Value<'_>) -> String) -> Vec<(u64, String)> {
    let mut all = Vec::new();
    for chunk in series.chunks() {
        let samples = chunk.unpack().unwrap();
        assert_eq!(samples.get(0).unwrap().time(), chunk.oldest());
        all.extend(samples.iter().map(|sample| (sample.time().tick(), part(sample.value()))));
    }
    all
}

fn field<'a>(value: Value<'a>, path: &str) -> Value<'a> {
    path.split('.').fold(value, |value, name| match value {
        Value::Struct(fields) => fields.get(name).unwrap(),
        Value::List(list) => list.get(name.parse().unwrap()).unwrap(),
        other => panic!("{other:?} has no parts"),
    })
}

#[test]
fn every_kind_of_field_reads_as_it_was_recorded() {
    let series = series_of((0..12).map(Everything::at));
    let samples = series.chunks()[0].unpack().unwrap();
    let sample = samples.get(7).unwrap();
    let at_7 = |path| show(field(sample.value(), path), 1);
    for (path, expected) in [
        ("numbers.flag", "Bool(true)"),
        ("numbers.letter", "Char('ß')"),
        ("numbers.exact.0", "F32(-1.0)"),
        ("numbers.rounded.1", "{x:F64(2.25) y:F64(-1e300)}"),
        ("texts.1", "Text(\"red\")"),
        ("tiles.7", "Water{}"),
        ("wide.7", "Unsigned(4294967295)"),
        ("units", "[{} {} {}]"),
        ("by_name.1", "{key:Text(\"n1\") :SomeSigned(-7)}"),
        ("outcome", "OkUnsigned(7)"),
        (
            "tree",
            "Fork{0:Fork{0:Fork{0:Leaf{0:Unsigned(0)} 1:Leaf{0:Unsigned(0)}} 1:Leaf{0:Unsigned(1)}} 1:Leaf{0:Unsigned(2)}}",
        ),
        ("score", "&Unsigned(70)"),
        ("same_score", "&Unsigned(70)"),
    ] {
        assert_eq!(at_7(path), expected, "{path}");
    }
    assert!(at_7("texture").starts_with("Omitted(") && at_7("texture").contains("Texture"));
    assert!(at_7("rng").starts_with("Cbor("));
}

#[test]
fn numbers_keep_their_extremes() {
    let wait = std::time::Duration::MAX;
    let extremes = (i8::MIN, i64::MIN, i128::MIN, u128::MAX, wait, Time::MAX, Span::ticks(-3));
    let expected = format!(
        "{{0:Signed(-128) 1:Signed({}) 2:Signed({}) 3:Unsigned({}) 4:Duration({wait:?}) \
         5:Time({:?}) 6:Span(-3 ticks)}}",
        i64::MIN,
        i128::MIN,
        u128::MAX,
        Time::MAX
    );
    assert_eq!(shown(&series_of([extremes]), |value| show(value, 0)), [(0, expected)]);
}

#[test]
fn keys_are_found_in_lists_and_maps() {
    let key = |path| {
        shown(&series_of([Everything::at(2)]), |value| {
            let Value::Struct(fields) = field(value, path) else { panic!("not a struct") };
            format!("{:?}", fields.key())
        })
    };
    assert_eq!(key("foes.0")[0].1, "Some((\"id\", Unsigned(1)))");
    assert_eq!(key("by_name.0")[0].1, "Some((\"key\", Text(\"n0\")))");
    assert_eq!(key("trail.0")[0].1, "None");
}

#[test]
fn a_ring_and_a_dead_weak_pointer_are_read() {
    #[derive(Rewind)]
    struct Node {
        value: u8,
        next: Weak<RefCell<Node>>,
    }
    let ring = Rc::new_cyclic(|own| RefCell::new(Node { value: 1, next: own.clone() }));
    let alone = Rc::new(RefCell::new(Node { value: 2, next: Weak::new() }));
    let shown = shown(&series_of([(ring, alone)]), |value| show(value, 2));
    let expected = "{0:&{value:Unsigned(1) next:&{value:Unsigned(1) next:&..}} \
                    1:&{value:Unsigned(2) next:&gone}}";
    assert_eq!(shown[0].1, expected);
}

#[test]
fn shapes_name_what_no_sample_has() {
    let series = series_of([(Vec::<Option<Rc<[f32; 2]>>>::new(),)]);
    let steps = std::iter::successors(Some(("", series.shape())), |(_, it)| it.parts().last());
    let kinds: Vec<_> = steps.map(|(name, shape)| (name, shape.kind())).collect();
    use ShapeKind::*;
    let expected =
        [("", Struct), ("0", List), ("[]", Wrapper), ("Some", Shared), ("", List), ("[]", Float)];
    assert_eq!(kinds, expected);
}

#[test]
fn a_series_has_what_a_load_has_after_resumes_and_with_a_present() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut value = 0_u32;
    let mut history = History::new(keep_all().interval(Span::ticks(2)), &value);
    for frame in 1..=400 {
        value += 1;
        history.record(&value);
        log.append("main", &history).unwrap();
        if frame % 130 == 0 {
            history.rewind(Span::ticks(70), &mut value);
            history.resume(&mut value);
            value += 1000;
        }
        if frame == 399 || frame == 400 {
            history.rewind(Span::ticks(1), &mut value);
            log.append("main", &history).unwrap();
            log.flush().unwrap();
            let file = Reader::open(&file).unwrap();
            let track = file.track("main").unwrap();
            assert_eq!(track.branches().len(), 3);
            for track in track.branches().chain([track]) {
                let loaded = track.load::<History<u32>>().unwrap();
                let sample =
                    |(time, value): (Time, u32)| (time.tick(), format!("Unsigned({value})"));
                let expected: Vec<_> = loaded.iter(..).map(sample).collect();
                assert_eq!(shown(&track.samples(), |value| show(value, 0)), expected);
            }
            history.cancel(&mut value);
        }
    }
}

#[test]
fn chunks_stay_equal_across_a_refresh_and_outlive_their_reader() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut history = history_of([0_u8, 1]);
    log.set_metadata("build", "7").unwrap();
    log.append("main", &history).unwrap();
    log.flush().unwrap();
    let mut reader = Reader::open(&file).unwrap();
    let before = reader.track("main").unwrap().samples();
    history.record(&2_u8);
    log.append("main", &history).unwrap();
    log.finish().unwrap();
    reader.refresh().unwrap();
    let after = reader.track("main").unwrap().samples();
    assert_eq!(reader.all_metadata().collect::<Vec<_>>(), [("build", "7")]);
    drop(reader);
    assert_eq!((before.chunks(), after.chunks().len()), (&after.chunks()[..1], 2));
    assert_ne!(after.chunks()[0], after.chunks()[1]);
    assert_eq!(shown(&after, |value| show(value, 0))[2], (2, "Unsigned(2)".into()));
}

#[test]
fn a_replay_has_inputs_and_events_are_lists() {
    let mut replay = Replay::<i32, i8>::new(keep_all(), &0);
    replay.record(&-3, &-3);
    let file = open(replay.to_bytes().unwrap());
    let track = file.track("main").unwrap();
    assert_eq!(track.kind(), TrackKind::Replay);
    assert_eq!(shown(&track.inputs().unwrap(), |it| show(it, 0)), [(0, "Signed(-3)".into())]);

    let mut events = Events::new(keep_all());
    events.record([4_u8, 5]);
    let file = open(events.to_bytes().unwrap());
    let track = file.track("main").unwrap();
    assert!(track.kind() == TrackKind::Events && track.inputs().is_none());
    let expected = [(0, "[]".into()), (1, "[Unsigned(4) Unsigned(5)]".into())];
    assert_eq!(shown(&track.samples(), |it| show(it, 0)), expected);
}

#[test]
fn what_is_not_wanted_is_passed_over_and_still_counted() {
    let series = series_of((0..300).map(Everything::at));
    let chunk = &series.chunks()[0];
    let whole = chunk.unpack().unwrap();
    let some = chunk.unpack_only(|path| path == "foes[].at.y").unwrap();
    assert!(whole.bytes_by_path().eq(some.bytes_by_path()));
    assert!(whole.bytes_by_path().any(|(path, _)| path == "foes[].plan.Chase.patience"));
    let whole = whole.get(200).unwrap();
    let some = some.get(200).unwrap();
    for path in ["foes.1.at.y", "foes.1.id", "same_score"] {
        assert_eq!(show(field(some.value(), path), 1), show(field(whole.value(), path), 1));
    }
    assert_eq!(show(field(some.value(), "foes.1.at.x"), 1), "NotUnpacked");
}

#[test]
fn repeats_and_cuts_are_marked() {
    let mut history = history_of([1_u8, 1, 2]);
    history.cut();
    history.record(&9_u8);
    let series = open(history.to_bytes().unwrap()).track("main").unwrap().samples();
    let samples = series.chunks()[0].unpack().unwrap();
    let marks: Vec<_> = samples.iter().skip(1).map(|it| (it.is_repeat(), it.is_cut())).collect();
    assert_eq!(marks, [(true, false), (false, false), (false, true)]);
    assert_eq!(samples.position(tick(2) + Span::ticks(1) * 0.5), Some(2));
}

#[test]
fn a_tiny_file_that_claims_a_huge_state_is_refused() {
    let doubling: Vec<Vec<u8>> =
        (1..100).map(|next| vec![10, 2, 0, next, 0, 0, next, 0]).chain([vec![10, 0]]).collect();
    let doubling: Vec<&[u8]> = doubling.iter().map(Vec::as_slice).collect();
    let endless: [&[u8]; 1] = [&[10, 1, 0, 0, 0]];
    for shapes in [&doubling[..], &endless] {
        let bytes = forge::file(&[forge::track(shapes), forge::chunk(0, 1, &[])]);
        let file = Reader::from_bytes_with(bytes, Limits::default().memory(1 << 20)).unwrap();
        let series = file.tracks().next().unwrap().samples();
        assert_fails(series.chunks()[0].unpack(), ErrorKind::Limit, &[]);
    }
}

#[test]
fn leaves_are_all_that_is_stored_with_what_lasts_given_once() {
    let series = series_of((0..100_u8).map(|at| (vec![7, at / 50], String::from("still"))));
    let samples = series.chunks()[0].unpack().unwrap();
    let mut leaves: Vec<_> = samples.leaves().map(|leaf| format!("{leaf:?}")).collect();
    assert!(leaves.len() < 10);
    leaves.sort();
    leaves.dedup();
    assert_eq!(leaves, ["Text(\"still\")", "Unsigned(0)", "Unsigned(1)", "Unsigned(7)"]);
}

#[test]
fn samples_are_stored_alike_only_if_they_are_equal() {
    let unpacked = |series: Series| series.chunks()[0].unpack().unwrap();
    let lists = |lists: [&[u8]; 2]| unpacked(series_of(lists.map(<[u8]>::to_vec)));
    let first = lists([&[1], &[1, 2]]);
    assert!(first.are_stored_as(&lists([&[1], &[1, 2]])));
    assert!(!first.are_stored_as(&lists([&[1], &[1, 3]])));
    assert!(!first.are_stored_as(&lists([&[1, 2], &[1]])));
    assert!(!first.are_stored_as(&unpacked(series_of([vec![1_i8], vec![1, 2]]))));
}

#[test]
fn all_of_it_can_go_to_other_threads() {
    use rewind::file::untyped::{Chunk, Sample, Samples, Shape};
    fn shared_with_a_thread<T: Send + Sync>(value: T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value).join().unwrap())
    }
    let file = open(bytes_of([7_u8]));
    let series: Series =
        shared_with_a_thread(shared_with_a_thread(file.track("main").unwrap()).samples());
    let shape: Shape<'_> = shared_with_a_thread(series.shape());
    let chunk: Chunk = shared_with_a_thread(series.chunks()[0].clone());
    let samples: Samples = shared_with_a_thread(chunk.unpack().unwrap());
    let sample: Sample<'_> = shared_with_a_thread(samples.get(0).unwrap());
    assert!(matches!(shared_with_a_thread(sample.value()), Value::Unsigned(7)));
    assert_eq!(shape.kind(), ShapeKind::Integer);
}
