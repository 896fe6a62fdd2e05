//! A whole game that knows nothing of rewinding, and all that it takes to add it.

use super::*;
use bevy_state::{app::StatesPlugin, prelude::*};

/// Written as Bevy's examples are: logic in `Update`, states, `DespawnOnExit` and plain despawns.
mod game {
    use super::*;

    #[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Round {
        #[default]
        Playing,
        Lost,
    }

    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    pub struct Logic;

    #[derive(Component)]
    pub struct Ball;

    #[derive(Component)]
    pub struct Paddle;

    #[derive(Component)]
    pub struct Brick;

    #[derive(Component, Clone)]
    pub struct Velocity(Vec3);

    #[derive(Component, Clone)]
    pub struct Spark(Timer);

    #[derive(Resource, Clone, Default)]
    pub struct Score(pub u32);

    /// Whether the player keeps the paddle under the ball.
    #[derive(Resource)]
    pub struct Attentive(pub bool);

    /// Whether the rewind key is down.
    #[derive(Resource)]
    pub struct RewindKey(pub bool);

    #[derive(Message)]
    struct Smashed(Vec3);

    pub fn plugin(app: &mut App) {
        let logic = (steer, fly, bounce, smash, reward, fade).chain().in_set(Logic);
        app.init_state::<Round>()
            .init_resource::<Score>()
            .add_message::<Smashed>()
            .add_systems(OnEnter(Round::Playing), set_up)
            .add_systems(OnEnter(Round::Lost), show_banner)
            .add_systems(Update, logic.run_if(in_state(Round::Playing)));
    }

    fn thing(name: &str, x: f32, y: f32) -> impl Bundle + use<> {
        (sprite(name), Transform::from_xyz(x, y, 0.0), DespawnOnExit(Round::Playing))
    }

    fn set_up(mut commands: Commands) {
        commands.spawn(thing("walls", 0.0, 0.0));
        commands.spawn((Paddle, thing("paddle", 0.0, 0.0), children![sprite("glow")]));
        commands.spawn((Ball, thing("ball", 0.0, 20.0), Velocity(Vec3::new(170.0, 400.0, 0.0))));
        for index in 0..16 {
            let (x, y) = ((index % 8) as f32 * 25.0 - 87.5, (index / 8) as f32 * 25.0 + 100.0);
            commands.spawn((Brick, thing("brick", x, y)));
        }
    }

    fn show_banner(mut commands: Commands) {
        commands.spawn((sprite("banner"), DespawnOnExit(Round::Lost), children![sprite("text")]));
    }

    fn steer(
        attentive: Res<Attentive>,
        ball: Single<&Transform, (With<Ball>, Without<Paddle>)>,
        mut paddle: Single<&mut Transform, With<Paddle>>,
    ) {
        paddle.translation.x = if attentive.0 { ball.translation.x } else { 200.0 };
    }

    fn fly(time: Res<Time>, bodies: Query<(&mut Transform, &Velocity)>) {
        for (mut body, velocity) in bodies {
            body.translation += velocity.0 * time.delta_secs();
        }
    }

    fn bounce(
        ball: Single<(&Transform, &mut Velocity), With<Ball>>,
        paddle: Single<&Transform, With<Paddle>>,
        mut next: ResMut<NextState<Round>>,
    ) {
        let (ball, mut velocity) = ball.into_inner();
        let Vec3 { x, y, .. } = ball.translation;
        if x.abs() > 100.0 {
            velocity.0.x = velocity.0.x.copysign(-x);
        }
        if y > 150.0 || y < 0.0 && (x - paddle.translation.x).abs() < 30.0 {
            velocity.0.y = velocity.0.y.copysign(-y);
        } else if y < -30.0 {
            next.set(Round::Lost);
        }
    }

    fn smash(
        ball: Single<(&Transform, &mut Velocity), With<Ball>>,
        bricks: Query<(Entity, &Transform), With<Brick>>,
        mut smashed: MessageWriter<Smashed>,
        mut commands: Commands,
    ) {
        let (ball, mut velocity) = ball.into_inner();
        for (entity, brick) in bricks {
            if brick.translation.distance(ball.translation) < 12.0 {
                commands.entity(entity).despawn();
                smashed.write(Smashed(brick.translation));
                velocity.0.y *= -1.0;
            }
        }
    }

    fn reward(
        mut smashed: MessageReader<Smashed>,
        mut score: ResMut<Score>,
        mut commands: Commands,
    ) {
        for Smashed(place) in smashed.read() {
            score.0 += 1;
            let spark = Spark(Timer::from_seconds(0.3, TimerMode::Once));
            commands.spawn((spark, thing("spark", place.x, place.y), Velocity(Vec3::NEG_Y * 50.0)));
        }
    }

    fn fade(time: Res<Time>, sparks: Query<(Entity, &mut Spark)>, mut commands: Commands) {
        for (entity, mut spark) in sparks {
            if spark.0.tick(time.delta()).is_finished() {
                commands.entity(entity).despawn();
            }
        }
    }
}

