use crate::travel::assert_rebuilds;
use ::std::option::Option::{self, None, Some};
use ::std::{boxed::Box, cell::RefCell, fmt::Debug, format, mem, rc::Rc, rc::Weak, string::String};
use ::std::{vec, vec::Vec};

fn text(value: &impl Debug) -> String {
    format!("{value:?}")
}

#[::core::prelude::v1::test]
fn through_a_vec_of_self() {
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Bone<T> {
        #[rewind(lerp)]
        angle: T,
        children: Vec<Self>,
    }
    let grow = |it: &mut Bone<u8>, angle| {
        let child = mem::replace(it, Bone { angle, children: vec![] });
        it.children = vec![child, Bone { angle: 99, children: vec![] }];
    };
    assert_rebuilds(Bone { angle: 0, children: vec![] }, grow, text);
}

#[::core::prelude::v1::test]
fn through_boxes_in_an_array() {
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Tree(u8, [Option<Box<Self>>; Self::WAYS]);
    impl Tree {
        const WAYS: usize = 2;
    }
    let grow = |it: &mut Tree, tick| {
        let below = mem::replace(it, Tree(tick, [None, None]));
        it.1[1] = Some(Box::new(below));
    };
    assert_rebuilds(Tree(0, [None, None]), grow, text);
}

#[::core::prelude::v1::test]
fn through_collections_inside_wrappers() {
    #[derive(Debug, ::core::default::Default, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Knot((u8, Vec<Self>), RefCell<Vec<Self>>, Box<Option<Self>>, Rc<[Vec<Self>; 1]>);
    let new = <Knot as ::core::default::Default>::default;
    let grow = |it: &mut Knot, tick| {
        it.0 = (tick, vec![new()]);
        it.1.borrow_mut().push(new());
        *it.2 = Some(new());
    };
    assert_rebuilds(new(), grow, text);
}

#[::core::prelude::v1::test]
fn through_an_enums_own_variants() {
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Expr<T> {
        Leaf(T),
        Add(Box<Self>, Box<Self>),
    }
    let grow = |it: &mut Expr<u8>, tick| {
        *it = Expr::Add(Box::new(mem::replace(it, Expr::Leaf(0))), Box::new(Expr::Leaf(tick)));
    };
    assert_rebuilds(Expr::Leaf(0), grow, text);
}

#[::core::prelude::v1::test]
fn through_one_another() {
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Room<T>(T, Vec<Exit<T>>);
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    enum Exit<T> {
        Blocked,
        To(Box<Room<T>>),
    }
    let grow = |it: &mut Room<u8>, tick| {
        let behind = mem::replace(it, Room(tick, vec![Exit::Blocked]));
        it.1.push(Exit::To(Box::new(behind)));
    };
    assert_rebuilds(Room(0, vec![]), grow, text);
}

#[::core::prelude::v1::test]
fn with_a_parameter_that_only_a_skipped_field_uses() {
    #[derive(Debug, ::core::default::Default)]
    struct Cache;
    #[derive(Debug, ::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Node<C>(#[rewind(skip)] C, Vec<Self>);
    assert_rebuilds(Node(Cache, vec![]), |it, _| it.1.push(Node(Cache, vec![])), text);
}

#[::core::prelude::v1::test]
fn through_shared_pointers() {
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Node<T>(T, Weak<RefCell<Self>>, Vec<Rc<RefCell<Self>>>);
    let new = |value, parent| Rc::new(RefCell::new(Node(value, parent, vec![])));
    crate::travel::assert_rewinds(
        new(0, Weak::new()),
        |root, tick| root.borrow_mut().2.push(new(tick, Rc::downgrade(root))),
        |root| {
            root.borrow()
                .2
                .last()
                .map(|child| (child.borrow().0, child.borrow().1.as_ptr() == Rc::as_ptr(root)))
        },
    );
}

#[::core::prelude::v1::test]
fn through_an_alias_and_its_own_snapshot() {
    type Link = Option<Box<Level>>;
    #[derive(::library::Rewind)]
    #[rewind(crate = ::library)]
    struct Level(u8, Link, #[rewind(clone)] Option<Box<LevelSnapshot>>);
    let descend = |it: &mut Level, tick| {
        let checkpoint = Box::new(::library::Rewind::capture(&Level(tick, None, None)));
        let above = mem::replace(it, Level(tick, None, Some(checkpoint)));
        it.1 = Some(Box::new(above));
    };
    let view = |it: &Level| (it.0, it.1.as_ref().map(|it| it.0), it.2.as_ref().map(|it| it.0));
    assert_rebuilds(Level(0, None, None), descend, view);
}
