use crate::rewound;
use rewind::Rewind;

#[derive(Rewind, Default)]
#[rewind(after_restore = Self::refresh, exempt_if = |square| square.side == 99)]
struct Square {
    side: u32,
    #[rewind(skip)]
    area: u32,
    #[rewind(skip)]
    refreshes: u8,
}

impl Square {
    fn new(side: u32) -> Self {
        Self { side, ..Self::default() }
    }

    fn refresh(&mut self) {
        self.area = self.side * self.side;
        self.refreshes += 1;
    }
}

#[test]
fn it_runs_once_after_a_restore_or_a_rebuild() {
    for now in [Some(Square::new(5)), None] {
        let square = rewound(&Some(Square::new(3)), now).unwrap();
        assert_eq!((square.area, square.refreshes), (9, 1));
    }
}

#[test]
fn it_does_not_run_on_an_exempt_object() {
    assert_eq!(rewound(&Square::new(3), Square::new(99)).refreshes, 0);
}

#[test]
fn a_field_is_refreshed_before_its_owner() {
    #[derive(Rewind)]
    #[rewind(after_restore = |floor| floor.1 = floor.0.area)]
    struct Floor(Square, #[rewind(skip)] u32);
    assert_eq!(rewound(&Floor(Square::new(3), 0), Floor(Square::new(5), 0)).1, 9);
}

#[test]
fn it_runs_once_whether_or_not_the_variant_changes() {
    #[derive(Rewind, Debug, PartialEq)]
    #[rewind(after_restore = count)]
    enum Lamp {
        Off,
        On(#[rewind(skip)] u8),
    }
    fn count(lamp: &mut Lamp) {
        if let Lamp::On(runs) = lamp {
            *runs += 1;
        }
    }
    assert_eq!(rewound(&Lamp::On(0), Lamp::On(0)), Lamp::On(1));
    assert_eq!(rewound(&Lamp::On(0), Lamp::Off), Lamp::On(1));
}
