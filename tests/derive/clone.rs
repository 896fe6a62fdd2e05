use crate::{halfway, rewound, travel::assert_rebuilds};
use rewind::{Config, History, Rewind};
use std::{cell::Cell, rc::Rc};

/// Counts its live copies through the `Rc`.
#[derive(Clone, Debug, PartialEq)]
struct Texture(Rc<u8>);

#[test]
fn a_cloned_field_comes_back_with_a_removed_object() {
    #[derive(Rewind)]
    struct Sprite(#[rewind(clone)] Texture, #[rewind(clone, delta)] Texture);
    let texture = |id| Texture(Rc::new(id));
    assert_rebuilds(
        Sprite(texture(0), texture(0)),
        |sprite, tick| *sprite = Sprite(texture(tick), texture(tick / 4)),
        |sprite| (sprite.0.clone(), sprite.1.clone()),
    );
}

#[test]
fn with_delta_an_equal_value_is_not_stored_again() {
    #[derive(Rewind)]
    struct Always(#[rewind(clone)] Texture);
    #[derive(Rewind)]
    struct OnChange(#[rewind(clone, delta)] Texture);
    #[derive(Rewind, Clone, PartialEq)]
    #[rewind(clone, delta)]
    struct Whole(Texture);

    fn copies<T: Rewind>(wrap: fn(Texture) -> T) -> usize {
        let counter = Rc::new(0);
        let value = wrap(Texture(counter.clone()));
        let mut history = History::new(Config::default(), &value);
        (0..500).for_each(|_| history.record(&value));
        Rc::strong_count(&counter)
    }
    let counts = [copies(Always), copies(OnChange), copies(Whole)];
    assert!(counts[0] > 500 && counts[1] < 25 && counts[2] < 25, "{counts:?}");
}

#[derive(Rewind, Clone, Debug, PartialEq)]
#[rewind(clone)]
enum Brush<T> {
    None,
    Textured(T, f32),
}

#[test]
fn a_cloned_type_is_its_own_snapshot_and_holds_between_samples() {
    let brush = |size| Brush::Textured(Texture(Rc::new(1)), size);
    assert_eq!(halfway(&brush(0.0), &brush(1.0)), brush(0.0));
    assert_rebuilds(Brush::None, |it, tick| *it = brush(tick.into()), Clone::clone);
}

#[test]
fn a_cloned_handle_rewinds_nothing_behind_it() {
    #[derive(Rewind)]
    struct Shared(#[rewind(clone)] Rc<Cell<u8>>);
    let cell = Rc::new(Cell::new(1));
    let then = Shared(cell.clone()).capture();
    cell.set(2);
    let mut now = Shared(cell);
    now.restore(&then);
    assert_eq!(now.0.get(), 2);
}

#[test]
fn a_cloned_type_may_have_a_key_an_exemption_and_a_hook() {
    #[derive(Rewind, Clone, Debug, PartialEq)]
    #[rewind(clone, exempt_if = |coin| coin.0 >= 100, after_restore = |coin| coin.1 += 10)]
    struct Coin(#[rewind(key)] u32, u8);
    let coins = rewound(&vec![Coin(100, 0), Coin(1, 0), Coin(2, 0)], vec![Coin(2, 5)]);
    assert_eq!(coins, [Coin(1, 10), Coin(2, 10)]);
}
