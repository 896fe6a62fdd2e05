use super::{Dense, ListLanes};
use crate::state::Rewind;

/// Runs of lanes up to this long are handled on the stack, where they melt into registers.
pub(crate) const NARROW: usize = 32;

/// What is known of a type's lanes at compile time, whatever the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    pub(crate) count: usize,
    /// How they pack, if they are a few small numbers.
    dense: Option<Dense>,
    is_predicted: bool,
    /// Whether any refers to a list or to a value that is kept whole.
    pub(crate) has_links: bool,
    /// Whether they are known to refer to a value that cannot be seen into.
    has_opaque: bool,
    /// Whether a restore is known to run an `after_restore`. What lies out of line is not known.
    pub(crate) has_hook: bool,
}

impl Lanes {
    pub(crate) const NONE: Self = Self::words(0);
    pub(crate) const LIST: Self = Self { has_links: true, ..Self::words(ListLanes::COUNT) };
    pub(crate) const WHOLE: Self = Self { has_links: true, ..Self::words(1) };
    pub(crate) const OPAQUE: Self = Self { has_opaque: true, ..Self::WHOLE };

    pub(crate) const fn words(count: usize) -> Self {
        Self {
            count,
            dense: None,
            is_predicted: false,
            has_links: false,
            has_opaque: false,
            has_hook: false,
        }
    }

    pub(crate) const fn number(bits: usize) -> Self {
        if bits <= 32 {
            Self { dense: Some(Dense::number(bits)), ..Self::words(1) }
        } else {
            Self::words(bits / 32)
        }
    }

    /// Those of a struct with these fields.
    #[must_use]
    pub const fn of_fields(fields: &[Self]) -> Self {
        let mut all = Self::NONE;
        let mut index = 0;
        while index < fields.len() {
            all = all.then(fields[index]);
            index += 1;
        }
        all
    }

    /// Those of an enum: one for the variant if there is a choice, then the fields of each in turn.
    #[must_use]
    pub const fn of_variants(variants: &[Self]) -> Self {
        let tag = match variants.len() {
            0 | 1 => Self::NONE,
            2..=0x100 => Self::number(8),
            0x101..=0x1_0000 => Self::number(16),
            _ => Self::number(32),
        };
        // It is known to be opaque only if no variant has anything else to show.
        let mut all = tag.then(Self::of_fields(variants));
        let mut index = 0;
        while index < variants.len() {
            all.has_opaque &= variants[index].has_opaque || variants[index].count == 0;
            index += 1;
        }
        all
    }

    /// Where the fields of each variant start, among the lanes of an enum that has several.
    #[must_use]
    pub const fn offsets<const N: usize>(variants: &[Self; N]) -> [usize; N] {
        let mut offsets = [1; N];
        let mut index = 1;
        while index < N {
            offsets[index] = offsets[index - 1] + variants[index - 1].count;
            index += 1;
        }
        offsets
    }

    pub(crate) const fn repeated(self, times: usize) -> Self {
        let mut all = Self::NONE;
        let mut left = if self.count == 0 && times > 0 { 1 } else { times };
        while left > 0 {
            all = all.then(self);
            left -= 1;
        }
        all
    }

    /// Those of a field that is marked `delta` or `quantize`. Its errors are small numbers, which
    /// would be large ones if they lay above another field's.
    #[must_use]
    pub const fn predicted(self) -> Self {
        Self { is_predicted: true, ..self }
    }

    /// Those of a type that has an `after_restore`.
    #[must_use]
    pub const fn hooked(self) -> Self {
        Self { has_hook: true, ..self }
    }

    const fn then(self, next: Self) -> Self {
        Self {
            count: self.count + next.count,
            dense: match (self.dense, next.dense) {
                _ if self.count == 0 => next.dense,
                _ if next.count == 0 => self.dense,
                (Some(a), Some(b)) if !self.is_predicted && !next.is_predicted => a.then(b),
                _ => None,
            },
            is_predicted: self.is_predicted || next.is_predicted,
            has_links: self.has_links || next.has_links,
            has_opaque: self.has_opaque || next.has_opaque,
            has_hook: self.has_hook || next.has_hook,
        }
    }

    /// How `T`s are packed in a list, if they lie side by side. One with a key does not,
    /// as it keeps a slot of its own.
    pub(crate) const fn dense<T: Rewind + ?Sized>() -> Option<Dense> {
        if T::__MARKS.keyed { None } else { T::__LANES.dense }
    }

    /// Whether a `T` is known to have bits to be identified by. What lies in a list is not known.
    #[must_use]
    pub const fn can_be_key<T: Rewind + ?Sized>() -> bool {
        T::__MARKS.keyed || !T::__LANES.has_opaque
    }
}
