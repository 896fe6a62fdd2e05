//! `TransformInterpolation` draws a body between its last two ticks, and would go on doing so.

use super::bevy_ecs::{self, component::Mutable, prelude::*, query::QueryData};
use super::bevy_transform::components::Transform;
use super::bevy_transform_interpolation::extrapolation::{
    RotationExtrapolation, TranslationExtrapolation,
};
use super::bevy_transform_interpolation::{
    RotationEasingState, ScaleEasingState, TranslationEasingState,
};
use super::plugin::{RewindExempt, Rewindable};
use super::recorded::{follows_time, run};
use crate::Rewind;
use alloc::vec::Vec;

type Rewound = (With<Rewindable>, Without<RewindExempt>);

/// An entity whose `Transform` is not, for the moment, where the last tick left it.
#[derive(Rewind)]
pub struct Eased {
    #[rewind(key)]
    entity: Entity,
    at_last_tick: Transform,
}

#[derive(QueryData)]
pub struct Live {
    entity: Entity,
    shown: &'static Transform,
    translation: (Option<&'static TranslationEasingState>, Has<TranslationExtrapolation>),
    rotation: (Option<&'static RotationEasingState>, Has<RotationExtrapolation>),
    scale: Option<&'static ScaleEasingState>,
}

type HasEasing =
    Or<(With<TranslationEasingState>, With<RotationEasingState>, With<ScaleEasingState>)>;

pub fn capture(live: Query<Live, (Rewound, HasEasing)>) -> Vec<Eased> {
    let capture = |LiveItem { entity, shown, translation, rotation, scale }| {
        // An extrapolation starts at the last tick, and an interpolation ends there.
        let translation =
            translation.0.and_then(|it| if translation.1 { it.start } else { it.end });
        let rotation = rotation.0.and_then(|it| if rotation.1 { it.start } else { it.end });
        let at_last_tick = Transform {
            translation: translation.unwrap_or(shown.translation),
            rotation: rotation.unwrap_or(shown.rotation),
            scale: scale.and_then(|it| it.end).unwrap_or(shown.scale),
        };
        (at_last_tick != *shown).then_some(Eased { entity, at_last_tick })
    };
    live.iter().filter_map(capture).collect()
}

/// Leaves nothing to ease between.
pub fn reset(world: &mut World) {
    run(world, reset_all::<TranslationEasingState>, ());
    run(world, reset_all::<RotationEasingState>, ());
    run(world, reset_all::<ScaleEasingState>, ());
}

fn reset_all<S>(mut states: Query<&mut S, Rewound>)
where
    S: Component<Mutability = Mutable> + Default + PartialEq,
{
    states.iter_mut().for_each(|mut state| _ = state.set_if_neq(S::default()));
}

/// Or avian would take an eased `Transform` for one that the game has set.
pub fn complete(world: &mut World, eased: &[Eased]) {
    for &Eased { entity, at_last_tick } in eased {
        if follows_time(world, entity)
            && let Some(mut transform) = world.get_mut::<Transform>(entity)
        {
            *transform = at_last_tick;
        }
    }
}
