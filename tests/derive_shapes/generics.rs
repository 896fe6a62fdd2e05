use crate::travel::{assert_rebuilds, assert_rewinds};
use ::library::Rewind;
use ::std::convert::{From as _, Into as _};
use ::std::{assert_eq, boxed::Box, marker::PhantomData, option::Option, vec, vec::Vec};
use ::std::{cell, collections::HashMap, default, hash::RandomState, marker, ops, rc::Rc};

/// Has no trait at all.
struct Bare;

/// Is not `Clone`, and cannot be rebuilt.
#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
struct Pinned(u8, #[rewind(skip)] Bare);

/// Is not `Clone`.
#[derive(::library::Rewind)]
#[rewind(crate = ::library)]
struct Plain(u8);

#[::core::prelude::v1::test]
fn defaults_and_const_parameters() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Grid<T = u8, const N: usize = 2, const UNUSED: bool = true>([T; N]);
    let grid: Grid = Grid([0, 0]);
    assert_rebuilds(grid, |it, tick| it.0[1] = tick, |it| it.0);
}

#[::core::prelude::v1::test]
fn a_parameter_need_not_be_clone_or_rebuild() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Holder<T>(T, (T,), Box<T>, Rc<cell::RefCell<T>>);
    let new = || Pinned(0, Bare);
    assert_rewinds(
        Holder(new(), (new(),), Box::new(new()), Rc::new(cell::RefCell::new(new()))),
        |it, tick| {
            (it.0.0, it.1.0.0, it.2.0, it.3.borrow_mut().0) = (tick, tick + 1, tick + 2, tick + 3);
        },
        |it| (it.0.0, it.1.0.0, it.2.0, it.3.borrow().0),
    );
}

#[::core::prelude::v1::test]
fn every_form_of_where_clause() {
    trait Marker<X: ?marker::Sized> {}
    impl<X: ?marker::Sized> Marker<X> for u8 {}
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Bounded<'a, 'b: 'a, T: marker::Copy + 'a, F, U: ?marker::Sized>(
        T,
        #[rewind(skip)] F,
        #[rewind(skip)] &'a &'b U,
    )
    where
        'b: 'a,
        T: Marker<U> + Marker<Self> + Marker<&'b u8>,
        for<'c> &'c T: ops::Add<T>,
        F: for<'c> ops::Fn(&'c T) -> T,
        Vec<T>: default::Default,
        u8: marker::Copy,
        Self: marker::Sized;
    assert_rewinds(
        Bounded(0_u8, |n: &u8| n + 1, &"text"),
        |it, _| it.0 = (it.1)(&it.0),
        |it| (it.0, it.2.len()),
    );
}

trait Rules {
    type Piece;
    type Score;
}

impl Rules for Bare {
    type Piece = Plain;
    type Score = u8;
}

#[::core::prelude::v1::test]
fn associated_types_inside_containers() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Board<R: Rules> {
        pieces: Vec<Option<R::Piece>>,
        #[rewind(lerp)]
        score: <R as Rules>::Score,
    }
    assert_rebuilds(
        Board::<Bare> { pieces: vec![], score: 0 },
        |it, tick| {
            it.pieces.push(Option::Some(Plain(tick)));
            it.score = tick;
        },
        |it| (it.pieces.last().map(|piece| piece.as_ref().map(|piece| piece.0)), it.score),
    );
}

#[::core::prelude::v1::test]
fn an_associated_type_whose_bound_names_a_skipped_parameter() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Game<R: Rules<Piece = P>, P>(R::Score, #[rewind(skip)] Option<P>);
    assert_rebuilds(
        Game::<Bare, _>(0, Option::None),
        |it, tick| it.0 = tick,
        |it| (it.0, it.1.is_none()),
    );
}

#[::core::prelude::v1::test]
fn parameters_that_only_skipped_fields_use_stay_out_of_the_snapshot() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct View<'a, T, U, const N: usize> {
        value: T,
        #[rewind(skip)]
        borrowed: &'a [U; N],
    }
    let borrowed = &[Bare];
    let snapshot: ViewSnapshot<u8> = View { value: 7_u8, borrowed }.capture();
    assert_eq!(snapshot.value, 7);
    assert_rewinds(
        View { value: 0, borrowed },
        |it, tick| it.value = tick,
        |it| (it.value, it.borrowed.len()),
    );
}

#[::core::prelude::v1::test]
fn recorded_borrows() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Borrows<'a, 'b, T>(&'a mut u8, &'b mut T, &'b mut [u8], PhantomData<&'a ()>);
    assert_rewinds(
        Borrows(&mut 0, &mut Plain(0), &mut [0], PhantomData),
        |it, tick| (*it.0, it.1.0, it.2[0]) = (tick, tick + 1, tick + 2),
        |it| (*it.0, it.1.0, it.2[0]),
    );
}

#[::core::prelude::v1::test]
fn phantom_and_cloned_parameters_need_no_rewind() {
    #[derive(::core::clone::Clone)]
    struct Handle(u8);
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Id<T, H>(u8, PhantomData<fn() -> T>, #[rewind(clone)] Option<H>);
    assert_rebuilds(
        Id::<Bare, Handle>(0, PhantomData, Option::None),
        |it, tick| (it.0, it.2) = (tick, Option::Some(Handle(tick))),
        |it| (it.0, it.2.as_ref().map(|handle| handle.0)),
    );
}

#[::core::prelude::v1::test]
fn a_maps_key_and_hasher_may_be_parameters() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Table<K, V, S>(HashMap<K, V, S>, cell::Cell<K>);
    assert_rebuilds(
        Table::<u8, Plain, RandomState>(HashMap::new(), cell::Cell::new(0)),
        |it, tick| _ = (it.0.insert(tick % 3, Plain(tick)), it.1.replace(tick)),
        |it| (it.0.len(), it.0.get(&1).map(|plain| plain.0), it.1.get()),
    );
}

#[::core::prelude::v1::test]
fn a_generic_enum_rebuilds_its_variants() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Either<L, R, S> {
        Left(L, #[rewind(skip)] S),
        Right {
            #[rewind(lerp(degrees))]
            right: R,
        },
    }
    assert_rebuilds(
        Either::<Plain, u16, u8>::Left(Plain(0), 0),
        |it, tick| {
            *it = if tick % 3 == 0 {
                Either::Left(Plain(tick), 0)
            } else {
                Either::Right { right: tick.into() }
            };
        },
        |it| match it {
            Either::Left(left, skipped) => (left.0, u16::from(*skipped)),
            Either::Right { right } => (0, *right),
        },
    );
}

#[::core::prelude::v1::test]
fn bound_replaces_what_is_inferred() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Id<T>(u8, PhantomData<T>);
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, bound = "")]
    struct Quoted<T>(Vec<Id<T>>);
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library, bound(T: Rewind, U: marker::Sized))]
    struct Listed<T, U>(T, Quoted<U>);
    assert_rewinds(
        Listed::<u8, Bare>(0, Quoted(vec![])),
        |it, tick| it.1.0.push(Id(tick, PhantomData)),
        |it| it.1.0.last().map(|id| id.0),
    );
}

#[::core::prelude::v1::test]
fn the_last_field_may_be_unsized() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Row<T: ?marker::Sized>(u8, T);
    let row: &mut Row<[u8]> = &mut Row(0, [0, 0]);
    assert_rewinds(row, |it, tick| (it.0, it.1[1]) = (tick, 2 * tick), |it| (it.0, it.1[1]));
}
