//! Random games, checked against a plain list of what each tick looked like.

use super::*;
use crate::{counting::count, random::Random};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Component, Rewind)]
struct Friend(Entity);

/// Not registered, so it is given at a spawn and never changed.
#[derive(Component)]
#[relationship(relationship_target = Crew)]
struct Serves(Entity);

#[derive(Component)]
#[relationship_target(relationship = Serves, linked_spawn)]
struct Crew(Vec<Entity>);

/// By each entity's name: its health, its friend, its children in order, and its crew.
type Scene = BTreeMap<String, (Option<u32>, Option<String>, Vec<String>, BTreeSet<String>)>;

fn look(app: &mut App) -> Scene {
    let visible = app.all::<Sprite>();
    let name =
        |entity| visible.contains(&entity).then(|| app.get::<Sprite>(entity).unwrap().0.clone());
    let scene = visible.iter().map(|&entity| {
        let children = app.get::<Children>(entity).into_iter().flatten();
        let children = children.map(|&child| name(child).expect("a link to a hidden child"));
        let crew = app.get::<Crew>(entity).into_iter().flat_map(Crew::iter);
        let crew = crew.map(|member| name(member).expect("a link to a hidden member"));
        let friend = app.get::<Friend>(entity).and_then(|friend| name(friend.0));
        let health = app.get::<Health>(entity).map(|health| health.0);
        (name(entity).unwrap(), (health, friend, children.collect(), crew.collect()))
    });
    let scene: Scene = scene.collect();
    assert_eq!(scene.len(), visible.len(), "an entity is there twice");
    scene
}

fn play(app: &mut App, random: &mut Random) {
    let marked = app.all::<Rewindable>();
    if marked.len() < 2 + random.below(12) {
        let name = random.below(1 << 30);
        let mut entity = app.world_mut().spawn((Rewindable, Sprite(format!("{name:010}"))));
        if random.below(3) == 0 {
            entity.with_child(Sprite(format!("{name:010}'s")));
        }
        if random.below(3) == 0 {
            entity.with_related::<Serves>(Sprite(format!("{name:010}'s cook")));
        }
        if !marked.is_empty() && random.below(3) == 0 {
            entity.insert(Serves(marked[random.below(marked.len())]));
        }
        return;
    }
    let [one, other] = [(); 2].map(|()| marked[random.below(marked.len())]);
    let mut line = std::iter::successors(Some(other), |&it| app.get(it).map(ChildOf::parent));
    let would_loop = line.any(|ancestor| ancestor == one);
    match random.below(10) {
        0 => PLAIN(app.world_mut(), one),
        1 => OURS(app.world_mut(), one),
        2 => _ = app.entity(one).remove::<Health>(),
        3 => _ = app.entity(one).remove::<ChildOf>(),
        4 | 5 if !would_loop => _ = app.entity(one).insert(ChildOf(other)),
        6 | 7 => _ = app.entity(one).insert(Friend(other)),
        _ => _ = app.entity(one).insert(Health(random.below(100) as u32)),
    }
}

fn soak(seed: u64, interval: u32) {
    let mut app = app_with(RewindPlugin::default().length(TICK * 30).interval(interval));
    let mut random = Random(seed);
    app.register_rewind::<Friend>().run_to(0);
    let mut scenes = vec![look(&mut app)];
    for _ in 0..60 {
        for _ in 0..1 + random.below(15) {
            (0..random.below(4)).for_each(|_| play(&mut app, &mut random));
            app.update();
            scenes.push(look(&mut app));
        }
        let (oldest, newest) = (app.rewinder().oldest().tick() as usize, scenes.len() - 1);
        let mut sample = newest;
        for _ in 0..random.below(6) {
            let tick = oldest + random.below(newest - oldest);
            sample = tick - tick % interval as usize;
            app.seek(tick as f64 + 0.5);
            assert_eq!(look(&mut app), scenes[sample], "seed {seed}, tick {tick}");
        }
        if random.below(2) == 0 {
            app.resume();
            scenes.truncate(sample + 1);
        } else {
            app.cancel();
        }
        assert_eq!(Some(&look(&mut app)), scenes.last(), "seed {seed}");
    }
    app.frames(40);
    assert_eq!(held::<Sprite>(&mut app), app.all::<Sprite>().len());
    assert_eq!(crate::warnings::take(), [""; 0]);
}

#[test]
fn random_spawns_despawns_and_rewinds_match_a_model() {
    (0..4).for_each(|seed| soak(seed, [1, 3][seed as usize % 2]));
}

#[test]
fn memory_stays_flat() {
    let (mut app, mut random) = (app_with(RewindPlugin::default().length(TICK * 20)), Random(7));
    app.register_rewind::<Friend>();
    let mut run = |ticks: u32| {
        for tick in 0..ticks {
            let bullet = app.spawn((sprite("bullet"), Health(1), children![sprite("trail")]));
            app.update();
            [PLAIN, OURS][random.below(2)](app.world_mut(), bullet);
            if tick % 25 == 24 {
                let back = app.rewinder().newest().tick() as f64 - 5.0;
                app.seek(back);
                app.resume();
                app.all::<Rewindable>().into_iter().for_each(|it| PLAIN(app.world_mut(), it));
            }
        }
    };
    run(500);
    let ((), grown) = count(|| run(1000));
    // Leaking one id for each bullet would take twice this.
    assert!(grown.bytes < 4000, "{grown:?}");
}
