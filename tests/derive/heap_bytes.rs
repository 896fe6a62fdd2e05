use crate::history_of;
use rewind::{Config, History, Replay, Rewind, Span};

#[derive(Rewind)]
struct Level<T> {
    #[rewind(clone, heap_bytes = Vec::len)]
    mesh: Vec<u8>,
    #[rewind(clone, delta, heap_bytes = Self::bytes)]
    items: Box<[T]>,
}

impl<T> Level<T> {
    #[expect(clippy::borrowed_box, reason = "it is given the field")]
    fn bytes(items: &Box<[T]>) -> usize {
        size_of_val::<[T]>(items)
    }
}

#[derive(Rewind, Clone)]
#[rewind(clone, heap_bytes = |script| script.0.len())]
struct Script(String);

#[derive(Rewind)]
enum Stage {
    Menu,
    Playing(#[rewind(clone, heap_bytes = |_| 500)] Box<[u8; 500]>, Script),
}

#[test]
fn a_stated_heap_is_counted_for_each_version_that_is_kept() {
    let bytes = |mesh, items| {
        let level = Level { mesh: vec![0; mesh], items: vec![0_u32; items].into() };
        assert_eq!(Level::<u32>::heap_bytes(&level.capture()), mesh + 4 * items);
        history_of(&level, &[&level; 99]).bytes()
    };
    // A working copy or two are counted as well.
    assert!((100_000..=102_000).contains(&(bytes(1000, 0) - bytes(0, 0))));
    assert!((4000..=12_000).contains(&(bytes(0, 1000) - bytes(0, 0))));
}

#[test]
fn a_budget_holds() {
    let stage = Stage::Playing(Box::new([0; 500]), Script("x".repeat(500)));
    let config = Config::default().length(Span::MAX).memory_budget(50_000);
    let mut history = History::new(config, &stage);
    (0..500).for_each(|_| history.record(&stage));
    let held = history.newest() - history.oldest();
    assert!(Span::ticks(30) < held && held < Span::ticks(50), "{held:?}");
    assert!(!history.memory_report().to_string().contains("Not counted"));
}

#[test]
fn the_report_names_what_it_cannot_count_and_the_cure() {
    #[derive(Rewind, Clone)]
    #[rewind(clone)]
    struct Sound(Vec<u8>);
    #[derive(Rewind, Default)]
    struct Board {
        #[rewind(clone)]
        rows: Vec<String>,
        #[rewind(clone)]
        owns_no_heap: u64,
        sounds: Vec<Option<Sound>>,
    }

    let report = history_of(&Board::default(), &[]).memory_report().to_string();
    assert!(report.contains("Not counted: any heap memory owned by rows, sounds[]."), "{report}");
    assert!(report.contains("heap_bytes") && report.contains("implementors"), "{report}");

    let replay = Replay::<Board, u8>::new(Config::default(), &Board::default());
    assert!(replay.memory_report().to_string().contains("owned by keyframes.rows,"));
}
