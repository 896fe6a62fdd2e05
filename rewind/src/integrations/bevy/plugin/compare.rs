//! Tells whether a restore changed a component, by the bits that storage would see.

use super::aliases::Mapper;
use super::bevy_ecs;
use crate::state::field::private::Via;
use crate::state::{Capture, Rewind, Sink};
use alloc::{boxed::Box, vec::Vec};
use bevy_ecs::prelude::*;
use core::any::Any;

/// Notes a component's state, and later says whether it is still the same.
#[derive(Default)]
pub struct Comparer {
    words: Vec<u32>,
    opaques: Vec<Box<dyn Any + 'static>>,
    /// How many of each have been compared. `None` while noting.
    compared: Option<(usize, usize)>,
    skips_opaques: bool,
    differs: bool,
}

impl Comparer {
    /// Runs `edit`, and returns whether it changed the recorded part of `component`.
    ///
    /// An opaque value with no equality counts as changed, unless the caller knows better.
    #[inline]
    pub fn changes<C: Component, V: Via<C>>(
        &mut self,
        component: &mut C,
        opaques_are_same: bool,
        edit: impl FnOnce(&mut C),
    ) -> bool {
        self.words.clear();
        self.opaques.clear();
        (self.compared, self.skips_opaques, self.differs) = (None, opaques_are_same, false);
        self.pass::<C, V>(component);
        edit(component);
        self.compared = Some((0, 0));
        self.pass::<C, V>(component);
        self.differs || self.compared != Some((self.words.len(), self.opaques.len()))
    }

    #[inline]
    fn pass<C: Component, V: Via<C>>(&mut self, component: &mut C) {
        V::State::__write(&V::__capture(component, &mut Capture::new()), self);
        let note = |entity: Entity| {
            Entity::__write(&entity, self);
            entity
        };
        C::map_entities(component, &mut Mapper(note));
    }
}

impl Sink for Comparer {
    #[inline]
    fn word(&mut self, bits: u32) {
        match &mut self.compared {
            None => self.words.push(bits),
            Some((next, _)) => {
                self.differs |= self.words.get(*next) != Some(&bits);
                *next += 1;
            }
        }
    }

    fn step(&self) -> Option<f64> {
        None
    }

    fn opaque<V: Clone + 'static>(&mut self, value: &V, same: impl FnOnce(&V) -> bool) {
        match &mut self.compared {
            _ if self.skips_opaques => {}
            None => self.opaques.push(Box::new(value.clone())),
            Some((_, next)) => {
                let before = self.opaques.get(*next).and_then(|before| before.downcast_ref());
                self.differs |= !before.is_some_and(same);
                *next += 1;
            }
        }
    }

    fn list<T: Rewind + ?Sized>(&mut self, items: &[T::Snapshot]) {
        self.word(items.len() as u32);
        items.iter().for_each(|item| T::__write(item, self));
    }

    fn variant(&mut self, index: u32, _: usize) {
        self.word(index);
    }

    fn skip(&mut self, _: usize) {}
}
