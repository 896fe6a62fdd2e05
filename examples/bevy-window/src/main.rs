//! A ball breaks a wall of bricks. Hold R to rewind.
//!
//! The game's systems know nothing of time travel, and call plain `despawn`.

use bevy::prelude::*;
use rewind::bevy_019::prelude::*;

const ARENA: Vec2 = Vec2::new(400.0, 300.0);
const BRICK: Vec2 = Vec2::new(72.0, 28.0);
const BACKGROUND: Color = Color::srgb(0.07, 0.08, 0.12);
const BACKGROUND_IN_THE_PAST: Color = Color::srgb(0.2, 0.13, 0.05);

#[derive(Component, Rewind)]
struct Velocity(#[rewind(delta)] Vec2);

#[derive(Component, Rewind)]
struct Lifetime(Timer);

#[derive(Component)]
struct Ball;

#[derive(Component)]
struct Brick;

#[derive(Component)]
struct ProgressBar;

fn main() -> AppExit {
    let window = Window {
        title: "Hold R to rewind".into(),
        resolution: (ARENA * 2.0).as_uvec2().into(),
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(RewindPlugin::default())
        .register_rewind::<Velocity>()
        .register_rewind::<Lifetime>()
        .insert_resource(ClearColor(BACKGROUND))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (fly, bounce, break_bricks, expire).chain())
        .add_systems(Update, (read_keys, show_playback))
        .run()
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(Camera2d);
    commands.spawn((
        ProgressBar,
        Sprite::from_color(Color::srgb(1.0, 0.7, 0.2), Vec2::new(ARENA.x * 2.0, 12.0)),
        Transform::from_xyz(0.0, -ARENA.y, 2.0).with_scale(Vec3::Y),
    ));
    commands.spawn((
        Rewindable,
        Ball,
        Mesh2d(meshes.add(Circle::new(10.0))),
        MeshMaterial2d(materials.add(Color::WHITE)),
        Transform::from_xyz(0.0, -100.0, 1.0),
        Velocity(Vec2::new(430.0, 610.0)),
    ));
    let stud = (Mesh2d(meshes.add(Circle::new(5.0))), MeshMaterial2d(materials.add(BACKGROUND)));
    for index in 0..60 {
        let cell = IVec2::new(index % 10, index / 10).as_vec2();
        let place = Vec2::new(-351.0, 60.0) + cell * (BRICK + 6.0);
        commands.spawn((
            Rewindable,
            Brick,
            Sprite::from_color(Color::hsl(cell.y * 50.0, 0.7, 0.6), BRICK),
            Transform::from_translation(place.extend(0.0)),
            children![(stud.clone(), Transform::from_xyz(0.0, 0.0, 0.5))],
        ));
    }
}

fn fly(time: Res<Time>, mut bodies: Query<(&mut Transform, &Velocity)>) {
    for (mut body, velocity) in &mut bodies {
        body.translation += velocity.0.extend(0.0) * time.delta_secs();
    }
}

fn bounce(ball: Single<(&Transform, &mut Velocity), With<Ball>>) {
    let (ball, mut velocity) = ball.into_inner();
    let place = ball.translation.truncate();
    velocity.0 = Vec2::select(place.abs().cmpgt(ARENA), velocity.0.copysign(-place), velocity.0);
}

fn break_bricks(
    mut commands: Commands,
    ball: Single<(&Transform, &mut Velocity), With<Ball>>,
    bricks: Query<(Entity, &Transform, &Sprite), With<Brick>>,
) {
    let (ball, mut velocity) = ball.into_inner();
    let is_hit = |at: &Transform| (at.translation - ball.translation).xy().abs().cmplt(BRICK * 0.6);
    let Some((brick, &place, sprite)) = bricks.iter().find(|(_, at, _)| is_hit(at).all()) else {
        return;
    };
    velocity.0.y = -velocity.0.y;
    commands.entity(brick).despawn();
    for shard in 0..12 {
        commands.spawn((
            Rewindable,
            Sprite::from_color(sprite.color, Vec2::splat(8.0)),
            place,
            Velocity(Vec2::from_angle(shard as f32 * 0.52) * 120.0),
            Lifetime(Timer::from_seconds(1.0, TimerMode::Once)),
        ));
    }
}

fn expire(mut commands: Commands, time: Res<Time>, mut shards: Query<(Entity, &mut Lifetime)>) {
    for (shard, mut lifetime) in &mut shards {
        if lifetime.0.tick(time.delta()).is_finished() {
            commands.entity(shard).despawn();
        }
    }
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut rewinder: ResMut<Rewinder>) {
    rewinder.hold(keys.pressed(KeyCode::KeyR));
}

fn show_playback(
    rewinder: Res<Rewinder>,
    mut background: ResMut<ClearColor>,
    mut bar: Single<&mut Transform, With<ProgressBar>>,
) {
    background.0 = if rewinder.is_live() { BACKGROUND } else { BACKGROUND_IN_THE_PAST };
    bar.scale.x = rewinder.status().progress();
}
