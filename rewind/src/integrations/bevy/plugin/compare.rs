//! Tells whether a restore changed a component, by the bits that storage would see.

use super::aliases::Mapper;
use super::bevy_ecs;
use crate::state::field::private::Via;
use crate::state::{Capture, Rewind, lanes};
use bevy_ecs::prelude::*;

/// Notes a component's state, and later says whether it is still the same.
#[derive(Default)]
pub struct Comparer(lanes::Comparer);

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
        let capture = |component: &C| V::__capture(component, &mut Capture::new());
        // Plain numbers are quicker to keep and compare on the stack.
        let plain = (!V::State::__LANES.has_links).then(|| capture(component));
        self.0.start_noting(opaques_are_same);
        self.pass::<C, V>(component);
        edit(component);
        self.0.start_comparing();
        self.pass::<C, V>(component);
        let differs = |before| !lanes::are_identical::<V::State>(&before, &capture(component));
        self.0.differs() || plain.is_some_and(differs)
    }

    #[inline]
    fn pass<C: Component, V: Via<C>>(&mut self, component: &mut C) {
        if V::State::__LANES.has_links {
            self.0.pass::<V::State>(&V::__capture(component, &mut Capture::new()));
        }
        let note = |entity: Entity| {
            self.0.pass::<Entity>(&entity);
            entity
        };
        C::map_entities(component, &mut Mapper(note));
    }
}
