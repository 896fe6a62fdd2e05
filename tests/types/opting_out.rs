use crate::support::{between, start};
use rewind::{Rewind, Time};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

#[derive(Rewind, Debug, PartialEq)]
#[rewind(exempt_if = Coin::is_green)]
struct Coin {
    #[rewind(key)]
    id: u8,
    green: bool,
    spin: u8,
}

impl Coin {
    fn is_green(&self) -> bool {
        self.green
    }
}

fn gold(id: u8, spin: u8) -> Coin {
    Coin { id, green: false, spin }
}

fn green(id: u8, spin: u8) -> Coin {
    Coin { id, green: true, spin }
}

fn rewound<T: Rewind>(past: T, present: T) -> T {
    between(past, present, 0.0)
}

#[test]
fn a_skipped_field_is_left_alone() {
    #[derive(Rewind)]
    struct Player(u8, #[rewind(skip)] u8);

    let player = rewound(Player(1, 1), Player(2, 2));
    assert_eq!((player.0, player.1), (1, 2));
}

#[test]
fn an_object_that_is_never_recorded_needs_no_impl() {
    struct Camera(u8);
    #[derive(Rewind)]
    struct Game(u8, #[rewind(skip)] Camera);

    let game = rewound(Game(1, Camera(1)), Game(2, Camera(2)));
    assert_eq!((game.0, game.1.0), (1, 2));
}

/// Coins 1 and 2 were collected, 3 and 4 have turned, and 5 and 6 are new.
fn exempt_coins_stay_as_they_are<Coins: Rewind + FromIterator<Item>, Item>(
    wrap: fn(Coin) -> Item,
    read: fn(Coins) -> Vec<Coin>,
) {
    let past = [gold(1, 0), green(2, 0), gold(3, 0), green(4, 0)].map(wrap);
    let present = [gold(3, 9), green(4, 9), gold(5, 9), green(6, 9)].map(wrap);
    let mut coins = read(rewound(Coins::from_iter(past), Coins::from_iter(present)));
    coins.sort_by_key(|coin| coin.id);
    assert_eq!(coins, [gold(1, 0), gold(3, 0), green(4, 9), green(6, 9)]);
}

#[test]
fn an_exempt_object_is_not_changed_removed_or_brought_back() {
    exempt_coins_stay_as_they_are::<Vec<_>, _>(|coin| coin, |coins| coins);
    exempt_coins_stay_as_they_are::<VecDeque<_>, _>(Box::new, |coins| {
        coins.into_iter().map(|coin| *coin).collect()
    });
    exempt_coins_stay_as_they_are::<Vec<_>, _>(RefCell::new, |coins| {
        coins.into_iter().map(RefCell::into_inner).collect()
    });
    exempt_coins_stay_as_they_are::<BTreeMap<_, _>, _>(
        |coin| (coin.id, coin),
        |coins| coins.into_values().collect(),
    );
}

#[test]
fn an_option_and_a_result_honour_exemption() {
    assert_eq!(rewound(Some(gold(1, 0)), None), Some(gold(1, 0)));
    assert_eq!(rewound(None, Some(gold(1, 9))), None);
    assert_eq!(rewound(Some(green(1, 0)), None), None);
    assert_eq!(rewound(None, Some(green(1, 9))), Some(green(1, 9)));
    assert_eq!(rewound(Some(gold(1, 0)), Some(green(1, 9))), Some(green(1, 9)));
    assert_eq!(rewound(Ok(green(1, 0)), Err(7_u8)), Err(7));
    assert_eq!(rewound(Err(7_u8), Ok(green(1, 9))), Ok(green(1, 9)));
}

#[test]
fn exemption_reaches_through_a_shared_cell() {
    let all = [gold(1, 0), green(2, 0), green(3, 0)].map(|coin| Rc::new(RefCell::new(coin)));
    // The first field records the contents, so the list has only the handles to go by.
    let mut game = (all.clone(), all[..2].to_vec());
    let mut history = start(&game);
    all.iter().for_each(|coin| coin.borrow_mut().spin = 9);
    game.1 = vec![all[2].clone()];
    history.record(&game);
    history.seek(Time::ZERO, &mut game);
    let mut coins: Vec<_> = game.1.iter().map(|c| (c.borrow().id, c.borrow().spin)).collect();
    coins.sort_unstable();
    assert_eq!(coins, [(1, 0), (3, 9)]);
}

#[test]
fn a_cell_that_an_exempt_object_shares_still_rewinds() {
    #[derive(Rewind)]
    #[rewind(exempt_if = always)]
    struct Hud(Rc<Cell<u8>>);

    fn always(_: &Hud) -> bool {
        true
    }

    let score = Rc::new(Cell::new(1));
    let mut game = (Hud(score.clone()), score);
    let mut history = start(&game);
    for score in [2, 3] {
        game.1.set(score);
        history.record(&game);
    }
    for (tick, score) in [(0, 1), (1, 2)] {
        history.seek(Time::at_tick(tick), &mut game);
        assert_eq!(game.1.get(), score);
    }
}
