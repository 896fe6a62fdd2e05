use super::Key;

/// Some keys, and what they do.
pub type Binding = (&'static [Key], &'static str);

/// The keyboard during one tick.
#[derive(Default)]
pub struct Keys {
    held: Vec<Key>,
    pressed: Vec<Key>,
}

impl Keys {
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Whether the key went down since the last tick.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// -1, 0 or 1, from a pair of opposing keys.
    pub fn axis(&self, negative: Key, positive: Key) -> i8 {
        i8::from(self.held(positive)) - i8::from(self.held(negative))
    }

    /// Moves on to the next tick. A key in `tapped` counts even if it is already up again.
    pub(super) fn advance(&mut self, mut held: Vec<Key>, tapped: Vec<Key>) {
        self.pressed = held.iter().copied().filter(|&key| !self.held(key)).collect();
        self.pressed.extend(&tapped);
        held.extend(tapped);
        self.held = held;
    }
}
