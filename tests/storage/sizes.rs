use crate::random::Random;
use crate::{Bullet, window};
use rewind::{Config, History, Rewind, Time};

/// The bytes that 500 more samples add, once the working copies exist.
fn growth<T: Rewind>(mut state: impl FnMut(u32) -> T) -> usize {
    let mut history = History::new(Config::default(), &state(0));
    (1..=50).for_each(|tick| history.record(&state(tick)));
    let before = history.bytes();
    (51..=550).for_each(|tick| history.record(&state(tick)));
    history.bytes().saturating_sub(before)
}

#[test]
fn what_does_not_change_is_not_stored_again() {
    let state = (vec![Bullet::at(1, 1); 200], "long ".repeat(1000), vec![vec![7_u64; 30]; 30]);
    assert_eq!(growth(|_| state.clone()), 0);
}

#[test]
fn an_unchanged_string_is_free_beside_a_field_that_changes() {
    let mut random = Random(1);
    let alone = growth(|_| (random.signed(), String::new()));
    random = Random(1);
    assert_eq!(growth(|_| (random.signed(), "long ".repeat(1000))), alone);
}

#[test]
fn delta_predicts_steady_motion_and_a_plain_field_does_not() {
    let flying = |tick| (0..100).map(|id| Bullet::at(id, tick)).collect::<Vec<_>>();
    let plain =
        growth(|tick| flying(tick).iter().map(|bullet| bullet.position).collect::<Vec<_>>());
    assert!(growth(flying) * 20 < plain, "{} against {plain}", growth(flying));
}

#[test]
fn a_spawn_or_removal_does_not_disturb_the_rest_of_a_keyed_list() {
    let churning = |count| {
        growth(|tick| (tick..tick + count).map(|id| Bullet::at(id, tick)).collect::<Vec<_>>())
    };
    // Shifting 1,000 elements would cost kilobytes a tick.
    assert!(churning(1000) < 500 * 150, "{}", churning(1000));
}

#[test]
fn a_tile_map_costs_only_the_tiles_that_change() {
    #[derive(Rewind)]
    struct Map(#[rewind(delta)] Vec<u16>);

    let mut random = Random(1);
    let mut map = Map((0..100_000).map(|_| random.below(1 << 16) as u16).collect());
    let mut history = History::new(Config::default(), &map);
    let first = map.0.clone();
    for _ in 0..60 {
        map.0[random.below(100_000)] = random.below(1 << 16) as u16;
        history.record(&map);
    }
    assert!(history.bytes() < 3 * 200_000, "{}", history.bytes());
    history.seek(Time::ZERO, &mut map);
    assert!(map.0 == first);
}

#[test]
fn the_report_names_the_field_that_fills_a_history() {
    #[derive(Rewind)]
    struct Game {
        bullets: Vec<Bullet>,
        noise: [u32; 4],
        title: String,
    }
    let mut random = Random(1);
    let mut game = |tick: u32| Game {
        bullets: vec![Bullet::at(3, tick * tick % 50)],
        noise: [(); 4].map(|()| random.below(1 << 32) as u32),
        title: "level".into(),
    };
    let mut history = History::new(window(2000), &game(0));
    (1..=2000).for_each(|tick| history.record(&game(tick)));

    let report = history.memory_report();
    let fields: Vec<_> = report.fields().collect();
    assert_eq!([fields[0].0, fields[1].0, fields[2].0], ["noise", "bullets[].position", "title"]);
    assert!((2000 * 16..2000 * 20).contains(&fields[0].1), "{report}");
    assert_eq!(report.bytes(), history.bytes());
    let table = report.to_string();
    assert!(
        table.lines().nth(1).is_some_and(|line| line.starts_with("noise") && line.ends_with('%'))
    );
    assert!(table.ends_with(&format!("{}  100.0%", history.bytes())), "{table}");
}
