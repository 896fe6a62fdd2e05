//! Works the window as a user would, by what its parts are called.

use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use rewind_inspect::{Inspector, Start};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub struct Window(pub Harness<'static, Option<Inspector>>);

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn texts_of(node: &Node<'_>) -> impl Iterator<Item = String> + use<> {
    // A label is also made up of runs of its text.
    let is_whole = node.accesskit_node().role() != Role::TextRun;
    [node.accesskit_node().label(), node.value()].into_iter().flatten().filter(move |_| is_whole)
}

impl Window {
    pub fn start(start: Start) -> Self {
        let mut start = Some(start);
        let builder = Harness::builder().with_size(vec2(1280.0, 800.0)).with_step_dt(1.0 / 60.0);
        let mut window = Self(builder.allow_missing_glyphs().build_ui_state(
            move |ui, inspector: &mut Option<Inspector>| {
                let new = || Inspector::new(ui.ctx(), start.take().unwrap());
                inspector.get_or_insert_with(new).show(ui);
            },
            None,
        ));
        window.settle();
        window
    }

    /// And goes to its start.
    pub fn open(path: PathBuf) -> Self {
        let mut window = Self::start(Start { file: Some(path), ..Start::default() });
        window.press(Key::Home);
        window
    }

    pub fn is_busy(&self) -> bool {
        self.0.state().as_ref().unwrap().is_busy()
    }

    /// Until all that was asked for has been shown for a few frames.
    pub fn settle(&mut self) -> &mut Self {
        let mut idle_frames = 0;
        self.wait_until(|window| {
            idle_frames = if window.is_busy() { 0 } else { idle_frames + 1 };
            idle_frames == 3
        })
    }

    /// For what no input brings about.
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|window| window.has(text)).settle()
    }

    fn wait_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) -> &mut Self {
        // Only so that a fault is a failure, and not a hang.
        for _ in 0..10_000 {
            self.0.step();
            if is_done(self) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it still shows {:#?}", self.texts());
    }

    pub fn texts(&self) -> Vec<String> {
        self.0.query_all_by(|_| true).flat_map(|node| texts_of(&node)).collect()
    }

    pub fn has(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    pub fn has_part(&self, start: &str) -> bool {
        self.texts().iter().any(|shown| shown.starts_with(start))
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "there is no {text:?} in {:#?}", self.texts());
        self
    }

    /// The playhead's, as it is shown.
    pub fn tick(&self) -> u32 {
        self.part("tick ").value().unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// The first part whose name starts so.
    #[track_caller]
    pub fn part<'a>(&'a self, start: &'a str) -> Node<'a> {
        let mut parts = self.0.query_all_by(|_| true);
        let is_it = |node: &Node<'_>| texts_of(node).any(|text| text.starts_with(start));
        parts.find(is_it).unwrap_or_else(|| panic!("there is no {start:?} in {:#?}", self.texts()))
    }

    #[track_caller]
    pub fn click(&mut self, start: &str) -> &mut Self {
        self.click_at(self.part(start).rect().center())
    }

    pub fn click_at(&mut self, pos: Pos2) -> &mut Self {
        self.0.hover_at(pos);
        self.settle().press_pointer(pos);
        self.settle().0.remove_cursor();
        self.settle()
    }

    pub fn press_pointer(&mut self, pos: Pos2) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    /// Replaces the text in a box.
    pub fn enter(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.press(Key::Enter)
    }

    pub fn add_dropped(&mut self, paths: &[PathBuf]) -> &mut Self {
        let files = paths.iter().map(|path| Arc::new(Dropped(path.clone())) as _);
        self.0.input_mut().dropped_files.extend(files);
        self
    }
}
