use super::life::{Life, LifeId};
use super::number_pool::NumberPool;
use crate::memory::vec_bytes;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// Holds the lives. Ids are reused and so stay small, which lets other lists be indexed by them.
#[derive(Debug)]
pub struct Arena<K> {
    all: Vec<Option<Life<K>>>,
    ids: NumberPool,
}

impl<K> Arena<K> {
    pub fn new() -> Self {
        Self { all: Vec::new(), ids: NumberPool::default() }
    }

    #[inline]
    pub fn get(&self, id: LifeId) -> Option<&Life<K>> {
        self.all.get(id as usize)?.as_ref()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Life<K>> {
        self.all.iter_mut().flatten()
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.all.len()
    }

    pub fn insert(&mut self, life: Life<K>) -> LifeId {
        let id = self.ids.take();
        if let Some(vacant) = self.all.get_mut(id as usize) {
            *vacant = Some(life);
            return id;
        }
        if self.all.len() == self.all.capacity() {
            // This is most of what an idle object costs, so doubling would waste too much.
            self.all.reserve_exact(self.all.len() / 4 + 4);
        }
        self.all.push(Some(life));
        id
    }

    pub fn remove(&mut self, id: LifeId) -> Life<K> {
        self.ids.give_back([id]);
        self.all[id as usize].take().expect("the life is still held")
    }

    pub fn shrink(&mut self) {
        if self.ids.shrink() {
            self.all.truncate(self.ids.limit() as usize);
            self.all.shrink_to_fit();
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.all) + self.ids.bytes()
    }
}

impl<K> Index<LifeId> for Arena<K> {
    type Output = Life<K>;

    #[inline]
    fn index(&self, id: LifeId) -> &Life<K> {
        self.all[id as usize].as_ref().expect("the life is still held")
    }
}

impl<K> IndexMut<LifeId> for Arena<K> {
    #[inline]
    fn index_mut(&mut self, id: LifeId) -> &mut Life<K> {
        self.all[id as usize].as_mut().expect("the life is still held")
    }
}
