use super::ListLanes;
use crate::state::Rewind;

/// Runs of lanes up to this long are handled on the stack, where they melt into registers.
pub(crate) const NARROW: usize = 32;

/// The lanes of a slot in a list of lone numbers, which lie side by side.
pub(crate) const DENSE_LANES: usize = 8;

/// What is known of a type's lanes at compile time, whatever the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    pub(crate) count: usize,
    /// If they are one number, the low bits that it fits in: 8, 16 or 32.
    bits: Option<usize>,
    /// Whether any refers to a list or to a value that is kept whole.
    pub(crate) has_links: bool,
    /// Whether they are known to refer to a value that cannot be seen into.
    has_opaque: bool,
}

impl Lanes {
    pub(crate) const NONE: Self = Self::words(0);
    pub(crate) const LIST: Self = Self { has_links: true, ..Self::words(ListLanes::COUNT) };
    pub(crate) const WHOLE: Self = Self { has_links: true, ..Self::words(1) };
    pub(crate) const OPAQUE: Self = Self { has_opaque: true, ..Self::WHOLE };

    pub(crate) const fn words(count: usize) -> Self {
        Self { count, bits: None, has_links: false, has_opaque: false }
    }

    pub(crate) const fn number(bits: usize) -> Self {
        if bits <= 32 {
            Self { bits: Some(bits), ..Self::words(1) }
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
        match times {
            0 => Self::NONE,
            1 => self,
            _ => Self { count: self.count * times, bits: None, ..self },
        }
    }

    const fn then(self, next: Self) -> Self {
        Self {
            count: self.count + next.count,
            bits: match (self.count, next.count) {
                (0, _) => next.bits,
                (_, 0) => self.bits,
                _ => None,
            },
            has_links: self.has_links || next.has_links,
            has_opaque: self.has_opaque || next.has_opaque,
        }
    }

    /// The bits that each `T` takes in a list, if they lie side by side. One with a key does not,
    /// as it keeps a slot of its own.
    pub(crate) const fn dense_bits<T: Rewind + ?Sized>() -> Option<usize> {
        if T::__MARKS.keyed { None } else { T::__LANES.bits }
    }

    /// Whether a `T` is known to have bits to be identified by. What lies in a list is not known.
    #[must_use]
    pub const fn can_be_key<T: Rewind + ?Sized>() -> bool {
        T::__MARKS.keyed || !T::__LANES.has_opaque
    }
}
