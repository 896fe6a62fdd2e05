//! The window.

use super::driver::Window;
use super::game::{Place, game_at, games, write_black_box};
use super::{Folder, cut_short, endless};
use eframe::egui::{Key, Modifiers, Role, pos2};
use egui_kittest::kittest::Queryable;
use rewind::file::Writer;
use rewind::{History, Rewind};
use rewind_inspect::Start;

#[test]
fn a_file_opens_at_its_end_and_plays_from_its_start() {
    let folder = Folder::new();
    let file = Some(folder.save("run", games()));
    let mut window = Window::start(Start { file, ..Start::default() });
    window.expect("tick 300 (5 s)").0.key_press(Key::Space);
    window.0.run_steps(2);
    let tick = window.press(Key::Space).tick();
    assert!(tick < 10, "{tick}");
}

#[test]
fn keys_and_buttons_move_the_playhead() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.expect("tick 0 (0 s)").expect("player.hp = 100");
    window.press(Key::ArrowRight).expect("tick 1 (0.017 s)").expect("player.hp = 100");
    window.click("Step on").expect("tick 2 (0.033 s)").expect("player.hp = 99, changed");
    window.press(Key::End).expect("tick 300 (5 s)").expect("player.hp = -50, changed");
    window.0.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    window.settle().expect("tick 240 (4 s)").press(Key::ArrowLeft).expect("tick 239 (3.983 s)");
    window.click("Time").expect("tick 150 (2.5 s)");
    window.click("To the start").expect("tick 0 (0 s)");
}

#[test]
fn it_plays_at_a_speed_and_stops_at_the_end() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.press(Key::ArrowUp).expect("2×").0.key_press(Key::Space);
    window.0.run_steps(30);
    window.expect("Pause").0.key_press(Key::Space);
    let tick = window.settle().tick();
    assert!((58..=64).contains(&tick), "{tick}");
    window.0.key_press(Key::Space);
    window.wait_for("tick 300 (5 s)").expect("Play");
}

#[test]
fn the_time_bar_marks_what_happened_and_a_branch_can_be_chosen() {
    let folder = Folder::new();
    write_black_box(&folder.path("box"));
    let mut window = Window::open(folder.path("box"));
    window.expect("1 cut").expect("3 events").expect("1 resume");
    window.click("As played").click("Branch 1, from tick 100");
    window.enter("Condition", "game.name != 'level 1'").expect("tick 101 (1.683 s)");
    window.expect("game.name = \"first try\", changed");
    window.click("Branch 1").click("As played").expect("game.name = \"level 1\"");

    cut_short(&folder.path("box"));
    let mut window = Window::open(folder.path("box"));
    window.expect("1 damaged end").part("box: ");
}

#[test]
fn an_open_element_is_followed_by_its_key() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.click("foes = 4 elements").click("foes[id=6]").expect("foes[id=6].speed = 3.0");
    window.press(Key::End).expect("foes[id=6].speed = 3.0");
    assert!(!window.has_part("foes[id=7]."));
}

#[test]
fn the_tree_is_searched_by_name_and_by_value() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.press(Key::End).enter("Search", "7 SPEED").expect("foes[id=7].speed = NaN");
    assert_eq!(window.texts().iter().filter(|text| text.contains(" = ")).count(), 1);
    window.enter("Search", "poison").expect("player.state.cause = \"poison\"");
    window.enter("Search", "dragon").expect("Nothing matches.");
}

#[test]
fn a_click_plots_numbers_enums_and_flags() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.click("player.hp").expect("Plot of player.hp, from -50 to 100");
    window.click("player.state").expect("Plot of player.state, Running, Dead");
    window.click("player.is_grounded").part("Plot of player.is_grounded, false, true, false");
    window.click("Plot of player.hp").expect("tick 150 (2.5 s)").expect("25");
    window.click("Close the plot of player.hp");
    assert!(!window.has("Plot of player.hp, from -50 to 100"));
}

#[test]
fn one_odd_sample_among_many_is_drawn() {
    let folder = Folder::new();
    let state = |tick: u32| {
        let height = match tick {
            12_345 => 900.0,
            23_456 => f32::NAN,
            _ => (tick % 7) as f32,
        };
        (height, tick == 4321)
    };
    let mut window = Window::open(folder.save("run", (0..30_000).map(state)));
    window.click("0 = ").expect("Plot of 0, from 0 to 900, with NaN or infinity");
    window.click("1 = ").expect("Plot of 1, false, false, true");
}

#[test]
fn find_goes_to_the_tick_and_opens_the_field() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", games()));
    window.enter("Condition", "nan").expect("Found at tick 150 (2.5 s): foes[id=7].speed = NaN");
    window.expect("tick 150 (2.5 s)").expect("foes[id=7].speed = NaN, changed");
    window.click("Next").expect("tick 151 (2.517 s)");
    window.enter("Condition", "player.hp > 100").expect("Not found");
    window.enter("Condition", "player.ph < 0");
    window.expect("`player` has no field `ph`; did you mean `player.hp`?");
}

