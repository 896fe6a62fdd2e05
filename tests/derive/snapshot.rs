use rewind::Rewind;

#[derive(Rewind)]
enum Pose {
    Idle,
    Jumping,
}

mod game {
    #[derive(rewind::Rewind)]
    #[rewind(snapshot(name = Ghost, derive(Clone, Debug, PartialEq)))]
    pub struct Player<T> {
        pub position: [f32; 2],
        pub items: Vec<T>,
    }
}

#[derive(Rewind)]
#[rewind(snapshot(derive(Debug)), snapshot(derive(PartialEq)))]
struct Item(String);

#[test]
fn it_has_the_name_and_the_derives_that_were_asked_for() {
    let ghost: game::Ghost<u8> = game::Player { position: [1.0, 2.0], items: vec![3] }.capture();
    assert_eq!(format!("{ghost:?}"), "Ghost { position: [1.0, 2.0], items: [3] }");
    assert_eq!(ghost, game::Ghost { position: [1.0, 2.0], items: vec![3] });
    assert_ne!(Item("key".into()).capture(), Item("map".into()).capture());
}

#[test]
fn a_fieldless_enums_snapshot_compares_with_the_enum() {
    let snapshot = Pose::Jumping.capture();
    assert!(snapshot == Pose::Jumping && snapshot != Pose::Idle);
    assert!(Pose::Jumping == snapshot && Pose::Idle != snapshot);
    assert_eq!([snapshot; 2], [PoseSnapshot::Jumping; 2]);
}

#[test]
fn clone_from_reuses_what_the_fields_have_allocated() {
    #[derive(Rewind)]
    enum Hand {
        Empty,
        Holding(Item),
    }
    let holding = |name: &str| Hand::Holding(Item(name.into())).capture();
    let text = |hand: &HandSnapshot| match hand {
        HandSnapshot::Holding(item) => Some((item.0.clone(), item.0.as_ptr())),
        HandSnapshot::Empty => None,
    };
    let mut hand = holding("a long sword");
    let (_, buffer) = text(&hand).unwrap();
    hand.clone_from(&holding("a key"));
    assert_eq!(text(&hand), Some(("a key".into(), buffer)));
    hand.clone_from(&Hand::Empty.capture());
    assert_eq!(text(&hand), None);
}

#[test]
fn its_heap_is_that_of_its_fields() {
    #[derive(Rewind)]
    struct Bag(Item, u64, Item);
    let bag = Bag(Item("x".repeat(100)), 0, Item("x".repeat(20))).capture();
    assert_eq!(Bag::heap_bytes(&bag), bag.0.0.capacity() + bag.2.0.capacity());
    assert!(Bag::heap_bytes(&bag) >= 120);
}
