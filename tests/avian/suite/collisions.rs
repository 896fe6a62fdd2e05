//! What a game hears of collisions.

use super::*;

/// The tick and the way of each report.
#[derive(Resource, Default)]
struct Heard(Vec<(u32, &'static str)>);

fn hear(world: &mut World, what: &'static str) {
    let tick = tick(world);
    world.resource_mut::<Heard>().0.push((tick, what));
}

fn heard(game: &mut Game) -> Vec<(u32, &'static str)> {
    std::mem::take(&mut game.world().resource_mut::<Heard>().0)
}

/// A brick that lands, and jumps at tick 40.
fn listening(mut game: Game) -> Game {
    fn read<M: Message>(what: &'static str) -> impl Fn(MessageReader<M>, Commands) {
        move |mut messages, mut commands| {
            messages.read().for_each(|_| commands.queue(move |it: &mut World| hear(it, what)));
        }
    }
    fn observe<E: Event>(what: &'static str) -> impl Fn(On<E>, Commands) {
        move |_, mut commands| commands.queue(move |it: &mut World| hear(it, what))
    }
    game.app
        .init_resource::<Heard>()
        .add_systems(FixedUpdate, read::<CollisionStart>("read start"))
        .add_systems(FixedUpdate, read::<CollisionEnd>("read end"))
        .add_observer(observe::<CollisionStart>("saw start"))
        .add_observer(observe::<CollisionEnd>("saw end"));
    game.spawn((brick(0, 0.0, 1.0), CollisionEventsEnabled, CollidingEntities::default()));
    game.at(40, |world| {
        let brick = find(world, 0);
        world.entity_mut(brick).insert(LinearVelocity(vector(0.0, 9.0)));
    });
    game
}

#[test]
fn a_resume_reports_just_what_the_first_run_did_after_that_tick() {
    for new in [Game::new, Game::light] {
        let mut game = listening(new());
        game.run_to(50);
        let first = heard(&mut game);
        let ways: Vec<_> = first.iter().map(|&(_, what)| what).collect();
        assert_eq!(ways, ["saw start", "read start", "saw end", "read end"]);
        let (landing, leaving) = (first[0].0, first[2].0);
        for start in [leaving + 1, leaving, 35, landing + 1, landing, landing - 1, 3] {
            game.resume_at(start);
            game.run_to(50);
            let later: Vec<_> = first.iter().copied().filter(|&(tick, _)| tick > start).collect();
            assert_eq!(heard(&mut game), later, "after {start}");
        }
    }
}

#[test]
fn a_resume_before_a_contact_does_not_end_it() {
    for despawn in [PLAIN, OURS] {
        let mut game = listening(Game::new());
        game.run_to(30);
        game.spawn((brick(1, 0.0, 1.5), CollisionEventsEnabled));
        game.run_to(35);
        despawn_tag(despawn, 0)(game.world());
        heard(&mut game);
        game.resume_at(3);
        game.run_to(10);
        assert_eq!(heard(&mut game), []);
    }
}

#[test]
fn colliding_entities_are_as_they_were() {
    let mut game = listening(Game::new());
    game.run_to(50);
    despawn_tag(PLAIN, 0)(game.world());
    for (start, touched) in [(30, vec![game.floor]), (3, vec![])] {
        game.resume_at(start);
        game.run_to(start + 1);
        let brick = find(game.world(), 0);
        let colliding = game.world().get::<CollidingEntities>(brick).unwrap();
        assert_eq!(colliding.iter().copied().collect::<Vec<_>>(), touched);
    }
}