#[test]
fn a_dot_on_the_map_leads_to_its_element() {
    #[derive(Rewind)]
    struct Flock {
        birds: Vec<Place>,
    }
    let folder = Folder::new();
    let birds = [-10.0, 0.0, 10.0, f32::NAN].map(|x| Place { x, y: 3.0 }).into();
    let mut window = Window::open(folder.save("run", [Flock { birds }]));
    window.expect("birds[] ×4").expect("1 dot at NaN or infinity");
    let map = window.part("Map").rect();
    window.click_at(pos2(map.left() + 20.0, map.top() + 20.0));
    assert!(!window.has("birds[1] = {x: 0.0, y: 3.0}"));
    window.click("Map").expect("birds[1] = {x: 0.0, y: 3.0}");
}

#[test]
fn numbers_that_may_not_be_a_position_are_mapped_when_asked() {
    let folder = Folder::new();
    let mut window = Window::open(folder.save("run", [(true, [1.0, 2.0])]));
    assert!(!window.has("Map"));
    window.click("Positions").0.get_by_role_and_label(Role::CheckBox, "1").click();
    window.settle().expect("Map");
}

#[test]
fn the_parts_of_a_velocity_are_not_taken_for_positions() {
    #[derive(Rewind)]
    struct Body {
        spot: Place,
        linear: Place,
        angular: Place,
    }
    let folder = Folder::new();
    let [spot, linear, angular] = [1.0, 2.0, 3.0].map(|x| Place { x, y: 3.0 });
    let window = Window::open(folder.save("run", [vec![Body { spot, linear, angular }]]));
    let texts = window.texts();
    assert_eq!(Vec::from_iter(texts.iter().filter(|text| text.contains(" ×"))), ["[].spot ×1"]);
}

#[test]
fn a_second_file_lies_over_the_first() {
    let folder = Folder::new();
    let theirs = (0..=300).map(|tick| {
        let mut game = game_at(tick);
        game.player.hp += i32::from(tick >= 121);
        game
    });
    let mut window = Window::start(Start::default());
    window.expect("Drop a recording here, or choose Open.");
    window.add_dropped(&[folder.save("mine", games()), folder.save("theirs", theirs)]).settle();
    window.click("First difference").expect("tick 121 (2.017 s)");
    window.expect("player.hp = 40, 41 in the second file");
    window.click("player.hp").expect("40").expect("41");
    window.click("Stop comparing").expect("player.hp = 40");
}

#[test]
fn a_dropped_file_that_is_not_ours_is_named() {
    let folder = Folder::new();
    std::fs::write(folder.path("notes"), "These are some notes on the game.").unwrap();
    let mut window = Window::start(Start::default());
    let texts = window.add_dropped(&[folder.path("notes")]).settle().texts();
    assert!(texts.iter().any(|text| text.contains("not a `rewind` recording")), "{texts:?}");
    window.add_dropped(&[folder.save("run", games())]).settle().expect("player.hp = -50, changed");
}

#[test]
fn bytes_and_facts_have_tabs() {
    let folder = Folder::new();
    write_black_box(&folder.path("box"));
    let mut window = Window::open(folder.path("box"));
    window.click("Bytes").expect("game.foes[].at.x").expect("crates[].x");
    window.click("Info").expect("1.4.2").expect("sounds (Events)");
}

#[test]
fn the_playhead_keeps_to_a_running_game_beside_a_longer_file() {
    let folder = Folder::new();
    let mut history = History::new(endless(), &game_at(0));
    let mut log = Writer::create(folder.path("run")).unwrap();
    let mut play = |ticks: std::ops::RangeInclusive<u32>| {
        ticks.for_each(|tick| history.record(&game_at(tick)));
        log.append("game", &history).and_then(|()| log.flush()).unwrap();
    };
    play(1..=60);
    let compare = Some(folder.save("best", games()));
    let mut window = Window::start(Start { file: Some(folder.path("run")), follow: true, compare });
    assert_eq!(window.tick(), 60);
    play(61..=120);
    window.wait_for("tick 120 (2 s)").press(Key::End).expect("tick 300 (5 s)");
    play(121..=180);
    window.wait_for("tick 180 (3 s)");
}

#[test]
fn follow_shows_a_game_as_it_runs_and_its_next_launch() {
    let folder = Folder::new();
    let path = folder.path("run");
    let mut window = Window::start(Start { file: Some(path.clone()), follow: true, compare: None });
    window.part("Waiting for a recording.");

    let mut history = History::new(endless(), &game_at(0));
    let mut log = Writer::create(&path).unwrap();
    let mut play = |ticks: std::ops::RangeInclusive<u32>| {
        ticks.for_each(|tick| history.record(&game_at(tick)));
        log.append("game", &history).and_then(|()| log.flush()).unwrap();
    };
    play(1..=60);
    window.wait_for("tick 60 (1 s)").click("player.hp");
    play(61..=120);
    window.wait_for("tick 120 (2 s)").expect("Plot of player.hp, from 40 to 100");
    // A playhead that was moved stays put.
    window.press(Key::Home);
    play(121..=180);
    window.wait_for("Plot of player.hp, from 10 to 100").expect("tick 0 (0 s)");
    assert!(!window.has("1 damaged end"));

    let mut next = Writer::create(&path).unwrap();
    next.append("game", &History::new(endless(), &game_at(300))).unwrap();
    next.flush().unwrap();
    window.wait_for("player.hp = -50").expect("Plot of player.hp, from -50 to -50");
}
