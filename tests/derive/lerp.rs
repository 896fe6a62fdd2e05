use crate::halfway;
use rewind::{Config, History, Lerp, Rewind, Span, Time};
use std::f32::consts::PI;

#[derive(Rewind)]
struct Body {
    #[rewind(lerp)]
    x: f32,
    held: f32,
}

fn body(at: f32) -> Body {
    Body { x: at, held: at }
}

#[test]
fn only_marked_fields_blend() {
    let middle = halfway(&body(0.0), &body(10.0));
    assert_eq!((middle.x, middle.held), (5.0, 0.0));
}

#[test]
fn the_ends_are_the_samples_themselves() {
    let (from, to) = (body(0.1).capture(), body(0.7).capture());
    for (t, expected) in [(0.0, 0.1), (1.0, 0.7)] {
        for end in [Body::interpolate(&from, &to, t), <Body as Lerp>::lerp(&from, &to, t)] {
            assert_eq!((end.x, end.held), (expected, expected));
        }
    }
}

#[test]
fn a_derived_type_follows_its_own_attributes_with_or_without_lerp() {
    #[derive(Rewind)]
    struct Pair(Body, #[rewind(lerp)] Body);
    let middle = halfway(&Pair(body(0.0), body(0.0)), &Pair(body(10.0), body(10.0)));
    assert_eq!([middle.0.x, middle.0.held, middle.1.x, middle.1.held], [5.0, 0.0, 5.0, 0.0]);
}

#[test]
fn lerp_reaches_through_what_holds_numbers() {
    type Numbers = ([f32; 2], u8);
    #[derive(Rewind)]
    struct Nest(#[rewind(lerp)] Vec<Option<Box<Numbers>>>);
    let nest = |x, n| Nest(vec![None, Some(Box::new(([x, -x], n)))]);
    assert_eq!(halfway(&nest(0.0, 0), &nest(4.0, 10)).0, nest(2.0, 5).0);
}

#[test]
fn angles_and_wraps_go_the_short_way() {
    const WIDTH: u32 = 800;
    #[derive(Rewind)]
    struct Ship {
        #[rewind(lerp(radians))]
        heading: f32,
        #[rewind(lerp(degrees))]
        turret: f32,
        #[rewind(lerp(wrap = WIDTH))]
        x: f32,
        #[rewind(lerp)]
        y: f32,
    }
    let middle = halfway(
        &Ship { heading: 3.1, turret: 1.0, x: 790.0, y: 790.0 },
        &Ship { heading: -3.1, turret: -303.0, x: 30.0, y: 30.0 },
    );
    assert!((middle.heading.abs() - PI).abs() < 1e-5, "{}", middle.heading);
    assert_eq!((middle.turret, middle.x, middle.y), (29.0, 10.0, 410.0));
}

#[derive(Rewind)]
struct Runner {
    #[rewind(lerp)]
    stamina: f32,
    limb: Body,
    #[rewind(lerp(max_jump = 5))]
    position: [f32; 2],
}

fn runner(position: [f32; 2], rest: f32) -> Runner {
    Runner { stamina: rest, limb: body(rest), position }
}

#[test]
fn no_field_blends_across_a_jump() {
    let start = runner([0.0, 0.0], 0.0);
    let walked = halfway(&start, &runner([3.0, 4.0], 8.0));
    assert_eq!((walked.position, walked.stamina, walked.limb.x), ([1.5, 2.0], 4.0, 4.0));
    let jumped = halfway(&start, &runner([4.0, 4.0], 8.0));
    assert_eq!((jumped.position, jumped.stamina, jumped.limb.x), ([0.0, 0.0], 0.0, 0.0));
}

#[test]
fn max_jump_is_per_tick() {
    let config = Config::default().interval(Span::ticks(4));
    let mut history = History::new(config, &runner([0.0; 2], 0.0));
    for x in [4.0, 8.0, 12.0, 16.0] {
        history.record(&runner([x, 0.0], 0.0));
    }
    assert_eq!(history.sample(Time::at_tick(1)).unwrap().position, [4.0, 0.0]);
}

#[test]
fn one_objects_jump_does_not_hold_its_siblings() {
    let at = |a, b| vec![runner([a, 0.0], 0.0), runner([b, 0.0], 0.0)];
    let middle = halfway(&at(0.0, 0.0), &at(100.0, 2.0));
    assert_eq!([middle[0].position[0], middle[1].position[0]], [0.0, 1.0]);
}

#[test]
fn a_jump_is_measured_the_short_way_round() {
    #[derive(Rewind)]
    struct Rock(#[rewind(lerp(wrap = 800.0, max_jump = 10.0))] f32);
    assert_eq!(halfway(&Rock(798.0), &Rock(6.0)).0, 2.0);
    assert_eq!(halfway(&Rock(798.0), &Rock(60.0)).0, 798.0);
}

#[test]
fn an_enum_blends_only_within_a_variant() {
    #[derive(Rewind)]
    enum Door {
        Opening(#[rewind(lerp)] f32),
        Closing(#[rewind(lerp)] f32),
    }
    let start = Door::Opening(0.0);
    assert!(matches!(halfway(&start, &Door::Opening(1.0)), DoorSnapshot::Opening(0.5)));
    assert!(matches!(halfway(&start, &Door::Closing(1.0)), DoorSnapshot::Opening(0.0)));
}
