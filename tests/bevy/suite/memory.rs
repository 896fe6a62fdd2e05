//! The budget and the report.

use super::*;
use crate::random::Random;

#[derive(Component, Clone)]
struct Noise([u8; 500]);

/// A walker, with a component that is copied in each tick until `Loud` is removed.
fn noisy(plugin: RewindPlugin) -> (App, Entity) {
    let hiss = |mut noise: Single<&mut Noise>| noise.0[0] = noise.0[0].wrapping_add(1);
    let mut app = app_with(plugin);
    app.register_rewind_cloned::<Noise>().insert_resource(Loud);
    app.add_systems(FixedUpdate, (walk, hiss.run_if(resource_exists::<Loud>)));
    let body = app.spawn((Transform::default(), Noise([0; 500])));
    (app, body)
}

#[derive(Resource)]
struct Loud;

fn window(app: &mut App) -> u64 {
    app.rewinder().newest().tick() - app.rewinder().oldest().tick()
}

#[test]
fn a_budget_holds_and_the_window_grows_back() {
    const BUDGET: usize = 100_000;
    let plugin = RewindPlugin::default().memory_budget(BUDGET);
    for plugin in [plugin, plugin.interval(3).every_frame()] {
        let (mut app, body) = noisy(plugin);
        for _ in 0..700 {
            app.update();
            assert!(Rewinder::bytes(app.world()) <= BUDGET);
        }
        let short = window(&mut app);
        assert!((30..500).contains(&short), "{short}");
        let oldest = app.rewinder().oldest().tick();
        app.seek(0);
        assert_eq!(x(&app, body), oldest as f32);
        assert_eq!(app.get::<Noise>(body).unwrap().0[0], oldest as u8);
        app.cancel();

        app.world_mut().remove_resource::<Loud>();
        app.frames(700);
        assert!(window(&mut app) >= 640);
    }
}

#[test]
fn despawned_entities_count_against_the_budget() {
    let mut app = app_with(RewindPlugin::default().memory_budget(100_000));
    let mut random = Random(1);
    for tick in 0..300 {
        let bullet = app.spawn((Noise([0; 500]), Health(tick), children![Noise([0; 500])]));
        app.frames(1 + random.below(2) as u32);
        PLAIN(app.world_mut(), bullet);
    }
    assert!((20..150).contains(&window(&mut app)));
    app.seek(0);
    let bullet = app.only::<Health>();
    assert!(app.get::<Health>(bullet).unwrap().0 > 200);
}

#[test]
fn a_budget_that_nothing_fits_leaves_the_present() {
    let (mut app, body) = noisy(RewindPlugin::default().memory_budget(0));
    app.run_to(20);
    app.seek(0);
    assert_eq!((window(&mut app), x(&app, body)), (0, 20.0));
}

#[test]
fn the_report_names_the_component_that_fills_the_past() {
    let (mut app, _) = noisy(RewindPlugin::default());
    assert_eq!(Rewinder::memory_report(app.world()).bytes(), 0);
    app.run_to(200);
    let report = Rewinder::memory_report(app.world());
    let (largest, bytes) = report.fields().next().unwrap();
    assert!(largest.ends_with("::Noise") && bytes > 200 * 500, "{report}");
    assert!(report.fields().any(|(name, _)| name.ends_with("::Transform")));
    assert_eq!(report.bytes(), Rewinder::bytes(app.world()));
}

#[test]
fn the_window_recovers_from_a_crowd() {
    let mut app = app_with(RewindPlugin::default().memory_budget(60_000));
    let mut random = Random(1);
    let shake = move |mut all: Query<&mut Health>| {
        all.iter_mut().for_each(|mut it| it.0 = random.below(1 << 30) as u32);
    };
    app.add_systems(FixedUpdate, shake);
    (0..40).for_each(|_| _ = app.spawn(Health(0)));
    app.frames(300);
    let usual = window(&mut app);
    let crowd: Vec<_> = (0..2000).map(|_| app.spawn(Health(0))).collect();
    app.frames(1);
    crowd.into_iter().for_each(|entity| PLAIN(app.world_mut(), entity));
    app.frames(300);
    assert!(usual < 290 && window(&mut app) * 10 >= usual * 8, "{} of {usual}", window(&mut app));
}
