use crate::{rewound, travel::assert_rewinds};
use rewind::Rewind;

/// Has none of the traits that recording could use.
struct Sound(&'static str);

#[derive(Rewind)]
struct Enemy {
    health: u8,
    #[rewind(skip)]
    frames_drawn: u32,
    #[rewind(skip, default = Sound(Self::SILENCE))]
    cry: Sound,
}

impl Enemy {
    const SILENCE: &str = "silence";

    fn new(health: u8, frames_drawn: u32, cry: &'static str) -> Self {
        Self { health, frames_drawn, cry: Sound(cry) }
    }

    fn view(&self) -> (u8, u32, &str) {
        (self.health, self.frames_drawn, self.cry.0)
    }
}

#[test]
fn a_skipped_field_is_never_overwritten() {
    let enemy = rewound(&Enemy::new(9, 1, "growl"), Enemy::new(2, 50, "whine"));
    assert_eq!(enemy.view(), (9, 50, "whine"));
}

#[test]
fn a_rebuilt_object_starts_with_defaults() {
    let enemies = rewound(&vec![Enemy::new(9, 1, "growl")], Vec::new());
    assert_eq!(enemies[0].view(), (9, 0, "silence"));
}

#[test]
fn a_struct_that_cannot_be_rebuilt_is_fine_as_a_root_or_a_field() {
    #[derive(Rewind)]
    struct Player(u8, #[rewind(skip)] Sound);
    #[derive(Rewind)]
    struct Game(Player, Box<[Player; 1]>);
    let player = || Player(0, Sound("jump"));
    assert_rewinds(
        Game(player(), Box::new([player()])),
        |game, tick| (game.0.0, game.1[0].0) = (tick, 2 * tick),
        |game| (game.0.0, game.1[0].0, game.0.1.0),
    );
}

#[test]
fn an_enum_keeps_skipped_fields_until_its_variant_changes() {
    #[derive(Rewind, Debug, PartialEq)]
    enum State {
        Idle,
        Walking(#[rewind(skip, default = 7)] u8, u8),
    }
    assert_eq!(rewound(&State::Walking(1, 1), State::Walking(2, 2)), State::Walking(2, 1));
    assert_eq!(rewound(&State::Walking(1, 1), State::Idle), State::Walking(7, 1));
}

#[test]
fn a_partial_eq_that_ignores_fields_hides_no_change() {
    #[derive(Rewind)]
    struct Careless(u8);
    impl PartialEq for Careless {
        fn eq(&self, _: &Self) -> bool {
            true
        }
    }
    assert_rewinds(Careless(0), |it, tick| it.0 = tick, |it| it.0);
}
