//! What stays on the screen. The stand-in has the real renderer's type names, and keeps, updates and
//! forgets things by the same rules.

use super::*;
use bevy_render::*;
use std::collections::BTreeMap;

mod bevy_render {
    use super::*;

    #[derive(Component, Clone, Default)]
    #[component(storage = "SparseSet")]
    pub struct SyncToRenderWorld;

    #[derive(Component)]
    #[component(clone_behavior = Ignore)]
    pub struct RenderEntity(pub u32);

    #[derive(Component, Clone, Default)]
    pub struct InheritedVisibility(#[allow(dead_code)] bool);

    #[derive(Component, Clone)]
    pub struct NoCpuCulling;

    #[derive(Component)]
    pub struct ContentSize;

    #[derive(Component, Clone)]
    #[require(SyncToRenderWorld, InheritedVisibility)]
    pub struct PointLight(pub &'static str);

    #[derive(Component, Clone)]
    #[require(InheritedVisibility)]
    pub struct Node(pub &'static str);

    #[derive(Component, Clone)]
    #[require(InheritedVisibility)]
    pub struct Mesh3d(pub &'static str);
}

#[derive(Resource, Default)]
struct RenderWorld {
    /// Each twin, and its light.
    twins: BTreeMap<u32, Option<&'static str>>,
    next_twin: u32,
    retained: BTreeMap<Entity, &'static str>,
}

/// Bevy uses an observer for this, which no `Disabled` stops.
fn make_twins(world: &mut World) {
    let marker = world.register_component::<SyncToRenderWorld>();
    let twin = world.register_component::<RenderEntity>();
    let archetypes =
        world.archetypes().iter().filter(|it| it.contains(marker) && !it.contains(twin));
    let new: Vec<_> = archetypes.flat_map(|it| it.entities()).map(|it| it.id()).collect();
    for entity in new {
        let mut render = world.resource_mut::<RenderWorld>();
        render.next_twin += 1;
        let twin = render.next_twin;
        render.twins.insert(twin, None);
        world.entity_mut(entity).insert(RenderEntity(twin));
    }
}

fn despawn_twin(
    removal: OnRemove<SyncToRenderWorld>,
    twins: Query<&RenderEntity>,
    mut render: ResMut<RenderWorld>,
) {
    if let Ok(twin) = twins.get(removal.entity) {
        render.twins.remove(&twin.0);
    }
}

fn extract(
    lights: Query<(&RenderEntity, &PointLight), Changed<PointLight>>,
    nodes: Query<(Entity, &Node), Changed<InheritedVisibility>>,
    meshes: Query<(Entity, &Mesh3d), Changed<Mesh3d>>,
    mut removed_visibilities: RemovedComponents<InheritedVisibility>,
    mut removed_meshes: RemovedComponents<Mesh3d>,
    mut render: ResMut<RenderWorld>,
) {
    for (twin, light) in lights {
        *render.twins.get_mut(&twin.0).unwrap() = Some(light.0);
    }
    for entity in removed_visibilities.read() {
        if render.retained.get(&entity) != Some(&"mesh") {
            render.retained.remove(&entity);
        }
    }
    removed_meshes.read().for_each(|entity| _ = render.retained.remove(&entity));
    render.retained.extend(nodes.iter().map(|(entity, node)| (entity, node.0)));
    render.retained.extend(meshes.iter().map(|(entity, mesh)| (entity, mesh.0)));
}

fn rendered_app() -> App {
    let mut app = app_with(RewindPlugin::default().length(TICK * 10));
    app.init_resource::<RenderWorld>().add_systems(Last, (make_twins, extract).chain());
    app.add_observer(despawn_twin);
    app
}

fn screen(app: &App) -> Vec<&'static str> {
    let render = app.world().resource::<RenderWorld>();
    let mut drawn: Vec<_> =
        render.twins.values().flatten().chain(render.retained.values()).copied().collect();
    drawn.sort();
    drawn
}

fn spawn_set(app: &mut App) -> [Entity; 3] {
    [
        app.spawn((Node("banner"), children![Node("text")])),
        app.spawn(PointLight("light")),
        app.spawn((Mesh3d("mesh"), NoCpuCulling)),
    ]
}

const SET: [&str; 4] = ["banner", "light", "mesh", "text"];

#[test]
fn what_is_not_yet_spawned_or_no_longer_there_leaves_the_screen() {
    for despawn in [PLAIN, OURS] {
        let mut app = rendered_app();
        app.run_to(2);
        let set = spawn_set(&mut app);
        app.run_to(4);
        set.into_iter().for_each(|entity| despawn(app.world_mut(), entity));
        app.run_to(6);
        for (tick, expected) in [(5, &[][..]), (3, &SET), (1, &[]), (4, &SET), (6, &[])] {
            app.seek(tick);
            assert_eq!(screen(&app), expected, "tick {tick}");
        }
        app.seek(1);
        app.resume();
        assert_eq!(app.world().resource::<RenderWorld>().twins.len(), 0);
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn a_hidden_entity_that_is_despawned_comes_back_drawn() {
    let mut app = rendered_app();
    let set = spawn_set(&mut app);
    app.run_to(2);
    for despawn in [OURS, PLAIN] {
        set.into_iter().for_each(|entity| despawn(app.world_mut(), entity));
        app.frames(2);
    }
    app.seek(1);
    assert_eq!(screen(&app), SET);
}

#[test]
fn a_light_that_is_hidden_as_it_is_spawned_leaves_no_twin() {
    let mut app = rendered_app();
    let light = app.spawn(());
    app.run_to(2);
    app.entity(light).insert(PointLight("light")).despawn_rewindable();
    app.run_to(20);
    assert_eq!(app.world().resource::<RenderWorld>().twins.len(), 0);
}

#[test]
fn a_node_that_returns_keeps_its_measure() {
    let mut app = rendered_app();
    app.run_to(2);
    let node = app.spawn((Node("label"), ContentSize));
    app.run_to(4);
    app.seek(1);
    app.cancel();
    let ticks = app.entity(node).get_change_ticks::<ContentSize>().unwrap();
    assert_eq!((screen(&app), ticks.changed), (vec!["label"], ticks.added));
}
