/// A life's place in the arena. It is used again once that life has left the window.
pub type LifeId = u32;

/// Stands for no life and for no slot. An `Option` would double the size of each link.
pub const NONE: u32 = u32::MAX;

/// One object, from its spawn to its despawn.
#[derive(Debug)]
pub struct Life<K> {
    pub key: K,
    /// Counts up from 1, life by life, and is never used again. Whoever keeps an id across a record
    /// or a resume keeps this too, to tell whether the id still means the same life.
    pub serial: u64,
    /// The first sample with it.
    pub born: u64,
    /// The first sample without it, or `u64::MAX`. It equals `born` if no sample ever saw it.
    pub died: u64,
    /// Its place in storage, or `NONE` until it is first sampled.
    pub slot: u32,
    /// The life that was shown after it last time, which saves hashing the next key. It is only a
    /// guess, so it may be left dangling.
    pub follower: LifeId,
    /// The last roll call that it answered.
    pub seen: u32,
    /// Whether storage may lack its latest state.
    pub stale: bool,
    pub exempt: bool,
}

impl<K> Life<K> {
    pub(super) fn new(key: K, serial: u64, born: u64) -> Self {
        Self {
            key,
            serial,
            born,
            died: u64::MAX,
            slot: NONE,
            follower: NONE,
            seen: 0,
            stale: true,
            exempt: false,
        }
    }

    #[inline]
    pub fn spans(&self, sample: u64) -> bool {
        self.born <= sample && sample < self.died
    }

    pub fn is_sampled(&self) -> bool {
        self.born < self.died
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.died == u64::MAX
    }
}
