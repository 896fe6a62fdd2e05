/// Is shown every value in a snapshot, with the way to it.
pub trait Inspector: Sized {
    /// Shows one value.
    fn leaf(&mut self, leaf: Leaf<'_>);

    /// Shows what lies one step further in.
    #[inline]
    fn step(&mut self, _step: Step, inspect: impl FnOnce(&mut Self)) {
        inspect(self);
    }
}

/// One step of a path such as `enemies[3].velocity.y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Step {
    Field(&'static str),
    Index(usize),
}

/// A value with no parts. Integers are widened, so that `usize` looks the same on every platform.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Leaf<'a> {
    Bool(bool),
    Char(char),
    Unsigned(u128),
    Signed(i128),
    F32(f32),
    F64(f64),
    Text(&'a str),
    /// Comes before the variant's fields.
    Variant(&'static str),
    /// Comes before a collection's elements.
    Length(usize),
    /// A value that cannot be seen into, with its type's name.
    Opaque(&'static str),
}
