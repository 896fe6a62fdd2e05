use crate::{history_of, rewound};
use rewind::{Rewind, Time};
use std::{cell::Cell, rc::Rc};

#[derive(Rewind, Debug, PartialEq)]
#[rewind(exempt_if = Self::is_green)]
struct Coin {
    #[rewind(key)]
    id: u8,
    x: u8,
    // Skipped, so that only the recorded answer can tell that a sample was exempt.
    #[rewind(skip)]
    green: bool,
}

impl Coin {
    fn is_green(&self) -> bool {
        self.green
    }
}

fn gold(id: u8, x: u8) -> Coin {
    Coin { id, x, green: false }
}

fn green(id: u8, x: u8) -> Coin {
    Coin { id, x, green: true }
}

#[test]
fn a_green_coin_stays_collected_while_the_gold_ones_come_back() {
    let then = vec![gold(1, 1), green(2, 2), gold(3, 3)];
    assert_eq!(rewound(&then, Vec::new()), [gold(1, 1), gold(3, 3)]);
}

#[test]
fn an_exempt_object_is_not_removed() {
    assert_eq!(rewound(&Vec::new(), vec![gold(1, 1), green(2, 2)]), [green(2, 2)]);
}

#[test]
fn an_object_that_is_or_was_exempt_is_not_changed() {
    assert_eq!(rewound(&gold(1, 0), gold(1, 9)).x, 0);
    assert_eq!(rewound(&gold(1, 0), green(1, 9)).x, 9);
    assert_eq!(rewound(&green(1, 0), gold(1, 9)).x, 9);
}

#[test]
fn each_sample_has_its_own_answer() {
    let mut coin = gold(1, 9);
    let mut history = history_of(&gold(1, 0), &[&green(1, 1), &gold(1, 2), &coin]);
    let mut x_at = |tick| {
        let _ = history.seek(Time::at_tick(tick), &mut coin);
        coin.x
    };
    assert_eq!([x_at(2), x_at(1), x_at(0)], [2, 2, 0]);
}

#[test]
fn an_enum_may_be_exempt_in_any_kind_of_variant() {
    #[derive(Rewind, Debug, PartialEq)]
    #[rewind(exempt_if = |door| matches!(door, Door::Welded | Door::Open(_, true) | Door::Ajar { gap: 0 }))]
    enum Door {
        Shut,
        Welded,
        Open(u8, #[rewind(skip)] bool),
        Ajar { gap: u8 },
    }
    use Door::{Ajar, Open, Shut, Welded};
    assert_eq!(rewound(&Shut, Open(1, false)), Shut);
    assert_eq!(rewound(&Open(1, false), Shut), Open(1, false));
    assert_eq!(rewound(&Ajar { gap: 1 }, Shut), Ajar { gap: 1 });
    assert_eq!(rewound(&Shut, Welded), Welded);
    for exempt in [Welded, Open(1, true), Ajar { gap: 0 }] {
        assert_eq!(rewound(&exempt, Shut), Shut);
    }
}

#[test]
fn an_exempt_holder_does_not_keep_a_shared_cell_from_rewinding() {
    #[derive(Rewind)]
    #[rewind(exempt_if = |_| true)]
    struct Sign(Rc<Cell<u8>>);
    let score = Rc::new(Cell::new(1));
    let mut game = (Sign(score.clone()), score.clone());
    let mut history = history_of(&game, &[]);
    score.set(2);
    history.record(&game);
    let _ = history.seek(Time::at_tick(0), &mut game);
    assert_eq!(score.get(), 1);
}
