//! The black box, and ghosts in files.

use super::ghosts::{Aim, clip, haunt, path};
use super::*;
use rewind::file::{ErrorKind, Reader, Writer};
use rewind::{Config, History, Timeline};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A path whose file is removed at the end.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let suite = module_path!().replace("::", "-");
        let name = format!("{suite}-{name}-{}.rewind", std::process::id());
        Self(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.0);
    }
}

#[test]
fn a_black_box_has_every_type_for_longer_than_the_window() {
    let file = Scratch::new("box");
    let mut app = app_with(RewindPlugin::default().length(TICK * 10));
    app.insert_resource(BlackBox::new(Writer::create(&file.0).unwrap()));
    app.register_rewind_cloned::<Sprite>().add_systems(FixedUpdate, walk);
    let body = app.spawn((Transform::default(), Health(1), sprite("hero")));
    let child = app.spawn((Health(5), ChildOf(body)));
    app.run_to(30);
    app.entity(body).insert(Health(2));
    app.run_to(35);
    app.seek(28);
    app.resume();
    app.run_to(40);
    assert!(app.world().resource::<BlackBox>().error().is_none());
    assert_warned_once(&["Sprite", "black box"]);
    drop(app);

    let log = Reader::open(&file.0).unwrap();
    assert!(!log.is_damaged());
    assert_eq!(log.metadata("rewind.timestep_ns"), Some(&*TICK.as_nanos().to_string()));
    assert_eq!(log.metadata("rewind.type.Health"), Some(std::any::type_name::<Health>()));
    let error = EntityClip::load(&World::new(), &file.0).unwrap_err();
    assert!(error.to_string().contains("not of an `EntityClip`"), "{error}");

    let poses: Timeline<u64, Transform> = log.load("Transform").unwrap();
    let xs = poses.iter(..).map(|(_, bodies)| bodies[0].1.translation.x);
    assert!(xs.eq((0..=40_u8).map(f32::from)));
    let health: Timeline<u64, Health> = log.load("Health").unwrap();
    assert_eq!(health.sample(&body.to_bits(), at(33.0)).unwrap().0, 1);
    let abandoned = log.track("Health").unwrap().branches().next().unwrap();
    let abandoned: Timeline<u64, Health> = abandoned.load().unwrap();
    assert_eq!(abandoned.sample(&body.to_bits(), at(33.0)).unwrap().0, 2);
    let parents: Timeline<u64, u64> = log.load("ChildOf").unwrap();
    assert_eq!(parents.sample(&child.to_bits(), at(3.0)), Some(body.to_bits()));

    // As keys, the ids of another run still differ.
    let health: Timeline<Entity, Health> = log.load("Health").unwrap();
    assert_eq!(health.iter(..).next().unwrap().1.len(), 2);
}

#[test]
fn a_black_box_has_each_state_as_text() {
    use super::states::Phase;
    use bevy_state::{app::StatesPlugin, prelude::*};
    let file = Scratch::new("states");
    let mut app = app();
    app.insert_resource(BlackBox::new(Writer::create(&file.0).unwrap()));
    app.add_plugins(StatesPlugin).init_state::<Phase>().register_rewind_state::<Phase>();
    app.run_to(3);
    app.world_mut().resource_mut::<NextState<Phase>>().set(Phase::Over);
    app.run_to(5);
    drop(app);
    assert_eq!(crate::warnings::take(), [""; 0]);
    let phases: Timeline<u64, String> =
        Reader::open(&file.0).unwrap().load("State<Phase>").unwrap();
    let phases: Vec<_> = phases.iter(at(3.0)..).map(|(_, states)| states[0].1.clone()).collect();
    assert_eq!(phases, ["Playing", "Over", "Over"]);
}

