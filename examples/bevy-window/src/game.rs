//! The rules: a cannon fires at a tower of crates, and the game is over when the statue falls.

use crate::scenery::{BALL_RADIUS, Models, SHIELD};
use avian3d::prelude::*;
use bevy::prelude::*;
use rewind::bevy_019::prelude::{Rewind, Rewindable};

const ROWS: u8 = 4;
const MUZZLE: Vec3 = Vec3::new(-12.0, 2.0, 0.0);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Playing,
    GameOver,
}

#[derive(Resource, Rewind)]
pub struct Cannon {
    reload: Timer,
    shots: u32,
}

#[derive(Component)]
struct Statue;

#[derive(Component)]
struct Shield;

pub fn plugin(app: &mut App) {
    let reload = Timer::from_seconds(1.5, TimerMode::Repeating);
    app.init_state::<Stage>()
        .insert_resource(Cannon { reload, shots: 0 })
        .add_systems(Startup, build_tower)
        .add_systems(FixedUpdate, (steer, fire, lose).run_if(in_state(Stage::Playing)))
        .add_systems(FixedUpdate, sweep_up)
        .add_systems(OnEnter(Stage::GameOver), raise_alarm);
}

fn build_tower(mut commands: Commands, models: Res<Models>) {
    for row in 0..ROWS {
        for column in 0..ROWS - row {
            let z = (f32::from(column) - f32::from(ROWS - row - 1) / 2.0) * 1.05;
            commands.spawn((
                Rewindable,
                RigidBody::Dynamic,
                Collider::cuboid(1.0, 1.0, 1.0),
                Transform::from_xyz(3.0, f32::from(row) + 0.5, z),
                models.crates[usize::from(row + column) % 2].clone(),
            ));
        }
    }
    commands.spawn((
        Rewindable,
        Statue,
        DespawnOnExit(Stage::Playing),
        RigidBody::Dynamic,
        Collider::cuboid(0.8, 1.2, 0.8),
        Transform::from_xyz(3.0, f32::from(ROWS) + 0.6, 0.0),
        WorldAssetRoot(models.statue.clone()),
    ));
    commands.spawn((
        Rewindable,
        Shield,
        RigidBody::Kinematic,
        Collider::from(SHIELD),
        Transform::from_xyz(-2.0, SHIELD.half_size.y, -3.0),
        models.shield.clone(),
    ));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut shield: Single<&mut LinearVelocity, With<Shield>>) {
    let is_held = |key| f32::from(keys.pressed(key));
    shield.z = (is_held(KeyCode::ArrowRight) - is_held(KeyCode::ArrowLeft)) * 6.0;
}

fn fire(mut commands: Commands, time: Res<Time>, mut cannon: ResMut<Cannon>, models: Res<Models>) {
    if cannon.reload.tick(time.delta()).just_finished() {
        let lane = (cannon.shots as f32 * 2.4).sin() * 1.8;
        cannon.shots += 1;
        commands.spawn((
            Rewindable,
            RigidBody::Dynamic,
            Collider::sphere(BALL_RADIUS),
            ColliderDensity(6.0),
            Transform::from_translation(MUZZLE.with_z(lane)),
            LinearVelocity(Vec3::new(18.0, 3.5, 0.0)),
            models.ball.clone(),
        ));
    }
}

fn lose(statue: Single<&Transform, With<Statue>>, mut stage: ResMut<NextState<Stage>>) {
    if statue.translation.y < 2.0 {
        stage.set(Stage::GameOver);
    }
}

fn sweep_up(mut commands: Commands, bodies: Query<(Entity, &Position)>) {
    for (fallen, _) in bodies.iter().filter(|(_, position)| position.y < -10.0) {
        commands.entity(fallen).despawn();
    }
}

fn raise_alarm(mut commands: Commands) {
    commands.spawn((
        Rewindable,
        PointLight { color: Color::srgb(1.0, 0.1, 0.05), intensity: 1.5e6, ..default() },
        Transform::from_xyz(2.0, 4.0, 2.0),
    ));
    commands.spawn((
        Rewindable,
        Node {
            width: percent(100),
            top: percent(8),
            padding: UiRect::all(px(12)),
            justify_content: JustifyContent::Center,
            ..default()
        },
        BackgroundColor(Color::srgb(0.55, 0.06, 0.06)),
        children![Text::new("GAME OVER. Hold R to rewind.")],
    ));
}
