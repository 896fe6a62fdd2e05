//! Avian's graphs are full of entity ids in private fields, so a copy of them is useless once a body
//! has come back under a new id. What they say is recorded instead, in `Recorded`. They are emptied
//! when time starts to move, and built again through avian's own calls when it stops.

mod bodies;
mod colliders;
mod contacts;
pub(super) mod disabling;
mod easing;
mod graph_order;
pub(super) mod islands;
mod joints;
mod manifolds;
mod messages;
mod motion;
mod new_pairs;
mod recorded;

use super::bevy_transform_interpolation;
use super::{avian, dim, plugin, release};
use super::{bevy_app, bevy_ecs, bevy_reflect, bevy_time, bevy_transform};

use crate::state::field::private::CloneAlways;
use avian::collider_tree::ColliderTreeProxyKey;
use avian::dynamics::integrator::VelocityIntegrationData;
use avian::dynamics::solver::islands::BodyIslandNode;
use avian::prelude::*;
use bevy_app::{App, Plugin};
use plugin::{RewindApp, RewindPlugin, aliases::Formerly, app::register_as_text};
use release::JointComponentId;

/// Makes avian's bodies, sleep, contacts and joints rewind. Add it after `PhysicsPlugins`, beside
/// `RewindPlugin`, and mark each body `Rewindable`.
///
/// By default a resumed game goes on exactly as it first did.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RewindPhysicsPlugin {
    detail: Detail,
}

impl RewindPhysicsPlugin {
    /// Leaves out the contact points of bodies that are awake, which are most of the memory. A
    /// resumed pile then falls plausibly, but not as it first did.
    pub fn light() -> Self {
        Self { detail: Detail::Light }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Detail {
    #[default]
    Exact,
    Light,
}

impl Plugin for RewindPhysicsPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.is_plugin_added::<PhysicsSchedulePlugin>(),
            "add avian's `PhysicsPlugins` before `RewindPhysicsPlugin`"
        );
        register_as_text::<RigidBody, CloneAlways>(app);
        register_as_text::<RigidBodyDisabled, CloneAlways>(app);
        register_as_text::<ColliderDisabled, CloneAlways>(app);
        register_as_text::<JointForces, CloneAlways>(app);

        // Avian makes these again for a revived body, and is misled by the old ones.
        app.never_save_on_despawn::<BodyIslandNode>()
            .never_save_on_despawn::<ColliderOf>()
            .never_save_on_despawn::<ColliderTreeProxyKey>()
            .never_save_on_despawn::<Position>()
            .never_save_on_despawn::<Rotation>()
            .never_save_on_despawn::<Sleeping>()
            .never_save_on_despawn::<VelocityIntegrationData>();

        // Avian's results depend on the order of its queries, and so on each entity's table. This
        // fails, at no cost but exactness, if one has been spawned already.
        _ = app.try_register_required_components::<RigidBody, Formerly>();
        _ = app.try_register_required_components::<JointComponentId, Formerly>();

        motion::build(app);
        joints::build(app);
        messages::build(app);
        release::build(app);
        recorded::build(app, self.detail);
        if self.detail == Detail::Exact {
            new_pairs::build(app);
        }
    }

    fn finish(&self, app: &mut App) {
        assert!(
            app.is_plugin_added::<RewindPlugin>(),
            "`RewindPhysicsPlugin` needs `RewindPlugin` too"
        );
    }
}