#[test]
fn a_saved_ghost_plays_in_another_run() {
    let file = Scratch::new("ghost");
    let mut first = app();
    first
        .register_rewind::<Aim>()
        .register_rewind_cloned::<Sprite>()
        .add_systems(FixedUpdate, walk);
    let rival = first.spawn(());
    let hero = first.spawn((Transform::default(), sprite("hero")));
    first.entity(hero).insert(Aim(hero, rival));
    first.run_to(9);
    let lap = clip(&first, hero, 2, 5);
    let error = lap.save(&file.0).unwrap_err();
    assert!(error.to_string().contains("without::<Sprite>()"), "{error}");
    assert!(!file.0.exists());
    lap.without::<Sprite>().save(&file.0).unwrap();

    // Its ticks are half as long, and its entities have the same ids.
    let mut second = app();
    second.register_rewind::<Aim>().insert_resource(Time::<Fixed>::from_duration(TICK / 2));
    let stranger = second.spawn(());
    let lap = EntityClip::load(second.world(), &file.0).unwrap();
    let ghost = haunt(&mut second, lap, Aim(stranger, stranger));
    assert_eq!(path(&mut second, ghost, 5), [2.0, 3.0, 4.0, 5.0, 5.0]);
    assert_eq!(second.get(ghost), Some(&Aim(ghost, Entity::PLACEHOLDER)));

    EntityClip::load(app().world(), &file.0).unwrap();
    assert_warned_once(&["Aim", "left out"]);
    let bytes = std::fs::read(&file.0).unwrap();
    std::fs::write(&file.0, &bytes[..bytes.len() - 3]).unwrap();
    assert_eq!(EntityClip::load(second.world(), &file.0).unwrap_err().kind(), ErrorKind::Damaged);
    History::new(Config::default(), &0).save(&file.0).unwrap();
    assert_eq!(EntityClip::load(second.world(), &file.0).unwrap_err().kind(), ErrorKind::Mismatch);
}

/// The file never changes. It has a walker's ticks 2 to 5, who aims at itself and at another.
#[test]
fn a_ghost_of_version_1_plays() {
    let mut app = app();
    app.register_rewind::<Aim>();
    let stranger = app.spawn(());
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/version-1/ghost.rewind");
    let lap = EntityClip::load(app.world(), file).unwrap();
    let ghost = haunt(&mut app, lap, Aim(stranger, stranger));
    assert_eq!(path(&mut app, ghost, 4), [2.0, 3.0, 4.0, 5.0]);
    assert_eq!(app.get(ghost), Some(&Aim(ghost, Entity::PLACEHOLDER)));
}

/// The file never changes. It has a walker's ticks 0 to 40, and its child.
#[test]
fn a_black_box_of_version_1_loads() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/version-1/black-box.rewind");
    let log = Reader::open(file).unwrap();
    let poses: Timeline<u64, Transform> = log.load("Transform").unwrap();
    let xs = poses.iter(..).map(|(_, bodies)| bodies[0].1.translation.x);
    assert!(xs.eq((0..=40_u8).map(f32::from)));
    let parents: Timeline<Entity, u64> = log.load("ChildOf").unwrap();
    assert_eq!(parents.iter(..).last().unwrap().1[0].1, poses.iter(..).last().unwrap().1[0].0);
}

/// A version of Bevy that fails this needs its ids converted for files.
#[test]
fn an_id_has_the_bits_that_the_format_gives_it() {
    let id = Entity::from_bits(2 << 32 | u64::from(!30_u32));
    assert_eq!((id.index_u32(), id.generation().to_bits()), (30, 2));
}

#[test]
fn an_entity_from_a_file_is_never_one_of_this_run() {
    type State = (Vec<Entity>, Option<Entity>, BTreeMap<Entity, u8>);
    let [a, b] = [(); 2].map({
        let mut world = World::new();
        move |()| world.spawn_empty().id()
    });
    let state: State = (vec![a, b], Some(a), [(a, 1), (b, 2)].into());
    let bytes = History::new(Config::default(), &state).to_bytes().unwrap();
    let mut loaded = State::default();
    History::<State>::from_bytes(&bytes).unwrap().resume(&mut loaded);
    assert_eq!((loaded.0, loaded.1), (vec![Entity::PLACEHOLDER; 2], Some(Entity::PLACEHOLDER)));
    assert!(loaded.2.len() == 2 && !loaded.2.contains_key(&a) && !loaded.2.contains_key(&b));

    let no_id = History::new(Config::default(), &0_u64).to_bytes().unwrap();
    assert_eq!(History::<Entity>::from_bytes(&no_id).unwrap_err().kind(), ErrorKind::Mismatch);
}
