use core::ops::{Deref, DerefMut};

/// Lends a value, and then puts it right, even if users' code has panicked meanwhile.
pub(super) struct Finally<'a, V, F: FnMut(&mut V)> {
    value: &'a mut V,
    finish: F,
}

impl<'a, V, F: FnMut(&mut V)> Finally<'a, V, F> {
    pub fn new(value: &'a mut V, finish: F) -> Self {
        Self { value, finish }
    }
}

impl<V, F: FnMut(&mut V)> Deref for Finally<'_, V, F> {
    type Target = V;

    fn deref(&self) -> &V {
        self.value
    }
}

impl<V, F: FnMut(&mut V)> DerefMut for Finally<'_, V, F> {
    fn deref_mut(&mut self) -> &mut V {
        self.value
    }
}

impl<V, F: FnMut(&mut V)> Drop for Finally<'_, V, F> {
    fn drop(&mut self) {
        (self.finish)(self.value);
    }
}
