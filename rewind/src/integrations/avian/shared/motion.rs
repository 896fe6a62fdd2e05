//! Poses and velocities. They are not blended: what is drawn is `Transform`, which is.

use super::avian::prelude::*;
use super::bevy_app::App;
use super::dim::{self, Angular, RotationParts, Vector};
use super::plugin::RewindApp;
use crate::{Adapter, Rewind};
use core::marker::PhantomData;

pub fn build(app: &mut App) {
    app.register_rewind_with::<Numbers<Position>>()
        .register_rewind_with::<Numbers<Rotation>>()
        .register_rewind_with::<Numbers<LinearVelocity>>()
        .register_rewind_with::<Numbers<AngularVelocity>>();
}

struct Numbers<C>(PhantomData<C>);

#[derive(Rewind)]
struct Moving<T>(#[rewind(delta)] T);

macro_rules! newtype_adapters {
    ($($component:ident($inner:ty)),*) => {$(
        impl Adapter for Numbers<$component> {
            type Value = $component;
            type State = Moving<$inner>;

            fn get(value: &$component) -> Self::State {
                Moving(value.0)
            }

            fn set(value: &mut $component, state: Self::State) {
                value.0 = state.0;
            }
        }
    )*};
}

newtype_adapters!(Position(Vector), LinearVelocity(Vector), AngularVelocity(Angular));

impl Adapter for Numbers<Rotation> {
    type Value = Rotation;
    type State = Moving<RotationParts>;

    fn get(rotation: &Rotation) -> Self::State {
        Moving(dim::rotation_parts(rotation))
    }

    fn set(rotation: &mut Rotation, state: Self::State) {
        *rotation = dim::rotation_from(state.0);
    }
}
