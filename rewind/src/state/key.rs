//! Telling which element of one list is which element of another.

use super::{Inspector, Leaf, Rewind};
use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};

/// Stands for a key of any type. Up to two words are kept whole; more are mixed into 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    high: u64,
    low: u64,
}

impl Fingerprint {
    /// The fingerprint of no key.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { high: 1, low: 0 }
    }

    /// The fingerprint of a live key, by its bits. One that has an identity of its own, as an `Rc`
    /// does, goes by that.
    #[inline]
    pub fn of<T: Rewind + ?Sized>(key: &T) -> Self {
        if T::__KEYED { key.__key() } else { key.__fingerprint() }
    }

    /// The fingerprint of a recorded key, equal to that of the live one.
    #[inline]
    pub fn of_snapshot<T: Rewind + ?Sized>(key: &T::Snapshot) -> Self {
        if T::__KEYED {
            return T::__snapshot_key(key);
        }
        let mut fingerprint = Self::new();
        T::__inspect(key, &mut fingerprint);
        fingerprint
    }

    /// Like `of_snapshot`, but it passes over opaque values, so that unequal keys may share it.
    #[inline]
    pub(crate) fn of_visible<T: Rewind + ?Sized>(key: &T::Snapshot) -> Self {
        struct Visible(Fingerprint);

        impl Inspector for Visible {
            #[inline]
            fn leaf(&mut self, leaf: Leaf<'_>) {
                if !matches!(leaf, Leaf::Opaque(_)) {
                    self.0.leaf(leaf);
                }
            }
        }

        let mut visible = Visible(Self::new());
        T::__inspect(key, &mut visible);
        visible.0
    }

    #[inline]
    pub(crate) fn of_address(address: usize) -> Self {
        let mut fingerprint = Self::new();
        fingerprint.push(address as u64);
        fingerprint
    }

    /// The fingerprint of a `clone` key, which only its `Hash` can see into.
    #[inline]
    pub fn of_hash<T: Hash + ?Sized>(key: &T) -> Self {
        let mut fingerprint = Self::new();
        key.hash(&mut fingerprint);
        fingerprint
    }

    #[inline]
    fn push(&mut self, word: u64) {
        let Self { high, low } = *self;
        *self = Self { high: low ^ mix(high), low: word ^ mix(high ^ 0x6a09_e667_f3bc_c908) };
    }

    #[inline]
    fn push_wide(&mut self, value: u128) {
        self.push(value as u64);
        self.push((value >> 64) as u64);
    }
}

impl Default for Fingerprint {
    fn default() -> Self {
        Self::new()
    }
}

/// A bijection that spreads every input bit over the output: SplitMix64's finaliser.
#[inline]
pub(super) const fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

impl Hasher for Fingerprint {
    #[inline]
    fn finish(&self) -> u64 {
        mix(self.low ^ self.high.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    // Whole words are quicker than bytes, and the same on every platform.
    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.push(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.push(value);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.push(value as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.push(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.push(u64::from_le_bytes(word));
        }
    }
}

impl Inspector for Fingerprint {
    #[inline]
    fn leaf(&mut self, leaf: Leaf<'_>) {
        match leaf {
            Leaf::Bool(value) => self.push(value.into()),
            Leaf::Char(value) => self.push(value.into()),
            Leaf::Unsigned(value) => self.push_wide(value),
            Leaf::Signed(value) => self.push_wide(value as u128),
            Leaf::F32(value) => self.push(value.to_bits().into()),
            Leaf::F64(value) => self.push(value.to_bits()),
            Leaf::Text(text) | Leaf::Variant(text) => self.write(text.as_bytes()),
            Leaf::Length(length) => self.push(length as u64),
            Leaf::Opaque(name) => panic!(
                "a `key` holds a `{name}`, whose bits cannot be compared; \
                 write `#[rewind(key, clone)]` to identify it by its `Hash`"
            ),
        }
    }
}

/// For each of the `new` keys, the index of the `old` key that it continues. Duplicates match in
/// order. It takes linear time.
pub(crate) fn match_keys<K: Copy + Eq>(
    old: &[K],
    new: impl Iterator<Item = K>,
    hash: impl Fn(K) -> u64,
) -> Vec<Option<usize>> {
    const END: u32 = u32::MAX;
    let mask = old.len().next_power_of_two() * 2 - 1;
    let bucket = |key| hash(key) as usize & mask;
    let (mut heads, mut next) = (vec![END; mask + 1], vec![END; old.len()]);
    for (index, &key) in old.iter().enumerate().rev() {
        next[index] = core::mem::replace(&mut heads[bucket(key)], index as u32);
    }
    new.map(|key| {
        let head = &mut heads[bucket(key)];
        let (mut previous, mut index) = (None, *head);
        while index != END && old[index as usize] != key {
            (previous, index) = (Some(index as usize), next[index as usize]);
        }
        let after = *next.get(index as usize)?;
        *previous.map_or(head, |previous| &mut next[previous]) = after;
        Some(index as usize)
    })
    .collect()
}
