//! Boxed trait objects.

use crate::counting::count;
use crate::support::{at, between, on_a_2_mib_stack, panic_message, round_trip, start};
use rewind::{Config, History, Rewind, Span, Time, Timeline, checksum};
use std::collections::BTreeMap;
use std::fmt::Debug;

#[rewind::implementors(Bat, Slime, Shielded, kinds::Ghost, Archer = Shooter<u8>, Shooter<String>)]
#[rewind(snapshot(derive(Debug)))]
trait Enemy: Debug {}

#[derive(Rewind, Debug)]
#[rewind(snapshot(derive(Debug)))]
struct Bat {
    #[rewind(key)]
    id: u8,
    #[rewind(lerp, delta)]
    x: f32,
    #[rewind(skip)]
    sprite: u8,
}

#[derive(Rewind, Debug)]
#[rewind(snapshot(derive(Debug)))]
struct Slime(#[rewind(lerp)] f32);

/// It is not `Send`, as the box that it holds is not.
#[derive(Rewind, Debug)]
#[rewind(snapshot(derive(Debug)))]
struct Shielded(Box<dyn Enemy>);

#[derive(Rewind, Debug)]
#[rewind(snapshot(derive(Debug)))]
struct Shooter<Shot>(Shot);

mod kinds {
    #[derive(rewind::Rewind, Debug)]
    #[rewind(exempt_if = |_| true, snapshot(derive(Debug)))]
    pub struct Ghost(#[rewind(key)] pub u8);
}

#[derive(Debug)]
struct Stranger;

impl Enemy for Bat {}
impl Enemy for Slime {}
impl Enemy for Shielded {}
impl Enemy for kinds::Ghost {}
impl<Shot: Debug + 'static> Enemy for Shooter<Shot> {}
impl Enemy for Stranger {}

fn bat(id: u8, x: f32) -> Box<dyn Enemy> {
    Box::new(Bat { id, x, sprite: 0 })
}

fn enemy(n: u8) -> Box<dyn Enemy> {
    match n % 5 {
        0 => bat(n, n.into()),
        1 => Box::new(Slime(n.into())),
        2 => Box::new(Shielded(enemy(n / 2))),
        3 => Box::new(Shooter(n)),
        _ => Box::new(Shooter(n.to_string())),
    }
}

#[track_caller]
fn assert_same(left: &impl Debug, right: &impl Debug) {
    assert_eq!(format!("{left:?}"), format!("{right:?}"));
}

#[test]
fn every_listed_type_comes_back() {
    round_trip(enemy);
    round_trip(|n| (0..n % 7).map(|index| enemy(n + index)).collect::<Vec<_>>());
}

#[test]
fn objects_follow_their_own_keys_and_attributes() {
    let drawn = |id, x| -> Box<dyn Enemy> { Box::new(Bat { id, x, sprite: 9 }) };
    let then = vec![drawn(1, 0.0), drawn(2, 10.0), Box::new(Slime(0.0))];
    let now = vec![drawn(2, 20.0), Box::new(Slime(2.0)), drawn(3, 50.0)];
    assert_same(&between(then, now, 0.5), &[bat(1, 0.0), drawn(2, 15.0), Box::new(Slime(1.0))]);
}

#[test]
fn an_exempt_object_is_neither_replaced_nor_brought_back() {
    let ghost = |id| -> Box<dyn Enemy> { Box::new(kinds::Ghost(id)) };
    assert_same(&between((bat(1, 0.0),), (ghost(1),), 0.0), &(ghost(1),));
    assert_same(&between((ghost(1),), (bat(1, 0.0),), 0.0), &(bat(1, 0.0),));
    let list = between(vec![bat(1, 0.0), ghost(1)], vec![ghost(2)], 0.0);
    assert_same(&list, &[ghost(2), bat(1, 0.0)]);
}

#[test]
fn an_unlisted_type_is_named_and_nothing_is_lost() {
    let mut enemies = vec![bat(1, 0.0)];
    let mut history = History::new(Config::default().interval(Span::ticks(1)), &enemies);
    enemies = vec![bat(1, 1.0)];
    history.record(&enemies);

    enemies = vec![bat(1, 2.0), Box::new(Stranger)];
    for message in [
        panic_message(|| history.record(&enemies)),
        panic_message(|| history.seek(Time::ZERO, &mut enemies)),
    ] {
        let parts = ["dyn Enemy", "objects::Stranger", "implementors"];
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    assert_eq!(history.newest(), Time::at_tick(1));

    enemies = vec![bat(1, 3.0)];
    history.record(&enemies);
    for (tick, x) in [(1, 1.0), (0, 0.0), (2, 3.0)] {
        history.seek(Time::at_tick(tick), &mut enemies);
        assert_same(&enemies, &[bat(1, x)]);
    }
}

#[test]
fn a_timeline_keeps_its_past_too() {
    let mut world = BTreeMap::from([(1, bat(1, 0.0))]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    world = BTreeMap::from([(1, bat(1, 4.0)), (2, Box::new(Stranger))]);
    assert!(panic_message(|| timeline.record(&mut world)).contains("Stranger"));
    world.remove(&2);
    timeline.record(&mut world);
    timeline.seek(at(0.5), &mut world);
    assert_same(&world, &BTreeMap::from([(1, bat(1, 2.0))]));
}

#[test]
fn a_snapshot_is_an_enum() {
    assert!(matches!(*enemy(3).capture(), EnemySnapshot::Archer(ShooterSnapshot(3))));

    #[derive(Rewind)]
    enum ByHand {
        Slime(Slime),
        Other,
    }
    assert_eq!(checksum(&enemy(1)), checksum(&ByHand::Slime(Slime(1.0))));
}

#[test]
fn a_chain_of_objects_that_is_too_long_is_refused() {
    on_a_2_mib_stack(|| {
        let chain = |links| (0..links).fold(bat(1, 0.0), |inner, _| Box::new(Shielded(inner)));
        assert_same(&between(chain(250), bat(2, 0.0), 0.0), &chain(250));
        assert!(panic_message(|| start(&chain(300))).contains("nested"));
    });
}

#[rewind::implementors(Row)]
trait Line {}

#[derive(Rewind)]
struct Row(#[rewind(delta)] f32, Vec<u32>);

impl Line for Row {}

#[test]
fn objects_are_packed_and_counted_and_may_be_sent() {
    let rows = |tick: u16| -> Vec<Box<dyn Line + Send + Sync>> {
        (0..100).map(|row| Box::new(Row(tick.into(), vec![row; 50])) as _).collect()
    };
    let (history, heap) = count(|| {
        let mut history = start(&rows(0));
        (1..300).for_each(|tick| history.record(&rows(tick)));
        history
    });
    let bytes = history.bytes();
    assert!(bytes.abs_diff(heap.bytes as usize) < bytes / 20, "{bytes} against {heap:?}");
    assert!(bytes < 300 * 100 * 200 / 20, "{bytes}");
    let report = std::thread::spawn(move || history.memory_report()).join().unwrap();
    assert!(report.fields().any(|(path, _)| path == "[][].Row.0"), "{report}");
}
