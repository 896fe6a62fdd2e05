use super::format::shapes::Collection;
use alloc::vec::Vec;
use core::fmt;

/// The way to a field, written as a memory report writes it: `foes[].speed`.
#[derive(Default)]
pub(super) struct Path(Vec<&'static str>);

impl Path {
    /// An empty name adds nothing.
    pub fn enter(&mut self, name: &'static str) {
        self.0.push(name);
    }

    pub fn enter_list(&mut self, collection: Collection) {
        self.enter(if collection == Collection::Targets { "" } else { "[]" });
    }

    pub fn leave(&mut self) {
        self.0.pop();
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = self.0.iter().filter(|step| !step.is_empty());
        f.write_str(steps.next().unwrap_or(&"self"))?;
        steps.try_for_each(|step| write!(f, "{}{step}", if *step == "[]" { "" } else { "." }))
    }
}
