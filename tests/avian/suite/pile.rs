//! A pyramid that falls asleep, is shot, and comes to rest again.

use super::*;

fn toppled(mut game: Game, rows: u32) -> Game {
    pyramid(&mut game, rows);
    game.at(80, shoot);
    game
}

/// How far each body ends from where it did in the first run, from the least.
fn drift(game: &mut Game, start: u32, last: u32) -> Vec<f32> {
    let first = game.run_to(last).remove(&last).unwrap();
    game.resume_at(start);
    let second = game.run_to(last).remove(&last).unwrap();
    let distance = |tag| first[tag].pose.translation.distance(second[tag].pose.translation);
    let mut drift: Vec<_> = first.keys().map(distance).collect();
    drift.sort_by(f32::total_cmp);
    drift
}

#[test]
fn a_toppled_pile_resumes_bit_for_bit() {
    let first = toppled(Game::new(), 4).assert_exact(260, &[200, 101, 95, 79, 0]);
    assert!(first[&79].values().all(|brick| brick.is_asleep));
    let top = |tick| first[&tick][&Tag(9)].pose.translation.y;
    assert!(top(79) > 3.0 && top(260) < 2.0);
}

#[test]
fn it_does_so_with_a_sample_every_few_ticks() {
    let game = Game::with(RewindPhysicsPlugin::default(), RewindPlugin::default().interval(4));
    toppled(game, 3).assert_exact(161, &[104, 76]);
}

/// Avian solves a body's contacts beyond its twentieth in a list of their own, in order.
#[test]
fn a_body_with_many_contacts_resumes_bit_for_bit() {
    let mut game = Game::new();
    game.spawn(body(SHOT, block(30.0, 0.5), 0.0, 0.25));
    for tag in 0..26 {
        let place = (tag as f32 - 13.0, 0.8 + (tag * 7 % 26) as f32 * 0.02);
        game.spawn((body(tag, ball(0.3), place.0, place.1), spin(1.0)));
    }
    game.assert_exact(50, &[30, 15]);
}

#[test]
fn a_cancel_changes_nothing_in_either_way() {
    for new in [Game::new, Game::light] {
        let undisturbed = toppled(new(), 4).run_to(160);
        let mut game = toppled(new(), 4);
        game.run_to(105);
        [50, 100, 10].into_iter().for_each(|tick| game.look_at(tick));
        game.rewinder().cancel();
        game.assert_repeats(&undisturbed);
    }
}

#[test]
fn the_light_way_keeps_a_pile_standing_asleep_and_in_less_memory() {
    let mut game = toppled(Game::light(), 4);
    let first = game.run_to(200);
    let mut exact = toppled(Game::new(), 4);
    exact.run_to(200);
    let bytes = [Rewinder::bytes(game.world()), Rewinder::bytes(exact.world())];
    assert!(bytes[0] * 5 < bytes[1] * 4, "{bytes:?}");

    game.resume_at(70);
    assert_eq!(game.run_to(79)[&79], first[&79]);
    game.resume_at(15);
    for (tag, brick) in &game.run_to(79)[&79] {
        assert!(brick.is_asleep);
        assert!(brick.pose.translation.distance(first[&79][tag].pose.translation) < 0.01);
    }
}

#[test]
fn the_light_way_resumes_a_fall_plausibly() {
    let drift = drift(&mut toppled(Game::light(), 4), 105, 125);
    assert!(drift.iter().all(|&metres| metres < 0.2), "{drift:?}");
}

/// Prints the table in `docs/avian.md`.
#[test]
#[ignore = "a measurement"]
fn figures() {
    for (way, physics) in [("Exact", default()), ("Light", RewindPhysicsPlugin::light())] {
        for interval in [1, 4] {
            let game = Game::with(physics, RewindPlugin::default().interval(interval));
            let mut game = toppled(game, 10);
            let drift = drift(&mut game, 120, 640);
            let kilobytes = Rewinder::bytes(game.world()) / 1000;
            let (median, worst) = (drift[drift.len() / 2], drift[drift.len() - 1]);
            println!("| {way}, every {interval} | {kilobytes} kB | {median:.3} m | {worst:.3} m |");
        }
    }
}
