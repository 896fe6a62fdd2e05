use crate::travel::assert_rebuilds;
use ::std::{assert_eq, vec, vec::Vec};

pub(crate) type Count = u8;

/// The derive and the names come from different places, and each fragment is an invisible group.
macro_rules! component {
    ($name:ident<$param:ident> { $(#[$attr:meta] $field:ident: $type:ty),* }, $step:expr, $start:expr) => {
        #[derive($crate::library::Rewind)]
        #[rewind(crate = $crate::library)]
        struct $name<$param> {
            $(#[$attr] $field: $type,)*
            count: $crate::origins::Count,
            #[rewind(quantize = $step * 2.0)]
            level: f32,
            sized: [u8; $start * 2],
            #[rewind(skip, default = $start * 2)]
            spare: u8,
        }
    };
}

component!(Made<T> { #[rewind(delta)] items: Vec<T>, #[rewind(lerp)] wide: [u64; 600] }, 0.25 + 0.25, 1 + 2);

#[::core::prelude::v1::test]
fn a_struct_made_by_a_macro() {
    use ::library::{Config, History, Time};
    use ::std::default::Default as _;
    let made =
        || Made { items: vec![], wide: [0; 600], count: 0, level: 0.0, sized: [0; 6], spare: 6 };
    assert_rebuilds(
        made(),
        |it, tick| (it.items, it.count) = (vec![tick], tick),
        |it| (it.items.first().copied(), it.count, it.spare),
    );
    let mut history = History::new(Config::default(), &Made { level: 0.8, ..made() });
    history.record(&made());
    let first = history.sample(Time::at_tick(0)).unwrap();
    assert_eq!((first.level.to_bits(), first.wide.capacity() >= 600), (1.0_f32.to_bits(), true));
}

#[::core::prelude::v1::test]
fn an_enum_whose_derive_is_passed_into_a_macro() {
    macro_rules! list_of {
        ($type:ty) => { Vec<$type> };
    }
    macro_rules! states {
        ($(#[$attr:meta])* $name:ident, $variant:ident) => {
            $(#[$attr])*
            enum $name {
                Start,
                $variant { value: list_of!(u8) },
            }
        };
    }
    states!(
        #[derive(::library::Rewind)]
        #[rewind(crate = ::library)]
        State,
        Later
    );
    assert_rebuilds(
        State::Start,
        |it, tick| *it = State::Later { value: vec![tick] },
        |it| if let State::Later { value } = it { value[0] } else { 0 },
    );
}

#[::core::prelude::v1::test]
fn types_constants_and_functions_that_are_local_to_a_function() {
    const LENGTH: usize = 2;
    fn never(_: &Outer) -> bool {
        false
    }
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Inner([u8; LENGTH]);
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, exempt_if = never)]
    struct Outer(Inner);
    assert_rebuilds(Outer(Inner([0; LENGTH])), |it, tick| it.0.0[1] = tick, |it| it.0.0);
}
