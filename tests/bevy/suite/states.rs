//! States, those that follow from them, and the entities that are scoped to them.

use super::*;
use bevy_state::{app::StatesPlugin, prelude::*, state::StateTransitionEvent};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Playing,
    Over,
}

#[test]
fn a_state_rewinds_with_its_pending_transition() {
    let end_at_5 = |time: Res<Time>, mut next: ResMut<NextState<Phase>>| {
        if time.elapsed() == TICK * 5 {
            next.set(Phase::Over);
        }
    };
    let mut app = app();
    app.add_plugins(StatesPlugin)
        .init_state::<Phase>()
        .register_rewind_state::<Phase>()
        .add_systems(FixedUpdate, end_at_5)
        .add_systems(OnEnter(Phase::Over), |mut commands: Commands| {
            commands.spawn((Rewindable, sprite("banner")));
        })
        .run_to(8);
    let look =
        |app: &mut App| (**app.world().resource::<State<Phase>>(), app.all::<Sprite>().len());
    for (tick, expected) in
        [(3, (Phase::Playing, 0)), (7, (Phase::Over, 1)), (5, (Phase::Playing, 0))]
    {
        app.seek(tick);
        app.frames(2);
        assert_eq!(look(&mut app), expected);
    }
    app.resume();
    assert_eq!(look(&mut app), (Phase::Over, 1));
    assert_eq!(held::<Sprite>(&mut app), 1);
}

fn game() -> App {
    let mut app = app();
    // Registering may come first.
    app.register_rewind_state::<Phase>().add_plugins(StatesPlugin).init_state::<Phase>();
    app
}

/// The transition happens in the next frame, before its tick.
fn go_to<S: bevy_state::state::FreelyMutableState>(app: &mut App, state: S) {
    app.world_mut().resource_mut::<NextState<S>>().set(state);
}

