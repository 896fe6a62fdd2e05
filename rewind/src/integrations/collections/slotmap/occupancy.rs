//! What each slot of a map is doing, apart from the values.

use super::keys::{generation, index, key};
use alloc::{vec, vec::Vec};
use slotmap_1::KeyData;

/// The slots that hold no value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Vacancies {
    /// The keys that the map will issue before it grows, from last to first.
    pub free: Vec<KeyData>,
    /// The keys that await a `reattach`.
    pub detached: Vec<KeyData>,
}

impl Vacancies {
    /// Given the version of every slot, and the keys that the map would issue next.
    pub fn find(&mut self, mut versions: Vec<u32>, next_key: &mut dyn FnMut() -> KeyData) {
        self.free.clear();
        self.detached.clear();
        // No key has index 0.
        versions[0] = 1;
        let vacant = versions.iter().filter(|&&version| is_vacant(version)).count();
        while self.free.len() < vacant {
            let key = next_key();
            let Some(version) = versions.get_mut(index(key) as usize) else {
                let rest = (0..).zip(versions).filter(|&(_, version)| is_vacant(version));
                self.detached.extend(rest.map(|(at, version)| key_before(at, version)));
                break;
            };
            *version = generation(key);
            self.free.push(key);
        }
        self.free.reverse();
    }
}

/// A slot's version is the generation of its key while it holds a value, and one more after that.
fn is_vacant(version: u32) -> bool {
    version.is_multiple_of(2)
}

fn key_before(index: u32, version: u32) -> KeyData {
    key(index, version.wrapping_sub(1))
}

/// The key that last had the slot of a free one.
pub(super) fn previous(free: KeyData) -> KeyData {
    key_before(index(free), generation(free) - 1)
}

/// The keys of the exempt objects in a map. Each keeps its slot, whoever had that earlier.
pub(super) struct Staying(Vec<KeyData>);

impl Staying {
    pub fn new(mut keys: Vec<KeyData>) -> Self {
        keys.sort_unstable();
        Self(keys)
    }

    pub fn has_slot_of(&self, key: KeyData) -> bool {
        self.0.binary_search_by_key(&index(key), |&other| index(other)).is_ok()
    }
}

/// Every slot of a map.
pub(super) struct Occupancy {
    /// In the order of the values.
    pub occupied: Vec<KeyData>,
    pub vacancies: Vacancies,
}

impl Occupancy {
    fn slots(&self) -> usize {
        self.occupied.len() + self.vacancies.free.len() + self.vacancies.detached.len()
    }

    /// Frees the slots of the recorded objects that are `absent`, and gives theirs to those that
    /// stay. The slots that this frees are the last to be used, so most keys come as they first did.
    pub fn allow_for(&mut self, absent: &[KeyData], staying: &Staying) {
        if absent.is_empty() && staying.0.is_empty() {
            return;
        }
        let recorded = (self.slots() + absent.len()) as u32;
        let needed = staying.0.last().map_or(0, |&last| index(last));
        let unused = (recorded + 1..needed).rev().map(|index| key(index, 1));
        let freed = absent.iter().map(|&it| key(index(it), generation(it).wrapping_add(2)));
        let Vacancies { free, detached } = &mut self.vacancies;
        free.splice(..0, freed.chain(unused));
        free.retain(|&key| !staying.has_slot_of(key));
        detached.retain(|&key| !staying.has_slot_of(key));

        let in_place = Staying::new(self.occupied.clone());
        self.occupied.extend(staying.0.iter().filter(|&&key| !in_place.has_slot_of(key)));
    }

    /// The version that each slot had when it last held a value.
    pub fn last_versions(&self) -> Vec<u32> {
        let Vacancies { free, detached } = &self.vacancies;
        let mut versions = vec![0; self.slots() + 1];
        let mut enter = |key: KeyData| {
            let slot =
                versions.get_mut(index(key) as usize).filter(|it| **it == 0 && index(key) > 0);
            *slot.expect("a slot map's snapshot has each slot once") = generation(key);
        };
        self.occupied.iter().chain(detached).for_each(|&key| enter(key));
        free.iter().for_each(|&key| enter(previous(key)));
        versions
    }
}