use game::*;

/// Everything that is added to the game.
fn rewind_plugin(app: &mut App) {
    app.add_plugins(RewindPlugin::default().every_frame())
        .register_rewind_state::<Round>()
        .register_rewind_cloned::<Velocity>()
        .register_rewind_cloned::<Spark>()
        .register_rewind_cloned::<Score>()
        .register_required_components::<Velocity, Rewindable>()
        .register_required_components::<Paddle, Rewindable>()
        .register_required_components::<Brick, Rewindable>()
        .configure_sets(Update, Logic.run_if(is_live))
        .add_systems(Update, |key: Res<RewindKey>, mut time: ResMut<Rewinder>| time.hold(key.0));
}

#[derive(Debug, PartialEq)]
struct Picture {
    round: Round,
    score: u32,
    things: Vec<(String, Option<[u32; 3]>)>,
}

fn picture(app: &mut App) -> Picture {
    let mut things = app.world_mut().query::<(&Sprite, Option<&Transform>)>();
    let place = |it: &Transform| it.translation.to_array().map(f32::to_bits);
    let things = things.iter(app.world()).map(|(sprite, at)| (sprite.0.clone(), at.map(place)));
    let mut things: Vec<_> = things.collect();
    things.sort();
    let round = **app.world().resource::<State<Round>>();
    Picture { round, score: app.world().resource::<Score>().0, things }
}

fn film(app: &mut App, frames: usize) -> Vec<Picture> {
    let shoot = |_| {
        app.update();
        picture(app)
    };
    (0..frames).map(shoot).collect()
}

fn breakout() -> App {
    crate::warnings::take();
    let mut app = App::new();
    app.add_plugins((TimePlugin, TransformPlugin, StatesPlugin, game::plugin))
        // A frame is one and a quarter ticks.
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK * 5 / 4))
        .insert_resource(Attentive(true))
        .insert_resource(RewindKey(false));
    app
}

#[test]
fn a_lost_round_is_undone_frame_by_frame_and_then_played_as_if_never_lost() {
    let flawless = film(&mut breakout(), 200);
    assert!(flawless[199].score > flawless[80].score && flawless[80].score > 1);

    let mut app = breakout();
    let mut played = film(app.add_plugins(rewind_plugin), 100);
    assert_eq!(played, flawless[..100]);
    for _ in 0..3 {
        played.extend(film(app.insert_resource(Attentive(false)), 60));
        assert_eq!(
            (played[159].round, app.sprites()),
            (Round::Lost, vec!["banner".into(), "text".into()])
        );

        // A key is obeyed in the frame after the one that reads it.
        played.extend(film(app.insert_resource(RewindKey(true)), 1));
        let mut rewound = film(&mut app, 99);
        rewound.extend(film(app.insert_resource(RewindKey(false)), 1));
        rewound.reverse();
        assert_eq!(rewound, played[60..160]);

        played.truncate(61);
        played.extend(film(app.insert_resource(Attentive(true)), 39));
        assert_eq!(played, flawless[..100]);
    }
    assert_eq!(film(&mut app, 100), flawless[100..]);
    assert_eq!(crate::warnings::take(), [""; 0]);
}