fn state<S: States>(app: &App) -> Option<S> {
    app.world().get_resource::<State<S>>().map(|state| state.get().clone())
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct InGame;

impl ComputedStates for InGame {
    type SourceStates = Phase;

    fn compute(phase: Phase) -> Option<Self> {
        (phase == Phase::Playing).then_some(Self)
    }
}

#[derive(SubStates, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[source(Phase = Phase::Playing)]
enum Turn {
    #[default]
    Ours,
    Theirs,
}

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Menu {
    #[default]
    Closed,
    Open,
}

#[derive(Resource, Default, Debug, PartialEq)]
struct Entered(Vec<&'static str>);

fn note(name: &'static str) -> impl Fn(ResMut<Entered>) {
    move |mut entered| entered.0.push(name)
}

#[test]
fn derived_states_follow_without_their_schedules() {
    let mut app = game();
    app.add_computed_state::<InGame>().add_sub_state::<Turn>().init_resource::<Entered>();
    app.add_systems(OnEnter(InGame), note("in")).add_systems(OnExit(InGame), note("out"));
    let hud = |mut commands: Commands| _ = commands.spawn((sprite("hud"), DespawnOnExit(InGame)));
    app.add_systems(OnEnter(InGame), hud).run_to(3);
    go_to(&mut app, Phase::Over);
    app.run_to(6);
    for _ in 0..2 {
        app.seek(2);
        assert_eq!((state(&app), state(&app)), (Some(InGame), Some(Turn::Ours)));
        assert_eq!(app.sprites(), ["hud"]);
        app.cancel();
        assert_eq!((state::<InGame>(&app), state::<Turn>(&app)), (None, None));
        assert_eq!(app.sprites(), [""; 0]);
    }
    app.seek(2);
    app.resume();
    go_to(&mut app, Phase::Over);
    app.run_to(4);
    assert_eq!(app.world().resource::<Entered>().0, ["in", "out", "out"]);
    assert_warned_once(&["Turn", "`register_rewind_state`"]);
}

#[test]
fn a_recorded_sub_state_keeps_its_value_and_an_unrecorded_state_its_transition() {
    let mut app = game();
    app.add_computed_state::<InGame>().add_sub_state::<Turn>().register_rewind_state::<Turn>();
    app.init_state::<Menu>().init_resource::<Entered>();
    app.add_systems(OnEnter(Menu::Open), note("menu")).run_to(1);
    go_to(&mut app, Turn::Theirs);
    app.run_to(3);
    go_to(&mut app, Phase::Over);
    app.run_to(6);
    app.world_mut().spawn((sprite("button"), DespawnOnEnter(Menu::Closed)));
    go_to(&mut app, Menu::Open);
    app.seek(3);
    assert_eq!((state(&app), state(&app)), (Some(Turn::Theirs), Some(Menu::Open)));
    assert_eq!(**app.world().resource::<PreviousState<Turn>>(), Turn::Ours);
    assert_eq!(app.world().resource::<Entered>().0, ["menu"]);
    assert_eq!(app.sprites(), ["button"]);
    assert!(app.world().resource::<Messages<StateTransitionEvent<Phase>>>().is_empty());
}

#[test]
fn what_a_transition_disabled_is_enabled_again() {
    let mut app = game();
    let scope = DisableOnExit(Phase::Playing);
    let marked = app.spawn((sprite("marked"), scope.clone(), children![sprite("child")]));
    app.world_mut().spawn((sprite("unmarked"), scope));
    app.world_mut().spawn((sprite("score"), Disabled, EnableOnEnter(Phase::Over)));
    app.run_to(3);
    go_to(&mut app, Phase::Over);
    app.run_to(6);
    app.entity(marked).remove::<Disabled>();
    for _ in 0..2 {
        app.seek(3);
        assert_eq!(app.sprites(), ["child", "marked", "unmarked"]);
        app.seek(4);
        assert_eq!(app.sprites(), ["score"]);
        app.cancel();
        assert_eq!(app.sprites(), ["marked", "score"]);
    }
    app.seek(3);
    app.resume();
    app.run_to(8);
    app.seek(5);
    assert_eq!(app.sprites(), ["child", "marked", "unmarked"]);
}

#[test]
fn a_scoped_child_comes_back_under_its_marked_parent() {
    for parent_is_scoped in [false, true] {
        let mut app = game();
        let scope = DespawnOnExit(Phase::Playing);
        let gun = app.world_mut().spawn((sprite("gun"), scope.clone())).id();
        let ship = app.spawn(sprite("ship"));
        app.entity(ship).add_child(gun).with_child(sprite("flag"));
        if parent_is_scoped {
            app.entity(ship).insert(scope);
        }
        app.run_to(3);
        go_to(&mut app, Phase::Over);
        app.run_to(6);
        assert_eq!(app.named("gun"), None);
        app.seek(2);
        let ship = app.named("ship").unwrap();
        assert_eq!(app.sprites(), ["flag", "gun", "ship"]);
        assert_eq!(children(&app, ship), ["gun", "flag"]);
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn unmarked_scoped_entities_come_and_go_with_their_state() {
    let scenery = |name, phase| {
        move |mut commands: Commands| {
            commands.spawn((sprite(name), DespawnOnExit(phase), Transform::default()));
        }
    };
    let mut app = game();
    app.add_systems(OnEnter(Phase::Playing), scenery("floor", Phase::Playing))
        .add_systems(OnEnter(Phase::Over), scenery("banner", Phase::Over))
        .add_systems(FixedUpdate, walk)
        .run_to(3);
    for _ in 0..3 {
        go_to(&mut app, Phase::Over);
        app.run_to(6);
        app.seek(2);
        assert_eq!(app.sprites(), ["floor"]);
        app.seek(5);
        assert_eq!(app.sprites(), ["banner"]);
        app.seek(3);
        app.resume();
        assert_eq!((app.sprites(), held::<Sprite>(&mut app)), (vec!["floor".into()], 1));
    }
    // Its components are still outside time.
    let floor = app.only::<Sprite>();
    app.run_to(6);
    app.seek(1);
    assert_eq!(x(&app, floor), 6.0);
    assert_eq!(crate::warnings::take(), [""; 0]);
}

#[test]
fn a_restart_is_undone_though_the_state_is_the_same() {
    let mut app = game();
    let scope = DespawnOnExit(Phase::Playing);
    app.world_mut().spawn((sprite("first level"), scope.clone()));
    app.run_to(3);
    go_to(&mut app, Phase::Playing);
    app.run_to(5);
    app.world_mut().spawn((sprite("second level"), scope));
    app.run_to(7);
    app.seek(2);
    assert_eq!(app.sprites(), ["first level"]);
    app.cancel();
    assert_eq!(app.sprites(), ["second level"]);
}

#[test]
fn a_hidden_entity_is_out_of_a_transitions_reach() {
    #[derive(Component)]
    struct Socket(#[allow(dead_code)] String);

    let mut app = game();
    let scope = (DespawnOnExit(Phase::Playing), EnableOnExit(Phase::Playing));
    let orc = app.spawn((Socket("open".into()), scope.clone(), children![(sprite("axe"), scope)]));
    app.run_to(2);
    OURS(app.world_mut(), orc);
    go_to(&mut app, Phase::Over);
    app.run_to(6);
    assert_eq!(app.all::<Socket>(), []);
    app.seek(1);
    assert_eq!((app.only::<Socket>(), children(&app, orc)), (orc, vec!["axe"]));
    assert_eq!(crate::warnings::take(), [""; 0]);
}
