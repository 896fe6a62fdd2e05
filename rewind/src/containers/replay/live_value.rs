//! The game's own value, which is both where a replay simulates and where it shows the result.

use crate::state::{RestoreRules, Rewind};

/// A simulation must start from the whole of a state, exempt objects too, and then it steps them.
/// So if there can be any, the value is set aside first, and put back before a state is shown.
pub(super) struct LiveValue<S> {
    rules: RestoreRules,
    aside: Option<Aside<S>>,
}

struct Aside<S> {
    state: S,
    has_exempt: bool,
}

impl<S> LiveValue<S> {
    pub fn new() -> Self {
        Self { rules: RestoreRules::rewind(), aside: None }
    }

    /// What was set aside before a step that panicked is still the game's, and stays.
    pub fn set_aside<V: Rewind<Snapshot = S> + ?Sized>(&mut self, value: &mut V) {
        self.aside.get_or_insert_with(|| {
            let state = value.capture();
            let has_exempt = restore_afresh(value, &state).left_an_object_alone();
            Aside { state, has_exempt }
        });
    }

    pub fn is_loading(&self) -> bool {
        self.rules.is_loading()
    }

    pub fn set_loading(&mut self, is_loading: bool) {
        self.rules.set_loading(is_loading);
    }

    /// Whether the state that was last shown is not quite there, because of an exemption.
    pub fn left_an_object_alone(&self) -> bool {
        self.rules.left_an_object_alone()
    }

    pub fn show<V: Rewind<Snapshot = S> + ?Sized>(&mut self, value: &mut V, state: &S) {
        if let Some(aside) = &self.aside {
            // Putting back would rebuild what the steps spawned, so it is done only if it matters.
            if !aside.has_exempt {
                let rules = restore_afresh(value, state);
                if !rules.left_an_object_alone() {
                    *self = Self { rules, aside: None };
                    return;
                }
            }
            RestoreRules::Everything.restore(value, &aside.state);
            self.aside = None;
        }
        self.rules.restore(value, state);
    }
}

fn restore_afresh<V: Rewind + ?Sized>(value: &mut V, state: &V::Snapshot) -> RestoreRules {
    let mut rules = RestoreRules::rewind();
    rules.restore(value, state);
    rules
}
