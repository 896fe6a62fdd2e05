//! The models, the ground, the sun and the camera.

use avian3d::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

pub const BALL_RADIUS: f32 = 0.5;
pub const SHIELD: Cuboid = Cuboid::new(0.4, 3.0, 1.8);
const GROUND: Cuboid = Cuboid::new(18.0, 1.0, 11.0);

type Model = (Mesh3d, MeshMaterial3d<StandardMaterial>);

#[derive(Resource)]
pub struct Models {
    pub ball: Model,
    pub crates: [Model; 2],
    pub shield: Model,
    /// A scene, as a glTF file would give.
    pub statue: Handle<WorldAsset>,
    ground: Model,
}

impl FromWorld for Models {
    fn from_world(world: &mut World) -> Self {
        let assets = world.resource::<AssetServer>();
        let model = |mesh: Mesh, color: Color| -> Model {
            (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(color.into())))
        };
        let gold = Color::srgb(1.0, 0.8, 0.2);
        let mut statue = World::new();
        statue.spawn(model(Cone::new(0.4, 1.2).into(), gold));
        statue.spawn((model(Sphere::new(0.25).into(), gold), Transform::from_xyz(0.0, 0.5, 0.0)));
        // A second copy of the scene would show, as a thicker bubble.
        let bubble = model(Sphere::new(0.9).into(), Color::srgba(0.7, 0.9, 1.0, 0.2));
        statue.spawn((bubble, NotShadowCaster));
        Self {
            ball: model(Sphere::new(BALL_RADIUS).into(), Color::srgb(0.15, 0.15, 0.18)),
            crates: [Color::srgb(0.8, 0.55, 0.3), Color::srgb(0.65, 0.42, 0.22)]
                .map(|color| model(Cuboid::default().into(), color)),
            shield: model(SHIELD.into(), Color::srgb(0.25, 0.5, 0.9)),
            statue: assets.add(WorldAsset::new(statue)),
            ground: model(GROUND.into(), Color::srgb(0.42, 0.5, 0.45)),
        }
    }
}

pub fn plugin(app: &mut App) {
    // A scene is spawned through reflection.
    app.register_type::<(Model, NotShadowCaster, Transform, GlobalTransform, TransformTreeChanged)>()
        .init_resource::<Models>()
        .insert_resource(ClearColor(Color::srgb(0.07, 0.08, 0.12)))
        .add_systems(Startup, set_up);
}

fn set_up(mut commands: Commands, models: Res<Models>) {
    commands.spawn((
        RigidBody::Static,
        Collider::from(GROUND),
        Transform::from_xyz(3.0, -GROUND.half_size.y, 0.0),
        models.ground.clone(),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 4_500.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-3.0, 5.0, 1.5).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        // The default needs tables that this build leaves out.
        Tonemapping::None,
        Transform::from_xyz(-6.5, 5.5, 6.0).looking_at(Vec3::new(3.0, 2.0, 0.0), Vec3::Y),
    ));
}
